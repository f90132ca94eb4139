#include "standalone.h"

#include "arcade.h"
#include "board_setup.h"
#include "keys.h"
#include "pins.h"
#include "pixels.h"
#include "relay.h"
#include "session.h"
#include "stored.h"
#include "ticker.h"
#include "tunes.h"

namespace standalone {
namespace {

// A host speaks within 100 ms of the start.
constexpr uint16_t AFTER_START_MS = 1000;
constexpr uint16_t AFTER_HOST_MS = 4000;
// Steady noise forges a query every hour or so. So one counts only if it follows silence or another
// query, with at most a request for the version between.
constexpr uint8_t QUERY_BYTES = 4;
constexpr uint8_t QUIET_MS = 50;
constexpr uint16_t US_IN_A_TICK = 64;
// 64 ms, which no turn of the loop takes.
constexpr uint16_t MOST_TICKS = 1000;

enum class State : uint8_t {
  // Nothing usable is stored, or a script has the board, and may be silent for as long as it likes.
  OFF,
  WAITING,
  // The same, but a script may follow.
  GREETED,
  PLAYING,
};

State state;
board_setup::Relay storedRelay;
uint16_t waitMs;
uint16_t countedAt, spareUs;
uint8_t bytesHeard, quietMs;
uint32_t switchesDown;

void wait(State next, uint16_t ms) {
  state = next;
  waitMs = ms;
}

uint8_t takeMilliseconds() {
  const uint16_t passed = ticker::since(countedAt);
  countedAt += passed;
  uint16_t us = spareUs + (passed < MOST_TICKS ? passed : MOST_TICKS) * US_IN_A_TICK;
  uint8_t ms = 0;
  for (; us >= 1000; us -= 1000) ms++;
  spareUs = us;
  return ms;
}

void takeKeys() {
  const uint32_t down = keys::down(), changed = down ^ switchesDown;
  switchesDown = down;
  // A byte at a time, since this chip is slow with longer numbers.
  for (uint8_t first = 0; first < SWITCHES; first += 8) {
    uint8_t levels = first == 0 ? down : first == 8 ? down >> 8 : down >> 16;
    uint8_t left = first == 0 ? changed : first == 8 ? changed >> 8 : changed >> 16;
    for (uint8_t bit = first; left; bit++, left >>= 1, levels >>= 1) {
      if (!(left & 1)) continue;
      const uint8_t key = rom(stored::block.wiring.keys[bit]);
      if (key <= KEY_COLOUR) levels & 1 ? arcade::keyDown(key) : arcade::keyUp(key);
    }
  }
  // The light need not wait for the rest of the keys' work.
  pixels::poll();
}

void play() {
  if (stored::isOutdated()) return wait(State::OFF, 0);
  // If a host has named another relay, the stored wiring could switch that one on.
  if (!relay::agreesWith(storedRelay.pin, storedRelay.activeLow))
    return wait(State::WAITING, AFTER_HOST_MS);
  session::reset();
  board_setup::apply(stored::loadSetup(), stored::setupLength());
  switchesDown = keys::down();
  keys::divert(takeKeys);
  const uint8_t piezo = rom(stored::block.wiring.piezoPin);
  tunes::begin(pins::usable(piezo) && !board_setup::uses(piezo) ? piezo : protocol::NONE);
  arcade::begin();
  state = State::PLAYING;
}

}  // namespace

void begin() {
  stored::begin();
  state = State::OFF;
  if (stored::state() != stored::WHOLE) return;
  storedRelay = board_setup::relayIn(stored::loadSetup(), stored::setupLength());
  if (stored::isOutdated()) return;
  relay::assign(storedRelay.pin, storedRelay.activeLow);
  wait(State::WAITING, AFTER_START_MS);
}

bool isPlaying() { return state == State::PLAYING; }

void hearByte() {
  quietMs = 0;
  if (bytesHeard <= QUERY_BYTES) bytesHeard++;
}

void hearQuery(bool fromScript) {
  const bool isBelieved = bytesHeard <= QUERY_BYTES;
  bytesHeard = 0;
  if (state == State::OFF || !isBelieved || session::hasHost()) return;
  if (isPlaying()) session::reset();
  wait(fromScript ? State::OFF : State::GREETED, AFTER_HOST_MS);
}

void yieldToHost() {
  if (stored::state() == stored::WHOLE) wait(State::WAITING, AFTER_HOST_MS);
}

bool yieldToScript() {
  if (state == State::GREETED) state = State::OFF;
  return state == State::OFF;
}

void poll() {
  if (state == State::OFF) {
    countedAt = ticker::now();
    return;
  }
  const uint8_t ms = takeMilliseconds();
  if (ms == 0) return;
  quietMs += ms;
  if (quietMs >= QUIET_MS) bytesHeard = quietMs = 0;
  if (isPlaying()) {
    arcade::pass(ms);
    tunes::pass(ms);
  } else if (waitMs > ms) {
    waitMs -= ms;
  } else {
    play();
  }
}

}  // namespace standalone
