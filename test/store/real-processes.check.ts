import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { journalFile, readEntries } from '../../src/store/journal/file.ts';
import { describeWith } from '../support/programs.ts';
import { FUZZ_SCALE } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Bundled once a test, so that each of its many starts is quick. */
function appenderCommand() {
  const outfile = join(scratchFolder(), 'appender.mjs');
  const entryPoints = [fileURLToPath(new URL('appender.ts', import.meta.url))];
  buildSync({ entryPoints, outfile, bundle: true, platform: 'node', format: 'esm' });
  return [process.execPath, outfile];
}

function start([program, ...args]: string[]) {
  const child = spawn(program, args);
  onTestFinished(() => void child.kill('SIGKILL'));
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  const ended = once(child, 'close').then(([status]) => ({
    status,
    stderr,
    announced: stdout.split('\n').slice(0, -1),
  }));
  return { child, ended };
}

async function storedIds(dataDir: string) {
  const ids: string[] = [];
  for await (const batch of readEntries(journalFile(dataDir))) {
    for (const { entry } of batch) if (entry?.type === 'game') ids.push(entry.id);
  }
  return ids;
}

it('loses no announced game when two programs on one folder are killed at any moment', async () => {
  const command = appenderCommand();
  for (let folder = 0; folder < FUZZ_SCALE; folder += 1) {
    const dataDir = scratchFolder();
    const killedAfter = async (delayMs: number) => {
      const { child, ended } = start([...command, dataDir, 'Infinity']);
      await once(child.stdout, 'data');
      setTimeout(() => child.kill('SIGKILL'), delayMs);
      return (await ended).announced;
    };
    const announced: string[] = [];
    for (let round = 0; round < 10; round += 1) {
      announced.push(...(await Promise.all([round * 3, 40 - round].map(killedAfter))).flat());
    }
    const stored = new Set(await storedIds(dataDir));
    expect(announced.length).toBeGreaterThanOrEqual(20);
    expect(announced.filter((id) => !stored.has(id))).toEqual([]);
  }
});

it('keeps every game, once, of three programs that start on one new folder', async () => {
  const dataDir = join(scratchFolder(), 'new', 'data');
  const command = [...appenderCommand(), dataDir, '100'];
  const runs = await Promise.all([1, 2, 3].map(() => start(command).ended));
  const announced = runs.flatMap((run) => run.announced);
  expect(announced).toHaveLength(300);
  expect((await storedIds(dataDir)).sort()).toEqual(announced.sort());
});

describeWith({ sh: 'dash' }, 'a file that the system stops from growing', () => {
  it('tears one record, announces only whole ones, and takes more when there is room', async () => {
    const dataDir = scratchFolder();
    const command = [...appenderCommand(), dataDir, '20'];
    const full = await start(['sh', '-c', 'ulimit -f 40; exec "$@"', 'sh', ...command]).ended;
    expect(full.status).toBe(0);
    expect(full.stderr.match(/disk is full/g)).toHaveLength(1);
    expect(full.announced.length).toBeLessThan(20);
    const later = await start(command).ended;
    expect(later.announced).toHaveLength(20);
    expect(await storedIds(dataDir)).toEqual([...full.announced, ...later.announced]);
  });
});
