// The steps that `[[puzzle]]` or `play.position` asks for, and their check.
import { createArcade } from '../arcade/arcade.ts';
import { arcadeConfig, readsPosition, type Step } from '../arcade/config.ts';
import { withPosition } from '../arcade/deal.ts';
import { callGame } from '../arcade/opening.ts';
import { UsageError } from '../common/errors.ts';
import { puzzleProblem } from '../engine/puzzle-problem.ts';
import { titleOf, type Game } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { randomFor } from '../kit/random.ts';
import { accept } from '../kit/rules.ts';
import type { Settings } from '../store/settings/settings.ts';
import { liveConfig } from './config.ts';
import { gameNamed, type Games } from '../plugins/games.ts';

const KEY_NAMES = /[a-c][1-3].*[a-c][1-3]/i;

function reads(game: Game, position: string): boolean {
  return readsPosition(guarded(game), position);
}

/** Whether a position is, or was perhaps meant to be, that of a game with a secret. */
export function mayBeSecret(games: Games, position: string): boolean {
  return (
    KEY_NAMES.test(position) ||
    [...games.values()].some((one) => one.secret && reads(one, position))
  );
}

function refusalOf(game: Game, position: string, mode?: string): string | undefined {
  const typed = callGame(game, (safe) => {
    const { stages } = safe.modes.find(({ id }) => id === mode) ?? safe.modes[0];
    const deals = stages.map((stage) => withPosition(safe, stage.deal(randomFor()), position));
    return deals.find(({ ok }) => !ok) ?? accept<unknown>(position);
  });
  return typed.ok ? undefined : typed.error;
}

/** Why a stage of this mode cannot be dealt the position, if one cannot. It repeats no secret. */
function whyNotDealt(
  games: Games,
  game: Game,
  position: string,
  mode?: string,
): string | undefined {
  const reason = refusalOf(game, position, mode);
  if (reason === undefined) return undefined;
  if (!game.secret && !mayBeSecret(games, position)) return `${titleOf(game)}: ${reason}`;
  // Keeps only the sentences that any wrong text gets, less their example, which may be the code.
  const usual = refusalOf(game, '?', mode) ?? '';
  const advice = reason.split(/(?<=\.) /).filter((sentence) => usual.includes(sentence));
  const told = ['It is not shown, as it may be secret.', ...advice].join(' ');
  return `${titleOf(game)}: ${told.replace(/,? as in "[^"]*"/g, '')}`;
}

/** The game of `play.position` is the one named, or else the first on the menu that reads it. */
export function stepsOf(
  { puzzles, play: { position } }: Settings,
  games: Games,
  menu: readonly Game[],
  named?: Game,
): Step[] {
  if (position === null) {
    return puzzles.map(({ game, position, time_limit_s: seconds, opponent }, index) => ({
      game: gameNamed(games, game, ` in puzzle ${index + 1}`),
      position,
      timeLimitMs: seconds === undefined ? undefined : seconds * 1000,
      opponent,
    }));
  }
  const game = named ?? menu.find((one) => reads(one, position)) ?? menu[0];
  return game ? [{ game, position }] : [];
}

/** Refuses a `play.position` that its game cannot deal. */
export function checkPosition(
  games: Games,
  menu: readonly Game[],
  { game, position }: Step,
  named?: { readonly mode: string },
): void {
  if (!named && !reads(game, position)) {
    const reasons = menu.flatMap((one) => whyNotDealt(games, one, position) ?? []);
    // It may be a mistyped code, so no part of it is quoted.
    const unquoted = reasons.map((reason) =>
      reason.replace(/"([^"]*)"/g, (all, text: string) => (position.includes(text) ? '"…"' : all)),
    );
    throw new UsageError(
      ['play.position is a position of no game on offer.', ...unquoted].join('\n  '),
    );
  }
  const reason = whyNotDealt(games, game, position, named?.mode);
  if (reason === undefined) return;
  throw new UsageError(
    `play.position cannot be dealt in ${reason}\nCorrect it, or name the game that it is a position of.`,
  );
}

/** Refuses a `[[puzzle]]` that cannot be dealt, or that nobody could solve on a faultless board. */
export function checkChain(settings: Settings, games: Games): void {
  const steps = stepsOf(settings, games, []);
  const [first] = steps;
  if (!first) return;
  const wrong = steps.flatMap(({ game, position }, index) => {
    const reason = whyNotDealt(games, game, position);
    return reason ? `The position of puzzle ${index + 1} cannot be dealt in ${reason}` : [];
  });
  if (wrong.length > 0) throw new UsageError(wrong.join('\n'));
  const live = liveConfig(settings, [first.game], steps, new Set());
  const config = arcadeConfig({ ...live, deadKeys: [], seed: 0, sessionId: '' });
  const fault = callGame(first.game, () => accept(puzzleProblem(createArcade(config, 0, ''))));
  const problem = fault.ok ? fault.value : undefined;
  if (problem) throw new UsageError(problem);
}
