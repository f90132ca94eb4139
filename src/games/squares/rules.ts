import {
  accept,
  EVERY_KEY,
  formatRows,
  keyMoves,
  parseRows,
  reject,
  type Move,
  type Nine,
  type Outcome,
  type Parsed,
  type RoundRules,
  type Rules,
} from 'ninelight/game';
import { ALL_DARK, isSolved, press, type SquaresPosition, type StateCount } from './position.ts';
import { solveSquares } from './solver.ts';

function parseCells(text: string, states: StateCount): Parsed<Nine<number>> {
  const digits = ['0', '1', '2'].slice(0, states);
  return parseRows(
    text,
    (character) => (digits.includes(character) ? Number(character) : undefined),
    states === 2
      ? 'Write 1 for lit and 0 for dark, as in 101/010/101.'
      : 'Write 0, 1 or 2 for each cell, as in 102/010/201.',
  );
}

function parse(
  text: string,
  { states = 2, target, cross }: RoundRules = {},
): Parsed<SquaresPosition> {
  if (states !== 2 && states !== 3)
    return reject(`A cell has 2 or 3 states, not ${JSON.stringify(states)}.`);
  const cells = parseCells(text, states);
  if (!cells.ok) return cells;
  const goal = typeof target === 'string' ? parseCells(target, states) : accept(ALL_DARK);
  if (!goal.ok) return reject(`In the target: ${goal.error}`);
  return accept({
    cells: cells.value,
    target: goal.value,
    states,
    ...(cross === true && { cross }),
  });
}

/** Squares, by Jeff Friesen. */
export const squaresRules = {
  parse,
  format: (position: SquaresPosition): string => formatRows(position.cells),
  moves: (position: SquaresPosition): readonly Move[] => (isSolved(position) ? [] : EVERY_KEY),
  play: (position: SquaresPosition, move: Move): SquaresPosition | undefined =>
    move.length === 1 && !isSolved(position) ? press(position, move[0]) : undefined,
  outcome: (position: SquaresPosition): Outcome | undefined =>
    isSolved(position) ? { result: 'won' } : undefined,
  best: (position: SquaresPosition): readonly Move[] =>
    keyMoves([...new Set(solveSquares(position))]),
  minimum: (position: SquaresPosition): number => solveSquares(position).length,
} satisfies Rules<SquaresPosition>;
