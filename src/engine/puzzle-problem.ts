// Tells staff when the fixed puzzle cannot be won.
import { puzzleChoice, stepCount } from '../arcade/config.ts';
import { dealRound } from '../arcade/deal.ts';
import { isBetweenPeople } from '../arcade/result.ts';
import { isLesson, isRealTime, type Round } from '../arcade/round.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { CELL_NAMES, type Cell } from '../grid/cell.ts';
import type { Loop } from './loop.ts';
import type { Problems } from './problems.ts';

/** Enough for any built-in game that has lost a key. */
const MAX_POSITIONS_SEARCHED = 10_000;

/** Whether any line of play wins without these keys. Undefined if a search cannot tell. */
function canWin(round: Round, deadKeys: readonly Cell[]): boolean | undefined {
  const { game, opponent, side } = round;
  const { rules } = game;
  // To say which keys a secret needs would give it away.
  if (isRealTime(game) || game.secret) return undefined;
  const found = new Map([[round.notation, round.position]]);
  for (const position of found.values()) {
    if (found.size > MAX_POSITIONS_SEARCHED) return undefined;
    const outcome = rules.outcome(position, []);
    if (outcome?.result === 'won' && (outcome.winner ?? side) === side) return true;
    if (outcome) continue;
    const isComputers = rules.turn !== undefined && rules.turn(position) !== side;
    const best = isComputers && opponent === 'perfect' ? rules.best?.(position, []) : undefined;
    for (const move of best ?? rules.moves(position)) {
      if (!isComputers && move.some((cell) => deadKeys.includes(cell))) continue;
      const next = rules.play(position, move);
      if (next !== undefined && !found.has(rules.format(next))) found.set(rules.format(next), next);
    }
  }
  return false;
}

function stepProblem(state: ArcadeState): string | undefined {
  const { config } = state;
  const round = dealRound(state, puzzleChoice(config));
  const [puzzle, setting] =
    stepCount(config) > 1 ? [`Puzzle ${config.step}`, 'its '] : ['The puzzle', 'play.'];
  const never = `${puzzle} can never be solved`;
  if (isLesson(round)) return `${never}: it is a lesson. Leave --mode out.`;
  if (round.game.endless) return `${never}: its game has no end. Choose another.`;
  if (!round.run.fromFirst) return `${never}: it skips its first level. Leave --level out.`;
  if (isBetweenPeople(round)) {
    const fix = round.game.reply
      ? `Set ${setting}opponent to "easy", "medium" or "perfect".`
      : 'Choose a game that the computer can play.';
    return `${never}: it is a game between two people. ${fix}`;
  }
  if (round.turn && canWin(round, []) === false) {
    return `${never}: ${round.side} cannot win it against this opponent. Change ${setting}position, play.side or ${setting}opponent.`;
  }
  const possible = config.deadKeys.length === 0 || canWin(round, config.deadKeys);
  if (possible) return undefined;
  const keys = config.deadKeys.map((cell) => CELL_NAMES[cell]).join(', ');
  return `${puzzle} ${possible === false ? 'needs' : 'may need'} a key that does not work (${keys}). Fix the key, or change ${setting}position.`;
}

/** What keeps the players from solving any step of the fixed puzzle, in words for staff. */
export function puzzleProblem(state: ArcadeState): string | undefined {
  const { config } = state;
  const texts = (config.puzzle.steps ?? []).flatMap(
    (_, index) => stepProblem({ ...state, config: { ...config, step: index + 1 } }) ?? [],
  );
  return texts.join(' ') || undefined;
}

/** Lists that problem for as long as it lasts. */
export function watchPuzzle(loop: Loop, problems: Problems): void {
  function check(state: ArcadeState): void {
    try {
      problems.report('puzzle', puzzleProblem(state));
    } catch {
      // A game that throws is reported when it is played.
      problems.report('puzzle', undefined);
    }
  }
  check(loop.state);
  loop.onStep((after, before) => {
    const [is, was] = [after.config, before.config];
    if (is.puzzle !== was.puzzle || is.deadKeys !== was.deadKeys) check(after);
  });
}
