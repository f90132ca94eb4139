// The files that the staff site offers: a period's tables, and the backup.
import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { localDay } from '../common/day.ts';
import { UsageError } from '../common/errors.ts';
import { isGameFile } from '../grid/choices.ts';
import { CSV_TABLES } from '../store/journal/csv-tables.ts';
import { csvText, roundsCsv } from '../store/journal/csv.ts';
import type { Period } from '../store/journal/day-index.ts';
import { entriesWithin, summaryOf } from '../store/journal/scores.ts';
import type { StaffHost } from './host.ts';
import { gameName } from './html.ts';
import type { StaffContext } from './sessions.ts';
import { periodIn } from './visits-page.ts';

type Host = Pick<StaffHost, 'settings' | 'loaded' | 'games' | 'journal' | 'savePressCounts'>;

interface Download {
  /** The end of the file's name, after the station. */
  readonly name: string;
  readonly type: string;
  readonly body: AsyncIterable<string | Uint8Array> | Iterable<Uint8Array>;
}

function periodName({ from, to }: Period): string {
  const last = to ?? localDay(new Date());
  if (from === null) return `up-to-${last}`;
  return from === last ? from : `${from}-to-${last}`;
}

async function csv(host: Host, { req }: StaffContext, signal: AbortSignal): Promise<Download> {
  const table = CSV_TABLES.find((name) => name === req.query('table'));
  if (!table) throw new UsageError(`Choose a table: ${CSV_TABLES.join(', ')}.`);
  const period = periodIn(req.query());
  const reading = await host.journal.reading();
  const body =
    table === 'games' || table === 'abandoned'
      ? roundsCsv(table, entriesWithin(reading, period, signal))
      : csvText(table, await summaryOf(reading, period, { signal }));
  return { name: `${periodName(period)}-${table}.csv`, type: 'text/csv; charset=utf-8', body };
}

async function workbook(host: Host, { req }: StaffContext, signal: AbortSignal): Promise<Download> {
  const period = periodIn(req.query());
  const reading = await host.journal.reading();
  const { workbookOf } = await import('../store/journal/workbook.ts');
  const summary = await summaryOf(reading, period, { signal });
  const entries = entriesWithin(reading, period, signal);
  return {
    name: `${periodName(period)}.xlsx`,
    type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    body: [await workbookOf(summary, entries, (id) => gameName(host, id), signal)],
  };
}

async function backup(host: Host): Promise<Download> {
  await host.savePressCounts();
  const { contentsOf } = await import('../store/backup/contents.ts');
  const { backupZip } = await import('../store/backup/zip.ts');
  const contents = await contentsOf(host.loaded, [...host.games.keys()].filter(isGameFile));
  const body = await backupZip(contents, host.journal);
  return { name: `${localDay(new Date())}-backup.zip`, type: 'application/zip', body };
}

/** By their paths below `/staff`. */
export const DOWNLOADS = { 'export.csv': csv, 'export.xlsx': workbook, 'backup.zip': backup };

/** Bypasses Hono's adapter, which can send a stream that fails early as if it were complete. */
export async function sendDownload(
  host: Host,
  c: StaffContext,
  make: typeof csv,
): Promise<Response> {
  const { outgoing } = c.env;
  // Reading the journal stops when the caller disconnects.
  const closed = new AbortController();
  if (outgoing.destroyed) closed.abort();
  outgoing.once('close', () => closed.abort());
  const { name, type, body } = await make(host, c, closed.signal);
  const file = `ninelight-${host.settings.station}-${name}`.replace(/[^\w.]+/g, '-');
  const headers = { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${file}"` };
  await pipeline(body, outgoing.writeHead(200, headers));
  return RESPONSE_ALREADY_SENT;
}
