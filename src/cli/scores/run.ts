import { pipeline } from 'node:stream/promises';
import { codeOf, UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { Game } from '../../kit/game.ts';
import { GAMES } from '../../games/index.ts';
import { isGameFile } from '../../grid/choices.ts';
import { findGame, loadGames } from '../../plugins/games.ts';
import { configuredGames } from '../../runtime/start.ts';
import { documentedTables } from '../../scores/documented.ts';
import type { CsvTable } from '../../store/journal/csv-tables.ts';
import { readSummary, resetTables, setHidden, type Summary } from '../../store/journal/scores.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { print, printJson, warn } from '../output.ts';

interface ScoresOptions extends CommonOptions {
  readonly csv?: CsvTable;
  readonly all?: boolean;
  readonly from?: string;
  readonly to?: string;
}

export async function showScores(options: ScoresOptions): Promise<void> {
  const { csv, json, all: everything, from, to } = options;
  if (csv && json) throw new UsageError('Give --csv or --json, not both.');
  const loaded = await settingsFor(options);
  const { paths, settings } = loaded;
  // Even for the list of games, so that a newer format is refused before a row is written.
  const summary = await readSummary(paths.dataDir, { warn, everything, from, to });
  if (csv) return writeCsv(csv, summary);
  const games = await knownGames(configuredGames(loaded));
  if (json) return printJson(jsonOf(summary, games));
  const { summaryLines } = await import('./text.ts');
  const renamed = games.map((game) => ({ ...game, texts: { ...game.texts, ...settings.texts } }));
  return print(summaryLines(summary, renamed).join('\n'));
}

/** Only their names are needed, so a plug-in that fails to load is skipped. */
async function knownGames(entries: readonly string[]): Promise<Game[]> {
  const known = new Map<string, Game>(Object.entries(GAMES));
  for (const file of entries.filter(isGameFile)) {
    const game = await loadGames([file]).then(
      (games) => findGame(games, file),
      () => undefined,
    );
    if (game) known.set(game.id, game);
  }
  return [...known.values()];
}

/** Every game that is ranked by score has a list in the JSON, played or not. */
function jsonOf(summary: Summary, games: readonly Game[]): object {
  const scored = games.filter(({ modes }) => modes.some(({ ranking }) => ranking === 'score'));
  const empty = scored.map(({ id }) => ({ game: id, by: 'score' as const, rows: [] }));
  const [today, allTime] = [summary.best.today, summary.best.allTime].map(({ tables }) =>
    documentedTables({ tables: [...empty, ...tables] }),
  );
  return { ...summary, best: { today, allTime } };
}

async function writeCsv(table: CsvTable, summary: Summary): Promise<void> {
  const { csvText } = await import('../../store/journal/csv.ts');
  try {
    await pipeline(csvText(table, summary), process.stdout, { end: false });
  } catch (error) {
    // An error with a code comes from stdout, whose own handler has reported it.
    if (codeOf(error) === undefined) throw error;
  }
}

export async function hideScore(
  reference: string,
  hidden: boolean,
  options: CommonOptions,
): Promise<void> {
  const { dataDir } = (await settingsFor(options)).paths;
  const { id, campaign } = await setHidden(dataDir, reference, hidden, { warn });
  if (options.json) return printJson({ id, hidden });
  const what = `${campaign ? 'The campaign run of game' : 'Game'} ${id}`;
  const undo = `\`ninelight scores unhide ${id}\` brings it back.`;
  return print(printable(hidden ? `${what} is hidden. ${undo}` : `${what} is no longer hidden.`));
}

export async function resetScores(options: ScoresOptions): Promise<void> {
  if (options.from ?? options.to) {
    throw new UsageError('A reset is of all the tables. Leave out --from and --to.');
  }
  const since = await resetTables((await settingsFor(options)).paths.dataDir, { warn });
  if (options.json) return printJson({ since });
  return print(
    'The tables start afresh. No game was erased: `ninelight scores --all` counts them all.',
  );
}
