import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Emulator } from '../../src/ports/emulator.ts';
import { stockImage } from '../emulator/fixtures.ts';
import { isolatedEnv } from '../support/command.ts';
import { joinToTerminal } from '../support/pty-board.ts';
import { percentile, type Figure } from './figure.ts';
import { squaresStart } from './games-cost.ts';

const BIN = fileURLToPath(new URL('../../dist/cli/bin.js', import.meta.url));
const STOCK_PROGRAM = fileURLToPath(new URL('link/stock-program.cjs', import.meta.url));
/** Allowed between two medians that ought to be equal. */
const NOISE_MS = 1;

function timed(...args: string[]) {
  const start = performance.now();
  const { status } = spawnSync(process.execPath, args);
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed`);
  return performance.now() - start;
}

/**
 * From starting a program until an LED is lit. A pseudo-terminal cannot reset the chip when it is
 * opened, so the chip starts with the program, which favours the stock firmware's slow start.
 */
async function untilLit(image, args: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'ninelight-bench-'));
  const path = join(folder, 'ttyNINE0');
  const chip = new Emulator({ image, autoReset: false }).pace();
  const cut = joinToTerminal(chip, path);
  while (!existsSync(path)) await sleep(5);
  const lit = new Promise((done) => chip.leds.onLatch(({ currentMa }) => currentMa && done(true)));
  chip.reset();
  const start = performance.now();
  const child = spawn(process.execPath, [...args, path], { env: isolatedEnv(folder) });
  const ended = once(child, 'close');
  const wasLit = await Promise.race([lit, ended.then(() => false), sleep(20_000, false)]);
  const ms = performance.now() - start;
  child.kill('SIGKILL');
  await Promise.all([ended, cut()]);
  chip.stop();
  rmSync(folder, { recursive: true });
  if (!wasLit) throw new Error(`${args.join(' ')} lit nothing`);
  return ms;
}

/** The two sides take turns, so that both meet the same machine. */
async function medians(count: number, ...sides: (() => number | Promise<number>)[]) {
  const samples = sides.map((): number[] => []);
  for (let run = 0; run < count; run++) {
    for (const [at, side] of sides.entries()) samples[at].push(await side());
  }
  return samples.map((own) => percentile(own, 0.5));
}

export async function measure(): Promise<Figure[]> {
  const [bare, version] = await medians(
    21,
    () => timed('-e', '0'),
    () => timed(BIN, '--version'),
  );
  const [node, stock, ours] = await medians(
    7,
    () => timed('-e', '0'),
    () => untilLit(stockImage(), [STOCK_PROGRAM]),
    () => untilLit(undefined, [BIN, 'play', 'squares', '--json', '--board', 'serial', '--port']),
  );
  const folder = mkdtempSync(join(tmpdir(), 'ninelight-bench-'));
  const sides = [await squaresStart(folder, false), await squaresStart(folder, true)];
  const [alone, withOthers] = await medians(41, ...sides);
  rmSync(folder, { recursive: true });
  return [
    {
      measure: '`ninelight --version`, median',
      baseline: `${bare.toFixed(0)} ms for \`node -e 0\``,
      measured: `${version.toFixed(0)} ms`,
      target: 'under twice that plus 100 ms',
      met: version < 2 * bare + 100,
    },
    {
      measure: 'from starting the command to the first lit board, with no bootloader, median',
      baseline: `${stock.toFixed(0)} ms`,
      measured: `${ours.toFixed(0)} ms (1/${(stock / ours).toFixed(1)})`,
      target: 'at most 1/5 of stock',
      met: ours <= stock / 5,
    },
    {
      measure: 'the same, against starting Node',
      baseline: `${node.toFixed(0)} ms for \`node -e 0\``,
      measured: `${(ours / node).toFixed(1)} times`,
      target: 'at most 3.5 times',
      met: ours <= 3.5 * node,
    },
    {
      measure: 'the ten games that are not played, as a share of that start',
      baseline: `${ours.toFixed(0)} ms`,
      measured: `${(withOthers - alone).toFixed(1)} ms (${((100 * (withOthers - alone)) / ours).toFixed(1)}%)`,
      target: `nothing, to within ${NOISE_MS} ms`,
      met: withOthers - alone <= NOISE_MS,
    },
  ];
}
