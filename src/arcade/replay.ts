import { messageOf } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import type { Game } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { accept, parseMove, reject, type Parsed } from '../kit/rules.ts';
import type { GameRecord, TimedMove } from '../grid/record.ts';
import { withEntry, withTimeUpTo } from './changes.ts';
import { commitRound, commitChange } from './moves.ts';
import { usesReleases, isRealTime, newRound, whenPlayed, type Round } from './round.ts';
import type { ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

function withClockAt(round: Round, ms: number, now: number): Round {
  return { ...round, clock: { ms, since: now } };
}

function tryReplay(game: Game, record: GameRecord, now: number): Parsed<Round> {
  const start = game.rules.parse(record.start, record.rules);
  if (!start.ok) return reject(`its first position is wrong: ${start.error}`);
  const { mode, level = 1, opponent = 'human', side = 'green', campaign, score = 0 } = record;
  const choice = { game, mode, level, opponent, side };
  const fresh = newRound(choice, { position: start.value, rules: record.rules }, 1, now);

  let trial = fresh;
  for (const [atMs, entry] of record.moves) {
    const next = withEntry(withClockAt(withTimeUpTo(trial, atMs, now), atMs, now), entry, now);
    if (!next) return reject(`its move ${quoted(entry)} is not legal`);
    trial = next;
  }
  const { end } = withTimeUpTo(trial, record.durationMs, now);
  if (!end && record.rules.timeLimitMs === undefined) return reject('it has no end');
  const run = { ...fresh.run, total: campaign ? campaign.total - score : 0 };
  return accept({ ...fresh, run, playedBy: { kind: 'replay', script: record.moves } });
}

/** The round that plays a stored game back, if every move of it is legal and it reaches an end. */
export function replayRound(
  games: readonly Game[],
  record: GameRecord,
  now: number,
): Parsed<Round> {
  const game = games.find(({ id }) => id === record.game);
  if (!game) return reject(`its game, ${quoted(record.game)}, is not one of this program's`);
  try {
    return tryReplay(guarded(game), record, now);
  } catch (error) {
    return reject(`its game failed: ${messageOf(error)}`);
  }
}

export function nextEntry(round: Round): TimedMove | undefined {
  return round.playedBy.kind === 'replay' ? round.playedBy.script[round.log.length] : undefined;
}

/** Keeps the stored pace, but slows turns that are too quick to follow and cuts long untimed pauses. */
export function replayStepAt(round: Round, [atMs]: TimedMove): number {
  const { game, clock, rules } = round;
  if (isRealTime(game) || usesReleases(game)) return whenPlayed(round, atMs);
  const longest = rules.timeLimitMs ?? TIMING.longestReplayGap;
  const gap = Math.min(longest, Math.max(TIMING.shortestReplayGap, atMs - clock.ms));
  return (clock.since ?? Infinity) + gap;
}

export function stepReplay(
  state: ArcadeState,
  round: Round,
  [atMs, entry]: TimedMove,
): ArcadeState {
  const next = withEntry(withClockAt(round, atMs, state.now), entry, state.now);
  if (!next) throw new RangeError(`A checked replay has the illegal move ${entry}`);
  const isKey = parseMove(entry) !== undefined || next.down.length < round.down.length;
  return isKey ? commitChange(state, next) : commitRound({ ...state, announcement: null }, next);
}
