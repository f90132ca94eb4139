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
  otherSide,
  type Cell,
  type Move,
  type Nine,
  type Side,
} from 'ninelight/game';

/** Each side's kings are a bit set, in which bit 0 is A1. */
export interface KingsPosition {
  readonly green: number;
  readonly red: number;
  readonly turn: Side;
}

/** The lines that a king may step along. */
export const STEPS: readonly (readonly [Cell, Cell])[] = [
  [A1, A2],
  [A2, A3],
  [B1, B2],
  [B2, B3],
  [C1, C2],
  [C2, C3],
  [A1, B1],
  [B1, C1],
  [A2, B2],
  [B2, C2],
  [A3, B3],
  [B3, C3],
  [A1, B2],
  [A3, B2],
  [C1, B2],
  [C3, B2],
];

const WINNING_LINES: readonly (readonly Cell[])[] = [
  [B1, B2, B3],
  [A1, B1, C1],
  [A2, B2, C2],
  [A3, B3, C3],
  [A1, B2, C3],
  [A3, B2, C1],
];

const NEIGHBOURS: Nine<readonly Cell[]> = nine((cell) =>
  CELLS.filter(
    (other) => other !== cell && STEPS.some((step) => step.includes(cell) && step.includes(other)),
  ),
);

export function bitsOf(cells: readonly Cell[]): number {
  return cells.reduce<number>((bits, cell) => bits | (1 << cell), 0);
}

const LINES_BY_BITS = new Map(WINNING_LINES.map((line) => [bitsOf(line), line]));

export const START: KingsPosition = {
  red: bitsOf([A1, A2, A3]),
  green: bitsOf([C1, C2, C3]),
  turn: 'green',
};

export function kingAt(position: KingsPosition, cell: Cell): Side | undefined {
  if (position.green & (1 << cell)) return 'green';
  return position.red & (1 << cell) ? 'red' : undefined;
}

export function lineOf(position: KingsPosition, side: Side): readonly Cell[] | undefined {
  return LINES_BY_BITS.get(position[side]);
}

export function isFinished(position: KingsPosition): boolean {
  return lineOf(position, otherSide(position.turn)) !== undefined;
}

/** Sorted as their names are. */
export function legalMoves(position: KingsPosition): (readonly [Cell, Cell])[] {
  if (isFinished(position)) return [];
  const moves: [Cell, Cell][] = [];
  for (const from of CELLS) {
    if (kingAt(position, from) !== position.turn) continue;
    for (const to of NEIGHBOURS[from]) if (!kingAt(position, to)) moves.push([from, to]);
  }
  return moves;
}

/** For moves from `legalMoves`. */
export function afterLegal(position: KingsPosition, move: Move): KingsPosition {
  const { green, red, turn } = position;
  const moved = bitsOf(move);
  return turn === 'green'
    ? { green: green ^ moved, red, turn: 'red' }
    : { green, red: red ^ moved, turn: 'green' };
}

export function keyOf({ green, red, turn }: KingsPosition): number {
  return (green << 10) | (red << 1) | Number(turn === 'red');
}
