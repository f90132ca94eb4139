import {
  accept,
  EVERY_KEY,
  firstAfter,
  formatKeys,
  parseKeys,
  type Cell,
  type Move,
  type Parsed,
  type Rules,
} from 'ninelight/game';

const SHORTEST = 3;
const LONGEST = 12;
const ADVICE = `Write ${SHORTEST} to ${LONGEST} keys, as in "A1 C3 B2 B2".`;

/** Presses between two lockouts. It is the same for every sequence, so it does not tell the length. */
const BURST = 2 * LONGEST;
const FIRST_LOCKOUT_MS = 5000;
const LONGEST_LOCKOUT_MS = 40_000;
/** Long enough that a drummed key cannot flash three times a second. */
const PRESS_SHOWN_MS = 350;

/** Times are on the round's clock. */
export interface LockPosition {
  readonly sequence: readonly Cell[];
  /** The last keys pressed, up to as many as the sequence has. */
  readonly entered: readonly Cell[];
  readonly presses: number;
  /** Presses since the last lockout, or since a pause as long as one. */
  readonly burst: number;
  readonly pressedAt: number;
  readonly now: number;
}

export function startOf(sequence: readonly Cell[]): LockPosition {
  return { sequence, entered: [], presses: 0, burst: 0, pressedAt: 0, now: 0 };
}

export function lockoutMs({ presses }: LockPosition): number {
  const doublings = Math.max(0, Math.floor(presses / BURST) - 1);
  return Math.min(LONGEST_LOCKOUT_MS, FIRST_LOCKOUT_MS * 2 ** doublings);
}

/** When each ninth of a lockout is over. Empty if no lockout is due. */
function lockoutSteps(position: LockPosition): number[] {
  const { burst, pressedAt } = position;
  const length = burst < BURST || isOpen(position) ? 0 : 9;
  const ms = lockoutMs(position);
  return Array.from({ length }, (_, n) => pressedAt + Math.ceil((ms * (n + 1)) / 9));
}

/** The ninths of a lockout that are still to come: 0 while the lock takes presses. */
export function lockoutLeft(position: LockPosition): number {
  return lockoutSteps(position).filter((at) => at > position.now).length;
}

export function justPressed({ entered, pressedAt, now }: LockPosition): Cell | undefined {
  return now < pressedAt + PRESS_SHOWN_MS ? entered.at(-1) : undefined;
}

/** How many keys from the start of the sequence the last presses match. */
function matched({ sequence, entered }: LockPosition): number {
  const start = entered.findIndex((_, from) =>
    entered.slice(from).every((key, index) => key === sequence[index]),
  );
  return start < 0 ? 0 : entered.length - start;
}

export function isOpen(position: LockPosition): boolean {
  return matched(position) === position.sequence.length;
}

function takesPresses(position: LockPosition): boolean {
  return !isOpen(position) && lockoutLeft(position) === 0;
}

function parse(text: string): Parsed<LockPosition> {
  const keys = parseKeys(text, ADVICE, SHORTEST, LONGEST);
  return keys.ok ? accept(startOf(keys.value)) : keys;
}

function play(position: LockPosition, move: Move): LockPosition | undefined {
  if (move.length !== 1 || !takesPresses(position)) return undefined;
  const { sequence, entered, presses, burst, pressedAt, now } = position;
  // A pause counts as a lockout, so those who come back with the answer are not cut off halfway.
  const hasWaited = now >= pressedAt + lockoutMs(position);
  return {
    ...position,
    entered: [...entered, move[0]].slice(-sequence.length),
    presses: presses + 1,
    burst: hasWaited ? 1 : burst + 1,
    pressedAt: now,
  };
}

export const lockRules = {
  parse,
  format: ({ sequence }) => formatKeys(sequence),
  moves: (position) => (takesPresses(position) ? EVERY_KEY : []),
  play,
  outcome: (position) => (isOpen(position) ? { result: 'won' } : undefined),
  best(position) {
    const key = position.sequence[matched(position)];
    return key !== undefined && takesPresses(position) ? [[key]] : [];
  },
  nextChange(position) {
    const shown = position.presses > 0 ? [position.pressedAt + PRESS_SHOWN_MS] : [];
    return firstAfter(position.now, [...shown, ...lockoutSteps(position)]);
  },
  advance: (position, now) => ({ ...position, now }),
  // The wrong presses still count, or each new deal would end the wait.
  retry: (position, waitedMs) => ({
    ...position,
    entered: [],
    pressedAt: position.pressedAt - position.now - Math.floor(waitedMs),
    now: 0,
  }),
} satisfies Rules<LockPosition>;
