import { formatMove } from '../kit/rules.ts';
import type { Side } from '../grid/choices.ts';
import { placeInChain } from './chain.ts';
import { scoreOf } from './result.ts';
import { mistakeOf } from './review.ts';
import { isRealTime, levelCount, type Round } from './round.ts';
import type { ArcadeState } from './state.ts';

export type Phase =
  | 'waiting'
  | 'closed'
  | 'attract'
  | 'menu'
  | 'countdown'
  | 'playing'
  | 'paused'
  | 'won'
  | 'lost'
  | 'draw';

/** The state as `play --json` reports it. */
export interface Status {
  readonly game: string | null;
  readonly phase: Phase;
  readonly winner?: Side;
  /** Null in a game with a secret. */
  readonly position: string | null;
  readonly level?: number;
  readonly target?: string;
  readonly score?: number;
  readonly assisted?: true;
  readonly mistake?: string;
  /** In a chain of puzzles, counted from 1. */
  readonly step?: number;
  readonly of?: number;
}

function phaseOf({ round, menu, closed }: ArcadeState): Phase {
  if (!round && !menu) return closed ? 'closed' : 'waiting';
  if (!round) return 'menu';
  if (round.playedBy.kind === 'demo') return 'attract';
  if (round.end) return round.end.result;
  if (round.paused) return 'paused';
  if (menu) return 'menu';
  return round.begun ? 'playing' : 'countdown';
}

function roundStatus(round: Round, phase: Phase): Status {
  const { game, end, level } = round;
  const score = scoreOf(round);
  const mistake = mistakeOf(round);
  const target = game.secret ? undefined : game.goal?.(round.position);
  return {
    game: game.id,
    phase,
    ...(end?.winner && { winner: end.winner }),
    position: game.secret ? null : round.notation,
    ...(levelCount(round) > 1 && { level }),
    ...(target !== undefined && { target }),
    ...(score !== undefined && { score }),
    ...(round.assisted && { assisted: true }),
    ...(mistake && { mistake: formatMove(mistake.move) }),
  };
}

export function statusOf(state: ArcadeState): Status {
  const phase = phaseOf(state);
  const { round } = state;
  const status =
    round && phase !== 'attract'
      ? roundStatus(round, phase)
      : { game: null, phase, position: null };
  return { ...status, ...placeInChain(state) };
}

/** Whether a step changed position or phase. Demonstrations do not count. */
export function statusChanged(before: ArcadeState, after: ArcadeState): boolean {
  const phase = phaseOf(after);
  if (phase !== phaseOf(before)) return true;
  if (placeInChain(before)?.step !== placeInChain(after)?.step) return true;
  const [was, is] = [before.round, after.round];
  if (phase === 'attract') return false;
  if (!was || !is || was.number !== is.number) return was?.number !== is?.number;
  // Whether a press changed a secret position would be a clue, so every press counts.
  if (is.game.secret) return was.history !== is.history || was.points !== is.points;
  // In real time, the position object changes even when nothing visible does.
  if (isRealTime(is.game)) return was.notation !== is.notation || was.points !== is.points;
  return was.position !== is.position;
}
