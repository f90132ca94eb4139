// Classic Moles: cells light up faster and faster, and each is to be hit while it is lit.

#include <string.h>

#include "dice.h"
#include "game.h"
#include "tunes.h"

namespace moles {
namespace {

struct State {
  // When each cell's latest mole goes, hit or not. 0 if it has had none.
  uint16_t until[CELL_COUNT];
  // The same for the latest moles, oldest first.
  uint16_t latest[MOLES_MOST_AT_ONCE];
  uint16_t pressedAt[CELL_COUNT];
  Cells up, hits, misses;
  uint16_t nextAt;
  uint8_t score, scoreBefore;
};

State state;

// A time that shrinks evenly from the round's start to its end.
uint16_t shrinking(uint16_t first, uint16_t last, uint16_t at) {
  const uint32_t whole = static_cast<uint32_t>(first) * MOLES_LIMIT_MS + MOLES_LIMIT_MS / 2;
  return (whole - static_cast<uint32_t>(first - last) * at) / MOLES_LIMIT_MS;
}

void deal() {
  state = {};
  state.nextAt = MOLES_FIRST_AT_MS;
}

void raiseMole() {
  const uint16_t at = state.nextAt;
  const uint16_t until = at + shrinking(MOLES_FIRST_STAY_MS, MOLES_LAST_STAY_MS, at);
  state.nextAt = 0xFFFF;
  if (until > MOLES_LIMIT_MS) return;
  Cells free = 0;
  for (uint8_t cell = 0; cell < CELL_COUNT; cell++) {
    if (state.until[cell] == 0 || state.until[cell] + MOLES_COOLDOWN_MS <= at) free |= only(cell);
  }
  const uint8_t cell = dice::pick(free);
  state.until[cell] = until;
  state.up |= only(cell);
  memmove(state.latest, state.latest + 1, sizeof state.latest - sizeof until);
  state.latest[MOLES_MOST_AT_ONCE - 1] = until;
  const uint32_t percent = MOLES_LEAST_PERCENT + dice::below(MOLES_PERCENT_STEPS);
  const uint16_t next =
      at + (shrinking(MOLES_FIRST_GAP_MS, MOLES_LAST_GAP_MS, at) * percent + 50) / 100;
  state.nextAt = next > state.latest[0] ? next : state.latest[0];
  tunes::play(MOLES_UP_TUNE);
}

Pressed press(const Round& round, uint8_t cell) {
  const Cells key = only(cell);
  state.scoreBefore = state.score;
  state.pressedAt[cell] = round.clock;
  if (state.up & key) {
    state.up &= ~key;
    state.hits |= key;
    state.misses &= ~key;
    state.score++;
    tunes::play(MOLES_HIT_TUNES[state.score < MOLES_TOP_HIT ? state.score : MOLES_TOP_HIT]);
  } else {
    state.misses |= key;
    state.hits &= ~key;
    if (state.score > 0) state.score--;
    tunes::play(MOLES_MISS_TUNE);
  }
  return {NO_ENDING, false};
}

void takeBack() {
  if (state.scoreBefore > state.score) state.score = state.scoreBefore;
}

Ending advance(const Round& round) {
  Cells key = 1;
  for (uint8_t cell = 0; cell < CELL_COUNT; cell++, key <<= 1) {
    if (round.clock >= state.until[cell]) state.up &= ~key;
    if (round.clock < state.pressedAt[cell] + MOLES_MARK_MS) continue;
    state.hits &= ~key;
    state.misses &= ~key;
  }
  if (round.clock >= state.nextAt) raiseMole();
  if (round.clock < MOLES_LIMIT_MS) return NO_ENDING;
  return state.score >= MOLES_GOAL ? ENDING_WIN : ENDING_LOSS;
}

// The score, as a cell for every few points.
void drawTally(const Round& round, Picture& picture) {
  const bool won = round.ending == ENDING_WIN;
  const uint8_t count = state.score / MOLES_POINTS_PER_CELL;
  picture.paint(ALL_CELLS, won ? PALETTE_GOOD_GLOW : PALETTE_BAD_GLOW);
  picture.paint((only(count) - 1) & ALL_CELLS, won ? PALETTE_GOOD : PALETTE_BAD);
  picture.lamps = rom(ENDING_LAMPS[round.ending]);
}

bool draw(const Round& round, Picture& picture) {
  if (effects() != EFFECTS_OFF && round.ending) {
    if (round.sinceEnd < MOLES_TALLY_AFTER_MS) return false;
    drawTally(round, picture);
    return true;
  }
  if (effects() != EFFECTS_OFF) {
    picture.paint(state.hits, PALETTE_GOOD_GLOW);
    picture.paint(state.misses, PALETTE_BAD_GLOW);
  }
  picture.light(state.up, PALETTE_YELLOW);
  return false;
}

bool hasProgress() { return state.score > 0; }

}  // namespace
}  // namespace moles

using namespace moles;
const Game MOLES = {deal,           press,       takeBack,         advance,
                    draw,           hasProgress, MOLES_START_TUNE, MOLES_LABEL,
                    MOLES_LIMIT_MS, true};
