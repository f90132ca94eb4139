import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { localTime } from '../../src/common/day.ts';
import { encodeLine } from '../../src/scores/line.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { scratchFolder } from '../support/scratch.ts';
import { open, QUIET, summaryOf } from './open.ts';
import { classic, writeLongJournal } from './records.ts';

const DAY_MS = 86_400_000;

let original: { journal: Buffer; cache: Buffer; summary: Awaited<ReturnType<typeof summaryOf>> };

/** The journal and its cache are made once, and copied for each test. */
async function cachedVenue() {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2031, 2, 9, 18) });
  onTestFinished(() => void vi.useRealTimers());
  const dataDir = scratchFolder();
  const file = journalFile(dataDir);
  const cache = `${file}.cache`;
  if (original) {
    writeFileSync(file, original.journal);
    writeFileSync(cache, original.cache);
  } else {
    writeLongJournal(dataDir, 2500);
    appendFileSync(file, 'rubbish\n{"crc":"torn');
    const summary = await summaryOf(dataDir);
    original = { journal: readFileSync(file), cache: readFileSync(cache), summary };
  }
  return { dataDir, file, cache, first: { ...original.summary, journal: file } };
}

type Venue = Awaited<ReturnType<typeof cachedVenue>>;

const edit = (file: string, from: string | RegExp, to: string) =>
  writeFileSync(file, readFileSync(file, 'latin1').replace(from, to), 'latin1');
const append = (file: string, entry) =>
  appendFileSync(file, `\n${encodeLine({ at: localTime(new Date()), ...entry })}`);

it('spares a long journal from being added up again, on the next day too', async () => {
  const { dataDir, first } = await cachedVenue();
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  expect(await summaryOf(dataDir)).toEqual(first);
  vi.setSystemTime(Date.now() + DAY_MS);
  expect((await summaryOf(dataDir)).best.today.times).toEqual([]);
  expect(parse).not.toHaveBeenCalled();
});

it.each<[string, (venue: Venue) => unknown]>([
  ['another game', async ({ dataDir }) => (await open(dataDir)).journal.append(classic(1))],
  [
    'a hide',
    ({ file, first }) =>
      append(file, { type: 'hide', id: first.best.allTime.times[0].id, hidden: true }),
  ],
  ['a reset', ({ file }) => append(file, { type: 'reset' })],
  ['a byte changed early in the journal', ({ file }) => edit(file, '"classic"', '"clastic"')],
  ['a shorter journal', ({ file }) => truncateSync(file, 500_000)],
  ['no journal', ({ file }) => rmSync(file)],
  ['a clock set back', () => vi.setSystemTime(Date.now() - 2 * DAY_MS)],
])('gives what a full reading gives after %s', async (_, change) => {
  const venue = await cachedVenue();
  await change(venue);
  const withCache = await summaryOf(venue.dataDir);
  rmSync(venue.cache);
  expect(withCache).toEqual(await summaryOf(venue.dataDir));
  expect(withCache).not.toEqual(venue.first);
});

it.each<[string, (cache: string) => unknown]>([
  ['edited', (cache) => edit(cache, 'medium', 'medial')],
  ['torn', (cache) => truncateSync(cache, 700)],
  ['empty', (cache) => writeFileSync(cache, '')],
  ['impossible to write', (cache) => [rmSync(cache), mkdirSync(cache)]],
])('does without a cache that is %s', async (_, spoil) => {
  const { dataDir, cache, first } = await cachedVenue();
  spoil(cache);
  expect(await summaryOf(dataDir)).toEqual(first);
});

it('is neither used nor changed by a count of everything', async () => {
  const { dataDir, first } = await cachedVenue();
  expect((await readSummary(dataDir, { ...QUIET, everything: true })).hidden).toEqual([]);
  expect((await summaryOf(dataDir)).hidden).toEqual([first.hidden[0], first.hidden[1]]);
});

it('still refuses a newer format', async () => {
  const { dataDir, file } = await cachedVenue();
  edit(file, '"version":1', '"version":2');
  await expect(summaryOf(dataDir)).rejects.toThrow(/format 2/);
});
