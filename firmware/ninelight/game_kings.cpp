// Three Kings, by Bo Ye. Against the computer, the person is Green and moves first.

#include "dice.h"
#include "game.h"
#include "lamps.h"
#include "pixels.h"
#include "rules.h"
#include "tunes.h"

namespace kings {
namespace {

struct State {
  Position position;
  uint16_t ply;
  uint8_t selected;
  uint16_t selectedAt;
  // The cell that the latest move left, while it glows.
  uint8_t left;
  uint16_t movedAt;
};

State state, before;

// 0 for Green, and 1 for Red.
uint8_t turn() { return state.ply % 2; }

bool isComputersTurn(const Round& round) { return round.opponent != OPPONENT_HUMAN && turn() == 1; }

void deal() {
  static_assert(PLIES_KEPT <= pixels::SPARE_WORDS, "The history must fit.");
  history = pixels::spare();
  state = {{KINGS_GREEN, KINGS_RED}, 0, NO_CELL, 0, NO_CELL, 0};
  remember(state.position, 0);
}

Ending play(const Round& round, Move move) {
  const bool byComputer = isComputersTurn(round);
  state.position = after(state.position, move);
  state.ply++;
  state.selected = NO_CELL;
  state.left = move.from;
  state.movedAt = round.clock;
  tunes::play(KEY_TUNES[move.to]);
  if (isFinished(state.position)) return byComputer ? ENDING_LOSS : ENDING_WIN;
  if (isThirdTime(state.position, state.ply)) return ENDING_DRAW;
  remember(state.position, state.ply);
  return NO_ENDING;
}

Pressed press(const Round& round, uint8_t cell) {
  before = state;
  if (isComputersTurn(round)) return {NO_ENDING, true};
  if (destinations(state.position, state.selected) & only(cell)) {
    return {play(round, {state.selected, cell}), false};
  }
  if (!(state.position.mover & only(cell))) return {NO_ENDING, true};
  state.selected = cell == state.selected ? NO_CELL : cell;
  state.selectedAt = round.clock;
  tunes::play(KEY_TUNES[cell]);
  return {NO_ENDING, false};
}

void takeBack() { state = before; }

Ending advance(const Round& round) {
  const uint16_t sinceMove = round.clock - state.movedAt;
  if (sinceMove >= TRAIL_MS) state.left = NO_CELL;
  if (!isComputersTurn(round) || sinceMove < REPLY_MS || round.held) return NO_ENDING;
  Move moves[MOST_MOVES];
  const uint8_t count = candidates(state.position, state.ply, round.opponent, moves);
  return play(round, moves[dice::below(count)]);
}

void drawTurn(const Round& round, Picture& picture) {
  const uint8_t waiting = !turn();
  if (effects() != EFFECTS_OFF) {
    picture.paint(state.position.other, PALETTE_WAITING_0 + waiting);
    picture.paint(only(state.left), PALETTE_SIDE_GLOW_0 + waiting);
    picture.paint(destinations(state.position, state.selected), PALETTE_MARK);
  }
  const Cells selected = only(state.selected);
  if (!selected) return;
  const uint16_t ms = round.clock - state.selectedAt;
  if (!isOn({BLINK_MS, 0b10, 2}, ms)) picture.paint(selected, PALETTE_DARK);
  picture.lamps = isOn(FAST, ms) ? picture.lamps | selected : picture.lamps & ~selected;
}

void drawWin(const Round& round, Picture& picture) {
  const Cells line = state.position.other;
  const uint8_t winner = !turn();
  const bool isOver = round.sinceEnd >= ENDING_MS;
  const bool blink = !isOver && isOn(FAST, round.sinceEnd + FAST.stepMs);
  picture.paint(state.position.mover, PALETTE_WAITING_0 + turn());
  if (round.ending == ENDING_LOSS) {
    picture.paint(picture.dark(), PALETTE_SIDE_GLOW_0 + winner);
  } else if (blink && effects() == EFFECTS_FULL) {
    picture.paint(line, PALETTE_WHITE);
  }
  if (!isOver) {
    picture.lamps = blink ? line : 0;
  } else {
    picture.lamps = round.opponent == OPPONENT_HUMAN ? line : rom(ENDING_LAMPS[round.ending]);
  }
}

bool draw(const Round& round, Picture& picture) {
  const Position& position = state.position;
  picture.light(position.mover, PALETTE_SIDE_0 + turn());
  picture.light(position.other, PALETTE_SIDE_0 + !turn());
  const uint16_t sinceMove = round.clock - state.movedAt;
  if (lamps::areFitted() && !isOn(SLOW, sinceMove))
    picture.lamps = turn() ? position.other : position.mover;
  if (!round.ending) drawTurn(round, picture);
  if (!round.ending || round.ending == ENDING_DRAW || effects() == EFFECTS_OFF) return false;
  drawWin(round, picture);
  return true;
}

bool hasProgress() { return state.ply > 0; }

}  // namespace
}  // namespace kings

using namespace kings;
const Game KINGS = {deal,        press, takeBack, advance, draw, hasProgress, KINGS_START_TUNE,
                    KINGS_LABEL, 0,     false};
