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
  otherSide,
  type Cell,
  type Move,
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

// Both are filled when first used, so that they cost nothing at start-up.
const neighbours: (readonly Cell[])[] = [];
let linesByBits: Map<number, readonly Cell[]> | undefined;

function neighboursOf(cell: Cell): readonly Cell[] {
  return (neighbours[cell] ??= STEPS.filter((step) => step.includes(cell))
    .map(([one, other]) => (one === cell ? other : one))
    .toSorted((a, b) => a - b));
}

export function bitsOf(cells: readonly Cell[]): number {
  return cells.reduce<number>((bits, cell) => bits | (1 << cell), 0);
}

export const START: KingsPosition = { red: 0b000_000_111, green: 0b111_000_000, turn: 'green' };

export function kingAt(position: KingsPosition, cell: Cell): Side | undefined {
  if (position.green & (1 << cell)) return 'green';
  return position.red & (1 << cell) ? 'red' : undefined;
}

export function lineOf(position: KingsPosition, side: Side): readonly Cell[] | undefined {
  linesByBits ??= new Map(WINNING_LINES.map((line) => [bitsOf(line), line]));
  return linesByBits.get(position[side]);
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
    for (const to of neighboursOf(from)) if (!kingAt(position, to)) moves.push([from, to]);
  }
  return moves;
}

/** Makes a move from `legalMoves` without checking it. */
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
