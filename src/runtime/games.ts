import { spawnSync } from 'node:child_process';
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { codeOf, messageOf, UsageError } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { within } from '../common/wait.ts';
import { shapeProblems } from '../kit/check-shape.ts';
import type { Game } from '../kit/game.ts';
import { guarded, runThrough } from '../kit/guard.ts';
import { reject, type Parsed } from '../kit/rules.ts';
import { GAMES } from '../games/index.ts';
import { isGameFile } from '../grid/choices.ts';
import { loadingAs, runnerFor, supervisor } from './game-code.ts';

/** How long a file's top-level `await` may take. */
const LOAD_WAIT_MS = 7000;

/** Games by their entry in `play.games`: an id, or a file's path. */
export type Games = ReadonlyMap<string, Game>;

/** People type ids, so letter case does not count. */
function sameId(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}

async function importFile(file: string): Promise<{ readonly default?: unknown }> {
  const url = pathToFileURL(file).href;
  if (!/ts$/i.test(file)) {
    try {
      return await import(url);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      // A .js file may be right: Node refuses `export` in a CommonJS folder, and tsx does not.
      if (!/\.js$/i.test(file)) throw new SyntaxError(placeOfTypo(file) + error.message);
    }
  }
  const { tsImport } = await import('tsx/esm/api');
  return tsImport(url, { parentURL: import.meta.url, tsconfig: false });
}

/** Node reports the line of a module's syntax error only under `--check`. */
function placeOfTypo(file: string): string {
  const { stderr } = spawnSync(process.execPath, ['--check', file], { encoding: 'utf8' });
  return /^.+:\d+$/m.exec(stderr)?.[0].concat(': ') ?? '';
}

/** A module that was compiled to CommonJS holds its default export one level down. */
function defaultOf(module: unknown): unknown {
  const wraps = typeof module === 'object' && module !== null && 'default' in module;
  return wraps ? defaultOf(module.default) : module;
}

function checked(value: unknown, name: string): Game {
  const problems = shapeProblems(value);
  if (problems.length === 0) return value as Game;
  throw new UsageError(`${name} is not a game:${problems.map((one) => `\n  ${one}`).join('')}`);
}

async function loadFile(file: string): Promise<Game> {
  const wrong = (what: string): UsageError => new UsageError(`The game ${file} ${what}`);
  const found = await stat(file).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT'
      ? wrong('does not exist. Check its name and its folder.')
      : wrong(`cannot be read: ${messageOf(error)}`);
  });
  if (!found.isFile()) throw wrong('is not a file. Name the file that exports the game.');
  const placeholder = supervisor.hung?.placeholder(file, found.mtimeMs);
  if (placeholder) return placeholder;
  const loading = loadingAs(file, () => importFile(file));
  const module = await within(LOAD_WAIT_MS, loading).catch((error: unknown) => {
    throw wrong(`failed to load: ${messageOf(error)}`);
  });
  if (!module) {
    const { hung } = supervisor;
    hung?.add(file);
    loading.then(() => hung?.forget(file)).catch(() => undefined);
    const leftOut = hung?.placeholder(file, found.mtimeMs);
    if (leftOut) return leftOut;
    throw wrong(`had not loaded after ${LOAD_WAIT_MS / 1000} s. Look for an endless \`await\`.`);
  }
  const exported = defaultOf(module);
  // Compiled to CommonJS, a module's named exports arrive as its default one.
  if (exported === module || Object(exported).__esModule) {
    throw wrong('has no default export. End it with `export default` and the game.');
  }
  return checked(exported, file);
}

/**
 * The built-in games, and those given as files or as objects. A built-in game or a file that is
 * given twice is one game. Whatever is wrong with a plug-in is a `UsageError` that names it.
 */
export async function loadGames(given: readonly (string | Game)[]): Promise<Games> {
  const games = new Map<string, Game>(Object.entries(GAMES));
  const byFile = new Map<string, Game>();
  const add = (entry: string, game: Game): void => {
    const [other] =
      [...games].find(([, known]) => sameId(known.id, game.id) && known !== game) ?? [];
    if (other !== undefined) {
      const owner = Object.hasOwn(GAMES, other) ? 'a built-in game' : other;
      throw new UsageError(
        `The game ${entry} has the id ${quoted(game.id)}, which ${owner} has too. Change its \`id\`.`,
      );
    }
    games.set(entry, game);
  };
  for (const one of given) {
    if (typeof one !== 'string') {
      const game = checked(one, `Entry ${given.indexOf(one) + 1} of the games`);
      add(game.id, game);
    } else if (isGameFile(one)) {
      const file = resolve(one);
      const real = await realpath(file).catch(() => file);
      const game = byFile.get(real) ?? (await loadFile(file));
      byFile.set(real, game);
      runThrough(game, runnerFor(file));
      supervisor.hung?.ids.set(file, game.id);
      add(file, game);
    }
  }
  return games;
}

/** By its id, in any letter case, or by its file. */
export function findGame(games: Games, name: string | Game): Game | undefined {
  if (typeof name !== 'string') return name;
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

export function gameNamed(games: Games, name: string | Game, where?: string): Game {
  const game = findGame(games, name);
  if (game) return game;
  throw new UnknownGame(games, typeof name === 'string' ? name : name.id, where);
}

/** Calls a game's own code outside a round, and turns what it throws into a rejection. */
export function callGame<Answer>(game: Game, ask: (game: Game) => Parsed<Answer>): Parsed<Answer> {
  try {
    return ask(guarded(game));
  } catch (error) {
    return reject(`The game ${game.id} failed: ${messageOf(error)}`);
  }
}
