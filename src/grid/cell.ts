/** A cell's place in reading order: 0 is A1, 4 is B2, 8 is C3. */
export type Cell = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8;

/** One value for each cell, in reading order. */
export type Nine<T> = readonly [T, T, T, T, T, T, T, T, T];

export const CELLS: Nine<Cell> = [0, 1, 2, 3, 4, 5, 6, 7, 8];
export const CELL_NAMES = ['A1', 'A2', 'A3', 'B1', 'B2', 'B3', 'C1', 'C2', 'C3'] as const;
export const KEYPAD_DIGITS = ['7', '8', '9', '4', '5', '6', '1', '2', '3'] as const;
/** The letters that play the cells on a keyboard without a keypad. */
export const LETTER_BLOCK = 'QWEASDZXC';

export const A1 = 0;
export const A2 = 1;
export const A3 = 2;
export const B1 = 3;
export const B2 = 4;
export const B3 = 5;
export const C1 = 6;
export const C2 = 7;
export const C3 = 8;

/** The edge, clockwise. */
export const RING: readonly Cell[] = [A1, A2, A3, B3, C3, C2, C1, B1];

export function nine<T>(of: (cell: Cell) => T): Nine<T> {
  return [of(0), of(1), of(2), of(3), of(4), of(5), of(6), of(7), of(8)];
}

export function rowOf(cell: Cell): number {
  return Math.floor(cell / 3);
}

export function columnOf(cell: Cell): number {
  return cell % 3;
}

export function cellsExcept(cells: readonly Cell[]): Cell[] {
  return CELLS.filter((cell) => !cells.includes(cell));
}

/** The Manhattan distance: the steps across and down from one cell to the other. */
export function stepsBetween(one: Cell, other: Cell): number {
  return Math.abs(rowOf(one) - rowOf(other)) + Math.abs(columnOf(one) - columnOf(other));
}

/** The cell so many rows down and columns right, stopping at the edge. */
export function cellFrom(cell: Cell, rows: number, columns: number): Cell {
  const clamped = (index: number): number => Math.min(2, Math.max(0, index));
  return (3 * clamped(rowOf(cell) + rows) + clamped(columnOf(cell) + columns)) as Cell;
}

/** Reads a cell's name, in either case, or its keypad digit. */
export function parseCell(text: string): Cell | undefined {
  const word = text.trim().toUpperCase();
  return CELLS.find((cell) => CELL_NAMES[cell] === word || KEYPAD_DIGITS[cell] === word);
}
