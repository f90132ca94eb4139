import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sourcesOf } from '../support/bundle.ts';
import { COMMAND, ROOT, runCommand, startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const dataUrl = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;

/** Node's arguments that add this module of loader hooks. Node 20 lacks `registerHooks`. */
const withHook = (code: string) => [
  '--import',
  dataUrl(`import module from 'node:module';
    const hooks = "${dataUrl(code)}";
    module.registerHooks ? module.registerHooks(await import(hooks)) : module.register(hooks);`),
];

/** The source of every module in the files that the command imports. */
async function modulesOf(args: string[]) {
  const list = join(scratchFolder(), 'modules');
  const hook = withHook(`import { appendFileSync } from 'node:fs';
    export function load(url, context, next) {
      appendFileSync(${JSON.stringify(list)}, url + '\\n');
      return next(url, context);
    }`);
  const { status } = await runCommand(args, { command: [...hook, ...COMMAND] });
  expect(status).toBe(0);
  return sourcesOf(ROOT, readFileSync(list, 'utf8').trim().split('\n'));
}

it.skipIf(process.env.FROM_SOURCE)('loads nothing of a feature that is switched off', async () => {
  const modules = await modulesOf(['play', 'squares', '--board', 'sim', '--json']);
  const packages = modules.flatMap((url) => /.*node_modules\/([^/]+)/.exec(url)?.[1] ?? []);
  const needed = ['@exodus', 'commander', 'crc-32', 'env-paths', 'is-safe-filename', 'valibot'];
  expect(packages.filter((name) => !needed.includes(name))).toEqual([]);
  expect(modules).toContainEqual(expect.stringMatching(/engine\/loop\.ts$/));
  // The help lists the names in doctor/check.ts and ports/backends.ts.
  const unused =
    /^src\/((kiosk|terminal|staff|site|web|emulator)\/|bringup\/(?!doctor\/check\.)|ports\/(?!backends)|venue\/(mqtt\/|props\/command)|board\/(firmata|serial)\/|languages\/(?!index)|games\/\w+\/languages|plugins\/import-game)/;
  expect(modules.filter((url) => unused.test(url))).toEqual([]);
});

it.skipIf(process.env.FROM_SOURCE)('reads no game for --version, and all for help', async () => {
  expect((await modulesOf(['--version'])).filter((url) => url.includes('src/games'))).toEqual([]);
  for (const args of [
    ['play', '--help'],
    ['solve', '-h'],
    ['help', 'web'],
  ])
    expect((await runCommand(args)).stdout).toMatch(/squares,\s+kings,[^]*lock,/);
});

/** The functions of the built-in games that the command calls. It runs the source, where each game has its own files. */
async function gameCallsOf(args: string[], input: string) {
  const folder = scratchFolder();
  // tsx would hide the names of arrow functions from V8's coverage.
  const hook = withHook(`import { readFileSync } from 'node:fs';
    import { transformSync } from '${import.meta.resolve('esbuild')}';
    export function load(url, context, next) {
      if (!url.includes('/src/games/')) return next(url, context);
      const { code } = transformSync(readFileSync(new URL(url)), { loader: 'ts' });
      return { format: 'module', source: code, shortCircuit: true };
    }`);
  const { status } = await runCommand(args, {
    input,
    command: ['--import', import.meta.resolve('tsx'), ...hook, join(ROOT, 'src/cli/bin.ts')],
    env: { NODE_V8_COVERAGE: folder, TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.json') },
  });
  expect(status).toBe(0);
  const scripts = readdirSync(folder).flatMap(
    (name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).result,
  );
  return scripts.flatMap(({ url, functions }) => {
    const game = /src\/games\/(\w+)\//.exec(url)?.[1];
    // The first is the module itself.
    const called = functions.slice(1).filter(({ ranges }) => game && ranges[0].count > 0);
    return called.map(({ functionName }) => ({ game, name: functionName }));
  });
}

it('runs nothing of the other games to show the menu and play one', async () => {
  const input = 'menu\nstart\npress A1\nhint\n';
  const calls = await gameCallsOf(['play', '--board', 'sim', '--json'], input);
  expect(calls).toContainEqual({ game: 'squares', name: 'solveSquares' });
  // The menu asks each game whether it suits the board, and `stage` only describes a level.
  expect(calls).toContainEqual({ game: 'code', name: 'suits' });
  const others = calls.filter(({ game }) => game !== 'squares');
  expect(others.filter(({ name }) => !['suits', 'stage'].includes(name))).toEqual([]);
});

it('says that the board that a kiosk knows is absent', async () => {
  const home = scratchFolder();
  const boards = [{ identity: 'gone', path: join(home, 'tty'), description: 'Uno' }];
  writeFileSync(join(home, 'known-boards.json'), JSON.stringify({ version: 1, boards }));
  const { output } = startCommand(['kiosk', '--http-port', '0', '--data-dir', home]);
  await expect.poll(() => output.stderr).toMatch(/tty \(Uno\) is not plugged in/);
});
