import { CELLS, type Cell } from '../grid/cell.ts';
import { openPage } from './actions.ts';
import { withTimeUpTo } from './changes.ts';
import { holdOpensMenu } from './config.ts';
import { pressInRound } from './moves.ts';
import { personWon } from './result.ts';
import { usesReleases, isLive, isRealTime, playedMs, type Round } from './round.ts';
import type { ArcadeState, Hold } from './state.ts';
import { TIMING } from './timing.ts';

export function isDownWithin(
  { downSince, now }: ArcadeState,
  cell: Cell | null,
  ms: number,
): boolean {
  return cell !== null && now - (downSince[cell] ?? -Infinity) < ms;
}

/**
 * A hold needs every other key up. A key that has long been down is taken to be jammed and is
 * ignored, except in a real-time game, where players rest their hands on keys.
 */
function isAlone(state: ArcadeState, round: Round, cell: Cell): boolean {
  const within = isRealTime(round.game) ? Infinity : TIMING.hold;
  return CELLS.every(
    (other) =>
      other === cell ||
      state.config.deadKeys.includes(other) ||
      !isDownWithin(state, other, within),
  );
}

/** A key goes down in play. It may become a hold, and counts as a press at once unless that would lose. */
export function beginHold(state: ArcadeState, round: Round, cell: Cell): ArcadeState {
  const { now, config, scripted } = state;
  const pressed = pressInRound(state, round, cell);
  const mayHold = holdOpensMenu(config) && !usesReleases(round.game) && !scripted;
  if (!mayHold || !isAlone(state, round, cell)) return pressed;
  const deferred = Boolean(pressed.round?.end && !personWon(pressed.round));
  if (!deferred && !isLive(pressed.round)) return pressed;
  return { ...(deferred ? state : pressed), hold: { cell, at: now, before: round, deferred } };
}

/** The key was released or another input came, so it was an ordinary press. */
export function endHold(state: ArcadeState): ArcadeState {
  const { hold, round } = state;
  if (!hold) return state;
  const released = { ...state, hold: null };
  if (!hold.deferred || hold.roundIfJammed || !isLive(round)) return released;
  if (!isRealTime(round.game)) return pressInRound(released, round, hold.cell);
  // In real time a press is judged at its own time, or holding on would turn a miss into a hit.
  return { ...pressInRound({ ...released, now: hold.at }, hold.before, hold.cell), now: state.now };
}

function withClockOf(round: Round, { clock, warnedAtMs, paused }: Round): Round {
  return { ...round, clock, warnedAtMs, paused };
}

/** In real time the game has moved on, so only a press that cost points is taken back. */
function withoutPress({ before }: Hold, round: Round, now: number): Round {
  const earlier = withClockOf(before, round);
  if (!isRealTime(round.game)) return earlier;
  const untouched = withTimeUpTo(earlier, playedMs(round, now), now);
  return !untouched.end && (untouched.points ?? 0) > (round.points ?? 0) ? untouched : round;
}

/** The key has been down for a second: its press is taken back, and the round's menu opens. */
export function completeHold(state: ArcadeState, hold: Hold, round: Round): ArcadeState {
  return {
    ...openPage(state, { name: 'round' }),
    round: withoutPress(hold, round, state.now),
    hold: { ...hold, roundIfJammed: round },
    refusal: null,
    lastInputAt: state.now,
  };
}

/** The key that opened the menu has not been let go, so it was a press after all. */
export function undoHold(state: ArcadeState): ArcadeState {
  const { hold, round } = state;
  if (!hold?.roundIfJammed || !round) return state;
  return { ...openPage(state, null), round: withClockOf(hold.roundIfJammed, round) };
}
