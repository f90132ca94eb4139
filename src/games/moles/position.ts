import { cellsExcept, nine, pick, randomFor, type Cell, type Nine } from 'ninelight/game';

type Span = readonly [first: number, last: number];

export const ROUND_MS = 30_000;
export const GOAL = 20;
export const MOST_AT_ONCE = 3;
/** A cell stays dark this long between moles, so that a late press cannot hit the next one. */
export const COOLDOWN_MS = 400;
export const FIRST_AT_MS = 600;
export const TRAP_COST = 3;
/** After a mole, one in so many is a trap. */
const TRAP_ODDS = 3;
/** How long a mole stays, and the gap to the next, at the start of a round and at its end. */
export const STAY_MS: Span = [1300, 850];
export const GAP_MS: Span = [850, 340];
const HARD_STAY_MS: Span = [1050, 500];
const HARD_GAP_MS: Span = [650, 280];
/** A gap is 70 to 130 per cent of its usual length, in steps of one per cent. */
export const UNEVEN = { least: 70, steps: 61 };

/** Times are on the round's clock. */
export interface Mole {
  readonly cell: Cell;
  readonly at: number;
  readonly until: number;
  /** In the hard mode, a cell that must not be hit. */
  readonly trap?: boolean;
}

export interface MolesPosition {
  readonly seed: number;
  readonly hard?: boolean;
  readonly deadKeys: readonly Cell[];
  /** The round's moles that have not been hit, in order of appearance. */
  readonly moles: readonly Mole[];
  readonly now: number;
  readonly score: number;
  /** Each key's latest press. */
  readonly presses: Nine<{ readonly at: number; readonly hit: boolean } | null>;
}

/** A time that shrinks evenly from the round's start to its end. */
function shrinking(first: number, last: number, at: number): number {
  return Math.round(first + ((last - first) * at) / ROUND_MS);
}

function moleAt(cell: Cell, at: number, hard: boolean): Mole {
  return { cell, at, until: at + shrinking(...(hard ? HARD_STAY_MS : STAY_MS), at) };
}

/** The moles do not depend on the play. A seed must give the same ones in every release. */
export function startOf(
  seed: number,
  deadKeys: readonly Cell[],
  up: readonly Cell[] = [],
  hard = false,
): MolesPosition {
  const random = randomFor('moles', seed);
  const moles = up.map((cell) => moleAt(cell, 0, hard));
  let at = FIRST_AT_MS;
  for (;;) {
    at = Math.max(at, moles.at(-MOST_AT_ONCE)?.until ?? 0);
    const taken = moles.filter(({ until }) => until + COOLDOWN_MS > at).map(({ cell }) => cell);
    const free = cellsExcept([...taken, ...deadKeys]);
    if (free.length === 0) {
      at += COOLDOWN_MS;
      continue;
    }
    const mole = moleAt(pick(free, random), at, hard);
    if (mole.until > ROUND_MS) break;
    // Never two traps running, so that every seed has about as many moles.
    const trap = hard && !moles.at(-1)?.trap && random(TRAP_ODDS) === 0;
    moles.push(trap ? { ...mole, trap } : mole);
    const gap = shrinking(...(hard ? HARD_GAP_MS : GAP_MS), at);
    // Uneven, so that they cannot be hit by rhythm.
    at += Math.round((gap * (UNEVEN.least + random(UNEVEN.steps))) / 100);
  }
  return {
    seed,
    ...(hard && { hard }),
    deadKeys,
    moles,
    now: 0,
    score: 0,
    presses: nine(() => null),
  };
}

/** Oldest first. */
export function molesUp({ moles, now }: MolesPosition): Mole[] {
  return moles.filter(({ at, until }) => at <= now && now < until);
}

export function moleOn(position: MolesPosition, cell: Cell): Mole | undefined {
  return molesUp(position).find((mole) => mole.cell === cell);
}
