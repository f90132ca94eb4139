import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import { expect, it } from 'vitest';
import { VERSION } from '../../src/common/version.ts';
import { sourcesOf } from '../support/bundle.ts';
import { ROOT } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const dataUrl = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

it('has the version of package.json', () => {
  expect(VERSION).toBe(JSON.parse(read('package.json')).version);
});

it('exports only what the manual names', () => {
  const exported = (read('src/core.ts') + read('src/index.ts'))
    .match(/(?<=^export (type )?\{)[^}]+/gm)
    .flatMap((names) => names.match(/\b(?!type\b)\w+/g));
  const named = read('docs/library.md').match(/(?<=`)\w+|\w+(?=.*from 'ninelight)/g);
  expect(exported).toContain('startArcade');
  expect(exported.filter((name) => !named.includes(name))).toEqual([]);
});

it('bundles the core for a browser, and plays and ranks a round with no Node globals', async () => {
  const { outputFiles, warnings } = await build({
    stdin: { contents: "export * from 'ninelight/core'", resolveDir: ROOT },
    bundle: true,
    platform: 'browser',
    globalName: 'core',
    write: false,
  });
  expect(warnings).toEqual([]);
  // A browser's timers are numbers, with no `unref`.
  const browser = {
    setTimeout: (task: () => void, ms) => Number(setTimeout(task, ms)),
    clearTimeout,
    queueMicrotask,
    performance,
    crypto,
  };
  const core = runInNewContext(`${outputFiles[0].text}; core`, browser);

  const board = core.createSimBoard();
  const texts = await core.loadLanguage('de');
  // This seed deals a board of four presses, the shortest that ranks.
  const round = { play: core.GAMES.squares, seed: 4 };
  const arcade = core.startArcade({ board, ...round, language: 'de', texts });
  const [records, scenes] = [[], []];
  arcade.onFinished((record) => records.push(record));
  arcade.addDisplay({ showScene: (scene) => scenes.push(scene) });
  for (const cell of [2, 3, 4, 8]) {
    board.setKey(cell, true);
    board.setKey(cell, false);
  }
  await expect.poll(() => scenes.at(-1)?.ending).toBeTruthy();
  arcade.stop();
  expect(arcade.status).toMatchObject({ phase: 'won', position: '000/000/000' });
  expect(scenes[0].title).toBe(texts['game.squares']);
  expect(records).toMatchObject([{ game: 'squares', result: 'won', presses: 4 }]);
  const entry = core.gameEntry(records[0], { id: 'first', at: '2031-03-09T14:05:00+01:00' });
  expect(core.bestScoresOf(core.tallyOf([entry], '2031-03-09')).today.tables).toMatchObject([
    { game: 'squares', by: 'time', rows: [{ id: 'first' }] },
  ]);
});

it('loads neither the emulator nor the terminal until they are called', async () => {
  const list = join(scratchFolder(), 'modules');
  const hook = dataUrl(`import { appendFileSync } from 'node:fs';
    export function load(url, context, next) {
      appendFileSync(${JSON.stringify(list)}, url + '\\n');
      return next(url, context);
    }`);
  const program = `import { register } from 'node:module';
    import { copyFileSync } from 'node:fs';
    register(${JSON.stringify(hook)});
    const { createEmulatedBoard, openScreen } = await import('ninelight');
    copyFileSync(${JSON.stringify(list)}, ${JSON.stringify(`${list}.at-import`)});
    const board = createEmulatedBoard();
    const screen = openScreen({ send() {}, quit() {} });
    await Promise.all([screen.close(), board.close()]);
    process.exit(0);`;
  const args = ['--input-type=module', '--eval', program];
  await promisify(execFile)(process.execPath, args, { cwd: ROOT });
  const loaded = sourcesOf(ROOT, readFileSync(`${list}.at-import`, 'utf8').split('\n'));
  expect(loaded).toContain('src/engine/loop.ts');
  expect(loaded.filter((name) => /src\/(emulator|terminal)\/|\/avr8js\//.test(name))).toEqual([]);
});
