import type { Move } from '../kit/rules.ts';
import { isFixed, type ArcadeConfig } from './config.ts';
import { hidesAnswer } from './fairness.ts';
import { isRealTime, type End, type Round } from './round.ts';

/** A longer one is too much to read or to watch. */
const LONGEST_SOLUTION = 18;

/** A move of a solution, and the position that it is made in. */
export interface SolutionStep {
  readonly from: unknown;
  readonly move: Move;
}

/** Whether this is a lost puzzle whose answer may be told. */
export function showsSolution(round: Round, config: ArcadeConfig): boolean {
  const { game, end, minimum, turn, playedBy } = round;
  const isPuzzle = minimum !== undefined && !turn && !isRealTime(game) && !game.secret;
  const isDealtAgain = isFixed(config) || hidesAnswer(round, config);
  return isPuzzle && end?.result === 'lost' && playedBy.kind === 'people' && !isDealtAgain;
}

/** The shortest way from a puzzle's position to its goal. Empty if that is too long. */
export function findSolution({ game: { rules }, position }: Round): SolutionStep[] {
  const length = rules.minimum?.(position) ?? 0;
  const steps: SolutionStep[] = [];
  for (let from = position; steps.length < length;) {
    const move = length <= LONGEST_SOLUTION && rules.best?.(from, [])[0];
    if (!move) return [];
    steps.push({ from, move });
    from = rules.play(from, move);
  }
  return steps;
}

const solutions = new WeakMap<End, readonly SolutionStep[]>();

/** The way from the board as it was left to the goal. Empty if none is to be shown. */
export function solutionOf(round: Round, config: ArcadeConfig): readonly SolutionStep[] {
  const { end } = round;
  if (!end || !showsSolution(round, config)) return [];
  try {
    if (!solutions.has(end)) solutions.set(end, findSolution(round));
  } catch {
    // The round is over and stored, so if the solver throws, only the solution is lost.
    solutions.set(end, []);
  }
  return solutions.get(end) ?? [];
}
