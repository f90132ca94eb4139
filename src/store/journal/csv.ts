import { stringify } from 'csv-stringify/sync';
import { printable } from '../../common/printable.ts';
import type { BestEntry } from '../../grid/record.ts';
import { CSV_COLUMNS, type CsvTable } from './csv-tables.ts';
import { documentedTables } from '../../scores/documented.ts';
import type { Entry } from '../../scores/entry.ts';
import { readEntries } from './file.ts';
import { isWithin } from './day-index.ts';
import type { Summary } from './scores.ts';

type RoundsTable = 'games' | 'abandoned';

function csv(table: CsvTable, rows: readonly object[], header = false): string {
  return stringify([...rows], {
    columns: CSV_COLUMNS[table],
    header,
    escape_formulas: true,
    cast: { boolean: String, string: printable },
  });
}

/** A table of the summary, or the rounds of its period, in pieces of bounded size. */
export async function* csvText(table: CsvTable, summary: Summary): AsyncGenerator<string> {
  if (table === 'games' || table === 'abandoned') yield* roundsCsv(table, entriesOf(summary));
  else yield csv(table, rowsOf(summary)[table], true);
}

async function* entriesOf(summary: Summary): AsyncGenerator<Entry[]> {
  for await (const batch of readEntries(summary.journal)) {
    yield batch.flatMap(({ entry }) => (entry && isWithin(summary, entry.at) ? entry : []));
  }
}

export async function* roundsCsv(
  table: RoundsTable,
  entries: AsyncIterable<readonly Entry[]>,
): AsyncGenerator<string> {
  yield csv(table, [], true);
  for await (const batch of entries) yield csv(table, roundRows(table, batch));
}

export function roundRows(table: RoundsTable, entries: readonly Entry[]): object[] {
  return entries.filter(({ type }) => type === (table === 'games' ? 'game' : table)).map(roundRow);
}

function roundRow(round: Entry): object {
  const campaign = round.type === 'game' ? round.campaign : undefined;
  return { ...round, campaignRun: campaign?.run, campaignTotal: campaign?.total };
}

type Rows = Record<Exclude<CsvTable, RoundsTable>, readonly object[]>;

export function rowsOf({ best: { today, allTime }, opponents, days, visits }: Summary): Rows {
  const best = { today: documentedTables(today), allTime: documentedTables(allTime) };
  const periods = ['today', 'allTime'] as const;
  const ranked = (period: string, rows: readonly BestEntry[], game?: string): object[] =>
    rows.map((row, index) => ({ game, period, rank: index + 1, ...row }));
  const parts = {
    times: periods.flatMap((period) => ranked(period, best[period].times)),
    campaigns: periods.flatMap((period) => ranked(period, best[period].campaigns)),
    best: periods.flatMap((period) =>
      [best[period].games, best[period].gameTimes, best[period].turns ?? {}]
        .flatMap((tables) => Object.entries<readonly BestEntry[]>(tables))
        .flatMap(([game, rows]) => ranked(period, rows, game)),
    ),
    daily: Object.entries(best.today.daily ?? {}).flatMap(([game, rows]) =>
      ranked('today', rows, game),
    ),
    opponents,
    days,
  };
  return {
    ...parts,
    summary: Object.entries(parts).flatMap(([table, rows]) =>
      rows.map((row) => ({ table, ...row })),
    ),
    visits: visits.days,
    'visits-by-hour': visits.hours,
    'visits-by-game': visits.games,
  };
}
