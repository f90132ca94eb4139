import { callGame } from '../arcade/opening.ts';
import { UsageError } from '../common/errors.ts';
import { titleOf, type Game, type Solution } from '../kit/game.ts';
import { randomFor } from '../kit/random.ts';
import { accept, formatMove, reject, type Parsed } from '../kit/rules.ts';
import type { RoundRules } from '../grid/record.ts';

export type Variant = Pick<RoundRules, 'states' | 'target'>;

function bestMoves({ rules }: Game, position: unknown): Solution {
  const over = rules.outcome(position, []) !== undefined;
  const best = over ? [] : (rules.best?.(position, []) ?? []).map(formatMove).sort();
  const outcome = rules.verdict?.(position, []);
  const words = over
    ? 'the game is over'
    : `${outcome ? `a ${outcome}; ` : ''}best ${best.join(' ')}`;
  return { words, json: { outcome, best } };
}

/** A game has a variant if one of its stages deals it. */
function checkVariant(game: Game, variant: Variant): Parsed<unknown> {
  const asked = (['states', 'target'] as const).filter((name) => variant[name] !== undefined);
  if (asked.length === 0) return accept(undefined);
  const deals = game.modes.flatMap(({ stages }) => stages.map((one) => one.deal(randomFor())));
  const lacking = asked.find((name) => deals.every(({ rules }) => rules?.[name] === undefined));
  if (lacking) return reject(`${titleOf(game)} has no use for --${lacking}. Leave it out.`);
  // Checked once here, or a wrong variant would be reported as a fault of each position.
  return game.rules.parse(game.rules.format(deals[0]?.position), variant);
}

/** Returns the function that solves a game's positions. Each answer begins with the position. */
export function solverOf(game: Game, variant: Variant): (text: string) => Parsed<Solution> {
  const { rules } = game;
  if (!game.solve && (!rules.best || rules.nextChange)) {
    const why = rules.nextChange
      ? 'is played against the clock'
      : 'has neither solve nor rules.best';
    throw new UsageError(`${titleOf(game)} ${why}, so there is nothing to solve it with.`);
  }
  const checked = callGame(game, (safe) => checkVariant(safe, variant));
  if (!checked.ok) throw new UsageError(checked.error);
  return (text) =>
    callGame(game, (safe) => {
      const parsed = safe.rules.parse(text, variant);
      if (!parsed.ok) return parsed;
      const position = safe.rules.format(parsed.value);
      const { words, json } = safe.solve?.(parsed.value) ?? bestMoves(safe, parsed.value);
      return accept({ words: `${position}: ${words}`, json: { position, ...json } });
    });
}
