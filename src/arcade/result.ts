import type { Mode } from '../kit/game.ts';
import type { AbandonedRound, GameRecord, Ranking } from '../grid/record.ts';
import { isFixed, stepCount, type ArcadeConfig } from './config.ts';
import { isLesson, levelCount, modeOf, playedMs, type End, type Round } from './round.ts';

const WIN_POINTS = 500;
const POINTS_A_SECOND = 10;
const POINTS_AN_EXTRA_PRESS = 50;
const LEAST_WIN_POINTS = 50;

/** How a round ended for the person playing. Between two people, any win is a `win`. */
export type Ending = 'win' | 'perfect' | 'loss' | 'draw';

export function endingOf(round: Round, { result, winner, forced }: End): Ending {
  if (result === 'draw') return 'draw';
  if (result === 'lost' || (round.opponent !== 'human' && winner !== round.side)) return 'loss';
  return !forced && round.history.length === round.minimum ? 'perfect' : 'win';
}

export function personWon(round: Round): boolean {
  const ending = round.end && endingOf(round, round.end);
  return ending === 'win' || ending === 'perfect';
}

export function hasNextLevel(round: Round): boolean {
  return personWon(round) && round.nextLevel !== undefined;
}

/** The last level of a lesson or a campaign has been won. */
export function completesMode(round: Round): boolean {
  return personWon(round) && levelCount(round) > 1 && !hasNextLevel(round) && !round.step;
}

/** Such a win is never `solved`, since one player can let the other win. */
export function isBetweenPeople({ game, opponent, end }: Round): boolean {
  return (game.rules.turn ?? end?.winner) !== undefined && opponent === 'human';
}

/** Whether the players earned this win, or staff gave it. */
export function isEarned(round: Round, config: ArcadeConfig): boolean {
  if (round.end?.forced) return true;
  if (!personWon(round) || isLesson(round) || isBetweenPeople(round)) return false;
  const { fromFirst, eased, playerHelped } = round.run;
  const mayHelp = isFixed(config) && config.puzzle.playerHints === true;
  return fromFirst && !eased && !hasNextLevel(round) && (mayHelp || !playerHelped);
}

/** Whether this end is `solved`: it is earned, and no step of a chain is left. */
export function solves(round: Round, config: ArcadeConfig): boolean {
  return isEarned(round, config) && (round.step ?? Infinity) >= stepCount(config);
}

/** The game's own points; or, once a timed puzzle is over, points for its time and its presses. */
export function scoreOf(round: Round): number | undefined {
  const { points, end, rules, minimum, history, clock } = round;
  if (points !== undefined) return points;
  if (!end || rules.timeLimitMs === undefined || minimum === undefined) return undefined;
  if (end.result !== 'won' || end.forced) return 0;
  const secondsLeft = Math.floor((rules.timeLimitMs - clock.ms) / 1000);
  const extraPresses = history.length - minimum;
  const earned = WIN_POINTS + POINTS_A_SECOND * secondsLeft - POINTS_AN_EXTRA_PRESS * extraPresses;
  return Math.max(LEAST_WIN_POINTS, earned);
}

export function runTotal(round: Round): number {
  return round.run.total + (scoreOf(round) ?? 0);
}

/** The campaign total that leaving now would cut short; 0 if there is none. */
export function totalAtStake(round: Round): number {
  if (!modeOf(round)?.campaign) return 0;
  if (!round.end) return round.run.total;
  return hasNextLevel(round) ? runTotal(round) : 0;
}

export function isRunAssisted(round: Round): boolean {
  return round.run.assisted || round.assisted;
}

export function rankingOf(mode: Mode | undefined): Ranking | undefined {
  if (mode?.campaign) return 'campaign';
  const isOnePuzzle = mode?.daily && mode.stages.length === 1;
  return mode?.ranking ?? (isOnePuzzle ? 'daily' : undefined);
}

export function summaryOf(round: Round, now: number): AbandonedRound {
  return {
    game: round.game.id,
    mode: round.mode,
    ...(levelCount(round) > 1 && { level: round.level }),
    durationMs: Math.round(playedMs(round, now)),
    presses: round.history.length,
  };
}

export function recordOf(round: Round, end: End, { sessionId, shared }: ArcadeConfig): GameRecord {
  const { game, minimum, run, assisted, opponent } = round;
  const score = scoreOf(round);
  const ranking = rankingOf(modeOf(round));
  return {
    ...summaryOf(round, end.at),
    rules: round.rules,
    start: round.start,
    moves: round.log,
    result: end.result,
    ...(end.winner && { winner: end.winner }),
    ...(game.rules.turn && { opponent }),
    ...(opponent !== 'human' && { side: round.side }),
    ...(minimum !== undefined && { minimum }),
    ...(score !== undefined && { score }),
    ...(ranking === 'campaign' && {
      campaign: {
        run: `${sessionId}-${run.firstRound}`,
        total: runTotal(round),
        assisted: isRunAssisted(round),
      },
    }),
    assisted,
    ...(ranking && { ranking: run.unranked ? 'none' : ranking }),
    ...(ranking === 'daily' && shared && { shared }),
    ...(run.chosen && { chosen: true }),
  };
}
