import { quoted } from '../common/printable.ts';
import type { GameDefinition } from './definition.ts';
import type { Game, Mode } from './game.ts';
import { accept, EVERY_KEY, reject, type Parsed, type Rules } from './rules.ts';

/** `owner` with some members replaced. It inherits the rest, so it may be frozen or of a class. */
export function withMembers<T extends object>(owner: T, replaced: Record<string, unknown>): T {
  return Object.create(owner, Object.getOwnPropertyDescriptors(replaced));
}

function parseJson(text: string): Parsed<unknown> {
  const wrong = reject(`A position of this game is written as JSON, and ${quoted(text)} is none.`);
  try {
    const position: unknown = JSON.parse(text);
    return position === null ? wrong : accept(position);
  } catch {
    return wrong;
  }
}

function missingRules({ rules }: GameDefinition): Partial<Rules> {
  const defaults: Partial<Rules> = {
    parse: parseJson,
    format: (position) => JSON.stringify(position),
    moves: (position) =>
      EVERY_KEY.filter((move) => (rules.play(position, move) ?? undefined) !== undefined),
    outcome: () => undefined,
  };
  return Object.fromEntries(Object.entries(defaults).filter(([name]) => !Reflect.get(rules, name)));
}

function modesOf(game: GameDefinition): Game['modes'] {
  if (game.modes) return game.modes;
  const { ranking, timeLimitMs } = game;
  const stage: Mode['stages'][0] = {
    deal: (random, deadKeys = []) => ({
      position: game.deal(random, deadKeys),
      ...(timeLimitMs !== undefined && { rules: { timeLimitMs } }),
    }),
    suits: game.suits?.bind(game),
  };
  return [{ id: 'classic', ranking, stages: [stage] }];
}

const completed = new WeakMap<GameDefinition, Game>();

/** The game with every member that its author left out. A complete game is given back as it is. */
export function completeGame<Position>(game: GameDefinition<Position>): Game<Position>;
export function completeGame(game: GameDefinition): Game {
  const known = completed.get(game);
  if (known) return known;
  const rules = missingRules(game);
  const missing = {
    ...(Object.keys(rules).length > 0 && { rules: withMembers(game.rules, rules) }),
    ...(!game.modes && { modes: modesOf(game) }),
  };
  const whole = (Object.keys(missing).length > 0 ? withMembers(game, missing) : game) as Game;
  completed.set(game, whole);
  return whole;
}
