import { CELLS, type Cell } from 'ninelight/game';
import { flips, type SquaresPosition } from './position.ts';

type Matrix = readonly (readonly number[])[];

const inverses = new Map<string, Matrix>();

/**
 * Presses commute and add up modulo the number of states, so a board is a linear system. This
 * inverts it by Gauss-Jordan elimination; the inverse exists, so every board has one solution.
 */
function invertPresses(position: SquaresPosition): Matrix {
  const { states } = position;
  let rows: number[][] = CELLS.map((cell) => [
    ...CELLS.map((key) => Number(flips(position, key, cell))),
    ...CELLS.map((other) => Number(other === cell)),
  ]);
  for (const column of CELLS) {
    const found = rows.findIndex((row, index) => index >= column && row[column] !== 0);
    const chosen = rows[found];
    if (!chosen) throw new Error(`Squares has unsolvable boards with ${states} states`);
    // Modulo 2 or 3, every number but 0 is its own reciprocal.
    const pivot = chosen.map((value) => (value * (chosen[column] ?? 0)) % states);
    rows = rows.toSpliced(found, 1).map((row) => {
      const factor = states - (row[column] ?? 0);
      return row.map((value, index) => (value + factor * (pivot[index] ?? 0)) % states);
    });
    rows.splice(column, 0, pivot);
  }
  return rows.map((row) => row.slice(CELLS.length));
}

/** The shortest solution, in reading order. With three states a key may be listed twice. */
export function solveSquares(position: SquaresPosition): Cell[] {
  const { cells, target, states, cross } = position;
  const variant = `${states} ${cross}`;
  const inverse = inverses.get(variant) ?? invertPresses(position);
  inverses.set(variant, inverse);
  return CELLS.flatMap((key) => {
    const weight = CELLS.reduce<number>(
      (sum, cell) => sum + (inverse[key]?.[cell] ?? 0) * (states + target[cell] - cells[cell]),
      0,
    );
    return Array<Cell>(weight % states).fill(key);
  });
}
