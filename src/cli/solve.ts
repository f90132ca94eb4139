import { fstatSync } from 'node:fs';
import { UsageError } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { isGameFile } from '../grid/choices.ts';
import type { Game, Solution } from '../kit/game.ts';
import { reject, type Parsed } from '../kit/rules.ts';
import { gameNamed, loadGames } from '../plugins/games.ts';
import { solverOf, type Variant } from '../runtime/solver.ts';
import { configuredGames } from '../runtime/start.ts';
import { LINE_TOO_LONG, stdinLines } from './lines.ts';
import type { CommonOptions } from './options.ts';
import { print, printJson, stdoutReady } from './output.ts';
import { settingsFor } from './settings.ts';

type SolveOptions = CommonOptions & Variant;

/** An id means the game that `play` would start, which may be a plug-in that the settings list. */
async function gameToSolve(name: string, options: CommonOptions): Promise<Game> {
  if (isGameFile(name)) return gameNamed(await loadGames([name]), name);
  return gameNamed(await loadGames(configuredGames(await settingsFor(options))), name);
}

async function solveLines(
  answer: (text: string) => Parsed<Solution>,
  json: boolean,
): Promise<void> {
  if (fstatSync(0).isDirectory()) {
    throw new UsageError('stdin is a folder. Give it a file with one position a line.');
  }
  let bad = 0;
  for await (const line of stdinLines()) {
    const result = line === null ? reject(LINE_TOO_LONG) : answer(line);
    if (!result.ok) bad += 1;
    if (json) printJson(result.ok ? result.value.json : { error: result.error });
    else print(printable(result.ok ? result.value.words : `error: ${result.error}`));
    if (!(await stdoutReady())) return;
  }
  if (bad > 0) {
    throw new UsageError(
      `${bad} ${bad === 1 ? 'line was' : 'lines were'} not a position. Each error stands in its line's place.`,
    );
  }
}

export async function solve(name: string, position: string, options: SolveOptions): Promise<void> {
  const { states, target, json = false } = options;
  const answer = solverOf(await gameToSolve(name, options), { states, target });
  if (position === '-') return solveLines(answer, json);
  const result = answer(position);
  if (!result.ok) throw new UsageError(result.error);
  if (json) printJson(result.value.json);
  else print(printable(result.value.words));
}
