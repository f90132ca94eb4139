import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Figure } from '../figure.ts';
import { megabytes, type Rig } from './rig.ts';

const SETTLE_MS = 8000;
/** Long enough to take in a demonstration of each game. */
const IDLE_MS = 25_000;
/** V8 tidies its heap once after the start, which alone is 0.3% of 25 s. */
const CLOSED_MS = 60_000;

/** The page, and every file that it or its style sheet names. */
export async function pageSize(rig: Rig): Promise<Figure[]> {
  const { url } = await rig.kiosk('--board', 'sim');
  const paths = new Set(['']);
  let bytes = 0;
  for (const path of paths) {
    const body = Buffer.from(await (await fetch(new URL(path, url))).arrayBuffer());
    bytes += gzipSync(body).length;
    for (const [, named] of body.toString().matchAll(/(?:href=|src=|url\()"([\w./-]+)"/g))
      paths.add(named);
  }
  return [
    {
      measure: `kiosk: the page, gzipped (${paths.size} files, fonts included)`,
      measured: `${(bytes / 1000).toFixed(1)} KB`,
      target: 'under 100 KB',
      met: bytes < 100_000,
    },
  ];
}

/** Attract mode with full effects and one client, which is how an exhibit spends its day, or closed. */
export async function idling(
  rig: Rig,
  on: 'the simulator' | 'a serial board',
  { closed = false } = {},
): Promise<Figure[]> {
  const flags = on === 'the simulator' ? ['--board', 'sim'] : ['--port', (await rig.board()).path];
  const hours = closed ? ['--config', rig.settings('[hours]\ndaily = "closed"\n')] : [];
  const kiosk = await rig.kiosk(...flags, ...hours);
  await rig.viewers(kiosk.url, 1);
  await sleep(SETTLE_MS);
  const before = await kiosk.usage();
  await sleep(closed ? CLOSED_MS : IDLE_MS);
  const after = await kiosk.usage();
  if (!(await fetch(`${kiosk.url}health`)).ok) throw new Error(`No link to ${on}`);
  const percent = (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs);
  if ((kiosk.phase() === 'closed') !== closed) throw new Error(`The phase is ${kiosk.phase()}`);
  const most = closed ? 0.41 : 2.1;
  return [
    {
      measure: `kiosk: the server ${closed ? 'while closed' : 'in attract mode'}, with ${on}`,
      measured: `${percent.toFixed(2)}% of a core, ${megabytes(after.rss)}`,
      target: `at most ${most}%, and 75 MB`,
      met: percent <= most && after.rss <= 75e6,
    },
  ];
}
