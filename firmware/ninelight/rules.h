// The rules of Squares and Three Kings, as loops over the generated tables.
#pragma once

#include "cells.h"

namespace squares {

inline Cells after(Cells lit, uint8_t key) { return lit ^ rom(SQUARES_FLIPS[key]); }
uint8_t fewestPresses(Cells lit);

}  // namespace squares

namespace kings {

struct Position {
  Cells mover;
  Cells other;
};

struct Move {
  uint8_t from;
  uint8_t to;
};

constexpr uint8_t MOST_MOVES = 16;

// Whether the side that has just moved has won.
bool isFinished(Position position);
// Empty unless the mover has a king there.
Cells destinations(Position position, uint8_t from);
Position after(Position position, Move move);

// Whoever plays gives the memory for the latest positions.
constexpr uint8_t PLIES_KEPT = 100;
extern uint16_t* history;

// Keeps the position that a game has at this ply.
void remember(Position position, uint16_t ply);
// Whether it has come up twice before this ply, among those kept.
bool isThirdTime(Position position, uint16_t ply);

// The moves among which an opponent chooses, sorted by their names. Gives their number.
uint8_t candidates(Position position, uint16_t ply, uint8_t opponent, Move (&moves)[MOST_MOVES]);

}  // namespace kings
