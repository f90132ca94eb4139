import { appendFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { MAX_BACKLOG_BYTES } from '../../src/store/journal/backlog.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { Journal } from '../../src/store/journal/journal.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { scratchFolder } from '../support/scratch.ts';
import { bestOf } from './open.ts';
import { classic } from './records.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function onFullDisk() {
  const [dataDir, warnings, problems] = [scratchFolder(), [], []];
  const journal = new Journal(dataDir, {
    warn: (text) => warnings.push(text),
    onProblem: (text) => problems.push(text),
  });
  const handle = await open(import.meta.filename);
  await handle.close();
  const write = vi.spyOn(Object.getPrototypeOf(handle), 'write');
  write.mockRejectedValue(Object.assign(new Error(), { code: 'ENOSPC' }));
  const stored = async () => (await readSummary(dataDir, { warn() {} })).gamesPlayed;
  return { journal, write, stored, warnings, problems, file: journalFile(dataDir) };
}

it('writes and ranks the kept games once there is room, though nobody plays', async () => {
  const { journal, write, stored, problems } = await onFullDisk();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const game = await journal.append(classic(1));
  await journal.setInitials(game, 'ABC');
  expect(problems).toEqual([expect.stringMatching(/disk is full.*kept in memory/)]);
  write.mockRestore();
  vi.advanceTimersByTime(10_000);
  await journal.refresh();
  expect([await stored(), problems.slice(1)]).toEqual([1, [undefined]]);
  expect(bestOf(journal).allTime.times).toMatchObject([{ initials: 'ABC' }]);
});

it.each([0, 1, 2, 40])('stores each game once when a write falls %i bytes short', async (short) => {
  const { journal, write, stored, file } = await onFullDisk();
  await journal.append(classic(1));
  write.mockImplementationOnce(async (bytes) => {
    appendFileSync(file, bytes.subarray(0, bytes.length - short));
    return { bytesWritten: bytes.length - short };
  });
  await journal.append(classic(2));
  write.mockRestore();
  await journal.close();
  expect(await stored()).toBe(2);
});

it('keeps no more than its limit, and says what is lost', async () => {
  const { journal, write, stored, problems, warnings } = await onFullDisk();
  const long = classic(1, { start: 'x'.repeat(1_000_000) });
  await Promise.all(Array.from({ length: 10 }, () => journal.append(long)));
  expect(journal.unsaved().length).toBeLessThan(MAX_BACKLOG_BYTES);
  expect(problems.at(-1)).toMatch(/new ones are lost/);
  write.mockRestore();
  await journal.close();
  expect([await stored(), warnings]).toEqual([8, [expect.stringContaining('but for 2 entries')]]);
});

it('counts what the disk still refuses at exit', async () => {
  const { journal, warnings } = await onFullDisk();
  await journal.append(classic(1));
  await journal.close();
  expect(warnings).toEqual([expect.stringMatching(/are lost: 1\./)]);
});
