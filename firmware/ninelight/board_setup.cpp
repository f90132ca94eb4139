#include "board_setup.h"

#include <string.h>

#include "keys.h"
#include "lamps.h"
#include "pins.h"
#include "pixels.h"
#include "protocol.h"
#include "relay.h"

using namespace protocol;

namespace board_setup {
namespace {

constexpr uint16_t LONGEST_RELEASE_MS = 4000;

enum Option : uint8_t { LAMPS_ACTIVE_LOW = 1, RELAY_ACTIVE_LOW = 2, HAS_WHITE = 4, OPTIONS = 7 };

// One byte for each LED follows: the pixel that it shows.
struct Header {
  uint8_t releaseMs[2];
  uint8_t limitMa[2];
  keys::Layout layout;
  pixels::Strip strip;
};

// These may follow those bytes.
struct Extras {
  uint8_t cellButtons[CELLS];
  lamps::Layout lampLayout;
  uint8_t relayPin;
  uint8_t options;
};

struct Description {
  Header header;
  Extras extras;
};

pins::Set used;

// False if it has neither of the two lengths.
bool read(const uint8_t* payload, uint8_t length, Description& board) {
  if (length < sizeof(Header)) return false;
  memcpy(&board.header, payload, sizeof(Header));
  const uint8_t plainLength = sizeof(Header) + board.header.strip.leds;
  if (length == plainLength + sizeof(Extras)) {
    memcpy(&board.extras, payload + plainLength, sizeof(Extras));
    return true;
  }
  memset(&board.extras, NONE, sizeof(Extras));
  board.extras.options = 0;
  return length == plainLength;
}

bool claim(pins::Set& taken, const uint8_t* pin, uint8_t count) {
  for (; count > 0; pin++, count--) {
    if (*pin == NONE) continue;
    const pins::Place place = pins::placeOf(*pin);
    if (!pins::usable(*pin) || taken.has(place)) return false;
    taken.add(place);
  }
  return true;
}

bool claimAll(pins::Set& taken, const Description& board) {
  const keys::Layout& layout = board.header.layout;
  const Extras& extras = board.extras;
  return claim(taken, layout.rows, MAX_LINES) && claim(taken, layout.columns, MAX_LINES) &&
         claim(taken, layout.buttons, MAX_LINES) && claim(taken, &board.header.strip.pin, 1) &&
         claim(taken, extras.cellButtons, CELLS) && claim(taken, extras.lampLayout.pins, CELLS) &&
         claim(taken, &extras.relayPin, 1);
}

bool any(const uint8_t* pin, uint8_t count) {
  while (count > 0 && *pin++ == NONE) count--;
  return count > 0;
}

bool extrasFit(const Description& board) {
  const Extras& extras = board.extras;
  const lamps::Layout& lampLayout = extras.lampLayout;
  return extras.options <= OPTIONS && extras.relayPin != BUILT_IN_LED &&
         !(any(extras.cellButtons, CELLS) && any(board.header.layout.rows, MAX_LINES)) &&
         !(any(lampLayout.pins, CELLS) &&
           lampLayout.firstPixel + CELLS > board.header.strip.pixels);
}

}  // namespace

bool isValid(const uint8_t* payload, uint8_t length) {
  Description board;
  if (!read(payload, length, board)) return false;
  const pixels::Strip& strip = board.header.strip;
  const bool takesTriples =
      length > sizeof(Header) + strip.leds && !(board.extras.options & HAS_WHITE);
  const uint8_t most = takesTriples ? MAX_TRIPLES : MAX_LEDS;
  pins::Set taken = {};
  return strip.leds <= most && strip.pixels <= most && strip.order < pixels::COLOUR_ORDERS &&
         (strip.leds == 0 || strip.pin != NONE) &&
         septets(board.header.releaseMs, 2) <= LONGEST_RELEASE_MS && extrasFit(board) &&
         claimAll(taken, board);
}

void apply(const uint8_t* payload, uint8_t length) {
  Description board;
  read(payload, length, board);
  const Header& header = board.header;
  const Extras& extras = board.extras;
  claimAll(used, board);
  relay::assign(extras.relayPin, extras.options & RELAY_ACTIVE_LOW);
  lamps::configure(extras.lampLayout, extras.options & LAMPS_ACTIVE_LOW);
  pixels::configure(header.strip, payload + sizeof header, septets(header.limitMa, 2),
                    extras.options & HAS_WHITE);
  keys::configure(header.layout, extras.cellButtons, septets(header.releaseMs, 2));
}

Relay relayIn(const uint8_t* payload, uint8_t length) {
  Description board;
  read(payload, length, board);
  return {board.extras.relayPin, (board.extras.options & RELAY_ACTIVE_LOW) != 0};
}

uint8_t pixelCount(const uint8_t* payload) {
  return reinterpret_cast<const Header*>(payload)->strip.pixels;
}

void reset() {
  relay::switchOff();
  keys::reset();
  pixels::reset();
  lamps::reset();
  used = {};
}

bool uses(uint8_t pin) { return used.has(pins::placeOf(pin)) || relay::has(pin); }

}  // namespace board_setup
