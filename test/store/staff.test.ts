import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { reportLines } from '../../src/cli/config/report.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { changeSettings } from '../../src/store/settings/save.ts';
import { settingsFile } from './settings-file.ts';

const FILE = 'data_dir = "data"\nsound.volume = 50\nplay.games = ["squares", "./noughts.mjs"]';

async function venue(request = {}) {
  const configFile = settingsFile(FILE);
  const restart = () => loadSettings({ configFile, ...request });
  const loaded = await restart();
  const { staffFile } = loaded.paths;
  mkdirSync(dirname(staffFile));
  return { loaded, restart, configFile, staffFile };
}

it('keeps changes over a restart, shows them, and goes back to the file', async () => {
  const { loaded, restart, configFile, staffFile } = await venue();
  const changed = await changeSettings(loaded, {
    'sound.volume': '20',
    'sound.mute': 'on',
    'board.dead_keys': ['B2'],
    'hours.mon': '9am – 5pm',
    'light.brightness': '60',
  });
  expect(changed.settings).toMatchObject({
    sound: { volume: 20, mute: true },
    board: { deadKeys: [4] },
    hours: { mon: '9am – 5pm' },
  });
  const restarted = await restart();
  expect(restarted.settings).toEqual(changed.settings);
  const report = reportLines(restarted).join('\n');
  expect(report).toMatch(/volume = 20 +# staff page, overriding 50/);
  expect(report).toMatch(/brightness = 60 +# default/);
  expect(readFileSync(staffFile, 'utf8')).toContain('version = 1');
  expect(readFileSync(configFile, 'utf8')).toBe(FILE);

  await changeSettings(restarted, { 'sound.volume': undefined });
  expect((await restart()).settings.sound).toMatchObject({ volume: 50, mute: true });
});

it.each([
  [{ 'sound.mute': 'on', 'sound.volume': '101' }, /sound.volume must be/],
  [{ 'prop.command': ['true'] }, /cannot change prop.command/],
  [{ 'play.games': ['kings', './other.mjs'] }, /Only the built-in games and those in the settings/],
  [{ 'light.brightness': 10 }, /fixed by --brightness/],
])('refuses %j, and saves nothing', async (changes, message) => {
  const { loaded, staffFile } = await venue({ flags: { brightness: 90 } });
  await expect(changeSettings(loaded, changes)).rejects.toThrow(message);
  expect(existsSync(staffFile)).toBe(false);
});

it('offers a plug-in only while the settings file lists it', async () => {
  const { loaded, restart, configFile } = await venue();
  const games = ['kings', join(dirname(configFile), 'noughts.mjs')];
  await changeSettings(loaded, { 'play.games': games });
  expect((await restart()).settings.play.games).toEqual(games);
  writeFileSync(configFile, 'data_dir = "data"');
  expect((await restart()).settings.play.games).toEqual(['kings']);
});

it('keeps what each of two programs changes, also at the same moment', async () => {
  const { loaded, restart } = await venue();
  const other = await restart();
  await Promise.all([
    changeSettings(loaded, { 'sound.volume': 20 }),
    changeSettings(other, { 'sound.mute': true }),
  ]);
  const { settings } = await changeSettings(loaded, { 'light.brightness': 7 });
  expect(settings).toMatchObject({ sound: { volume: 20, mute: true }, light: { brightness: 7 } });
  expect((await restart()).settings).toEqual(settings);
});

it('takes over a lock that a crash left behind', async () => {
  const { loaded, restart, staffFile } = await venue();
  mkdirSync(`${staffFile}.lock`);
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const hurry = setInterval(() => vi.advanceTimersByTime(25), 1);
  await changeSettings(loaded, { 'sound.volume': 20 });
  clearInterval(hurry);
  vi.useRealTimers();
  expect((await restart()).settings.sound.volume).toBe(20);
  expect(existsSync(`${staffFile}.lock`)).toBe(false);
});

it.each([
  ['closed_on = [2027-02-29]', 'line 2: there is no such day as 2027-02-29'],
  ['closed_on = [\n2027-01-01, # 2027-02-30\n2027-04-31]', 'line 4: there is no such day'],
  ['closed_on = [2027-25-12]', 'there is no such day as 2027-25-12'],
  ['closed_on = ["2027-02-29"]', 'no such day as 2027-02-29'],
  ['open_until = "2027-02-29T10:00:00Z"', 'open_until must be a time'],
  ['wed = ""', 'hours.wed: Empty hours could mean closed, or not set'],
  ['daily = " "', 'hours.daily: Empty hours'],
])('refuses the hours %j', async (line, message) => {
  const configFile = settingsFile(`[hours]\n${line}`);
  await expect(loadSettings({ configFile })).rejects.toThrow(message);
});

it('reads a leap day, and a day that is closed or not set', async () => {
  const configFile = settingsFile('[hours]\nclosed_on = [2028-02-29]\nmon = []\ntue = "none"');
  const { hours } = (await loadSettings({ configFile })).settings;
  expect(hours).toMatchObject({ closedOn: ['2028-02-29'], mon: 'closed', tue: null });
});

it('starts without a damaged or newer file, and replaces only the damaged one', async () => {
  const { restart, staffFile } = await venue();
  const change = async (contents) => {
    writeFileSync(staffFile, contents);
    const loaded = await restart();
    expect(loaded.warnings).toEqual([expect.stringMatching(/staff.toml[^]*ignored/)]);
    return changeSettings(loaded, { 'sound.volume': 1 });
  };
  expect((await change('[sound\n')).settings.sound.volume).toBe(1);
  const { settings, unsaved } = await change('version = 2');
  expect([settings.sound.volume, unsaved.reason]).toEqual([
    1,
    expect.stringMatching(/newer Ninelight/),
  ]);
  expect(readFileSync(staffFile, 'utf8')).toBe('version = 2');
});
