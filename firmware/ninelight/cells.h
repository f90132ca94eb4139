// Cells are numbered in reading order. A set of them has bit 0 for A1.
#pragma once

#include "tables.h"

using Cells = uint16_t;

constexpr uint8_t CELL_COUNT = 9;
constexpr Cells ALL_CELLS = (1 << CELL_COUNT) - 1;
constexpr uint8_t NO_CELL = 0xFF;

// The chip shifts by one place at a time, so a table is quicker.
inline Cells only(uint8_t cell) { return cell < CELL_COUNT ? rom(CELL_BITS[cell]) : 0; }

inline uint8_t countOf(Cells cells) {
  uint8_t count = 0;
  for (; cells; cells &= cells - 1) count++;
  return count;
}
