// What the staff's reports of the last two weeks cost, with a short journal and a long one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSimBoard } from '../../src/board/sim.ts';
import { localDay } from '../../src/common/day.ts';
import { startRuntime } from '../../src/runtime/start.ts';
import { writeLongJournal } from '../store/records.ts';
import { percentile, type Figure } from './figure.ts';

const PIN = '80424711';
const RUNS = 15;
const PERIOD = `from=${localDay(new Date(), -13)}&to=${localDay(new Date())}`;
const REPORTS = {
  'the Visits page': `visits?${PERIOD}`,
  'rounds as CSV': `export.csv?table=games&${PERIOD}`,
  'the workbook': `export.xlsx?${PERIOD}`,
};

async function openKiosk(folder: string, games: number) {
  const dataDir = join(folder, `reports-${games}`);
  writeLongJournal(dataDir, games);
  const configFile = join(dataDir, 'settings.toml');
  writeFileSync(configFile, `[kiosk]\nhttp_port = 0\n[staff]\npin = "${PIN}"`);
  const board = createSimBoard();
  const runtime = await startRuntime({ board, configFile, dataDir, kiosk: true, log() {} });
  const url = await new Promise<string>((resolve) =>
    runtime.subscribe((event) => event.type === 'kiosk' && resolve(event.url)),
  );
  await runtime.journal.refresh();
  const body = new URLSearchParams({ pin: PIN });
  const welcome = await fetch(`${url}staff/sign-in`, { method: 'POST', body, redirect: 'manual' });
  const headers = { cookie: welcome.headers.get('set-cookie')!.split(';')[0] };
  async function time(path: string) {
    const started = performance.now();
    const response = await fetch(`${url}staff/${path}`, { headers });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${path}: status ${response.status}`);
    return performance.now() - started;
  }
  return { runtime, time };
}

/** Both journals have 200 games a day, so the period holds the same number in each. */
export async function reportFigures(folder: string): Promise<Figure[]> {
  const kiosks = [await openKiosk(folder, 3000), await openKiosk(folder, 300_000)];
  const figures: Figure[] = [];
  try {
    for (const [name, path] of Object.entries(REPORTS)) {
      const samples: number[][] = [[], []];
      for (let run = 0; run < RUNS; run += 1) {
        for (const [index, { time }] of kiosks.entries()) samples[index].push(await time(path));
      }
      const [short, long] = samples.map((times) => percentile(times, 0.5));
      figures.push({
        measure: `${name}, two weeks of 300,000 games`,
        baseline: `${short.toFixed(1)} ms with 3,000`,
        measured: `${long.toFixed(1)} ms, ${(long / short).toFixed(2)} times`,
        target: 'at most 2 times',
        met: long <= 2 * short,
      });
    }
  } finally {
    for (const { runtime } of kiosks) await runtime.close();
  }
  return figures;
}
