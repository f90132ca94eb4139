// Classic Squares, by Jeff Friesen.

#include "dice.h"
#include "game.h"
#include "rules.h"
#include "tunes.h"

namespace squares {
namespace {

Cells lit, before;
uint16_t presses;
uint8_t fewest;

void deal() {
  lit = 1 + dice::below(ALL_CELLS);
  presses = 0;
  fewest = fewestPresses(lit);
}

Pressed press(const Round&, uint8_t cell) {
  before = lit;
  lit = after(lit, cell);
  presses++;
  tunes::play(KEY_TUNES[cell]);
  return {lit ? NO_ENDING : presses == fewest ? ENDING_PERFECT : ENDING_WIN, false};
}

void takeBack() {
  lit = before;
  presses--;
}

Ending advance(const Round& round) {
  return round.clock < SQUARES_LIMIT_MS ? NO_ENDING : ENDING_LOSS;
}

bool draw(const Round& round, Picture& picture) {
  picture.light(lit,
                round.ending && effects() != EFFECTS_OFF ? uint8_t{PALETTE_BAD} : round.litIndex);
  return false;
}

bool hasProgress() { return false; }

}  // namespace
}  // namespace squares

using namespace squares;
const Game SQUARES = {deal,
                      press,
                      takeBack,
                      advance,
                      draw,
                      hasProgress,
                      SQUARES_START_TUNE,
                      SQUARES_LABEL,
                      SQUARES_LIMIT_MS,
                      false};
