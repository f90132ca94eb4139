import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { checkTexts, textsOf } from '../../src/cli/config/texts.ts';
import { GAMES } from '../../src/games/index.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { open } from './open.ts';
import { scored } from './records.ts';
import { settingsFile } from './settings-file.ts';

const TAP = `import { GAMES } from 'ninelight/core';
export default { ...GAMES.moles, id: 'tap', texts: { 'game.tap': 'Tap', 'game.tap.rule1': 'Go' } };`;

it('finds the file in the usual place, and says where each value came from', async () => {
  const home = scratchFolder();
  const { paths, found } = JSON.parse((await runCommand(['config', '--json'], { home })).stdout);
  expect(found.configFile).toBe(false);
  expect(paths.configFile.startsWith(home)).toBe(true);
  mkdirSync(dirname(paths.configFile), { recursive: true });
  writeFileSync(paths.configFile, '[light]\nbrightness = 25\n[wiring]\nled_pin = "D5"');
  writeFileSync(paths.wiringFile, '[wiring]\nled_pin = "D10"\ncolour_order = "RGB"');

  const env = { NINELIGHT_MUTE: 'yes' };
  const { stdout, stderr } = await runCommand(['config', '--data-dir', home], { home, env });
  expect(stdout).toMatch(/brightness = 25 +# settings file/);
  expect(stdout).toMatch(/mute = true +# environment NINELIGHT_MUTE/);
  expect(stdout).toMatch(/colour_order = "RGB" +# wiring file/);
  expect(stdout).toMatch(/led_pin = "D5" +# settings file, overriding "D10"/);
  expect(stdout).toMatch(/# flag --data-dir/);
  expect(stderr).toMatch(/wiring.led_pin/);
  const pasted = await loadSettings({ configFile: settingsFile(stdout) });
  expect(pasted.settings).toMatchObject({ dataDir: home, sound: { mute: true } });
});

it('prints texts that load again as a translation', async () => {
  const env = { NINELIGHT_CONFIG: settingsFile('[texts]\npage.start = "Los \\"geht’s\\""') };
  const { stdout } = await runCommand(['config', '--texts'], { env });
  const { texts } = (await loadSettings({ configFile: settingsFile(stdout) })).settings;
  expect(texts).toEqual({ ...textsOf(Object.values(GAMES)), 'page.start': 'Los "geht’s"' });
  await expect(checkTexts(texts, 'file')).resolves.toBeUndefined();
});

it('refuses an unknown text and an unknown value in one, with exit status 2', async () => {
  const file = settingsFile('[texts]\n"page.strat" = "Los"\npage.seconds_left = "{Sekunden} s"');
  const { status, stdout, stderr } = await runCommand(['config', '--config', file]);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/cafe.toml: unknown text "page.strat". The nearest is page.start/);
  expect(stderr).toMatch(/no value "\{Sekunden\}". It may use \{seconds\}/);
});

it('takes a text that counts, or words a shared one for one game, and names a wrong value', async () => {
  const texts = {
    'page.seconds_left': '{seconds, plural, one {# Sekunde} other {# Sekunden}}',
    'game.moles.page.start': 'Los',
  };
  await expect(checkTexts(texts, 'file')).resolves.toBeUndefined();
  const wrong = { 'page.seconds_left': '{n, plural, other {# Sekunden}}' };
  await expect(checkTexts(wrong, 'file')).rejects.toThrow(/no value "\{n\}"/);
});

it.each([
  [
    'only a puzzle names',
    '[[puzzle]]\ngame = "./tap.mjs"\nposition = "110/110/000"',
    'sound.mute = true',
  ],
  ['staff have taken off the menu', 'play.games = ["echo", "./tap.mjs"]', 'play.games = ["echo"]'],
])('knows a plug-in that %s', async (_name, named, staff) => {
  const { journal, dataDir } = await open();
  await journal.append(scored('tap', 5));
  writeFileSync(join(dataDir, 'tap.mjs'), TAP);
  writeFileSync(join(dataDir, 'staff.toml'), staff);
  const file = settingsFile(`texts."game.tap.rule1" = "Los"\n${named}`, dataDir);
  expect(await runCommand(['scores', '--config', file, '--data-dir', dataDir])).toMatchObject({
    stdout: expect.stringContaining('today (Tap)'),
    stderr: '',
  });
});

it('lists scores under the name of a plug-in that has taken a built-in id', async () => {
  const { journal, dataDir } = await open();
  await journal.append(scored('moles', 5));
  writeFileSync(join(dataDir, 'tap.mjs'), TAP.replaceAll('tap', 'moles'));
  const file = settingsFile('play.games = ["./tap.mjs"]', dataDir);
  const { stdout } = await runCommand(['scores', '--config', file, '--data-dir', dataDir]);
  expect(stdout).toContain('Best scores today (Tap)');
});

it("knows a plug-in's texts and name, and counts its games when it is gone", async () => {
  const { journal, dataDir } = await open();
  await journal.append(scored('tap', 5));
  const plugIn = join(dataDir, 'tap.mjs');
  writeFileSync(plugIn, TAP);
  const file = settingsFile('play.games = ["./tap.mjs"]\ntexts."game.tap.rule1" = "Los"', dataDir);
  const run = (...args) => runCommand([...args, '--config', file, '--data-dir', dataDir]);
  const texts = JSON.parse((await run('config', '--texts', '--json')).stdout);
  expect(texts).toMatchObject({ 'game.tap': 'Tap', 'game.tap.rule1': 'Los', 'game.echo': 'Echo' });
  expect((await run('scores')).stdout).toContain('Best scores today (Tap)');

  rmSync(plugIn);
  const { best } = JSON.parse((await run('scores', '--json')).stdout);
  expect(best.today.games).toMatchObject({ tap: [{ score: 5 }], echo: [], moles: [] });
  expect(await run('config')).toMatchObject({ status: 2, stderr: expect.stringContaining(plugIn) });
});
