import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { loadGames } from '../../src/plugins/games.ts';
import { jsonLines, ROOT, runCommand } from '../support/command.ts';
import chase from '../support/plug-in.mjs';
import { openRuntime } from '../support/runtime.ts';
import { scratchFolder } from '../support/scratch.ts';

const CHASE = readFileSync(join(ROOT, 'test/support/plug-in.mjs'), 'utf8');
const phases = (stdout) => jsonLines(stdout).flatMap(({ phase }) => phase ?? []);

function folderWith(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

it('plays, replays and counts a file that is named on the command line', async () => {
  const home = folderWith({ 'my #1 game/chase.mjs': CHASE });
  const file = join(home, 'my #1 game/chase.mjs');
  const run = (args, input = '') => runCommand([...args, '--json'], { home, input });
  const played = await run(['play', file, '--position', '7'], 'press C2\npress C3\n');
  expect(jsonLines(played.stdout).slice(-2)).toMatchObject([
    { type: 'solved', game: 'chase' },
    { game: 'chase', phase: 'won', position: '9', saved: true },
  ]);
  expect(phases((await run(['replay', file, '--speed', '100'])).stdout)).toEqual(
    phases(played.stdout),
  );

  rmSync(file);
  expect(await run(['replay'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/"chase", is not loaded.*play\.games.*ninelight replay \w+ FILE/),
  });
  expect(JSON.parse((await run(['scores'])).stdout).games).toEqual([{ game: 'chase', played: 1 }]);
});

it('knows a game of play.games by its id, and takes [texts] for it', async () => {
  const home = folderWith({
    'games/chase.mjs': CHASE,
    'settings.toml': `[play]\ngames = ["./games/chase.mjs"]\n[texts]\n"game.chase" = "Tag"`,
  });
  const run = (...args) => runCommand([...args, '--config', join(home, 'settings.toml')], { home });
  expect((await run('Chase')).stdout).toContain('Tag');
  expect((await run('solve', 'chase', '4', '--json')).stdout).toBe(
    '{"position":"4","best":["B2"]}\n',
  );
});

it('replays a game of play.games whose id is a member of every object', async () => {
  const home = folderWith({
    'game.mjs': CHASE.replaceAll('chase', 'constructor'),
    'settings.toml': '[play]\ngames = ["./game.mjs"]',
  });
  const config = ['--json', '--config', join(home, 'settings.toml')];
  const input = 'press C3\n';
  await runCommand(['play', 'constructor', '--position', '8', ...config], { home, input });
  const replayed = await runCommand(['replay', '--speed', '100', ...config], { home });
  expect(phases(replayed.stdout).at(-1)).toBe('won');
});

it('loads CommonJS and TypeScript, whatever the folder says that it holds', async () => {
  const named = (id) => CHASE.replaceAll('chase', id);
  const files = {
    'a.js': named('a'),
    'b.js': named('b').replace('export default', 'module.exports ='),
    'c.ts': `enum Unused { A }\n${named('c')}`,
    'old/d.js': named('d'),
    'g.MJS': named('g'),
    'new/e.ts': named('e').replace('const cells', 'const cells: number[]'),
  };
  const home = folderWith({
    ...files,
    'old/package.json': '{"type":"commonjs"}',
    'new/package.json': '{"type":"module"}',
    'settings.toml': `[play]\ngames = ${JSON.stringify(Object.keys(files))}`,
  });
  const { stderr } = await runCommand(['play', 'f', '--config', join(home, 'settings.toml')]);
  expect(stderr).toMatch(/no game "f".*, a, b, c, d, g, e,/);
});

it('names the line of a syntax error, with status 2 and no stack trace', async () => {
  const file = join(folderWith({ 'typo.mjs': 'export default {\n  id: ,\n};' }), 'typo.mjs');
  const { status, stderr } = await runCommand(['kiosk', file]);
  expect(stderr).toMatch(/typo\.mjs failed to load[^]*typo\.mjs:2:/);
  expect([status, /\n\s+at /.test(stderr)]).toEqual([2, false]);
});

it.each([
  ['is missing', { 'other.mjs': '' }, /game\.mjs does not exist/],
  ['is a folder', { 'game.mjs/file': '' }, /game\.mjs is not a file/],
  [
    'throws',
    { 'game.mjs': 'throw new Error("no fuel")' },
    /game\.mjs failed to load: .*game\.mjs:1: no fuel/,
  ],
  [
    'exports nothing',
    { 'game.mjs': 'export const id = 1' },
    /game\.mjs failed to load: it has no default export/,
  ],
  ['lacks a member', { 'game.mjs': CHASE.replace('play:', 'plya:') }, /game\.mjs[^]*rules\.play/],
])('refuses a file that %s', async (_what, files, message) => {
  await expect(loadGames([join(folderWith(files), 'game.mjs')])).rejects.toThrow(message);
});

it('puts a file in the place of the built-in game whose id it has', async () => {
  const file = join(folderWith({ 'mine.mjs': CHASE.replaceAll('chase', 'squares') }), 'mine.mjs');
  const { runtime } = await openRuntime({
    games: ['squares', file],
    play: 'squares',
    position: '7',
  });
  expect([runtime.status.position, runtime.engine.loop.state.config.games.length]).toEqual([
    '7',
    1,
  ]);
});

it('asks for a default export, also where TypeScript is CommonJS', async () => {
  const home = folderWith({ 'named.ts': CHASE.replace('export default', 'export const chase =') });
  const { stderr } = await runCommand(['solve', join(home, 'named.ts'), '4']);
  expect(stderr).toMatch(/named\.ts failed to load: it has no default export/);
});

it('names both files that have one id, and takes one file named twice', async () => {
  const home = folderWith({ 'a.mjs': CHASE, 'b.mjs': CHASE });
  const [a, b] = [join(home, 'a.mjs'), join(home, 'b.mjs')];
  await expect(loadGames([a, b])).rejects.toThrow(/b\.mjs has the id "chase", which .*a\.mjs has/);
  expect((await loadGames([a, a])).get(a).id).toBe('chase');
});

it('blames a game that throws at a position, and starts a kiosk in spite of it', async () => {
  const parse = () => JSON.parse('no');
  const broken = { ...chase, rules: { ...chase.rules, parse } };
  await expect(openRuntime({ play: broken, position: '1' })).rejects.toThrow(/game chase failed/);
  const settings = '[play]\nposition = "110/110/000"';
  const { runtime } = await openRuntime({ settings, games: [broken, 'squares'], play: 'squares' });
  expect(runtime.status.position).toBe('110/110/000');
});

it('ends, though a game has left a timer running', async () => {
  const home = folderWith({ 'chase.mjs': `${CHASE}\nsetInterval(() => {}, 1000);` });
  const args = ['play', join(home, 'chase.mjs'), '--board', 'sim'];
  expect((await runCommand(args)).status).toBe(0);
});

it('offers 40 games, and refuses one more', async () => {
  const games = Array.from({ length: 41 }, (_, index) => `game${index}`).map((id) => ({
    ...chase,
    id,
    texts: JSON.parse(JSON.stringify(chase.texts).replaceAll('chase', id)),
  }));
  expect((await openRuntime({ games: games.slice(1) })).runtime.status.phase).toBe('attract');
  await expect(openRuntime({ games })).rejects.toThrow(/holds 40 games, not 41/);
});

it("solves with the plug-in that has taken a built-in game's place", async () => {
  const home = folderWith({
    'own.mjs': CHASE.replaceAll('chase', 'squares'),
    'settings.toml': '[play]\ngames = ["./own.mjs"]',
  });
  const args = ['solve', 'squares', '4', '--json', '--config', join(home, 'settings.toml')];
  expect((await runCommand(args, { home })).stdout).toBe('{"position":"4","best":["B2"]}\n');
});
