import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { writeLongJournal } from '../store/records.ts';
import { percentile, type Figure } from './figure.ts';
import { reportFigures } from './reports.ts';

const GAMES = 100_000;
const RUNS = 3;
const BIN = fileURLToPath(new URL('../../dist/cli/bin.js', import.meta.url));
const REPORT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';
const ONE_PRESS_GAME = ['play', 'squares', '--board', 'sim', '--position', '110/110/000'];

/** Runs the built command, and notes when it first writes a line that each of `marks` accepts. */
async function run(dataDir: string, args: string[], input: string, marks: ((line) => boolean)[]) {
  const started = performance.now();
  const child = spawn(
    process.execPath,
    ['--import', REPORT_PEAK, BIN, ...args, '--json', '--data-dir', dataDir],
    { env: { HOME: dataDir, APPDATA: dataDir } },
  );
  const [stderr, closed] = [text(child.stderr), once(child, 'close')];
  child.stdin.end(input);
  const times: (number | undefined)[] = marks.map(() => undefined);
  for await (const line of createInterface(child.stdout)) {
    marks.forEach((accepts, index) => {
      if (accepts(JSON.parse(line))) times[index] ??= performance.now() - started;
    });
  }
  const [status] = await closed;
  if (status !== 0 || times.includes(undefined)) throw new Error(`${args[0]}: ${await stderr}`);
  return { times: times as number[], peakMb: Number(/peak (\d+)/.exec(await stderr)![1]) / 1024 };
}

const deleteCache = (dataDir: string) =>
  rmSync(join(dataDir, 'journal.jsonl.cache'), { force: true });
const runScores = (dataDir: string, stored: number) =>
  run(dataDir, ['scores'], '', [(summary) => summary.gamesPlayed >= stored]);
const median = (samples: number[]) => percentile(samples, 0.5);

async function sample(dataDir: string, stored: number, { cold = false } = {}) {
  if (cold) deleteCache(dataDir);
  const play = await run(dataDir, ONE_PRESS_GAME, 'press A1\n', [
    (event) => event.type === 'state',
    (event) => event.saved === true,
  ]);
  if (cold) deleteCache(dataDir);
  const scores = await runScores(dataDir, stored + 1);
  return {
    firstState: play.times[0],
    firstSaved: play.times[1],
    scores: scores.times[0],
    peakMb: Math.max(play.peakMb, scores.peakMb),
  };
}

type Sample = Awaited<ReturnType<typeof sample>>;

function figures(none: Sample[], full: Sample[], cache: string): Figure[] {
  const games = `${GAMES.toLocaleString('en')} games, ${cache}`;
  const time = (measure: string, key: keyof Sample): Figure => {
    const [without, withGames] = [none, full].map((samples) =>
      median(samples.map((one) => one[key])),
    );
    return {
      measure: `${measure}, ${games}`,
      baseline: `${without.toFixed(0)} ms with none`,
      measured: `${withGames.toFixed(0)} ms`,
      target: 'under 1000 ms more',
      met: withGames - without < 1000,
    };
  };
  const peak = (samples: Sample[]) => Math.max(...samples.map(({ peakMb }) => peakMb));
  return [
    time('start to the first state', 'firstState'),
    time('start to a first game saved', 'firstSaved'),
    time('`scores`', 'scores'),
    {
      measure: `peak memory of either, ${games}`,
      baseline: `${peak(none).toFixed(0)} MB with none`,
      measured: `${peak(full).toFixed(0)} MB`,
      target: 'under 150 MB',
      met: peak(full) < 150,
    },
  ];
}

/** Start-up is taken off both times, or it would flatter the ratio. */
function growth(none: Sample[], cold: Sample[], tenfold: number[]): Figure {
  const [startUp, once] = [none, cold].map((samples) =>
    median(samples.map(({ scores }) => scores)),
  );
  const ratio = (median(tenfold) - startUp) / (once - startUp);
  return {
    measure: '`scores` beyond start-up, ten times the games, cache deleted',
    baseline: `${(once - startUp).toFixed(0)} ms`,
    measured: `${(median(tenfold) - startUp).toFixed(0)} ms, ${ratio.toFixed(1)} times`,
    target: 'at most 12 times',
    met: ratio <= 12,
  };
}

/** Medians of alternating runs. The system's own file cache is warm in all of them. */
export async function measure(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'ninelight-bench-'));
  try {
    writeLongJournal(join(folder, 'full'), GAMES);
    writeLongJournal(join(folder, 'tenfold'), 10 * GAMES);
    const tenfold: number[] = [];
    const [none, cold, warm]: Sample[][] = [[], [], []];
    for (let round = 0; round < RUNS; round += 1) {
      none.push(await sample(join(folder, `none-${round}`), 0));
      cold.push(await sample(join(folder, 'full'), GAMES, { cold: true }));
      warm.push(await sample(join(folder, 'full'), GAMES));
      deleteCache(join(folder, 'tenfold'));
      tenfold.push((await runScores(join(folder, 'tenfold'), 10 * GAMES)).times[0]);
    }
    return [
      ...figures(none, warm, 'cached'),
      ...figures(none, cold, 'cache deleted'),
      growth(none, cold, tenfold),
      ...(await reportFigures(folder)),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
