// When a round's clock runs, and what pauses it.
import { COVER_MS } from '../grid/input.ts';
import { isFixed } from './config.ts';
import { unrank } from './fairness.ts';
import { rankingOf } from './result.ts';
import { isRealTime, modeOf, withClock, type Round } from './round.ts';
import type { ArcadeState } from './state.ts';

/** Starts or stops the round's clock to suit the state. A menu stops it only in a real-time game. */
export function runClock(state: ArcadeState): ArcadeState {
  const { round, menu, now } = state;
  if (!round || round.end) return state;
  const runs = round.begun && !round.paused && !(menu && isRealTime(round.game));
  return runs === (round.clock.since !== null)
    ? state
    : { ...state, round: withClock(round, runs, now) };
}

/** Pauses or resumes a round that is under way. An interrupted countdown starts again. */
export function setPaused(state: ArcadeState, paused: Round['paused']): ArcadeState {
  const { round, now } = state;
  if (!round || round.end || round.playedBy.kind === 'demo' || round.paused === paused)
    return state;
  const dealtAt = round.begun ? round.dealtAt : now;
  return { ...state, round: { ...round, paused, dealtAt }, hold: null, lastInputAt: now };
}

/**
 * A screen's dialog pauses the round. A puzzle that is timed for a table then does not rank.
 * A fixed puzzle is not paused, or players could stretch its time limit.
 */
export function setCovered(state: ArcadeState, covered: boolean): ArcadeState {
  const { round, now } = state;
  if (round?.playedBy.kind !== 'people' || (round.paused ?? 'cover') !== 'cover') return state;
  if (!covered) return setPaused(state, null);
  if (isFixed(state.config)) return state;
  const ranking = rankingOf(modeOf(round));
  const gainsTime =
    round.begun && !isRealTime(round.game) && (ranking === 'time' || ranking === 'daily');
  const paused = setPaused(gainsTime ? unrank(state, 'paused') : state, 'cover');
  return { ...paused, coverEndsAt: now + COVER_MS };
}
