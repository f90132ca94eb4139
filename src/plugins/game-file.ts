import { realpath, stat } from 'node:fs/promises';
import { codeOf, messageOf, UsageError } from '../common/errors.ts';
import { within } from '../common/wait.ts';
import { nameProblems, shapeProblems } from '../kit/check-shape.ts';
import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { runThrough } from '../kit/guard.ts';
import { findingIn, formatFinding, locateWith, type GameFinding } from '../kit/findings.ts';
import { isObject } from '../kit/validators.ts';
import { loadingAs, modulesOf, runnerFor } from './game-code.ts';
import type { HungGames } from './hung-games.ts';
import { importGame, ImportError } from './import-game.ts';
import { locatorFor } from './source-places.ts';

/** How long a file's top-level `await` may take. */
const LOAD_WAIT_MS = 7000;

/** A file or a value that cannot be used as a game, and why. */
export class BrokenGame extends UsageError {
  readonly findings: readonly GameFinding[];

  constructor(heading: string, findings: readonly GameFinding[]) {
    super([`${heading}:`, ...findings.map(formatFinding)].join(findings.length > 1 ? '\n  ' : ' '));
    this.findings = findings;
  }
}

/** A module that was compiled to CommonJS holds its default export one level down. */
function defaultOf(module: unknown): unknown {
  return isObject(module) && 'default' in module ? defaultOf(module['default']) : module;
}

export function checkedGame(value: unknown, name: string): Game {
  const problems = shapeProblems(value);
  if (problems.length === 0) return completeGame(value as GameDefinition);
  // A member that is missing is often there under a wrong name.
  const findings = [...problems, ...nameProblems(value)].map((one) => findingIn(value, one));
  throw new BrokenGame(`${name} is not a game`, findings);
}

/**
 * Loads the file as it is now. `definition` is its default export, and `game` that completed.
 * With `hung`, a file that hangs gives a placeholder in place of an error.
 */
export async function loadGameFile(
  file: string,
  hung?: HungGames,
): Promise<{ game: Game; definition: unknown }> {
  const wrong = (what: string): UsageError => new UsageError(`The game ${file} ${what}`);
  const failed = (finding: GameFinding): BrokenGame =>
    new BrokenGame(`The game ${file} failed to load`, [finding]);
  const found = await stat(file).catch((error: unknown) => {
    throw codeOf(error) === 'ENOENT'
      ? wrong('does not exist. Check its name and its folder.')
      : wrong(`cannot be read: ${messageOf(error)}`);
  });
  if (!found.isFile()) throw wrong('is not a file. Name the file that exports the game.');
  const placeholder = hung?.placeholder(file, found.mtimeMs);
  if (placeholder) return { game: placeholder, definition: placeholder };

  const real = await realpath(file);
  const loading = loadingAs(file, () => importGame(real));
  const imported = await within(LOAD_WAIT_MS, loading).catch((error: unknown) => {
    throw error instanceof ImportError ? failed(error.finding) : error;
  });
  if (!imported) {
    hung?.add(file);
    loading.then(() => hung?.forget(file)).catch(() => undefined);
    const leftOut = hung?.placeholder(file, found.mtimeMs);
    if (leftOut) return { game: leftOut, definition: leftOut };
    throw failed({ message: `it took over ${LOAD_WAIT_MS / 1000} s. Look for an endless await` });
  }
  modulesOf.set(file, imported.files);
  const definition = defaultOf(imported.module);
  // Compiled to CommonJS, a module's named exports arrive as its default one.
  if (definition === imported.module || Object(definition).__esModule) {
    const message = 'it has no default export. Write `export default` before the game';
    throw failed({ message });
  }
  if (isObject(definition)) locateWith(definition, locatorFor(definition, imported.files));
  const game = checkedGame(definition, file);
  runThrough(game, runnerFor(file));
  return { game, definition };
}
