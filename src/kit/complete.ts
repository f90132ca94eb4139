import { quoted } from '../common/printable.ts';
import type { GameDefinition } from './definition.ts';
import type { Game, Mode } from './game.ts';
import { randomFor } from './random.ts';
import { accept, EVERY_KEY, reject, type Parsed, type Rules } from './rules.ts';

/** `owner` with some members replaced. It inherits the rest, so it may be frozen or of a class. */
export function withMembers<T extends object>(owner: T, replaced: Record<string, unknown>): T {
  return Object.create(owner, Object.getOwnPropertyDescriptors(replaced));
}

function jsonTypeOf(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** Reads JSON of the same kind as a deal, so that another game's position is not taken for one. */
function parseJson(game: GameDefinition, text: string): Parsed<unknown> {
  const dealt = modesOf(game)[0].stages[0].deal(randomFor('sample'), []).position;
  try {
    const position: unknown = JSON.parse(text);
    if (jsonTypeOf(position) === jsonTypeOf(dealt)) return accept(position);
  } catch {
    // It is refused below.
  }
  return reject(`${quoted(text)} is not a position. Write JSON, as in ${JSON.stringify(dealt)}.`);
}

function missingRules(game: GameDefinition): Partial<Rules> {
  const { rules } = game;
  const defaults: Partial<Rules> = {
    parse: (text) => parseJson(game, text),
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
