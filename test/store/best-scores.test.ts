import { copyFileSync, rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { tableOf } from '../../src/grid/record.ts';
import { localTime } from '../../src/common/day.ts';
import { encodeLine } from '../../src/scores/line.ts';
import { appendLines } from '../../src/store/journal/file.ts';
import { bestOf, open, summaryOf } from './open.ts';
import { campaignLevel, classic, kings, scored } from './records.ts';

const NOWHERE = { today: undefined, allTime: undefined };

const times = (journal, period = 'allTime') =>
  bestOf(journal)[period].times.map(({ durationMs }) => durationMs);

it('ranks only unassisted wins of Classic Squares from a dealt board', async () => {
  const { journal, dataDir } = await open();
  const others = [
    classic(1, { assisted: true }),
    classic(2, { result: 'lost' }),
    classic(3, { mode: 'lesson' }),
    classic(4, { mode: 'daily' }),
    classic(5, { game: 'moles' }),
    classic(6, { ranking: 'time', chosen: true }),
    kings('easy'),
  ];
  for (const record of others)
    expect(journal.rankOf(await journal.append(record))).toEqual(NOWHERE);
  await journal.append(classic(9000));
  await journal.append(classic(7000));
  const { id } = await journal.append(classic(8000));
  expect(journal.rankOf({ id })).toEqual({ today: 2, allTime: 2 });
  expect(times(journal)).toEqual([7000, 8000, 9000]);
  expect((await summaryOf(dataDir)).games).toContainEqual({ game: 'moles', played: 1 });
});

it('gives any game a table by score, by time or by campaign, as its records say', async () => {
  const { journal, dataDir } = await open();
  const records = [
    scored('moles', 7),
    scored('moles', 0),
    scored('moles', 90, { assisted: true }),
    scored('moles', 91, { ranking: undefined }),
    scored('__proto__', 3),
    classic(1500, { game: 'maze', ranking: 'time' }),
    campaignLevel('run', 1, 100, { game: 'maze', ranking: 'campaign' }),
  ];
  await Promise.all(records.map((record) => journal.append(record)));
  const { id } = await journal.append(scored('moles', 21));
  await journal.append(classic(2500));
  await journal.setInitials({ id }, 'ABC');
  const { today, allTime } = (await summaryOf(dataDir)).best;
  expect(today).toEqual(allTime);
  expect(Object.keys(allTime.games)).toEqual(['moles', '__proto__', 'maze']);
  expect(allTime.games.moles).toEqual([
    { id, at: expect.any(String), initials: 'ABC', score: 21 },
    expect.objectContaining({ initials: null, score: 7 }),
  ]);
  expect(allTime).toMatchObject({ times: [{ durationMs: 2500 }], campaigns: [] });
  const shown = journal.bestScores().today;
  expect(tableOf(shown, 'maze', 'time')).toMatchObject([{ durationMs: 1500 }]);
  expect(tableOf(shown, 'maze', 'campaign')).toMatchObject([{ score: 100, level: 1 }]);
  expect(tableOf(shown, 'squares', 'time')).toEqual(allTime.times);
  expect(tableOf(shown, 'constructor', 'score')).toEqual([]);
});

it('keeps ten times, and gives a tie to the earlier game', async () => {
  const { journal } = await open();
  const first = await Promise.all(Array.from({ length: 10 }, () => journal.append(classic(5000))));
  expect(journal.rankOf(await journal.append(classic(5000)))).toEqual(NOWHERE);
  const better = await journal.append(classic(4999));
  expect(bestOf(journal).allTime.times.map(({ id }) => id)).toEqual(
    [better, ...first.slice(0, 9)].map(({ id }) => id),
  );
});

it('gives a campaign run one entry: its total before any help, signed at its end', async () => {
  const { journal, dataDir } = await open();
  await journal.append(campaignLevel('other', 1, 150));
  await journal.append(campaignLevel('nothing', 1, 0, { result: 'lost' }));
  await journal.append(campaignLevel('run', 1, 100));
  await journal.append(campaignLevel('run', 2, 200));
  const helped = { campaign: { run: 'run', total: 900, assisted: true } };
  const last = await journal.append(campaignLevel('run', 3, 900, helped));
  expect(journal.rankOf(last).today).toBe(1);
  await journal.setInitials(last, 'ABC');
  expect(bestOf((await open(dataDir)).journal).today.campaigns).toMatchObject([
    { score: 200, level: 2, initials: 'ABC' },
    { score: 150, level: 1, initials: null },
  ]);
});

it("empties today's tables at local midnight", async () => {
  const { journal, clock } = await open();
  clock.now = new Date(2031, 2, 9, 23, 59, 59);
  await journal.append(classic(1000));
  expect(times(journal, 'today')).toEqual([1000]);
  clock.now = new Date(2031, 2, 10, 0, 0, 0);
  await expect.poll(() => times(journal, 'today')).toEqual([]);
  await journal.append(classic(2000));
  expect([times(journal, 'today'), times(journal)]).toEqual([[2000], [1000, 2000]]);
});

it('goes by the order of the journal when the wall clock jumps about', async () => {
  const { journal, clock, file, dataDir } = await open();
  clock.now = new Date(2099, 0, 1, 12);
  await journal.append(classic(1000));
  await appendLines(file, encodeLine({ type: 'reset', at: localTime(new Date()) }));
  clock.now = new Date(1970, 0, 2, 12);
  const { id } = await journal.append(classic(2000));
  expect([times(journal, 'today'), times(journal)]).toEqual([[2000], [2000]]);
  const { recent, days } = await summaryOf(dataDir);
  expect(recent[0].id).toBe(id);
  expect(days.map(({ day }) => day)).toEqual(['1970-01-02', '2099-01-01']);
});

it("shows another program's game without being told", async () => {
  const { journal, dataDir } = await open();
  await (await open(dataDir)).journal.append(classic(1234));
  await expect.poll(() => times(journal)).toEqual([1234]);
});

it.each([1, 35])('brings up the next times when the operator hides the best %i', async (count) => {
  const { journal, file, dataDir } = await open();
  const all = Array.from({ length: 50 }, (_, index) => index + 1);
  const games = await Promise.all(all.map((time) => journal.append(classic(time))));
  for (const hidden of [true, false]) {
    const at = localTime(new Date());
    const lines = games
      .slice(0, count)
      .map(({ id }) => encodeLine({ type: 'hide', id, at, hidden }));
    await appendLines(file, lines.join(''));
    await journal.refresh();
    const expected = all.slice(hidden ? count : 0).slice(0, 10);
    expect([times(journal), times(journal, 'today')]).toEqual([expected, expected]);
    expect(times((await open(dataDir)).journal)).toEqual(expected);
  }
});

it('says so, once, when a backup is restored or the data folder removed under it', async () => {
  const [live, backup] = [await open(), await open()];
  await live.journal.append(classic(1000));
  await Promise.all([2000, 3000].map((time) => backup.journal.append(classic(time))));
  copyFileSync(backup.file, live.file);
  await live.journal.refresh();
  expect(times(live.journal)).toEqual([2000, 3000]);
  rmSync(live.dataDir, { recursive: true });
  await live.journal.append(classic(4000));
  expect(times(live.journal)).toEqual([4000]);
  expect(live.warnings).toEqual([
    expect.stringMatching(/journal.jsonl was replaced/),
    expect.stringMatching(/data folder .* was removed.*backup/),
  ]);
});

it('gives the same object while the tables stay the same', async () => {
  const { journal } = await open();
  await journal.append(classic(1000));
  const before = journal.bestScores();
  await journal.append(kings('easy'));
  expect(journal.bestScores()).toBe(before);
});

it("counts results from the person's side", async () => {
  const { journal, dataDir } = await open();
  await journal.append(kings('perfect', { side: 'red', winner: 'green' }));
  await journal.append(kings('perfect', { result: 'draw', winner: undefined, assisted: true }));
  await journal.append(kings('easy', { side: 'red', winner: 'red' }));
  expect((await summaryOf(dataDir)).opponents).toEqual([
    { game: 'kings', opponent: 'easy', played: 1, won: 1, lost: 0, drawn: 0, assisted: 0 },
    { game: 'kings', opponent: 'perfect', played: 2, won: 0, lost: 1, drawn: 1, assisted: 1 },
  ]);
});
