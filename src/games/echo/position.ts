import type { Cell } from 'ninelight/game';

export const LONGEST = 31;
const GOAL = 8;
/** The pause before the sequence is shown. */
export const PAUSE_MS = 900;
export const PRESS_LIT_MS = 250;
/** How long the player may take over one press. */
const TIMEOUT_MS = 5000;

/** Times are on the round's clock. */
export interface EchoPosition {
  /** The whole sequence, though only `length` cells are in play. */
  readonly sequence: readonly Cell[];
  readonly length: number;
  /** How many of those the player has pressed so far. */
  readonly repeated: number;
  readonly showAt: number;
  readonly now: number;
  readonly pressed: { readonly cell: Cell; readonly at: number } | null;
  readonly failure: 'wrong' | 'late' | null;
}

interface Flash {
  readonly cell: Cell;
  readonly at: number;
  readonly until: number;
}

export function startOf(sequence: readonly Cell[]): EchoPosition {
  return {
    sequence,
    length: 1,
    repeated: 0,
    showAt: PAUSE_MS,
    now: 0,
    pressed: null,
    failure: null,
  };
}

/** The pace rises with the length, up to a little under three cells a second. */
function paceOf(length: number): { readonly litMs: number; readonly darkMs: number } {
  return { litMs: Math.max(270, 580 - 26 * length), darkMs: Math.max(120, 230 - 10 * length) };
}

export function showingOf({ sequence, length, showAt }: EchoPosition): Flash[] {
  const { litMs, darkMs } = paceOf(length);
  return sequence.slice(0, length).map((cell, index) => {
    const at = showAt + index * (litMs + darkMs);
    return { cell, at, until: at + litMs };
  });
}

export function showingEnd({ length, showAt }: EchoPosition): number {
  const { litMs, darkMs } = paceOf(length);
  return showAt + length * (litMs + darkMs) - darkMs;
}

export function deadlineOf(position: EchoPosition): number {
  return Math.max(showingEnd(position), position.pressed?.at ?? 0) + TIMEOUT_MS;
}

export function phaseOf(position: EchoPosition): 'wait' | 'watch' | 'repeat' | 'over' {
  const { sequence, length, failure, now, showAt } = position;
  if (failure || length > sequence.length) return 'over';
  if (now < showAt) return 'wait';
  return now < showingEnd(position) ? 'watch' : 'repeat';
}

export function nextKey({ sequence, repeated }: EchoPosition): Cell | undefined {
  return sequence[repeated];
}

export function shownNow(position: EchoPosition): Flash | undefined {
  if (phaseOf(position) !== 'watch') return undefined;
  return showingOf(position).find(({ at, until }) => at <= position.now && position.now < until);
}

/** The cell being shown, the one just pressed, or after a failure the right one. */
export function litCell(position: EchoPosition): Cell | undefined {
  const { pressed, now, failure } = position;
  if (phaseOf(position) === 'over') return failure ? nextKey(position) : undefined;
  return pressed && now < pressed.at + PRESS_LIT_MS ? pressed.cell : shownNow(position)?.cell;
}

export function scoreOf({ length }: EchoPosition): number {
  return length - 1;
}

/** A chosen sequence that is shorter than the goal is won at its end. */
export function goalOf({ sequence }: EchoPosition): number {
  return Math.min(GOAL, sequence.length);
}
