import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it, onTestFinished, vi } from 'vitest';
import { contentsOf } from '../../src/store/backup/contents.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PIN, WIN } from './exhibit.ts';
import { openStaff } from '../staff/staff-client.ts';

const game = (id) => `export default {
  id: ${id},
  rules: { parse: (value) => ({ ok: true, value }), format: String, moves: () => [[0]], play: () => 'won',
    outcome: (at) => (at === 'won' ? { result: 'won' } : undefined) },
  look: () => Array(9).fill('dark'),
  modes: [{ id: 'one', stages: [{ deal: () => ({ position: 'new' }) }] }],
};`;

function folderOf(files) {
  const folder = scratchFolder();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
  }
  return folder;
}

const zipFrom = async ({ ask }) => new Uint8Array(await (await ask('/backup.zip')).arrayBuffer());

it('unzips the settings, which get the PIN again, for their owner alone', async () => {
  const zip = Buffer.from(await zipFrom(await openStaff()));
  // In the zip's directory, a file's mode stands six bytes before its name.
  expect(zip.readUInt16LE(zip.lastIndexOf('settings.toml') - 6)).toBe(0o100600);
});

it('restores plug-ins, what they import and the staff’s menu, with the old machine gone', async () => {
  const games = folderOf({
    'a/index.mjs': `import { id } from '../shared/id.mjs';\n${game('id')}`,
    'b/index.mjs': game('"hidden"'),
    'würfel.ts': `import { id } from './shared/typed.js';\n${game('id')}`,
    'shared/typed.ts': 'export const id: string = "typed";',
    'shared/id.mjs': `import { readFileSync } from 'node:fs'; import end from 'ending';
      export const id = readFileSync(new URL('id.txt', import.meta.url), 'utf8') + end;`,
    'shared/id.txt': 'cha',
    'node_modules/ending/package.json': '{ "exports": "./lib/end.js" }',
    'node_modules/ending/lib/end.js': 'module.exports = "se";',
    'private.txt': '',
  });
  const listed = ['a/index.mjs', 'b/index.mjs', 'würfel.ts'].map((name) => join(games, name));
  const old = await openStaff({
    toml: `data_dir = "/srv/old"\n[play]\ngames = ${JSON.stringify(['kings', ...listed])}`,
  });
  await old.runtime.journal.append(WIN);
  await old.post(
    '/settings',
    [listed[2], listed[0]].map((file) => ['play.games', file]),
  );
  const files = unzipSync(await zipFrom(old));
  expect(Object.keys(files).join()).not.toContain('private');
  await old.runtime.close();
  for (const folder of [games, old.home]) rmSync(folder, { recursive: true });

  const home = folderOf(files);
  const configFile = join(home, 'settings.toml');
  const { settings } = await loadSettings({ configFile });
  expect(settings.play.games.toSorted()).toEqual(
    ['a/index.mjs', 'würfel.ts'].map((name) => join(home, 'files', name)),
  );
  const args = ['play', 'chase', '--board', 'sim', '--json', '--config', configFile];
  expect(await runCommand(args, { input: 'press A1\n' })).toMatchObject({ status: 0 });
  const { games: played } = await readSummary(join(home, 'data'), { warn: expect.unreachable });
  expect(played.map((one) => one.game)).toEqual(['squares', 'chase']);
});

it('leaves out what ties the settings to one machine, and lists what it cannot take', async () => {
  const home = folderOf({
    'settings.toml': `[kiosk]\nhost = "192.0.2.7"\n[mqtt]\nurl = "mqtt://broker.invalid"
      [play]\ngames = ["gone.mjs", "nosy.mjs"]\n[staff]\npin = "${PIN}"
      [prop]\ncommand = ["/bin/sh", "open.sh", "settings.toml"]`,
    'nosy.mjs': `import '/opt/lib.mjs'; import 'absent'; new URL('settings.toml', import.meta.url);`,
    'open.sh': '',
  });
  const loaded = await loadSettings({
    configFile: join(home, 'settings.toml'),
    env: { NINELIGHT_SOUND_VOLUME: '5', NINELIGHT_DATA_DIR: home },
  });
  const { texts, files } = await contentsOf(loaded, []);
  expect([...files.values()]).not.toContain(loaded.paths.configFile);
  expect(texts.get('README.txt')).toMatch(
    /staff\.pin.*NINELIGHT_SOUND_VOLUME.*192\.0\.2\.7.*gone\.mjs.*\/opt\/lib\.mjs.*absent/s,
  );
  const restored = folderOf(Object.fromEntries(texts));
  const { settings, values } = await loadSettings({ configFile: join(restored, 'settings.toml') });
  expect(values.get('station').source.layer).toBe('file');
  expect(settings).toMatchObject({
    dataDir: join(restored, 'data'),
    kiosk: { host: '127.0.0.1' },
    play: { games: [join(restored, 'files/nosy.mjs')] },
    prop: { command: ['/bin/sh', './files/open.sh', 'settings.toml'] },
  });
});

it('takes the files whose names a plug-in computes, and those that it imports by their full path', async () => {
  const elsewhere = folderOf({ 'lib.mjs': `import './part.mjs';`, 'part.mjs': '' });
  const wanted = ['levels/1.json', 'level-2.txt', 'words/de/a.txt', 'modes/fast.mjs'];
  const home = folderOf({
    'settings.toml': '[play]\ngames = ["game.mjs", "vague.mjs"]',
    'game.mjs': `import ${JSON.stringify(join(elsewhere, 'lib.mjs'))};
      new URL(\`levels/\${n}.json\`, import.meta.url); new URL(\`level-\${n}.txt\`, import.meta.url);
      join(import.meta.dirname, 'words', n); await import(\`./modes/\${n}.mjs\`);`,
    'vague.mjs': 'new URL(name, import.meta.url); new URL(`./${name}`, import.meta.url);',
    ...Object.fromEntries([...wanted, 'private.txt', 'words/.private'].map((name) => [name, ''])),
  });
  const loaded = await loadSettings({
    configFile: join(home, 'settings.toml'),
    env: { NINELIGHT_DATA_DIR: home },
  });
  const { texts, files } = await contentsOf(loaded, []);
  const places = [...files.keys()].join('\n');
  for (const name of [...wanted, 'lib.mjs', 'part.mjs']) expect(places).toContain(`/${name}`);
  expect(places).not.toContain('private');
  expect(texts.get('README.txt')).toMatch(
    /lib\.mjs by its full path\. Copy it.*vague\.mjs names a file/s,
  );
  expect(texts.get('README.txt')).not.toContain('game.mjs names');
});

it('rescues the games that wait for a full disk, which staff are told of', async () => {
  const staff = await openStaff();
  await staff.runtime.journal.append(WIN);
  const handle = await open(import.meta.filename);
  await handle.close();
  const write = vi.spyOn(Object.getPrototypeOf(handle), 'write');
  onTestFinished(() => write.mockRestore());
  write.mockRejectedValue(Object.assign(new Error(), { code: 'ENOSPC' }));
  await staff.runtime.journal.append(WIN);
  expect(await staff.read('')).toMatch(/disk is full.*kept in memory/);
  const data = join(folderOf(unzipSync(await zipFrom(staff))), 'data');
  expect((await readSummary(data, { warn: expect.unreachable })).gamesPlayed).toBe(2);
  write.mockRestore();
  await staff.runtime.journal.append(WIN);
  expect(staff.runtime.problems.list).toEqual([]);
});
