// A period as an Excel workbook, whose dates and numbers mean the same in every language.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Cell } from 'write-excel-file/node';
import { UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { oneAtATime } from '../../common/wait.ts';
import type { Entry } from '../../scores/entry.ts';
import { CSV_COLUMNS, REPORT_TABLES, type CsvTable } from './csv-tables.ts';
import { roundRows, rowsOf } from './csv.ts';
import type { Summary } from './scores.ts';

/** The library holds a whole workbook in memory, and this many rounds leave room on a Pi. */
export const MAX_ROUNDS = 25_000;
const TOO_MANY = `A workbook holds up to ${MAX_ROUNDS} rounds, and this period has more. Choose a shorter one, or take the CSV files.`;

/** The library works without a pause, which on the main thread would hold up play. */
const WRITER = `
  const { parentPort, workerData: { library, sheets } } = require('node:worker_threads');
  import(require('node:url').pathToFileURL(library))
    .then(({ default: write }) => write(sheets).toBuffer())
    .then((bytes) => parentPort.postMessage(bytes));
`;
const inTurn = oneAtATime();

function cellOf(column: string, value: unknown): Cell {
  if (typeof value === 'number') {
    return column === 'shareFinished' ? { value, format: '0%' } : value;
  }
  if (typeof value !== 'string') return typeof value === 'boolean' ? value : null;
  if (column === 'at' || column === 'day') {
    // Excel has no time zones, so it is given the time that the venue's clock showed.
    const date = new Date(column === 'at' ? `${value.slice(0, 19)}Z` : value);
    const format = column === 'at' ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd';
    if (date.getUTCFullYear() > 1900) return { value: date, format };
  }
  // Excel would read _x0041_ as A.
  return printable(value).replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

type NameOf = (gameId: string) => string;

function cellsOf(table: CsvTable, rows: readonly object[], nameOf: NameOf): Cell[][] {
  const shown = (name: string, value: unknown): unknown =>
    name === 'game' && typeof value === 'string' ? nameOf(value) : value;
  return rows.map((row) =>
    CSV_COLUMNS[table].map((name) => cellOf(name, shown(name, Reflect.get(row, name)))),
  );
}

async function roundCells(
  entries: AsyncIterable<readonly Entry[]>,
  nameOf: NameOf,
): Promise<Record<'games' | 'abandoned', Cell[][]>> {
  const [games, abandoned]: [Cell[][], Cell[][]] = [[], []];
  for await (const batch of entries) {
    games.push(...cellsOf('games', roundRows('games', batch), nameOf));
    abandoned.push(...cellsOf('abandoned', roundRows('abandoned', batch), nameOf));
    if (games.length + abandoned.length > MAX_ROUNDS) throw new UsageError(TOO_MANY);
  }
  return { games, abandoned };
}

/** Has a sheet for each of the report's tables, with the columns of its CSV, and games by name. */
export function workbookOf(
  summary: Summary,
  entries: AsyncIterable<readonly Entry[]>,
  nameOf: NameOf,
  signal: AbortSignal,
): Promise<Uint8Array> {
  return inTurn(async () => {
    const [rounds, rows] = [await roundCells(entries, nameOf), rowsOf(summary)];
    const sheets = REPORT_TABLES.map(([table, sheet]) => ({
      sheet,
      stickyRowsCount: 1,
      columns: CSV_COLUMNS[table].map((name) => ({ width: name === 'at' ? 20 : 15 })),
      data: [
        CSV_COLUMNS[table].map((value) => ({ value, fontWeight: 'bold' })),
        ...(table === 'games' || table === 'abandoned'
          ? rounds[table]
          : cellsOf(table, rows[table], nameOf)),
      ],
    }));
    const library = createRequire(import.meta.url).resolve('write-excel-file/node');
    const worker = new Worker(WRITER, {
      eval: true,
      execArgv: [],
      workerData: { library, sheets },
    });
    try {
      const [bytes] = await once(worker, 'message', { signal });
      return bytes as Uint8Array;
    } finally {
      await worker.terminate();
    }
  });
}
