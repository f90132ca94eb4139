#include "scene.h"

namespace scene {
namespace {

constexpr Cells CENTRE = 0b000010000;
constexpr Cells SIDES = 0b010101010;
constexpr uint16_t ATTRACT_STEP_MS = 512;
constexpr uint16_t ENDING_STEP_MS = ENDING_MS / 5;

// The first rows, from the top.
Cells rows(uint8_t count) { return count >= 3 ? ALL_CELLS : only(3 * count) - 1; }

// A win sends a ring out from the centre. Any other ending fills the dark cells from the top.
void drawEnding(Picture& picture, const Round& round) {
  const uint8_t step = (effects() == EFFECTS_FULL ? round.sinceEnd : ENDING_MS) / ENDING_STEP_MS;
  const Cells dark = picture.dark();
  if (round.ending == ENDING_LOSS || round.ending == ENDING_DRAW) {
    picture.paint(dark & rows(step + 1),
                  round.ending == ENDING_LOSS ? PALETTE_BAD_GLOW : PALETTE_MARK);
  } else {
    const bool perfect = round.ending == ENDING_PERFECT;
    const Cells ring = step == 0 ? CENTRE : step == 1 ? SIDES : ALL_CELLS & ~(CENTRE | SIDES);
    picture.paint(dark, perfect ? PALETTE_GOLD_GLOW : PALETTE_GOOD_GLOW);
    if (step < 3) picture.paint(ring, perfect ? PALETTE_GOLD : PALETTE_GOOD);
  }
  if (!picture.lamps || round.sinceEnd >= ENDING_MS) {
    picture.lamps = rom(ENDING_LAMPS[round.ending]);
  } else if (!isOn(FAST, round.sinceEnd + FAST.stepMs)) {
    picture.lamps = 0;
  }
}

}  // namespace

// Two lights walk round the edge, each cell in its own colour.
void drawAttract(Picture& picture, uint32_t ms) {
  const uint8_t step = effects() == EFFECTS_OFF ? 0 : ms / ATTRACT_STEP_MS;
  for (uint8_t place = step % 4; place < sizeof RING; place += 4) {
    const uint8_t cell = rom(RING[place]);
    picture.light(only(cell), PALETTE_KEY_0 + cell);
  }
  picture.paint(CENTRE, PALETTE_MARK);
}

void drawMenu(Picture& picture, const MenuKey* keys, uint8_t litIndex, uint16_t sinceInput) {
  for (uint8_t cell = 0; cell < CELL_COUNT; cell++) {
    const uint8_t paletteIndex = rom(keys[cell].paletteIndex);
    picture.indices[cell] = paletteIndex == PALETTE_LIT_0 ? litIndex : paletteIndex;
  }
  if (isOn(WINK, sinceInput)) picture.lamps = ALL_CELLS & ~picture.dark();
}

void drawCountdown(Picture& picture, uint16_t ms) {
  picture.light(ALL_CELLS & ~rows(ms / (INTRO_MS / 3)), PALETTE_WHITE);
}

void drawRound(Picture& picture, const Round& round) {
  const bool isComplete = round.game->draw(round, picture);
  if (round.ending && !isComplete && effects() != EFFECTS_OFF) drawEnding(picture, round);
}

// In real time a warning could pass for part of the game.
void drawTimeWarning(Picture& picture, const Round& round) {
  const Game& game = *round.game;
  if (!game.limitMs || game.realTime || round.clock < game.limitMs - WARNING_MS) return;
  if (effects() == EFFECTS_OFF) return;
  const uint16_t ms = round.clock - (game.limitMs - WARNING_MS);
  if (effects() != EFFECTS_FULL || ms % 1000 < 500) picture.paint(picture.dark(), PALETTE_BAD_GLOW);
  if (isOn(TICK, ms)) picture.lamps ^= ALL_CELLS;
}

void drawRefusal(Picture& picture, uint8_t cell, uint16_t ms) {
  if (effects() == EFFECTS_OFF) return;
  if (ms < REFUSAL_MS) picture.paint(only(cell), PALETTE_REFUSED);
  if (ms < ALL_OFF_MS) picture.lamps = 0;
}

}  // namespace scene
