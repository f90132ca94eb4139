// The files of a period that the Visits page offers.
import { localDay } from '../common/day.ts';
import { UsageError } from '../common/errors.ts';
import type { Entry } from '../scores/entry.ts';
import { CSV_TABLES } from '../store/journal/csv-tables.ts';
import { csvText, roundsCsv } from '../store/journal/csv.ts';
import type { Period } from '../store/journal/day-index.ts';
import { entriesWithin, summaryOf, type Summary } from '../store/journal/scores.ts';
import { fileName, type Download } from './downloads.ts';
import type { StaffHost } from './host.ts';
import { gameName } from './html.ts';
import { periodIn } from './visits-page.ts';

type Host = Pick<StaffHost, 'settings' | 'journal' | 'games'>;

interface Report {
  readonly name: string;
  readonly entries: AsyncIterable<readonly Entry[]>;
  summary(): Promise<Summary>;
}

function periodName({ from, to }: Period): string {
  const last = to ?? localDay(new Date());
  if (from === null) return `up-to-${last}`;
  return from === last ? from : `${from}-to-${last}`;
}

/** The signal ends every reading. */
async function reportFor(host: Host, query: URLSearchParams, signal: AbortSignal): Promise<Report> {
  const period = periodIn({ from: query.get('from') ?? '', to: query.get('to') ?? '' });
  const journal = await host.journal.reading();
  return {
    name: periodName(period),
    entries: entriesWithin(journal, period, signal),
    summary: () => summaryOf(journal, period, { signal }),
  };
}

export async function csv(
  host: Host,
  query: URLSearchParams,
  signal: AbortSignal,
): Promise<Download> {
  const table = CSV_TABLES.find((name) => name === query.get('table'));
  if (!table) throw new UsageError(`Choose a table: ${CSV_TABLES.join(', ')}.`);
  const report = await reportFor(host, query, signal);
  const body =
    table === 'games' || table === 'abandoned'
      ? roundsCsv(table, report.entries)
      : csvText(table, await report.summary());
  const name = fileName(host, `${report.name}-${table}.csv`);
  return { name, type: 'text/csv; charset=utf-8', body };
}

export async function workbook(
  host: Host,
  query: URLSearchParams,
  signal: AbortSignal,
): Promise<Download> {
  const report = await reportFor(host, query, signal);
  const { workbookOf } = await import('../store/journal/workbook.ts');
  return {
    name: fileName(host, `${report.name}.xlsx`),
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    body: [
      await workbookOf(await report.summary(), report.entries, (id) => gameName(host, id), signal),
    ],
  };
}
