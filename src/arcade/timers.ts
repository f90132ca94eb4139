import { openPage } from './actions.ts';
import { awaitsNextStep } from './chain.ts';
import { setPaused } from './clock.ts';
import { puzzleChoice } from './config.ts';
import { startRound } from './deal.ts';
import { nextChangeMs, withRelease, withTime, withTimeUp } from './changes.ts';
import { stepDemo } from './demo.ts';
import { beginInitials } from './initials.ts';
import { completeHold, undoHold } from './hold.ts';
import { playReply, commitRound, commitChange } from './moves.ts';
import { menuOpensAt, releasesAt } from './releases.ts';
import { nextEntry, replayStepAt, stepReplay } from './replay.ts';
import { hasNextLevel } from './result.ts';
import { changedAt, isComputersTurn, whenPlayed, type End, type Round } from './round.ts';
import { announce, cue, type ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';
import { closesAt, timesOutAt, resetForNextVisitor } from './visit.ts';

/** Something that happens by itself. Timers are derived from the state, so none can go stale. */
interface Timer {
  readonly at: number;
  readonly fire: (state: ArcadeState) => ArcadeState;
}

/** Of two timers that are due together, the one listed first fires first. */
type Timers = readonly (Timer | false | null | undefined)[];

function changeTimer(round: Round, commit: typeof commitRound): Timer {
  const ms = nextChangeMs(round);
  return {
    at: whenPlayed(round, ms),
    fire: (state) => commit(state, withTime(round, ms, state.now)),
  };
}

function releaseTimers(current: ArcadeState, round: Round, commit: typeof commitRound): Timers {
  return (round.end ? [] : round.down).map((key) => ({
    at: releasesAt(current, round, key),
    fire: (state) => commit(state, withRelease(round, key.cell, state.now)),
  }));
}

function limitTimer(round: Round): Timer | undefined {
  const limit = round.rules.timeLimitMs;
  if (limit === undefined) return undefined;
  const warnedAtMs = Math.max(limit - TIMING.lastSeconds, round.warnedAtMs + 1000);
  if (warnedAtMs < limit) {
    return {
      at: whenPlayed(round, warnedAtMs),
      fire: (state) => cue({ ...state, round: { ...round, warnedAtMs } }, 'lastSeconds'),
    };
  }
  return {
    at: whenPlayed(round, limit),
    fire: (state) => commitRound(state, withTimeUp(round, limit, state.now)),
  };
}

/** In a run with levels left, initials are asked for only when the player seems to be leaving. */
function initialsTimer(current: ArcadeState, round: Round, end: End): Timers {
  const { awaitingInitials, closed, solved, quietAt, lastInputAt } = current;
  if (!awaitingInitials) return [];
  const runGoesOn = hasNextLevel(round) && !closed && !solved;
  const leftAt = Math.min(
    Math.max(lastInputAt, end.at) + TIMING.leftOnWonLevel,
    timesOutAt(current) - TIMING.idleWarning,
  );
  const at = Math.max(end.at + TIMING.beforeInitials, quietAt, runGoesOn ? leftAt : 0);
  return [
    { at, fire: (state) => beginInitials(openPage(state, null), awaitingInitials, round.game) },
  ];
}

function playTimers(current: ArcadeState, round: Round): Timers {
  const { hold, menu, lastInputAt } = current;
  if (round.end && awaitsNextStep(current, round)) {
    // A player who is still tapping would spoil the next step's position.
    const at = Math.max(round.end.at + TIMING.ending, current.quietAt);
    return [{ at, fire: (state) => startRound(state, puzzleChoice(state.config), 'keys') }];
  }
  if (round.end) return initialsTimer(current, round, round.end);
  const releases = releaseTimers(current, round, commitChange);
  if (round.paused === 'cover')
    return [{ at: current.coverEndsAt, fire: (state) => setPaused(state, null) }];
  if (round.paused) return releases;
  if (!round.begun) {
    const fire = (state: ArcadeState): ArcadeState =>
      announce({ ...state, round: { ...round, begun: true } }, { kind: 'deal' });
    return [{ at: round.dealtAt + round.introMs, fire }];
  }
  return [
    changeTimer(round, commitChange),
    limitTimer(round),
    ...releases,
    {
      at: menuOpensAt(current, round),
      fire: (state) => ({ ...openPage(state, { name: 'round' }), lastInputAt: state.now }),
    },
    hold &&
      !menu && { at: hold.at + TIMING.hold, fire: (state) => completeHold(state, hold, round) },
    menu && {
      at: lastInputAt + TIMING.roundMenu,
      fire: (state) => openPage(undoHold(state), null),
    },
    isComputersTurn(round) &&
      !hold &&
      !menu && { at: changedAt(round) + TIMING.reply, fire: (state) => playReply(state, round) },
  ];
}

function roundTimers(current: ArcadeState, round: Round): Timers {
  if (round.playedBy.kind === 'people') return playTimers(current, round);
  if (round.playedBy.kind === 'demo') {
    const at = round.end ? round.end.at + TIMING.demoEnding : round.playedBy.nextAt;
    const commit: typeof commitRound = (state, changed) => ({ ...state, round: changed });
    return [
      changeTimer(round, commit),
      ...releaseTimers(current, round, commit),
      { at, fire: (state) => stepDemo(state, round) },
    ];
  }
  const entry = nextEntry(round);
  return [
    changeTimer(round, commitChange),
    entry
      ? { at: replayStepAt(round, entry), fire: (state) => stepReplay(state, round, entry) }
      : limitTimer(round),
  ];
}

export function nextTimer(state: ArcadeState): Timer | undefined {
  const timers: Timers = [
    ...(state.round ? roundTimers(state, state.round) : []),
    { at: Math.min(timesOutAt(state), closesAt(state)), fire: resetForNextVisitor },
  ];
  let first: Timer | undefined;
  for (const timer of timers) if (timer && timer.at < (first?.at ?? Infinity)) first = timer;
  return first;
}
