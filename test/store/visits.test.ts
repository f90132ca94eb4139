import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { summaryLines } from '../../src/cli/scores/text.ts';
import { csvText } from '../../src/store/journal/csv.ts';
import { readSummary, resetTables } from '../../src/store/journal/scores.ts';
import { open, QUIET } from './open.ts';
import { classic, scored } from './records.ts';

/** Four visits on three days of March 2021, and a game outside any visit. */
async function week() {
  const { journal, clock, dataDir } = await open();
  const visit = (day, hour, seconds, finished, abandoned = []) => {
    clock.now = new Date(2021, 2, day, hour, 59, 50);
    journal.startVisit();
    for (const record of finished) void journal.append(record);
    for (const record of abandoned) journal.abandon(record);
    clock.now = new Date(clock.now.getTime() + seconds * 1000);
    journal.endVisit(seconds * 1000);
  };
  visit(1, 10, 60, [classic(3000), classic(4000)], [classic(9000)]);
  visit(1, 23, 300, [classic(5000), scored('gone', 12)]);
  visit(2, 10, 100, [], [scored('gone', 1)]);
  visit(3, 11, 5, []);
  await journal.append(classic(6000));
  return {
    journal,
    dataDir,
    summary: (period = {}) => readSummary(dataDir, { ...QUIET, ...period }),
  };
}

it('adds up visits by the day and hour in which they began, and by game', async () => {
  const { journal, summary } = await week();
  const { visits, gamesPlayed } = await summary();
  expect(gamesPlayed).toBe(5);
  expect(visits).toMatchObject({
    count: 4,
    medianS: 80,
    roundsPerVisit: 1.5,
    shareFinished: 0.667,
    days: [
      { day: '2021-03-01', count: 2, medianS: 180, rounds: 5, finished: 4 },
      { day: '2021-03-02', count: 1, medianS: 100, shareFinished: 0 },
      { day: '2021-03-03', count: 1, roundsPerVisit: 0, shareFinished: null },
    ],
    hours: [{ hour: 10, count: 2 }, { hour: 11 }, { hour: 23 }],
    games: [
      { game: 'gone', count: 2, medianS: 200, roundsPerVisit: 1, shareFinished: 0.5 },
      { game: 'squares', count: 2, roundsPerVisit: 2, shareFinished: 0.75 },
    ],
  });
  expect(journal.visitsToday()).toMatchObject({ count: 1, medianS: 5 });
});

it('counts both days of a period, and minds no later reset', async () => {
  const { summary, dataDir } = await week();
  await resetTables(dataDir, QUIET);
  expect(await summary({ from: '2021-3-2', to: '2021-03-03' })).toMatchObject({
    from: '2021-03-02',
    gamesPlayed: 1,
    best: { allTime: { tables: [{ rows: [{ durationMs: 6000 }] }] } },
    visits: { count: 2 },
  });
  expect((await summary({ to: '2021-03-01' })).visits.count).toBe(2);
  expect((await summary({ from: 'Yesterday' })).visits).toMatchObject({ count: 0, medianS: null });
});

it.each([
  [{ from: '01/02/2021' }, /"01\/02\/2021" is not a date. Write the year/],
  [{ to: '2021-02-30' }, /not a date/],
  [{ from: '2021-03-02', to: '2021-03-01' }, /after the last/],
])('refuses the period %j', async (period, message) => {
  await expect(readSummary('unread', { ...QUIET, ...period })).rejects.toThrow(message);
});

it('writes them as text and as CSV, with the scores of a game that is gone', async () => {
  const summary = await (await week()).summary({ to: '2021-03-02' });
  const shown = summaryLines(summary, []).join('\n');
  expect(shown).toContain('3 visits: median length 1 min 40 s, 2.0 rounds a visit, 67% of them');
  expect(shown).toMatch(/10:00 +2 +1 min 20 s +2.0 +50%/);
  expect(shown).toMatch(/Best scores of those days \(gone\)\n.*\n +1 +- +12 /);
  const rows = async (table) => (await text(csvText(table, summary))).trim().split('\n');
  expect(await rows('visits')).toEqual([
    'day,count,medianS,rounds,finished,roundsPerVisit,shareFinished,withWait',
    '2021-03-01,2,180,5,4,2.5,0.8,0',
    '2021-03-02,1,100,1,0,1,0,0',
  ]);
  expect((await rows('visits-by-game'))[1]).toBe('gone,2,200,2,1,1,0.5,0');
  expect((await rows('best'))[1]).toMatch(/^gone,allTime,1,.*,12,$/);
  expect([(await rows('games')).length, (await rows('abandoned')).length]).toEqual([5, 3]);
});
