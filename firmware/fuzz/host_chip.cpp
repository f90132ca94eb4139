#include "host_chip.h"

#include <deque>

#include "device.h"
#include "idle.h"
#include "pins.h"
#include "relay.h"
#include "sampler.h"
#include "sounder.h"
#include "standalone.h"
#include "starts.h"
#include "stored.h"
#include "ticker.h"
#include "uart.h"
#include "ws2812.h"

namespace {

enum class Drive { FLOATING, PULLED_UP, LOW, HIGH };

std::deque<uint8_t> unread;
Drive drives[pins::COUNT];
uart::Speed speed;
uint16_t ticks;
bool sampling;
pins::Set rowPins;
bool sounding;

pins::Set lowNow() {
  return {{host_chip::lowPins[0], host_chip::lowPins[1], host_chip::lowPins[2]}};
}

}  // namespace

namespace host_chip {

uint8_t lowPins[3];
std::vector<uint8_t> sent;
std::vector<uint8_t> ledBytes;
uint32_t limitMa;
bool relayAsked;
stored::Block flashed;

void feed(const std::vector<uint8_t>& bytes) {
  unread.insert(unread.end(), bytes.begin(), bytes.end());
  while (!unread.empty()) pass(1);
}

void pass(uint16_t count) {
  ticks += count;
  device::poll();
  REQUIRE(!relay::isOn() || (relayAsked && !standalone::isPlaying()));
}

bool isSounding() { return sounding; }

bool isAtRest() {
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    if (drives[pin] != Drive::FLOATING && !relay::has(pin)) return false;
  }
  return !relay::isOn() && !sampling && !sounding && speed == uart::SLOW;
}

}  // namespace host_chip

void ticker::begin() {}
void ticker::update() {}
uint16_t ticker::now() { return ticks; }
void ticker::waitOneMillisecond() { ticks += ticksIn(1); }
bool ticker::instructionsKeepTime() { return true; }
void idle::nap(uint8_t) {}

void uart::begin(Speed wanted) { setSpeed(wanted); }
bool uart::available() { return !unread.empty(); }
bool uart::hasRoomFor(uint16_t) { return true; }
void uart::write(uint8_t byte) { host_chip::sent.push_back(byte); }

void uart::setSpeed(Speed wanted) {
  REQUIRE(wanted <= FASTEST);
  speed = wanted;
}

uint8_t uart::read() {
  REQUIRE(available());
  const uint8_t byte = unread.front();
  unread.pop_front();
  return byte;
}

uint8_t uart::readData(uint8_t* bytes, uint8_t most) {
  uint8_t count = 0;
  while (count < most && available() && unread.front() < 0x80) bytes[count++] = read();
  return count;
}

const stored::Block& stored::block = host_chip::flashed;
static bool outdated;
bool stored::isOutdated() { return outdated; }
void stored::setOutdated(bool now) { outdated = now; }
uint8_t starts::count() { return 1; }

void pins::set(uint8_t pin, bool output, bool high) {
  REQUIRE(usable(pin) || !output);
  if (!usable(pin)) return;
  const Drive input = high ? Drive::PULLED_UP : Drive::FLOATING;
  // A switch that closes must never join a row that is low to an output that is high.
  const bool hasSwitch = drives[pin] == Drive::PULLED_UP || rowPins.has(placeOf(pin));
  REQUIRE(!(sampling && hasSwitch && output));
  // A pull-up could switch the relay on.
  REQUIRE(!(relay::has(pin) && !output && high));
  drives[pin] = output ? (high ? Drive::HIGH : Drive::LOW) : input;
}

bool pins::isHigh(uint8_t pin) { return !lowNow().has(placeOf(pin)); }

void sampler::start(const pins::Place* rows) {
  REQUIRE(!sampling);
  rowPins = {};
  for (uint8_t row = 0; row < protocol::MAX_LINES; row++) rowPins.add(rows[row]);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    REQUIRE(!rowPins.has(pins::placeOf(pin)) || drives[pin] == Drive::FLOATING);
  }
  sampling = true;
}

void sampler::stop() { sampling = false; }
void sampler::watch(uint8_t row, const pins::Set&) { REQUIRE(row < protocol::MAX_LINES); }
uint8_t sampler::takeClosingRows() { return sampling ? 0x0F : 0; }

bool sampler::isClosing() { return false; }

sampler::Reading sampler::read(uint8_t row) {
  REQUIRE(sampling && row < protocol::MAX_LINES);
  return {lowNow(), lowNow()};
}

pins::Set sampler::sense(pins::Place pulledLow, const pins::Set& among) {
  pins::Set moved = among;
  moved.add(pulledLow);
  for (uint8_t pin = 0; pin < pins::COUNT; pin++) {
    REQUIRE(!(relay::has(pin) && moved.has(pins::placeOf(pin))));
  }
  return lowNow();
}

void sounder::play(uint8_t pin, uint32_t, uint32_t) {
  REQUIRE(pins::usable(pin) && drives[pin] == Drive::FLOATING && !relay::has(pin));
  sounding = true;
}

void sounder::stop() { sounding = false; }
void sounder::poll() {}

void ws2812::write(pins::Place place, const uint8_t* bytes, uint8_t leds, bool four,
                   uint8_t share) {
  pins::Set driven = {};
  driven.add(place);
  uint8_t pin = 0;
  while (pin < pins::COUNT && !driven.has(pins::placeOf(pin))) pin++;
  REQUIRE(pins::usable(pin) && drives[pin] == Drive::LOW && !relay::has(pin));
  REQUIRE(leds >= 1 && leds <= (four ? protocol::MAX_LEDS : protocol::MAX_TRIPLES));
  host_chip::ledBytes.assign(bytes, bytes + (four ? 4 : 3) * leds);
  uint32_t sum = 0;
  for (uint8_t& byte : host_chip::ledBytes) sum += byte = dimmed(byte, share);
  REQUIRE(sum * 20 <= host_chip::limitMa * 255);
}
