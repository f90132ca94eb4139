import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sourcesOf } from '../support/bundle.ts';
import { COMMAND, ROOT, runCommand, startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

const dataUrl = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;

/** The source of every module in the files that the command imports. */
async function modulesOf(args: string[]) {
  const list = join(scratchFolder(), 'modules');
  const hook = dataUrl(`import { appendFileSync } from 'node:fs';
    export function load(url, context, next) {
      appendFileSync(${JSON.stringify(list)}, url + '\\n');
      return next(url, context);
    }`);
  const register = dataUrl(`import { register } from 'node:module'; register("${hook}");`);
  const { status } = await runCommand(args, { command: ['--import', register, ...COMMAND] });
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
    /^src\/((kiosk|terminal|staff|site|web|emulator)\/|bringup\/(?!doctor\/check\.)|ports\/(?!backends)|venue\/(mqtt\/|props\/command)|board\/(firmata|serial)\/|languages\/(?!index)|games\/\w+\/languages|runtime\/import-game)/;
  expect(modules.filter((url) => unused.test(url))).toEqual([]);
});

it('says that the board that a kiosk knows is absent', async () => {
  const home = scratchFolder();
  const boards = [{ identity: 'gone', path: join(home, 'tty'), description: 'Uno' }];
  writeFileSync(join(home, 'known-boards.json'), JSON.stringify({ version: 1, boards }));
  const { output } = startCommand(['kiosk', '--http-port', '0', '--data-dir', home]);
  await expect.poll(() => output.stderr).toMatch(/tty \(Uno\) is not plugged in/);
});
