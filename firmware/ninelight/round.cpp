#include "round.h"

#include "dice.h"
#include "starts.h"
#include "ticker.h"
#include "tunes.h"

namespace rounds {

Round current;

namespace {

uint16_t seed;
bool seedIsStored, startIsCounted;
uint16_t countdown;
uint16_t warnAt;
uint8_t held;
uint16_t heldMs;
// A press that would lose waits for its release, since it may be a hold.
bool deferred;

void deal() {
  dice::begin(current.game->label, seed++);
  current.game->deal();
}

// The moment of a press is as good as random. The count is for a machine that presses the keys.
void stirSeed() {
  if (seedIsStored) return;
  seed = seed * 31u + ticker::now();
  if (!startIsCounted) seed += starts::count() * 257u;
  startIsCounted = true;
}

void end(Ending ending) {
  if (!ending) return;
  current.ending = ending;
  current.sinceEnd = 0;
  held = NO_CELL;
  tunes::add(ENDING_TUNES[ending]);
}

}  // namespace

void begin() {
  seed = stored::number(stored::block.settings.seed, 2);
  seedIsStored = seed != 0;
}

void start(const Game* game, uint8_t opponent, bool byKeys) {
  leave();
  current = {game, opponent, false, 0, NO_ENDING, 0, current.litIndex};
  warnAt = game->limitMs - LAST_SECONDS_MS;
  countdown = game->limitMs && (byKeys || game->realTime) ? INTRO_MS : 0;
  tunes::add(game->startTune);
  stirSeed();
  if (countdown == 0) deal();
}

void leave() {
  current.game = nullptr;
  held = NO_CELL;
  deferred = false;
}

uint16_t countdownMs() { return countdown; }

bool isLive() { return current.game && countdown == 0 && !current.ending; }

// A running clock ends its round by itself, and an ending stays a while.
bool mayBeAbandoned(uint32_t idleMs) {
  if (!current.game) return true;
  if (current.ending) return current.sinceEnd >= ENDING_STAYS_MS;
  return !current.game->limitMs && (!current.game->realTime || idleMs >= REAL_TIME_IDLE_MS);
}

bool press(uint8_t cell, bool alone) {
  const Pressed pressed = current.game->press(current, cell);
  held = alone || !current.game->realTime ? cell : NO_CELL;
  heldMs = 0;
  deferred = held == cell && (pressed.ending == ENDING_LOSS || pressed.ending == ENDING_DRAW);
  if (deferred) {
    current.game->takeBack();
    tunes::stop();
  } else {
    end(pressed.ending);
  }
  return !pressed.refused;
}

uint8_t heldCell() { return held; }

bool endHold() {
  const uint8_t cell = held;
  held = NO_CELL;
  if (!deferred) return false;
  deferred = false;
  end(current.game->press(current, cell).ending);
  return true;
}

bool pass(uint8_t ms, bool inMenu) {
  const Game* game = current.game;
  if (!game) return false;
  if (current.ending) {
    lengthen(current.sinceEnd, ms);
    return false;
  }
  if (countdown > 0) {
    countdown = countdown > ms ? countdown - ms : 0;
    if (countdown == 0) deal();
    return false;
  }
  current.held = inMenu || held != NO_CELL;
  if (!(game->realTime && (inMenu || deferred))) {
    current.clock += ms;
    if (game->limitMs && current.clock >= warnAt && warnAt < game->limitMs) {
      warnAt += 1000;
      tunes::play(LAST_SECONDS_TUNE);
    }
    end(game->advance(current));
  }
  if (held == NO_CELL || (heldMs += ms) < HOLD_MS) return false;
  if (!deferred) game->takeBack();
  held = NO_CELL;
  deferred = false;
  return true;
}

}  // namespace rounds
