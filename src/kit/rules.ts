import { CELL_NAMES, CELLS, parseCell, type Cell } from '../grid/cell.ts';
import type { Side } from '../grid/choices.ts';
import type { RoundRules } from '../grid/record.ts';

/** The keys that make a move, in order: one, or a piece's cell and then its destination. */
export type Move = readonly [Cell] | readonly [from: Cell, to: Cell];

/** A move of one key for each of these. */
export function keyMoves(keys: readonly Cell[]): Move[] {
  return keys.map((key) => [key]);
}

export const EVERY_KEY: readonly Move[] = keyMoves(CELLS);

export type Parsed<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly error: string };

export interface Outcome {
  readonly result: 'won' | 'lost' | 'draw';
  readonly winner?: Side;
  /** The cells that made the win. */
  readonly line?: readonly Cell[];
}

/** How best play ends for the side to move. */
export type Verdict = 'win' | 'loss' | 'draw';

/** A game's rules. Positions are immutable, and every member is pure. */
export interface Rules<Position = unknown> {
  /** Reads what `format` wrote, or what a person typed. */
  parse(text: string, variant?: RoundRules): Parsed<Position>;
  /** A replay starts from this text, so for a deal it holds everything, such as a seed. */
  format(position: Position): string;
  /** Every legal move. */
  moves(position: Position): readonly Move[];
  /** The position after a move; undefined if the move is not legal. */
  play(position: Position, move: Move): Position | undefined;
  /**
   * The position after a key is let go; undefined if that changes nothing. With it, `play` means
   * that a key went down, several can be down at once, and holding one does not open the menu.
   */
  release?(position: Position, key: Cell): Position | undefined;
  /**
   * Where a fixed puzzle begins when it is dealt again without a win, `waitedMs` after its last round
   * ended at `position`. A replay begins afresh, so every move from here must be legal there too.
   */
  retry?(position: Position, waitedMs: number): Position;
  /** Undefined while the game goes on. `earlier` holds the positions that led here. */
  outcome(position: Position, earlier: readonly Position[]): Outcome | undefined;
  /** The moves of best play, for hints and attract mode. A game in real time gives no hints. */
  best?(position: Position, earlier?: readonly Position[]): readonly Move[];
  /** In a puzzle, the fewest moves that win. */
  minimum?(position: Position): number;
  /** In a game of two sides, the side to move. */
  turn?(position: Position): Side;
  /** With `best`, this names the move that threw a game away. */
  verdict?(position: Position, earlier?: readonly Position[]): Verdict;
  /** The points so far. Without it, a timed puzzle is scored by its time and its presses. */
  score?(position: Position): number;
  /**
   * Makes it a game in real time, with `advance`: when the position next changes by itself, in
   * whole milliseconds on the round's clock, or Infinity. That clock starts at 0, and stops while
   * the board is away or the menu is open.
   */
  nextChange?(position: Position): number;
  /**
   * The position when the clock reads `ms`. It is called at each `nextChange`, at the time limit,
   * and before each press, so a position can know the time of a press. A press that `play` then
   * calls illegal is ignored.
   */
  advance?(position: Position, ms: number): Position;
}

/** For `nextChange`: the first of these times after `now`, or Infinity. */
export function firstAfter(now: number, times: readonly number[]): number {
  return Math.min(...times.filter((at) => at > now));
}

export function accept<T>(value: T): Parsed<T> {
  return { ok: true, value };
}

export function reject(error: string): Parsed<never> {
  return { ok: false, error };
}

/** `A1`, or `C1-B1`. */
export function formatMove(move: Move): string {
  return move.map((cell) => CELL_NAMES[cell]).join('-');
}

export function parseMove(text: string): Move | undefined {
  const cells = text.split('-').map(parseCell);
  const [from, to] = cells;
  if (from === undefined || cells.length > 2) return undefined;
  if (cells.length === 1) return [from];
  return to === undefined ? undefined : [from, to];
}
