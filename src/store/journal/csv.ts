import { stringify } from 'csv-stringify/sync';
import { printable } from '../../common/printable.ts';
import type { BestEntry } from '../../grid/record.ts';
import { CSV_COLUMNS, type CsvTable } from './csv-tables.ts';
import { documentedTables } from '../../scores/documented.ts';
import type { Entry } from '../../scores/entry.ts';
import { readEntries } from './file.ts';
import { isWithin, type Summary } from './scores.ts';

/** A table of the summary, or the rounds of its period, in pieces of bounded size. */
export async function* csvText(table: CsvTable, summary: Summary): AsyncGenerator<string> {
  const csv = (rows: readonly object[], header = false): string =>
    stringify([...rows], {
      columns: CSV_COLUMNS[table],
      header,
      escape_formulas: true,
      cast: { boolean: String, string: printable },
    });
  if (table !== 'games' && table !== 'abandoned') return yield csv(rowsOf(summary)[table], true);
  yield csv([], true);
  const type = table === 'games' ? 'game' : 'abandoned';
  for await (const batch of readEntries(summary.journal)) {
    yield csv(
      batch.flatMap(({ entry }) =>
        entry?.type === type && isWithin(summary, entry.at) ? roundRow(entry) : [],
      ),
    );
  }
}

function roundRow(round: Entry): object {
  const campaign = round.type === 'game' ? round.campaign : undefined;
  return { ...round, campaignRun: campaign?.run, campaignTotal: campaign?.total };
}

type Rows = Record<Exclude<CsvTable, 'games' | 'abandoned'>, readonly object[]>;

function rowsOf({ best: { today, allTime }, opponents, days, visits }: Summary): Rows {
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
