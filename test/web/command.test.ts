import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeSite } from '../../src/site/write.ts';
import { browserLanguage } from '../../src/web/preferences.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

function authorsFolder() {
  const folder = scratchFolder();
  copyFileSync(new URL('../support/plug-in.mjs', import.meta.url), join(folder, 'chase.mjs'));
  return folder;
}

const filesOf = (texts) =>
  new Map(Object.entries<string>(texts).map(([name, text]) => [name, Buffer.from(text)]));

it('takes title, games and texts from the settings, and no secret or path', async () => {
  const folder = authorsFolder();
  const [config, out] = [join(folder, 'settings.toml'), join(folder, 'new/site')];
  writeFileSync(
    config,
    `station = "secret-station"
    [play]\ngames = ["./chase.mjs", "squares"]\nposition = "110/001/011"
    [kiosk]\ntitle = "4b </script>"\nallowed_hosts = ["secret-host"]
    [staff]\npin = "73915046"
    [mqtt]\nurl = "mqtt://127.0.0.1:1"\npassword = "secret-password"
    [texts]\n"page.start" = "Go on then"`,
  );
  const { stdout, stderr } = await runCommand(['web', '--config', config, '--out', out, '--json']);
  expect([stderr, JSON.parse(stdout).out]).toEqual(['', out]);
  const all = readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'));
  for (const text of ['<title>4b &lt;/script&gt;', 'Go on then', 'Chase it off the board.']) {
    expect(all.some((file) => file.includes(text))).toBe(true);
  }
  const secrets = ['secret-', '73915046', '110/001/011', 'chase.mjs', folder, process.cwd()];
  expect(secrets.filter((text) => all.some((file) => file.includes(text)))).toEqual([]);
});

it('refuses a game that needs Node, by file and line', async () => {
  const folder = authorsFolder();
  const [game, out] = [join(folder, 'reads.mjs'), join(folder, 'reads.html')];
  writeFileSync(game, "import 'node:fs';\nexport { default } from './chase.mjs';");
  const { status, stderr } = await runCommand(['web', game, '--out', out]);
  expect([status, existsSync(out)]).toEqual([2, false]);
  expect(stderr).toMatch(/reads\.mjs:1: .*node:fs[^]*none of Node's modules/);
});

it('serves on loopback, and with --watch follows the game through a mistake', async () => {
  const game = join(authorsFolder(), 'chase.mjs');
  const good = readFileSync(game, 'utf8');
  const command = startCommand(['web', game, '--json', '--http-port', '0', '--watch']);
  await expect.poll(command.events).toEqual([{ type: 'kiosk', url: expect.any(String) }]);
  const [{ url }] = command.events();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = async () => (await fetch(url)).text();
  const builds = (await fetch(`${url}build`)).body.pipeThrough(new TextDecoderStream()).getReader();
  const next = async () => JSON.parse(/data: (.*)/.exec((await builds.read()).value)[1]);
  const first = await page();
  expect(first).toContain((await next()).build);

  writeFileSync(game, good.replace('look:', 'look'));
  expect((await next()).error).toContain('chase.mjs');
  writeFileSync(game, good.replace("'Chase'", "'Hunt'"));
  await expect.poll(next).toEqual({ build: expect.any(String) });
  expect(await page()).not.toBe(first);
  command.child.kill('SIGINT');
  expect((await command.finished).status).toBe(0);
});

it('replaces and removes only the files that it wrote', async () => {
  const folder = scratchFolder();
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  writeFileSync(join(folder, 'mine.html'), 'mine');
  await writeSite(folder, filesOf({ 'a.js': 'a', 'index.html': 'one\n' }));
  writeFileSync(join(folder, 'index.html'), 'one\r\n');
  await writeSite(folder, filesOf({ 'b.js': 'b', 'index.html': 'two' }));
  const written = ['.ninelight-site.json', 'b.js', 'index.html', 'mine.html'];
  expect([readdirSync(folder).sort(), read('index.html')]).toEqual([written, 'two']);

  writeFileSync(join(folder, 'index.html'), 'edited');
  const next = filesOf({ 'c.js': 'c', 'index.html': 'three' });
  await expect(writeSite(folder, next)).rejects.toThrow(/index\.html was not written by/);
  await expect(writeSite(join(folder, 'mine.html'), next)).rejects.toThrow(/was not written by/);
  await expect(writeSite(join(folder, 'b.js'), next)).rejects.toThrow(/Give --out a folder/);
  expect(readdirSync(folder).sort()).toEqual(written);
  expect([read('index.html'), read('mine.html')]).toEqual(['edited', 'mine']);
});

it.each([
  [['de-CH', 'en'], 'de'],
  [['nl', 'fr-BE', 'en'], 'fr'],
  [['zh-TW', 'en-GB'], 'en'],
  [['en-US@posix'], undefined],
])('chooses for a browser that asks for %j the language %s', (wanted, chosen) => {
  expect(browserLanguage(wanted, ['en', 'de', 'fr', 'zh'])).toBe(chosen);
});
