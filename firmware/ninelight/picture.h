// What the nine cells are to show, as colours and as lamps.
#pragma once

#include "cells.h"
#include "stored.h"

struct Picture {
  uint8_t indices[CELL_COUNT];
  Cells lamps;

  void paint(Cells cells, uint8_t paletteIndex) {
    for (uint8_t* next = indices; cells; next++, cells >>= 1) {
      if (cells & 1) *next = paletteIndex;
    }
  }

  // Paints them, and turns their lamps on.
  void light(Cells cells, uint8_t paletteIndex) {
    paint(cells, paletteIndex);
    lamps |= cells;
  }

  void darken(uint8_t cell) {
    indices[cell] = PALETTE_DARK;
    lamps &= ~only(cell);
  }

  Cells dark() const {
    Cells cells = 0;
    for (uint8_t cell = CELL_COUNT; cell-- > 0;) {
      cells = cells << 1 | (indices[cell] == PALETTE_DARK);
    }
    return cells;
  }
};

inline uint8_t effects() { return rom(stored::block.settings.effects); }

// Whether a blinking lamp is on, so long after it began.
inline bool isOn(Rhythm rhythm, uint16_t ms) {
  // A press starts a rhythm, and its light should not wait for a division.
  const uint8_t step = ms < rhythm.stepMs ? 0 : ms / rhythm.stepMs % rhythm.length;
  return rhythm.steps >> step & 1;
}
