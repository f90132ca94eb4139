#include "rules.h"

uint8_t squares::fewestPresses(Cells lit) {
  Cells presses = 0;
  for (uint8_t cell = 0; cell < CELL_COUNT; cell++) {
    if (lit & only(cell)) presses ^= rom(SQUARES_SOLUTIONS[cell]);
  }
  return countOf(presses);
}

namespace kings {
namespace {

// The ways to put three kings on the six cells that the mover leaves.
constexpr uint8_t PLACINGS = 20;
constexpr uint8_t EVEN = 128;

uint16_t placingOf(Position position) {
  uint8_t others = 0;
  for (uint8_t bit = 1; bit < 1 << 6; position.mover >>= 1, position.other >>= 1) {
    if (position.mover & 1) continue;
    if (position.other & 1) others |= bit;
    bit <<= 1;
  }
  return rom(KINGS_RANKS[others]);
}

uint16_t numberOf(Position position) {
  return rom(KINGS_RANKS[position.mover]) * PLACINGS + placingOf(position);
}

// Of a move that leads here: quick wins are highest, and quick losses lowest.
uint8_t worthOf(Position next, uint16_t ply, uint8_t opponent) {
  if (isThirdTime(next, ply)) return EVEN;
  const uint8_t value = rom(KINGS_VALUES[numberOf(next)]);
  if (value >= KINGS_DRAWN) return opponent == OPPONENT_PERFECT ? EVEN + value - KINGS_DRAWN : EVEN;
  if (value >= rom(KINGS_HORIZONS[opponent])) return EVEN;
  return value % 2 == 0 ? 255 - value : value;
}

}  // namespace

uint16_t* history;

bool isFinished(Position position) {
  for (const Cells& line : KINGS_LINES) {
    if (position.other == rom(line)) return true;
  }
  return false;
}

Cells destinations(Position position, uint8_t from) {
  if (!(position.mover & only(from))) return 0;
  return rom(KINGS_NEIGHBOURS[from]) & ~(position.mover | position.other);
}

Position after(Position position, Move move) {
  return {position.other, static_cast<Cells>(position.mover ^ only(move.from) ^ only(move.to))};
}

void remember(Position position, uint16_t ply) { history[ply % PLIES_KEPT] = numberOf(position); }

bool isThirdTime(Position position, uint16_t ply) {
  const uint16_t number = numberOf(position);
  const uint8_t kept = ply < PLIES_KEPT ? ply : PLIES_KEPT;
  uint8_t seen = 0;
  // The same side was to move at every second ply.
  for (uint8_t index = ply % 2; index < kept; index += 2) seen += history[index] == number;
  return seen >= 2;
}

uint8_t candidates(Position position, uint16_t ply, uint8_t opponent, Move (&moves)[MOST_MOVES]) {
  uint8_t count = 0, best = 0;
  for (Move move = {0, 0}; move.from < CELL_COUNT; move.from++) {
    const Cells open = destinations(position, move.from);
    for (move.to = 0; move.to < CELL_COUNT; move.to++) {
      if (!(open & only(move.to))) continue;
      const uint8_t worth = worthOf(after(position, move), ply + 1, opponent);
      if (worth < best) continue;
      if (worth > best) count = 0;
      best = worth;
      moves[count++] = move;
    }
  }
  return count;
}

}  // namespace kings
