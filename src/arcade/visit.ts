import { NO_PROGRESS, waitsForPlayers, withProgress } from './chain.ts';
import { withSolve } from './changes.ts';
import { isFixed, openingChoice, puzzleChoice, stepCount } from './config.ts';
import { clearView, dealRound, startRound } from './deal.ts';
import { startDemo } from './demo.ts';
import { leaveInitials } from './initials.ts';
import { commitRound } from './moves.ts';
import { personWon } from './result.ts';
import { isLesson, isLive, isRealTime } from './round.ts';
import { emit, isClosed, type ArcadeState, type Progress } from './state.ts';
import { TIMING } from './timing.ts';

// The start and end of a visit, closing time, and staff's `reset`, `skip` and `solve`.

/** Shows what is due when nobody is there: a dark board, the solved puzzle, or attract mode. */
export function goIdle(state: ArcadeState): ArcadeState {
  const { round, closed, solved, broken, now } = state;
  if (closed || (state.waiting && !solved)) return clearView(state);
  if (!solved) return round?.playedBy.kind === 'demo' ? state : startDemo(state);
  if (round?.playedBy.kind === 'people' && personWon(round)) return { ...clearView(state), round };
  const choice = puzzleChoice(state.config);
  if (broken.includes(choice.game.id)) return startDemo(state);
  // Numbered 0, since nobody played it.
  const shown = withSolve({ ...dealRound(state, choice), number: 0 }, now);
  return { ...clearView(state), round: shown };
}

export function beginVisit(state: ArcadeState): ArcadeState {
  if (state.visitSince !== null) return state;
  return emit({ ...state, visitSince: state.now }, { type: 'visitBegan' });
}

/** Saves any initials, and emits the events for an unfinished round and for the visit. */
export function endVisit(before: ArcadeState): ArcadeState {
  const { visitSince, lastSeenAt } = before;
  const state = { ...leaveInitials(before), hintedDeals: [], dailyDeals: [] };
  if (visitSince === null) return state;
  // Only the event is taken: the round itself stays in view.
  const { events } = clearView(state);
  return emit(
    { ...state, events, visitSince: null },
    { type: 'visitEnded', durationMs: lastSeenAt - visitSince },
  );
}

/** Ends the visit and restores the defaults: one press of Mute must not silence an exhibit for months. */
export function resetForNextVisitor(state: ArcadeState): ArcadeState {
  if (!state.inUse) return goIdle(state);
  const { round, clue } = state;
  const waits = waitsForPlayers(state);
  const restored = {
    ...endVisit(waits ? { ...state, round: null } : state),
    inUse: false,
    visitorsLeft: state.visitorsLeft + 1,
    muted: state.config.muted,
    colourChanges: 0,
    clue: null,
  };
  const left = emit(restored, { type: 'visitorLeft' });
  return waits ? { ...left, round, clue } : goIdle(left);
}

/** When the visit times out; Infinity while it cannot. */
export function timesOutAt({ config, closed, inUse, round, lastInputAt }: ArcadeState): number {
  const timeoutMs = config.abandonAfterMs || (closed ? TIMING.closingIdle : 0);
  if (!inUse || timeoutMs === 0 || round?.playedBy.kind === 'replay') return Infinity;
  if (round?.playedBy.kind !== 'people') return lastInputAt + timeoutMs;
  if (round.end) {
    return Math.max(
      lastInputAt + timeoutMs,
      round.end.at + Math.min(timeoutMs, TIMING.idleWarning),
    );
  }
  if (round.paused) return lastInputAt + Math.max(timeoutMs, TIMING.pausedRound);
  // A running clock ends its round by itself, and the result is worth keeping.
  if (round.rules.timeLimitMs !== undefined) return Infinity;
  return lastInputAt + Math.max(timeoutMs, isRealTime(round.game) ? TIMING.realTimeIdle : 0);
}

/** When the lights go out, once closing time has come and the last round and its initials are done. */
export function closesAt(state: ArcadeState): number {
  const { closed, round, initials, awaitingInitials, now } = state;
  if (!closed || isClosed(state) || initials || round?.playedBy.kind === 'replay') return Infinity;
  if (round?.playedBy.kind !== 'people' || !state.inUse) return now;
  if (round.game.endless && !round.end) return now;
  return round.end && !awaitingInitials ? round.end.at + TIMING.beforeClosing : Infinity;
}

export function setHours(state: ArcadeState, closed: ArcadeState['closed']): ArcadeState {
  const next = { ...state, closed };
  if (closesAt(next) <= state.now) return resetForNextVisitor(next);
  return isClosed(state) && !closed ? goIdle({ ...next, lastInputAt: state.now }) : next;
}

/** Goes to the opening's round or the step that is due; with neither, to attract mode. */
function beginAgain(before: ArcadeState): ArcadeState {
  const state = clearView(endVisit(before));
  const { config, closed, waiting, solved } = state;
  const choice = isFixed(config) ? puzzleChoice(config) : openingChoice(config);
  if (!choice || closed || waiting || solved) return resetForNextVisitor(state);
  return startRound(state, choice, 'program');
}

export function reset(state: ArcadeState): ArcadeState {
  return beginAgain(emit(withProgress(endVisit(state), NO_PROGRESS), { type: 'reset' }));
}

/** Emits `reset` if it takes a win back, since listeners were sent `solved`. */
export function restore(state: ArcadeState, progress: Progress): ArcadeState {
  const restored = withProgress(state, progress);
  return beginAgain(
    state.solved && !progress.solved ? emit(restored, { type: 'reset' }) : restored,
  );
}

/** Wins the whole puzzle, whichever step is due. */
export function solve(state: ArcadeState): ArcadeState {
  const { config, round, solved } = state;
  if (solved || config.step >= stepCount(config)) return skip(state);
  const step = stepCount(config);
  return skip({ ...withProgress(state, { step, solved }), round: round && { ...round, step } });
}

/** Wins the round in progress. With none, it shows a won round and stores nothing. */
export function skip(before: ArcadeState): ArcadeState {
  const { round, now } = before;
  if (before.solved) return before;
  const inProgress = isLive(round) && !isLesson(round);
  const state = inProgress ? before : clearView(leaveInitials(before));
  const open = inProgress ? round : dealRound(state, puzzleChoice(state.config));
  const won = commitRound(
    {
      ...state,
      waiting: false,
      inUse: true,
      lastInputAt: now,
      roundsDealt: open.number,
      announcement: null,
    },
    withSolve({ ...open, begun: true, paused: null }, now),
  );
  const events = won.events.filter(({ type }) => inProgress || type !== 'finished');
  if (!isClosed(before)) return { ...won, events };
  return resetForNextVisitor({ ...won, events: events.filter(({ type }) => type !== 'cue') });
}
