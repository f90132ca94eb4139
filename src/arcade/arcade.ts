import { GameError } from '../kit/guard.ts';
import { nine } from '../grid/cell.ts';
import { openHome } from './actions.ts';
import { runClock, setCovered, setPaused } from './clock.ts';
import { arcadeConfig, offeredGames, puzzleChoice, type ArcadeConfig } from './config.ts';
import { clearView, dealFor, startRound, withPosition } from './deal.ts';
import { startDemo } from './demo.ts';
import { unrank } from './fairness.ts';
import { leaveInitials } from './initials.ts';
import { handleInput } from './input.ts';
import { reloadGame } from './reload.ts';
import { replayRound } from './replay.ts';
import { modeOf } from './round.ts';
import {
  cue,
  emit,
  gameInView,
  isClosed,
  refuse,
  type ArcadeInput,
  type ArcadeState,
  type BestRank,
} from './state.ts';
import { nextTimer } from './timers.ts';
import {
  endVisit,
  reset,
  restore,
  goIdle,
  setHours,
  skip,
  solve,
  resetForNextVisitor,
} from './visit.ts';

/** After a longer gap, such as the computer's sleep, attract mode restarts and does not catch up. */
const LONGEST_CATCH_UP_MS = 60_000;

/** Attract mode; or, with an opening, the wait for a `ready` input. */
export function createArcade(given: ArcadeConfig, now: number, day: string): ArcadeState {
  const config = arcadeConfig(given);
  const state: ArcadeState = {
    config,
    now,
    day,
    waiting: config.opening !== undefined,
    closed: null,
    solved: config.puzzle.solved ?? false,
    stepBegun: false,
    clue: null,
    round: null,
    menu: null,
    awaitingInitials: null,
    initials: null,
    roundsDealt: 0,
    demosShown: 0,
    broken: [],
    inUse: false,
    visitSince: null,
    lastSeenAt: now,
    visitorsLeft: 0,
    hintedDeals: [],
    dailyDeals: [],
    scripted: false,
    lastInputAt: now,
    lastDownAt: now,
    quietAt: now,
    coverEndsAt: now,
    tap: null,
    downSince: nine(() => null),
    menuKey: null,
    hold: null,
    refusedAt: nine(() => null),
    refusal: null,
    announcement: null,
    announcementCount: 0,
    colourChanges: 0,
    muted: config.muted,
    events: [],
  };
  return state.waiting ? state : safely(state, goIdle);
}

/** When a game throws, its round is dropped and the error is emitted as an event. */
function recover(state: ArcadeState, error: unknown): ArcadeState {
  const game = error instanceof GameError ? error.game : gameInView(state)?.id;
  if (!game) throw error;
  const broken = [...new Set([...state.broken, game])];
  const dropped = emit(
    { ...clearView(leaveInitials(state)), broken, waiting: false },
    { type: 'threw', game, error },
  );
  const hasPlayer = state.inUse && state.round?.playedBy.kind !== 'demo' && !state.solved;
  return hasPlayer ? refuse(openHome(dropped), 'broken') : safely(dropped, goIdle);
}

function safely(state: ArcadeState, change: (state: ArcadeState) => ArcadeState): ArcadeState {
  try {
    return runClock(change(state));
  } catch (error) {
    return recover(state, error);
  }
}

/** Starts the configured opening. A wrong one is the caller's mistake, so it throws. */
function startOpening(before: ArcadeState): ArcadeState {
  const { opening, games, seed } = before.config;
  if (!opening || !before.waiting) return before;
  const state = { ...before, waiting: false };
  if ('replay' in opening) {
    const round = replayRound(games, opening.replay, state.now);
    if (!round.ok) throw new RangeError(`The game cannot be replayed: ${round.error}`);
    return { ...state, round: round.value };
  }
  const { position, number = 1 } = opening;
  const choice = puzzleChoice(state.config);
  if (position !== undefined) {
    const typed = withPosition(choice.game, dealFor(choice, seed, number, state.day), position);
    if (!typed.ok) throw new RangeError(typed.error);
  }
  if (state.closed ?? state.solved) return safely(state, goIdle);
  const numbered = { ...state, roundsDealt: number - 1 };
  return safely(numbered, (ready) => startRound(ready, choice, 'program', { position }));
}

function configure(before: ArcadeState, changes: Partial<ArcadeConfig>): ArcadeState {
  const config = arcadeConfig({ ...before.config, ...changes });
  const overridesMute = config.muted !== before.config.muted || config.lockMute;
  const state = { ...before, config, muted: overridesMute ? config.muted : before.muted };
  const game = gameInView(state);
  if (!game || offeredGames(config).includes(game) || state.initials) return state;
  // A round in progress may end, even if its game is no longer offered.
  if (state.round) return state.round.playedBy.kind === 'demo' ? startDemo(state) : state;
  return state.menu ? openHome(state) : state;
}

