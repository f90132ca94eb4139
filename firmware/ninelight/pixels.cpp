#include "pixels.h"

#include <string.h>

#include "checked.h"
#include "lamps.h"
#include "pins.h"
#include "protocol.h"
#include "rom.h"
#include "ticker.h"
#include "uart.h"
#include "ws2812.h"

using protocol::MAX_TRIPLES;

namespace pixels {
namespace {

// At least 320 microseconds, wherever in a tick the wait starts.
constexpr uint16_t LATCH_TICKS = 6;
// The bytes that can arrive at the highest speed while one LED is written; one more for an RGBW
// LED. They wait in the queue until the write ends.
constexpr uint8_t BYTES_HEARD_PER_LED = 5;
constexpr uint8_t FULL_CHANNEL_MA = 20;
const uint8_t CHANNEL_ORDERS[COLOUR_ORDERS][3] PROGMEM = {{1, 0, 2}, {0, 1, 2}, {2, 0, 1},
                                                          {0, 2, 1}, {1, 2, 0}, {2, 1, 0}};

Strip chain;
pins::Place place;
bool hasWhite;
uint8_t sourceOf[MAX_TRIPLES];
// The most that all bytes sent to the LEDs may add up to.
uint16_t budget;
union {
  Colour picture[MAX_TRIPLES];
  struct {
    Colour inUse[2 * protocol::CELLS];
    uint16_t words[SPARE_WORDS];
  } lent;
} memory;
Colour* const picture = memory.picture;
uint8_t wire[3 * MAX_TRIPLES + 1];
uint8_t order[3];
// With at most one RGB LED for each pixel, a pixel is laid on `wire` as soon as it is set.
bool oneLedEach;
uint8_t ledOf[2 * protocol::CELLS];
// Whether `wire` holds the picture, and its bytes add up to `wireSum`.
bool laidOut;
uint16_t wireSum;
bool shown;
bool due;
uint8_t dueShare;
bool latching;
uint16_t writtenAt;

void reverse(uint8_t from, uint8_t to) {
  while (from + 1 < to) {
    const Colour first = picture[from];
    picture[from++] = picture[--to];
    picture[to] = first;
  }
}

// What red, green and blue have in common is left to the white, which draws a third as much.
uint8_t leastOf(const uint8_t* channels) {
  const uint8_t least = channels[0] < channels[1] ? channels[0] : channels[1];
  return least < channels[2] ? least : channels[2];
}

// Gives the sum of the LED's bytes.
__attribute__((always_inline)) inline uint16_t layLed(uint8_t* bytes, const uint8_t* channels,
                                                      bool white) {
  const uint8_t shared = white ? leastOf(channels) : 0;
  uint16_t total = bytes[0] = channels[order[0]] - shared;
  total += bytes[1] = channels[order[1]] - shared;
  total += bytes[2] = channels[order[2]] - shared;
  if (white) total += bytes[3] = shared;
  return total;
}

// Fills `wire`, and gives the sum of its bytes. Not inlined, since most calls of `show` skip it.
__attribute__((noinline)) uint32_t layOut() {
  static const Colour unlit = {};
  uint8_t* bytes = wire;
  uint32_t total = 0;
  for (uint8_t led = 0; led < chain.leds; led++, bytes += 3 + hasWhite) {
    const uint8_t source = sourceOf[led];
    total += layLed(bytes, (source < chain.pixels ? picture[source] : unlit).channels, hasWhite);
  }
  return total;
}

// Keeps `wire` level with one pixel, while the next one's bytes arrive.
void layPixel(uint8_t index) {
  const uint8_t led = ledOf[index];
  if (led == protocol::NONE) return;
  uint8_t* bytes = wire + 3 * led;
  const uint16_t before = bytes[0] + bytes[1] + bytes[2];
  wireSum += layLed(bytes, picture[index].channels, false) - before;
}

// True if no pixel has several LEDs.
bool findLeds() {
  if (chain.pixels > sizeof ledOf) return false;
  memset(ledOf, protocol::NONE, sizeof ledOf);
  for (uint8_t led = 0; led < chain.leds; led++) {
    const uint8_t source = sourceOf[led];
    if (source >= chain.pixels) continue;
    if (ledOf[source] != protocol::NONE) return false;
    ledOf[source] = led;
  }
  return true;
}

// 256 * part / whole, for a part under the whole. The library's division is several times slower.
uint8_t shareOf(uint16_t part, uint16_t whole) {
  uint8_t share = 0;
  for (uint8_t digit = 0x80; digit; digit >>= 1) {
    const uint16_t rest = whole - part;
    if (part >= rest) share |= digit;
    part = part >= rest ? part - rest : 2 * part;
  }
  return share;
}

// The share to which bytes that add up to `sum` must be dimmed.
uint8_t shareFor(uint32_t sum) {
  if (sum <= budget) return ws2812::UNDIMMED;
  // The longest chain can pass 16 bits, so then both are halved, each towards the safe side.
  const uint8_t share = sum > 0xFFFF ? shareOf(budget / 2, sum / 2 + 1) : shareOf(budget, sum);
  // A share of 0 would mean undimmed. A share of 1 also turns every byte to 0.
  return share == 0 ? 1 : share;
}

void write() {
  ws2812::write(place, wire, chain.leds, hasWhite, dueShare);
  due = false;
  latching = true;
  ticker::update();
  writtenAt = ticker::now();
}

}  // namespace

void configure(const Strip& strip, const uint8_t* sources, uint16_t limitMa, bool white) {
  reset();
  if (strip.leds == 0 && !lamps::areFitted()) return;
  chain = strip;
  fill({});
  if (strip.leds == 0) return;
  place = pins::placeOf(chain.pin);
  hasWhite = white;
  for (uint8_t led = 0; led < chain.leds; led++) sourceOf[led] = sources ? sources[led] : led;
  for (uint8_t at = 0; at < 3; at++) order[at] = rom(CHANNEL_ORDERS[chain.order][at]);
  oneLedEach = !white && findLeds();
  const uint32_t allowed = static_cast<uint32_t>(limitMa) * 255 / FULL_CHANNEL_MA;
  budget = allowed < 0xFFFF ? allowed : 0xFFFF;
  pins::set(chain.pin, true, false);
  latching = true;
  writtenAt = ticker::now();
}

void reset() {
  fill({});
  if (chain.leds > 0) {
    show();
    ticker::waitOneMillisecond();
    write();
    ticker::waitOneMillisecond();
    pins::release(chain.pin);
  }
  chain = {};
  shown = laidOut = false;
}

uint8_t pin() { return chain.leds ? chain.pin : protocol::NONE; }

uint8_t count() { return chain.pixels; }

void set(uint8_t index, Colour colour) {
  if (index >= chain.pixels) return;
  picture[index] = colour;
  shown = false;
  // A frame that waits to be written must stay as it was shown.
  if (due) laidOut = false;
  if (laidOut) layPixel(index);
}

void fill(Colour colour) {
  for (uint8_t index = 0; index < chain.pixels; index++) picture[index] = colour;
  shown = laidOut = false;
}

void shift(uint8_t places, bool forward, bool wrap) {
  const uint8_t length = chain.pixels;
  if (length == 0) return;
  if (places >= length && !wrap) return fill({});
  places %= length;
  const uint8_t newFirst = forward ? length - places : places;
  if (!wrap) memset(picture + (forward ? newFirst : 0), 0, places * sizeof(Colour));
  reverse(0, newFirst);
  reverse(newFirst, length);
  reverse(0, length);
  shown = laidOut = false;
}

void show() {
  if (chain.pixels == 0 && chain.leds == 0) return;
  lamps::show(picture[0].channels);
  shown = true;
  if (chain.leds == 0) return;
  const uint32_t sum = laidOut ? wireSum : layOut();
  wireSum = sum;
  laidOut = oneLedEach;
  dueShare = shareFor(sum);
  due = true;
}

uint16_t* spare() { return memory.lent.words; }

bool isShown() { return shown; }

bool isDue() { return due; }

uint16_t crc() {
  return checked::crc(reinterpret_cast<const uint8_t*>(picture), chain.pixels * sizeof(Colour));
}

bool poll() {
  if (latching && ticker::since(writtenAt) < LATCH_TICKS) return false;
  latching = false;
  const uint8_t heardPerLed = BYTES_HEARD_PER_LED + hasWhite;
  if (!due || !uart::hasRoomFor(heardPerLed * chain.leds)) return false;
  write();
  return true;
}

}  // namespace pixels
