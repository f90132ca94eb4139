import { CELL_NAMES, parseCell, type Cell } from '../grid/cell.ts';
import { GameError } from '../kit/guard.ts';
import { formatMove, parseMove, type Move } from '../kit/rules.ts';
import {
  bestMove,
  earlierPositions,
  usesReleases,
  isRealTime,
  playedMs,
  factsOf,
  withClock,
  type End,
  type Round,
} from './round.ts';

// Every way in which a round changes. Play and replay share them, so a replay is exact.

/** No round goes on for ever: its record must stay small. */
const MAX_LOG_LENGTH = 2000;
/** Endless play has no record, and remembers only this many moves for undo. */
const ENDLESS_HISTORY = 100;
/** A release in a record, as in `up A1`. */
const RELEASE = 'up ';

function ended(round: Round, end: End): Round {
  return { ...withClock(round, false, end.at), end, selected: null, hint: null };
}

/** Ends the round if its position or its limits say so. */
function withOutcome(round: Round, now: number): Round {
  const { game, position, history, log, rules } = round;
  if (game.endless) {
    const isPlayed = round.playedBy.kind === 'people';
    return isPlayed ? { ...round, history: history.slice(-ENDLESS_HISTORY), log: [] } : round;
  }
  const outcome = game.rules.outcome(position, earlierPositions(round));
  if (outcome) {
    const { result, winner, line } = outcome;
    return ended(round, { result, winner, line, at: now });
  }
  if (history.length < (rules.pressLimit ?? Infinity) && log.length < MAX_LOG_LENGTH) return round;
  return ended(round, { result: game.rules.turn ? 'draw' : 'lost', limit: 'presses', at: now });
}

function clockMs(round: Round, now: number): number {
  return Math.floor(playedMs(round, now));
}

function logWith(round: Round, entry: string, now: number): Round['log'] {
  return [...round.log, [clockMs(round, now), entry]];
}

/** The round at a new position. It takes the other members too, so that a press copies it only once. */
function changed(round: Round, position: unknown, others: Partial<Round>): Round {
  return { ...round, ...factsOf(round.game, position), selected: null, hint: null, ...others };
}

function positionAt({ game, position }: Round, atMs: number): unknown {
  return game.rules.advance ? game.rules.advance(position, atMs) : position;
}

export function isDown({ down }: Round, key: Cell): boolean {
  return down.some(({ cell }) => cell === key);
}

/** Lets go of a key that is down. */
export function withRelease(round: Round, released: Cell, now: number): Round {
  const atMs = clockMs(round, now);
  const from = positionAt(round, atMs);
  const position = round.game.rules.release?.(from, released) ?? from;
  const after = changed(round, position, {
    change: { at: now, atMs, from, released, undone: false },
    down: round.down.filter(({ cell }) => cell !== released),
    log: logWith(round, RELEASE + CELL_NAMES[released], now),
  });
  return withOutcome(after, now);
}

/** Undefined if the move is not legal. */
export function withMove(given: Round, move: Move, now: number): Round | undefined {
  const key = move[1] ?? move[0];
  // A key that is still down is released first, so that a game never gets two presses of it in a row.
  const round = isDown(given, key) ? withRelease(given, key, now) : given;
  if (round !== given && round.end) return round;
  const { rules } = round.game;
  const atMs = clockMs(round, now);
  const from = positionAt(round, atMs);
  const position = rules.play(from, move);
  if (position === undefined) return undefined;
  const moved = changed(round, position, {
    change: { at: now, atMs, from, move, undone: false },
    history: [...round.history, { from, move }],
    down: usesReleases(round.game) ? [...round.down, { cell: key, at: now }] : round.down,
    log: logWith(round, formatMove(move), now),
  });
  return withOutcome(moved, now);
}

/** Takes one move back. Undefined if there is none. */
export function withUndo(round: Round, now: number): Round | undefined {
  const last = round.history.at(-1);
  if (!last) return undefined;
  const atMs = clockMs(round, now);
  const undone = changed(round, last.from, {
    change: { at: now, atMs, from: round.position, move: last.move, undone: true },
    history: round.history.slice(0, -1),
    assisted: true,
    log: logWith(round, 'undo', now),
  });
  return withOutcome(undone, now);
}

/** Undefined if the game has no hints. */
export function withHint(round: Round, now: number): Round | undefined {
  const move = bestMove(round);
  if (!move) return undefined;
  const log = logWith(round, 'hint', now);
  return withOutcome({ ...round, hint: { move, at: now }, assisted: true, log }, now);
}

/** A win given by staff's `solve`. A puzzle is left showing its solution. */
export function withSolve(round: Round, now: number): Round {
  const { game, opponent, side } = round;
  let { position } = round;
  for (let left = game.rules.minimum?.(position) ?? 0; left > 0; left--) {
    const move = game.rules.best?.(position, [])[0];
    position = (move && game.rules.play(position, move)) ?? position;
  }
  // Endless play logs no moves, so its record must not count them either.
  const history = game.endless ? [] : round.history;
  const log = logWith(round, 'solve', now);
  const solved = changed(round, position, { change: null, history, assisted: true, log });
  const winner = opponent === 'human' ? round.turn : side;
  return ended(solved, { result: 'won', ...(winner && { winner }), forced: true, at: now });
}

/** Applies one entry of a record's moves. Undefined if it is not legal. */
export function withEntry(round: Round, entry: string, now: number): Round | undefined {
  if (round.end) return undefined;
  if (entry === 'undo') return withUndo(round, now);
  if (entry === 'hint') return withHint(round, now);
  if (entry === 'solve') return withSolve(round, now);
  if (entry.startsWith(RELEASE)) {
    const key = parseCell(entry.slice(RELEASE.length));
    return key !== undefined && isDown(round, key) ? withRelease(round, key, now) : undefined;
  }
  const move = parseMove(entry);
  return move && withMove(round, move, now);
}

/** The clock's reading when the position next changes by itself. */
export function nextChangeMs({ changesAtMs, change, end }: Round): number {
  return end ? Infinity : Math.max(changesAtMs, change?.atMs ?? 0);
}

/** Advances a real-time position to `atMs` on the round's clock. */
export function withTime(round: Round, atMs: number, now: number): Round {
  const from = round.position;
  const position = round.game.rules.advance?.(from, atMs) ?? from;
  const change = { at: now, atMs, from, undone: false };
  const next = withOutcome(changed(round, position, { change }), now);
  if (next.end) return { ...next, clock: { ms: atMs, since: null } };
  if (nextChangeMs(next) > atMs) return next;
  throw new GameError(
    round.game,
    `rules.nextChange must give a later time after advance(position, ${atMs}), but gave ${next.changesAtMs}`,
  );
}

/** Applies every timed change up to `ms` on the clock. */
export function withTimeUpTo(from: Round, ms: number, now: number): Round {
  let round = from;
  while (nextChangeMs(round) <= ms) round = withTime(round, nextChangeMs(round), now);
  return round;
}

/** The time limit has come. A real-time game may give its own outcome; otherwise it is a loss. */
export function withTimeUp(round: Round, limitMs: number, now: number): Round {
  const last = isRealTime(round.game) ? withTime(round, limitMs, now) : round;
  const over = last.end ? last : ended(last, { result: 'lost', limit: 'time', at: now });
  return { ...over, clock: { ms: limitMs, since: null } };
}
