// Version 1.0 wrote the files in stored/, and 1.1 gave the answers. Fields may be added to them.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { ROOT } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { questionsFor } from './observe.ts';

const ANSWERS = JSON.parse(readFileSync(new URL('answers.json', import.meta.url), 'utf8'));

it.each(Object.keys(ANSWERS))('answers as the release did: %s', async (name) => {
  expect(await questionsFor(ROOT, scratchFolder())[name]()).toMatchObject(ANSWERS[name]);
});

it('compiles and runs the library calls of the release’s manual', () => {
  const node = (...args) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  const program = 'test/released/program.ts';
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node';
  expect(node('node_modules/typescript/bin/tsc', ...flags.split(' '), program).stdout).toBe('');
  expect(node('--import', 'tsx', program).stdout).toBe('draw A3-B3\n0,0,80\nwon 000/000/000\n');
});
