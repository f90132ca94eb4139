import { appendFileSync, readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { hideScore, resetScores, showScores } from '../../src/cli/scores/run.ts';
import { runCommand } from '../support/command.ts';
import { open, summaryOf } from './open.ts';
import { campaignLevel, classic, kings } from './records.ts';
import { settingsFile } from './settings-file.ts';

/** What a command prints, run in this process. */
async function printed(run: (options) => Promise<void>, options = {}) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await run({ config: settingsFile('data_dir = "data"'), ...options });
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    write.mockRestore();
  }
}

async function venue() {
  const { journal, dataDir, file } = await open();
  const records = [
    classic(4210),
    campaignLevel('r', 1, 300),
    campaignLevel('r', 2, 700),
    kings('easy'),
  ];
  const ids = (await Promise.all(records.map((record) => journal.append(record)))).map(
    ({ id }) => id,
  );
  const scores = (...args: string[]) => runCommand(['scores', ...args, '--data-dir', dataDir]);
  return { journal, dataDir, file, ids, scores };
}

it('says so when nothing has been played', async () => {
  expect(await printed(showScores)).toMatch(/No games yet/);
  expect(JSON.parse(await printed(showScores, { json: true })).gamesPlayed).toBe(0);
});

it('shows the tables and recent ids, with damage on stderr and no control characters', async () => {
  const { journal, file, ids, scores } = await venue();
  await journal.setInitials({ id: ids[0] }, '\u001B[J');
  appendFileSync(file, 'rubbish\n');
  const { status, stdout, stderr } = await scores();
  expect(status).toBe(0);
  expect(stdout).toMatch(/^4 games played/);
  expect(stdout).toMatch(new RegExp(`1 +\uFFFD\\[J +4.21 s .* ${ids[0]}`));
  expect(stdout).toMatch(/1 +- +700 +2 /);
  expect(stdout).toMatch(/Three Kings +easy +1 +1 +0 +0/);
  expect(stdout).toMatch(new RegExp(`${ids[3]} .* Three Kings v easy +green won`));
  expect(stderr).toMatch(/damaged record \(line 7\)/);
});

it('writes CSV in which initials cannot become a formula', async () => {
  const { journal, dataDir, ids, scores } = await venue();
  await journal.setInitials({ id: ids[0] }, '=1,');
  const rows = (await scores('--csv')).stdout.trim().split('\n');
  expect(rows.map((row) => row.split(',')[0]).join(' ')).toBe(
    'table times times campaigns campaigns opponents days',
  );
  expect(rows[1]).toContain(`,"'=1,",4210,`);
  const games = (await printed(showScores, { dataDir, csv: 'games' })).trim().split('\n');
  expect(games.map((row) => row.split(',')[0])).toEqual(['id', ...ids]);
});

it('hides a whole campaign run, brings it back, and starts afresh, erasing nothing', async () => {
  const { dataDir, file, ids, scores } = await venue();
  const before = readFileSync(file, 'utf8');
  const campaigns = async () => (await summaryOf(dataDir)).best.allTime.campaigns;
  await printed((options) => hideScore(ids[2], true, options), { dataDir });
  expect(await campaigns()).toEqual([]);
  await scores('unhide', ids[2]);
  expect(await campaigns()).toMatchObject([{ score: 700 }]);
  await printed(resetScores, { dataDir });
  expect(await summaryOf(dataDir)).toMatchObject({
    gamesPlayed: 4,
    best: { allTime: { times: [], campaigns: [] } },
    opponents: [],
  });
  expect(JSON.parse((await scores('--all', '--json')).stdout).best.allTime.times).toHaveLength(1);
  expect(readFileSync(file, 'utf8').startsWith(before)).toBe(true);
});

it('refuses a newer format, and does not write to it', async () => {
  const { file, scores } = await venue();
  appendFileSync(file, '{"format":"ninelight-journal","version":2}\n');
  const before = readFileSync(file);
  for (const args of [['--csv', 'games'], ['reset']]) {
    const stderr = expect.stringMatching(/format 2.*Upgrade/);
    expect(await scores(...args)).toEqual({ status: 1, stdout: '', stderr });
  }
  expect(readFileSync(file)).toEqual(before);
});
