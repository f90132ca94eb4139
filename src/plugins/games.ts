import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { GAMES } from '../games/index.ts';
import { isGameFile } from '../grid/choices.ts';
import { supervisor } from './game-code.ts';

const BUILT_IN = new Map<string, Game>(Object.entries(GAMES));

/** Games by their entry in `play.games`: an id, or a file's path. */
export type Games = ReadonlyMap<string, Game>;

/** People type ids, so letter case does not count. */
function sameId(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

/** Adds a plug-in, or replaces the entry's earlier version. One with a built-in game's id takes its place. */
function put(games: Map<string, Game>, entry: string, game: Game): void {
  const before = isGameFile(entry) ? games.get(entry) : undefined;
  const [other] =
    [...games].findLast(
      ([key, known]) =>
        sameId(known.id, game.id) && ![game, before, BUILT_IN.get(key)].includes(known),
    ) ?? [];
  if (other !== undefined) {
    throw new UsageError(
      `The game ${entry} has the id ${quoted(game.id)}, which ${other} has too. Change its \`id\`.`,
    );
  }
  for (const [key, known] of games) if (known === before) games.set(key, BUILT_IN.get(key) ?? game);
  if (BUILT_IN.has(game.id.toLowerCase())) games.set(game.id.toLowerCase(), game);
  games.set(entry, game);
  if (isGameFile(entry)) supervisor.hung?.ids.set(entry, game.id);
}

/**
 * The built-in games, and those given as files or as objects. A built-in game or a file that is
 * given twice is one game. Whatever is wrong with a plug-in is a `UsageError` that names it.
 */
export async function loadGames(
  given: readonly (string | GameDefinition)[],
): Promise<Map<string, Game>> {
  const games = new Map(BUILT_IN);
  const byFile = new Map<string, Game>();
  for (const one of given) {
    if (typeof one === 'string' && !isGameFile(one)) continue;
    const { checkedGame, loadGameFile } = await import('./game-file.ts');
    if (typeof one === 'string') {
      const file = resolve(one);
      const real = await realpath(file).catch(() => file);
      const game = byFile.get(real) ?? (await loadGameFile(file, supervisor.hung)).game;
      byFile.set(real, game);
      put(games, file, game);
    } else if (![...games.values()].includes(one as Game)) {
      const game = checkedGame(one, `Entry ${given.indexOf(one) + 1} of the games`);
      put(games, game.id, game);
    }
  }
  return games;
}

/** Loads a file of `games` as it is now. If that fails, `games` stays as it was. */
export async function reloadGame(games: Map<string, Game>, file: string): Promise<Game> {
  const { game } = await (await import('./game-file.ts')).loadGameFile(file);
  put(games, file, game);
  return game;
}

/** By its id, in any letter case, or by its file. */
export function findGame(games: Games, name: string | GameDefinition): Game | undefined {
  if (typeof name !== 'string') return completeGame(name);
  if (isGameFile(name)) return games.get(resolve(name));
  return [...games.values()].find(({ id }) => sameId(id, name.trim()));
}

export class UnknownGame extends UsageError {
  readonly game: string;
  readonly ids: readonly string[];

  constructor(games: Games, name: string, where = '') {
    const ids = [...new Set([...games.values()].map(({ id }) => id))];
    super(
      `There is no game ${quoted(name)}${where}. Choose from ${ids.join(', ')}, ` +
        'or name a file that ends in .js, .mjs or .ts.',
    );
    this.game = name;
    this.ids = ids;
  }
}

export function gameNamed(games: Games, name: string | GameDefinition, where?: string): Game {
  const game = findGame(games, name);
  if (game) return game;
  throw new UnknownGame(games, typeof name === 'string' ? name : name.id, where);
}
