import { expect, it, onTestFinished, vi } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { DISK_WAIT_MS } from '../../src/engine/events.ts';
import * as file from '../../src/store/journal/file.ts';
import { Backlog } from '../../src/store/journal/backlog.ts';
import { Journal } from '../../src/store/journal/journal.ts';
import { open } from '../store/open.ts';
import { classic } from '../store/records.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startExhibit } from '../venue/exhibit.ts';

/** A prop whose first win is being written to a disk that does not answer until `mend`. */
async function startWithHungDisk(pulseMs) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  let mend;
  const mended = new Promise((resolve) => (mend = resolve));
  const write = vi.spyOn(Backlog.prototype, 'write').mockReturnValue(mended as Promise<void>);
  const calls = [];
  const relay = {
    pulse: async () => calls.push('pulse') > 0,
    hold: () => calls.push('hold'),
    release: () => calls.push('release'),
  };
  const { runtime, events } = await startExhibit({
    board: Object.assign(createSimBoard(), { relay }),
    toml: `[play]\nposition = "110/110/000"\n[prop]\npulse_ms = ${pulseMs}\n[light]\neffects = "off"`,
    play: 'squares',
  });
  onTestFinished(() => {
    mend();
    write.mockRestore();
  });
  runtime.send({ type: 'press', cell: 0 });
  while (write.mock.calls.length === 0) await new Promise(setImmediate);
  return { runtime, events, calls, mend };
}

it.each([
  [0, 'hold'],
  [3000, 'pulse'],
])('switches the relay at once while the disk hangs, with a pulse of %i', async (pulseMs, on) => {
  const { runtime, calls } = await startWithHungDisk(pulseMs);
  runtime.sendLine('reset');
  runtime.sendLine('solve');
  expect(calls).toEqual([on, 'release', on]);
});

it('lets other events pass the states that wait for it, and keeps each in order', async () => {
  const { runtime, events, mend } = await startWithHungDisk(0);
  const seen = () => events.splice(0).map(({ type, phase, saved }) => saved ?? phase ?? type);
  expect(seen().at(-1)).toBe('solved');
  runtime.sendLine('reset');
  runtime.sendLine('solve');
  await vi.advanceTimersByTimeAsync(DISK_WAIT_MS - 1);
  expect(seen()).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  expect(seen()).toEqual(['reset', 'step', 'solved']);
  mend();
  await runtime.close();
  expect(seen().slice(0, 3)).toEqual([true, 'playing', true]);
});

it('reports a disk that hangs, until it answers', async () => {
  const { runtime, mend } = await startWithHungDisk(0);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(runtime.health()).toMatchObject({
    journal: { saving: false },
    problems: [expect.stringContaining('is not answering')],
  });
  mend();
  await runtime.journal.refresh();
  expect(runtime.health()).toMatchObject({ journal: { saving: true }, problems: [] });
});

it('reports a disk that hangs in the read before a write', async () => {
  const { journal } = await open();
  await journal.append(classic(1000));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  // No read can finish before the test yields.
  const appended = journal.append(classic(2000));
  vi.advanceTimersByTime(10_000);
  expect(journal.isSaving()).toBe(false);
  expect((await appended).saved).toBe(true);
  expect(journal.isSaving()).toBe(true);
});

it.each([
  ['reports a first read that hangs', [10_000], true],
  ['does not report a first read that is only long', [6000, 6000, 6000], false],
])('%s', async (_, waits, isReported) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const reads = vi.spyOn(file, 'readEntries').mockImplementationOnce(async function* () {
    for (const ms of waits) {
      await vi.advanceTimersByTimeAsync(ms);
      yield [];
    }
  });
  onTestFinished(() => reads.mockRestore());
  const onProblem = vi.fn();
  const journal = new Journal(scratchFolder(), { warn() {}, onProblem });
  expect((await journal.append(classic(1000))).saved).toBe(true);
  expect(onProblem.mock.calls.flat()).toEqual(
    isReported ? [expect.stringContaining('is not answering'), undefined] : [],
  );
  await journal.close();
});
