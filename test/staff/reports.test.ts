import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { encodeLine, gameEntry, HEADER } from '../../src/scores/line.ts';
import { bestScoresOf, tallyOf } from '../../src/scores/tally.ts';
import { reportOf } from '../../src/scores/visits.ts';
import { isWithin, rangesOf } from '../../src/store/journal/day-index.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { entriesWithin, readSummary } from '../../src/store/journal/scores.ts';
import { readTally } from '../../src/store/journal/tally.ts';
import { MAX_ROUNDS, workbookOf } from '../../src/store/journal/workbook.ts';
import { classic } from '../store/records.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStaff } from './staff-client.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const at = (day: number) => `2026-03-${String(day).padStart(2, '0')}T14:05:00+01:00`;
const game = (id: string, day: number, durationMs: number, changes = {}) =>
  gameEntry(classic(durationMs, changes), { id, at: at(day) });

function store(entries) {
  const home = scratchFolder();
  const dataDir = join(home, 'data');
  mkdirSync(dataDir);
  appendFileSync(journalFile(dataDir), HEADER + entries.map(encodeLine).join(''));
  return { home, dataDir, file: journalFile(dataDir) };
}

/** Twelve days of about one read each, with a clock that once goes back to the third. */
const DAYS = [1, 2, 3, 4, 5, 6, 7, 3, 8, 9, 10, 11].flatMap((day, n) => [
  ...(n > 0 ? [{ type: 'initials', id: `g${n - 1}-199`, at: at(day), initials: 'ABC' }] : []),
  ...(day === 2 || day === 10 ? [{ type: 'reset', at: at(day) }] : []),
  ...(day === 11 ? [{ type: 'hide', id: 'g4-198', at: at(day), hidden: true }] : []),
  { type: 'visit', at: at(day), durationMs: 1000 * n, games: [] },
  ...Array.from({ length: 200 }, (_, k) => game(`g${n}-${k}`, day, 90_000 - 100 * k - n)),
]);

it.each([
  [3, 3],
  [5, 5],
  [7, 7],
  [1, 4],
  [6, 11],
  [11, 11],
])('days %i to %i add up as if the whole journal were read', async (first, last) => {
  const period = { from: at(first).slice(0, 10), to: at(last).slice(0, 10) };
  const counted = DAYS.filter(
    ({ type, at }) =>
      ['hide', 'initials'].includes(type) ||
      isWithin(type === 'reset' ? { ...period, from: null } : period, at),
  );
  const whole = tallyOf(counted as never, '');
  expect(await readSummary(store(DAYS).dataDir, { ...period, warn: vi.fn() })).toMatchObject({
    gamesPlayed: whole.gamesById.get('squares'),
    best: { allTime: bestScoresOf(whole).allTime },
    since: whole.since,
    visits: reportOf(whole.visits),
  });
});

it('reads little more than the period, and stops when told', async () => {
  const { file } = store(DAYS);
  const tally = await readTally(file, { today: '' });
  const ranges = rangesOf(tally.index, { from: '2026-03-11', to: null });
  const bytes = ranges.reduce((sum, { start, end }) => sum + end - start, 0);
  expect(bytes).toBeLessThan(tally.bookmark.offset / 3);
  const wanted = new AbortController();
  const entries = entriesWithin({ file, tally }, { from: null, to: null }, wanted.signal);
  await entries.next();
  wanted.abort();
  await expect(entries.next()).rejects.toThrow('aborted');
});

it("lifts the socket's time limit for a download, once signed in", async () => {
  const { ask, runtime } = await openStaff();
  const reading = await runtime.journal.reading();
  const limits = [];
  let connection;
  const note = ({ socket }) => limits.push((connection = socket).timeout);
  subscribe('http.server.request.start', note);
  onTestFinished(() => void unsubscribe('http.server.request.start', note));
  vi.spyOn(runtime.journal, 'reading').mockImplementation(async () => {
    limits.push(connection.timeout);
    return reading;
  });
  expect(await (await ask('/export.csv?table=games')).text()).toMatch(/^id,at,/);
  expect(limits[0]).toBeGreaterThan(0);
  expect(limits[1]).toBe(0);
});

it('drops a download whose reader has left, without a word', async () => {
  const { ask, runtime, log } = await openStaff({ home: store(DAYS).home });
  const [reading, leaving] = [await runtime.journal.reading(), new AbortController()];
  const aborts = vi.spyOn(AbortSignal.prototype, 'throwIfAborted');
  vi.spyOn(runtime.journal, 'reading').mockImplementation(async () => (leaving.abort(), reading));
  await expect(ask('/export.xlsx', { signal: leaving.signal })).rejects.toThrow('aborted');
  await vi.waitFor(() => expect(aborts.mock.results.at(-1)?.type).toBe('throw'));
  expect(log.join('\n')).not.toContain('cannot serve');
});

it('offers this month and the last, also in January', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2027-01-15T12:00') });
  const page = await (await openStaff()).read('/visits');
  expect(page).toContain('"staff/visits?from=2027-01-01&amp;to=2027-01-15">This month');
  expect(page).toContain('"staff/visits?from=2026-12-01&amp;to=2026-12-31">Last month');
});

const sheetsIn = (bytes: Uint8Array) => (name: string) =>
  strFromU8(unzipSync(bytes)[`xl/${name}.xml`]);

it('gives a workbook with dates, numbers and plain text, named for its period', async () => {
  const entries = [game('b1', 4, 4200, { game: '=1+1', mode: '<b>_x0041_' }), game('b2', 9, 777)];
  const { ask } = await openStaff({ home: store(entries).home });
  const answer = await ask('/export.xlsx?from=2026-03-01&to=2026-03-08');
  expect(answer.headers.get('content-disposition')).toContain('-2026-03-01-to-2026-03-08.xlsx"');
  const part = sheetsIn(new Uint8Array(await answer.arrayBuffer()));
  const rounds = part('worksheets/sheet4');
  // 4 March 2026 at 14:05, in Excel's days.
  expect(rounds).toMatch(/<v>46085\.5868\d*<\/v>.*<v>4200<\/v>/);
  expect(rounds).not.toMatch(/<f>|<v>777</);
  expect(part('sharedStrings')).toMatch(/>=1\+1<.*>&lt;b&gt;_x005F_x0041_</);
  const day = await ask('/export.csv?table=games&from=2026-03-09&to=2026-03-09');
  expect(day.headers.get('content-disposition')).toMatch(/(?<!to)-2026-03-09-games\.csv"/);
  expect(await day.text()).toMatch(/^id,.*\nb2,.*\n$/);
});

it('makes no workbook of a period whose rounds are too many', async () => {
  const summary = await readSummary(store([]).dataDir, { warn: vi.fn() });
  async function* entries() {
    yield Array.from({ length: MAX_ROUNDS + 1 }, () => DAYS[1] as never);
  }
  const making = workbookOf(summary, entries(), String, new AbortController().signal);
  await expect(making).rejects.toThrow('Choose a shorter one');
});

it("calls a game by the venue's name in the workbook, and by its id in CSV", async () => {
  const toml = '[texts]\n"game.squares" = "Signal Lamps"';
  const { ask } = await openStaff({ home: store([game('b1', 4, 4200)]).home, toml });
  const bytes = new Uint8Array(await (await ask('/export.xlsx')).arrayBuffer());
  expect(sheetsIn(bytes)('sharedStrings')).toContain('>Signal Lamps<');
  expect(await (await ask('/export.csv?table=games')).text()).toContain(',squares,');
});