/** The journal's answer comes later, so a rank is used only if its run is still in view. */
function awaitInitials(state: ArcadeState, { round: number, rank, today }: BestRank): ArcadeState {
  const { round } = state;
  if (round?.playedBy.kind !== 'people' || number < round.run.firstRound) return state;
  const isOver = number < round.number || (number === round.number && round.end !== null);
  return isOver && !state.initials
    ? { ...state, awaitingInitials: { round: number, rank, today } }
    : state;
}

/** Yesterday's puzzle has no place in today's table. */
function setDay(state: ArcadeState, day: string): ArcadeState {
  const isOutdated = day !== state.day && state.round && modeOf(state.round)?.daily;
  return { ...(isOutdated ? unrank(state, 'outdated') : state), day };
}

/** A clue lights up a dimmed screen, and sounds so that the players look. */
function showClue(state: ArcadeState, text: string): ArcadeState {
  if (text === '' || isClosed(state)) return { ...state, clue: null };
  return cue({ ...state, clue: text, inUse: true, lastInputAt: state.now }, 'hint');
}

function apply(state: ArcadeState, input: ArcadeInput): ArcadeState {
  const paused = state.round?.paused;
  switch (input.type) {
    case 'tick':
    case 'ready':
      return state;
    case 'link':
      if (!input.connected) return setPaused(state, 'link');
      return paused === 'link' ? setPaused(state, null) : state;
    case 'pause':
      return paused === 'link' ? state : setPaused(state, input.paused ? 'pause' : null);
    case 'cover':
      return setCovered(state, input.covered);
    case 'date':
      return setDay(state, input.day);
    case 'seen':
      return unrank(state, 'seen');
    case 'line':
      return { ...state, scripted: true };
    case 'best':
      return awaitInitials(state, input);
    case 'unsaved':
      return refuse(state, 'unsaved');
    case 'configure':
      return configure(state, input.changes);
    case 'reloaded':
      return reloadGame(state, input.id, input.game);
    case 'hours':
      return setHours(state, input.closed ? input : null);
    case 'reset':
    case 'solve':
    case 'skip':
      if (state.round?.playedBy.kind === 'replay') return state;
      return { reset, solve, skip }[input.type]({ ...state, scripted: false });
    case 'clue':
      return showClue({ ...state, scripted: false }, input.text);
    case 'restore':
      return restore(state, input);
    case 'threw':
      throw input.error;
    case 'stop':
      return endVisit(state);
    default:
      return handleInput(state, input);
  }
}

/** Fires the timers that are due, each at its own time, so that the result does not depend on ticks. */
function catchUp(from: ArcadeState, now: number): ArcadeState {
  let state = from;
  for (let timer = nextTimer(state); timer && timer.at <= now; timer = nextTimer(state)) {
    // A new demo would not clear the visit's timer, so that one must always fire.
    const isDemoTimer = state.round?.playedBy.kind === 'demo' && timer.fire !== resetForNextVisitor;
    const isStale = isDemoTimer && now - timer.at > LONGEST_CATCH_UP_MS;
    state = isStale
      ? safely({ ...state, now }, startDemo)
      : safely({ ...state, now: Math.max(state.now, timer.at) }, timer.fire);
  }
  return { ...state, now };
}

/** The whole arcade: pure, with time as an input. `now` is monotonic milliseconds. */
export function step(before: ArcadeState, input: ArcadeInput, now: number): ArcadeState {
  const at = Math.max(now, before.now);
  // Copying the state is much of what a press costs, so `catchUp` runs only if a timer is due.
  const state =
    nextChangeAt(before) > at
      ? { ...before, events: [], now: at }
      : catchUp({ ...before, events: [] }, at);
  if (input.type === 'ready') return startOpening(state);
  // A timer that the input makes due, such as closing time, fires in the same step.
  const after = safely(state, (current) => apply(current, input));
  return after.closed ? catchUp(after, after.now) : after;
}

/** Cached while the loop is idle, so that a press need not work it out again. */
const changeTimes = new WeakMap<ArcadeState, number>();

/** When the state next changes with no input; Infinity if it never does. */
export function nextChangeAt(state: ArcadeState): number {
  const at = changeTimes.get(state) ?? nextTimer(state)?.at ?? Infinity;
  changeTimes.set(state, at);
  return at;
}
