// What a finished round can teach: a lost puzzle's solution, or the move that lost a game.
import type { Side } from '../grid/choices.ts';
import type { Move } from '../kit/rules.ts';
import { isFixed, type ArcadeConfig } from './config.ts';
import { hidesAnswer } from './fairness.ts';
import { earlierPositions, isRealTime, type End, type Round } from './round.ts';

/** A longer one is too much to read or to watch. */
const LONGEST_SOLUTION = 18;

/** A move of a solution, and the position that it is made in. */
interface SolutionStep {
  readonly from: unknown;
  readonly move: Move;
}

/** Whether this is a lost puzzle whose answer may be shown. */
export function showsSolution(round: Round, config: ArcadeConfig): boolean {
  const { game, end, minimum, turn, playedBy } = round;
  const isPuzzle = minimum !== undefined && !turn && !isRealTime(game) && !game.secret;
  const isDealtAgain = isFixed(config) || hidesAnswer(round, config);
  return isPuzzle && end?.result === 'lost' && playedBy.kind === 'people' && !isDealtAgain;
}

/** The shortest way from a puzzle's position to its goal. Empty if that is too long. */
export function findSolution({ game: { rules }, position }: Round): SolutionStep[] {
  const length = rules.minimum?.(position) ?? 0;
  if (length > LONGEST_SOLUTION) return [];
  const steps: SolutionStep[] = [];
  for (let from = position; steps.length < length;) {
    const move = rules.best?.(from, [])[0];
    if (!move) return [];
    steps.push({ from, move });
    from = rules.play(from, move);
  }
  return steps;
}

/** The move that threw a game away, and one that would not have. */
export interface Mistake {
  readonly side: Side;
  readonly from: unknown;
  readonly to: unknown;
  readonly move: Move;
  readonly better: Move;
  /** What the better move would have kept. */
  readonly kept: 'win' | 'draw';
}

/** The loser's last move out of a position that was not lost; in a draw, the last missed win. */
function findMistake(round: Round, end: End): Mistake | undefined {
  const { rules } = round.game;
  if (!rules.verdict) return undefined;
  const positions = earlierPositions(round);
  for (const [index, { from, move }] of [...round.history.entries()].reverse()) {
    const earlier = positions.slice(0, index);
    const side = rules.turn?.(from);
    if (!side || side === end.winner) continue;
    const kept = rules.verdict(from, earlier);
    const better = rules.best?.(from, earlier)[0];
    if (!better || kept === 'loss') continue;
    const to = rules.play(from, move);
    const drawn = rules.outcome(to, [...earlier, from])?.result === 'draw';
    const forOther = drawn ? 'draw' : rules.verdict(to, [...earlier, from]);
    const thrown = end.winner ? forOther === 'win' : kept === 'win' && forOther !== 'loss';
    if (thrown) return { side, from, to, move, better, kept };
  }
  return undefined;
}

/** Searches once for each ending, and not before it is asked: that could delay the last frame. */
function cached<T>(cache: WeakMap<End, T | undefined>, end: End, search: () => T): T | undefined {
  try {
    if (!cache.has(end)) cache.set(end, search());
  } catch {
    // The round is over and stored, so if the solver throws, only the review is lost.
    cache.set(end, undefined);
  }
  return cache.get(end);
}

const solutions = new WeakMap<End, readonly SolutionStep[] | undefined>();
const mistakes = new WeakMap<End, Mistake | undefined>();

/** The way from the board as it was left to the goal. Empty if none is to be shown. */
export function solutionOf(round: Round, config: ArcadeConfig): readonly SolutionStep[] {
  const { end } = round;
  if (!end || !showsSolution(round, config)) return [];
  return cached(solutions, end, () => findSolution(round)) ?? [];
}

export function mistakeOf(round: Round): Mistake | undefined {
  const { end } = round;
  if (!end || end.forced || round.game.secret) return undefined;
  return cached(mistakes, end, () => findMistake(round, end));
}
