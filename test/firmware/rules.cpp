// Answers questions about the chip's rules, for rules.check.ts. It reads and
// writes GPIOR0.

#include "rules.h"

#include <avr/io.h>

#include "dice.h"

namespace {

uint16_t history[kings::PLIES_KEPT];

uint16_t read() {
  const uint8_t low = GPIOR0;
  return low | GPIOR0 << 8;
}

void write(uint16_t value) {
  GPIOR0 = value;
  GPIOR0 = value >> 8;
}

void answerSquares() {
  const Cells lit = read();
  write(squares::fewestPresses(lit));
  for (uint8_t key = 0; key < CELL_COUNT; key++)
    write(squares::after(lit, key));
}

// Takes a game's positions, and answers for the last.
void answerKings() {
  const uint16_t ply = read();
  kings::Position position = {};
  for (uint16_t at = 0; at <= ply; at++) {
    if (at > 0)
      kings::remember(position, at - 1);
    position.mover = read();
    position.other = read();
  }
  const bool finished = kings::isFinished(position),
             drawn = kings::isThirdTime(position, ply);
  write(finished ? 1 : drawn ? 2 : 0);
  if (finished || drawn)
    return;
  kings::remember(position, ply);
  for (uint8_t from = 0; from < CELL_COUNT; from++) {
    for (uint8_t to = 0; to < CELL_COUNT; to++) {
      if (!(kings::destinations(position, from) & only(to)))
        continue;
      const kings::Position next = kings::after(position, {from, to});
      write(CELL_COUNT * from + to);
      write(next.mover);
      write(next.other);
    }
  }
  for (uint8_t opponent = OPPONENT_EASY; opponent <= OPPONENT_PERFECT;
       opponent++) {
    kings::Move moves[kings::MOST_MOVES];
    const uint8_t count = kings::candidates(position, ply, opponent, moves);
    write(count);
    for (uint8_t at = 0; at < count; at++)
      write(CELL_COUNT * moves[at].from + moves[at].to);
  }
}

void answerDice() {
  dice::begin(MOLES_LABEL, read());
  for (uint8_t draws = 0; draws < 20; draws++)
    write(dice::below(ALL_CELLS));
}

} // namespace

int main() {
  kings::history = history;
  for (;;) {
    const uint16_t question = read();
    question == 0   ? answerSquares()
    : question == 1 ? answerKings()
                    : answerDice();
    GPIOR1 = 1;
  }
}
