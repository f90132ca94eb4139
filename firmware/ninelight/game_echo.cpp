// Echo: the chip shows a sequence that grows by one, and the player repeats it.

#include "dice.h"
#include "game.h"
#include "tunes.h"

namespace echo {
namespace {

enum Phase : uint8_t { WAIT, WATCH, REPEAT };

uint8_t sequence[ECHO_LONGEST];
uint8_t length;
// How many have been shown, or repeated.
uint8_t done;
Phase phase;
// When the pause, the showing of a cell, or the wait for a key began.
uint16_t since;
uint8_t pressed, wrong;
uint16_t pressedAt;

void lengthen() {
  Cells free = ALL_CELLS;
  for (uint8_t back = 1; back <= ECHO_NO_REPEAT_STEPS && back <= length; back++) {
    free &= ~only(sequence[length - back]);
  }
  sequence[length++] = dice::pick(free);
}

void enter(Phase next, uint16_t at) {
  phase = next;
  since = at;
  done = 0;
}

void deal() {
  length = 0;
  lengthen();
  pressed = wrong = NO_CELL;
  enter(WAIT, 0);
}

Ending fail() {
  tunes::play(ECHO_FAILURE_TUNES[sequence[done]]);
  return length > ECHO_GOAL ? ENDING_WIN : ENDING_LOSS;
}

Pressed press(const Round& round, uint8_t cell) {
  if (phase == WATCH) return {NO_ENDING, false};
  // An extra press in the pause is no mistake. It only delays the showing.
  since = round.clock;
  if (phase == WAIT) return {NO_ENDING, false};
  if (cell != sequence[done]) {
    wrong = cell;
    return {fail(), false};
  }
  pressed = cell;
  pressedAt = round.clock;
  tunes::play(ECHO_PRESS_TUNES[cell]);
  if (++done < length) return {NO_ENDING, false};
  if (length == ECHO_LONGEST) return {ENDING_WIN, false};
  enter(WAIT, round.clock);
  lengthen();
  return {NO_ENDING, false};
}

void takeBack() { wrong = NO_CELL; }

uint16_t litMs() { return rom(ECHO_LIT_MS[length - 1]); }

void soundCell() { tunes::playFor(ECHO_PRESS_TUNES[sequence[done]], litMs()); }

Ending advance(const Round& round) {
  if (static_cast<uint16_t>(round.clock - pressedAt) >= ECHO_PRESS_LIT_MS) pressed = NO_CELL;
  const uint16_t passed = round.clock - since;
  const uint16_t stepMs = rom(ECHO_STEP_MS[length - 1]);
  if (phase == REPEAT) return passed < ECHO_TIMEOUT_MS ? NO_ENDING : fail();
  if (phase == WAIT) {
    if (passed < ECHO_PAUSE_MS) return NO_ENDING;
    enter(WATCH, since + ECHO_PAUSE_MS);
    soundCell();
  } else if (done + 1 == length) {
    if (passed >= litMs()) enter(REPEAT, since + litMs());
  } else if (passed >= stepMs) {
    since += stepMs;
    done++;
    soundCell();
  }
  return NO_ENDING;
}

void light(Picture& picture, uint8_t cell) { picture.light(only(cell), PALETTE_KEY_0 + cell); }

// The right key blinks beside the wrong one.
bool drawFailure(const Round& round, Picture& picture) {
  const uint8_t right = sequence[done];
  light(picture, right);
  if (effects() == EFFECTS_OFF || round.sinceEnd >= ECHO_CORRECTION_MS) return false;
  picture.paint(only(wrong), PALETTE_BAD_GLOW);
  if (round.sinceEnd / ECHO_CORRECTION_BLINK_MS % 2 == 1) {
    picture.lamps = 0;
    if (effects() == EFFECTS_FULL) picture.indices[right] = PALETTE_KEY_GLOW_0 + right;
  }
  return true;
}

bool draw(const Round& round, Picture& picture) {
  if (round.ending) return done < length && drawFailure(round, picture);
  if (phase == REPEAT && effects() != EFFECTS_OFF) {
    for (uint8_t cell = 0; cell < CELL_COUNT; cell++)
      picture.indices[cell] = PALETTE_KEY_GLOW_0 + cell;
  }
  const bool isShowing = phase == WATCH && static_cast<uint16_t>(round.clock - since) < litMs();
  light(picture, isShowing ? sequence[done] : pressed);
  return false;
}

bool hasProgress() { return length > 1; }

}  // namespace
}  // namespace echo

using namespace echo;
const Game ECHO = {deal,        press,           takeBack,   advance, draw,
                   hasProgress, ECHO_START_TUNE, ECHO_LABEL, 0,       true};
