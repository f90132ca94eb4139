import { withSolve } from './changes.ts';
import { isFixed, openingChoice, puzzleChoice } from './config.ts';
import { cleared, dealRound, startRound } from './deal.ts';
import { startDemo } from './demo.ts';
import { leaveInitials } from './initials.ts';
import { settle } from './moves.ts';
import { personWon } from './result.ts';
import { isLesson, isLive, isRealTime } from './round.ts';
import { emit, isClosed, type ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

// What happens between visitors, and what is done from outside while one is there.

/** What shows when nobody is there: the dark, the solved puzzle, or attract mode. */
export function rest(state: ArcadeState): ArcadeState {
  const { round, closed, solved, broken, now } = state;
  if (closed || (state.waiting && !solved)) return cleared(state);
  if (!solved) return round?.driver.kind === 'demo' ? state : startDemo(state);
  if (round?.driver.kind === 'people' && personWon(round)) return { ...cleared(state), round };
  const choice = puzzleChoice(state.config);
  if (broken.includes(choice.game.id)) return startDemo(state);
  // Numbered 0, since it is no round that anyone played.
  const shown = withSolve({ ...dealRound(state, choice), number: 0 }, now);
  return { ...cleared(state), round: shown };
}

export function beginVisit(state: ArcadeState): ArcadeState {
  if (state.visitSince !== null) return state;
  return emit({ ...state, visitSince: state.now }, { type: 'visitBegan' });
}

/** Keeps the visitor's initials, and tells of their unfinished round and their visit. */
export function endVisit(before: ArcadeState): ArcadeState {
  const { visitSince, lastSeenAt } = before;
  const state = leaveInitials(before);
  if (visitSince === null) return state;
  const { events } = cleared(state);
  return emit(
    { ...state, events, visitSince: null, hintedDeals: [] },
    { type: 'visitEnded', durationMs: lastSeenAt - visitSince },
  );
}

/** The next visitor starts afresh: one press of Mute must not silence an exhibit for months. */
export function seeOff(state: ArcadeState): ArcadeState {
  if (!state.attended) return rest(state);
  const afresh = {
    ...endVisit(state),
    attended: false,
    visitorsLeft: state.visitorsLeft + 1,
    muted: state.config.muted,
    colourChanges: 0,
  };
  return rest(emit(afresh, { type: 'visitorLeft' }));
}

/** When the visitor will be taken to have left; Infinity while that cannot be. */
export function leavesAt({ config, closed, attended, round, lastInputAt }: ArcadeState): number {
  const patience = config.abandonAfterMs || (closed ? TIMING.closingIdle : 0);
  if (!attended || patience === 0 || round?.driver.kind === 'replay') return Infinity;
  if (round?.driver.kind !== 'people') return lastInputAt + patience;
  if (round.end) {
    return Math.max(lastInputAt + patience, round.end.at + Math.min(patience, TIMING.idleWarning));
  }
  if (round.paused) return lastInputAt + Math.max(patience, TIMING.pausedRound);
  // A running clock ends its round by itself, and the result is worth keeping.
  if (round.rules.timeLimitMs !== undefined) return Infinity;
  return lastInputAt + Math.max(patience, isRealTime(round.game) ? TIMING.realTimeIdle : 0);
}

/** When the lights go out, once closing time has come and the last round is over and signed. */
export function closesAt(state: ArcadeState): number {
  const { closed, round, initials, unsigned, now } = state;
  if (!closed || isClosed(state) || initials || round?.driver.kind === 'replay') return Infinity;
  if (round?.driver.kind !== 'people' || !state.attended) return now;
  return round.end && !unsigned ? round.end.at + TIMING.beforeClosing : Infinity;
}

export function setHours(state: ArcadeState, closed: ArcadeState['closed']): ArcadeState {
  const next = { ...state, closed };
  if (closesAt(next) <= state.now) return seeOff(next);
  return isClosed(state) && !closed ? rest({ ...next, lastInputAt: state.now }) : next;
}

/** Back to the opening's round or the puzzle; with neither, to attract mode. */
export function reset(before: ArcadeState): ArcadeState {
  const { config } = before;
  const choice = isFixed(config) ? puzzleChoice(config) : openingChoice(config);
  const state = emit(cleared({ ...endVisit(before), solved: false }), { type: 'reset' });
  if (!choice || state.closed || state.waiting) return seeOff(state);
  return startRound(state, choice, 'program');
}

/** Wins the round in progress. With none it shows a won one, which is no game to store. */
export function solve(before: ArcadeState): ArcadeState {
  const { round, now } = before;
  if (before.solved) return before;
  const inProgress = isLive(round) && !isLesson(round);
  const state = inProgress ? before : cleared(leaveInitials(before));
  const open = inProgress ? round : dealRound(state, puzzleChoice(state.config));
  const won = settle(
    {
      ...state,
      waiting: false,
      attended: true,
      lastInputAt: now,
      roundsDealt: open.number,
      news: null,
    },
    withSolve({ ...open, begun: true, paused: null }, now),
  );
  const events = won.events.filter(({ type }) => inProgress || type !== 'finished');
  if (!isClosed(before)) return { ...won, events };
  return seeOff({ ...won, events: events.filter(({ type }) => type !== 'cue') });
}
