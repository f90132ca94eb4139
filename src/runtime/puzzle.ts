// Whether a fixed puzzle can be dealt, and whether it can be won.
import { isFixed, puzzleChoice, readsPosition, type Opening } from '../arcade/config.ts';
import { dealRound, withPosition } from '../arcade/deal.ts';
import { isBetweenPeople } from '../arcade/result.ts';
import { isLesson, isRealTime, modeOf, type Round } from '../arcade/round.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { UsageError } from '../common/errors.ts';
import type { Game, Mode } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { randomFor } from '../kit/random.ts';
import { accept } from '../kit/rules.ts';
import { CELL_NAMES, type Cell } from '../grid/cell.ts';
import type { Settings } from '../store/settings/settings.ts';
import { asking, titleOf } from './games.ts';
import type { Loop } from '../engine/loop.ts';
import type { Problems } from '../engine/problems.ts';

/** Enough for any built-in game that has lost a key. */
const MAX_POSITIONS_SEARCHED = 10_000;

/** Why a stage of this mode cannot be dealt the position, if one cannot. */
function whyNotDealt(game: Game, mode: Mode | undefined, position: string): string | undefined {
  const typed = asking(game, (safe) => {
    const { stages } = safe.modes.find(({ id }) => id === mode?.id) ?? safe.modes[0];
    const deals = stages.map((stage) => withPosition(safe, stage.deal(randomFor()), position));
    return deals.find(({ ok }) => !ok) ?? accept<unknown>(position);
  });
  return typed.ok ? undefined : `${titleOf(game)}: ${typed.error}`;
}

/** Refuses a `play.position` that its game cannot deal: the one named, or the first that reads it. */
export function checkPuzzle(
  menu: readonly Game[],
  opening: Opening | undefined,
  { play: { position } }: Settings,
): void {
  if (position === null) return;
  const named = opening && 'choice' in opening ? opening.choice : undefined;
  const game = named?.game ?? menu.find((one) => readsPosition(guarded(one), position));
  if (!game) {
    const reasons = menu.flatMap((one) => whyNotDealt(one, undefined, position) ?? []);
    throw new UsageError(
      ['play.position is a position of no game on offer.', ...reasons].join('\n  '),
    );
  }
  const reason = whyNotDealt(game, named && modeOf(named), position);
  if (reason === undefined) return;
  throw new UsageError(
    `play.position cannot be dealt in ${reason}\nCorrect it, or name the game that it is a position of.`,
  );
}

/** Whether any line of play wins without these keys. Undefined if a search cannot tell. */
function canWin(round: Round, deadKeys: readonly Cell[]): boolean | undefined {
  const { game, opponent, side } = round;
  const { rules } = game;
  if (isRealTime(game)) return undefined;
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

/** What keeps the players from solving the fixed puzzle, in words for staff. */
function puzzleFault(state: ArcadeState): string | undefined {
  const { config } = state;
  if (!isFixed(config)) return undefined;
  const round = dealRound(state, puzzleChoice(config));
  const never = 'The puzzle can never be solved';
  if (isLesson(round)) return `${never}: it is a lesson. Leave --mode out.`;
  if (!round.run.fromFirst) return `${never}: it skips its first level. Leave --level out.`;
  if (isBetweenPeople(round)) {
    const fix = round.game.reply
      ? 'Set play.opponent to "easy", "medium" or "perfect".'
      : 'Choose a game that the computer can play.';
    return `${never}: it is a game between two people. ${fix}`;
  }
  if (round.turn && canWin(round, []) === false) {
    return `${never}: ${round.side} cannot win it against this opponent. Change play.position, play.side or play.opponent.`;
  }
  const possible = config.deadKeys.length === 0 || canWin(round, config.deadKeys);
  if (possible) return undefined;
  const keys = config.deadKeys.map((cell) => CELL_NAMES[cell]).join(', ');
  return `The puzzle ${possible === false ? 'needs' : 'may need'} a key that does not work (${keys}). Mend the key, or change play.position.`;
}

/** Lists that fault for as long as it lasts. */
export function watchPuzzle(loop: Loop, problems: Problems): void {
  function check(state: ArcadeState): void {
    let fault: string | undefined;
    try {
      fault = puzzleFault(state);
    } catch {
      // A game that throws is reported when it is played.
    }
    if (fault === undefined) problems.clear('puzzle');
    else problems.report('puzzle', fault);
  }
  check(loop.state);
  loop.onStep((after, before) => {
    if (after.config !== before.config) check(after);
  });
}
