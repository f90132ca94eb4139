import {
  A1,
  A2,
  A3,
  B1,
  B2,
  B3,
  C1,
  C2,
  C3,
  CELLS,
  nine,
  stepsBetween,
  type Cell,
  type Nine,
} from 'ninelight/game';

export type StateCount = 2 | 3;

export interface SquaresPosition {
  /** 0 is dark. */
  readonly cells: Nine<number>;
  readonly target: Nine<number>;
  readonly states: StateCount;
  /** Played by the rules of the mode Cross. */
  readonly cross?: boolean;
}

export const ALL_DARK: Nine<number> = [0, 0, 0, 0, 0, 0, 0, 0, 0];

/** The cells that a press on each key changes. */
export const GROUPS: Nine<readonly Cell[]> = [
  [A1, A2, B1, B2],
  [A1, A2, A3],
  [A2, A3, B2, B3],
  [A1, B1, C1],
  [A2, B1, B2, B3, C2],
  [A3, B3, C3],
  [B1, B2, C1, C2],
  [C1, C2, C3],
  [B2, B3, C2, C3],
];

/** In Cross, as in Lights Out, a key changes itself and its neighbours across and down. */
export function flips({ cross }: SquaresPosition, key: Cell, cell: Cell): boolean {
  return cross ? stepsBetween(key, cell) <= 1 : GROUPS[key].includes(cell);
}

export function press(position: SquaresPosition, key: Cell, times = 1): SquaresPosition {
  const { cells, states } = position;
  return {
    ...position,
    cells: nine((cell) =>
      flips(position, key, cell) ? (cells[cell] + times) % states : cells[cell],
    ),
  };
}

export function isSolved({ cells, target }: SquaresPosition): boolean {
  return CELLS.every((cell) => cells[cell] === target[cell]);
}
