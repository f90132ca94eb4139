// Version 1.0 wrote the files in stored/, and 1.1 gave the answers. Fields may be added to them.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/command.ts';
import { questionsFor } from './observe.ts';

const ANSWERS = JSON.parse(readFileSync(new URL('answers.json', import.meta.url), 'utf8'));
// The changelog gives this break's upgrade step: the scene's `panel` replaces its `target`.
delete ANSWERS.kiosk.fields.target;

// Together, since the computer's replies and the replays take real time.
it.concurrent.for(Object.keys(ANSWERS))(
  'answers as the release did: %s',
  async (name, { expect, onTestFinished }) => {
    const home = mkdtempSync(join(tmpdir(), 'ninelight-'));
    onTestFinished(() => rmSync(home, { recursive: true }));
    expect(await questionsFor(ROOT, home)[name]()).toMatchObject(ANSWERS[name]);
  },
);

it('compiles and runs the library calls of the release’s manual', () => {
  const node = (...args) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  const program = 'test/released/program.ts';
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node';
  expect(node('node_modules/typescript/bin/tsc', ...flags.split(' '), program).stdout).toBe('');
  expect(node('--import', 'tsx', program).stdout).toBe('draw A3-B3\n0,0,80\nwon 000/000/000\n');
});
