import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runCommand } from '../support/command.ts';
import { makersHome } from './makers-home.ts';

it('setup rehearses on the emulated board from a pipe, and saves nothing', async () => {
  const { home, flags, wiringFile } = makersHome();
  const keys = 'A1 A2 A3 B1 B2 B3 C1 C2 C3';
  const input = `yes green red yes ${keys} start done nine ${keys} save`.replaceAll(' ', '\n');
  const { status, stdout, stderr } = await runCommand(['setup', '--board', 'emulated', ...flags], {
    home,
    input,
  });
  expect([status, stdout]).toEqual([0, 'That was a rehearsal, so nothing was saved.\n']);
  expect(stderr).toContain('[B1      ] [B2 white] [B3      ]');
  expect(stderr).toContain('(beep, beep)');
  expect(stderr).toContain('Start button on pin D7');
  expect(existsSync(wiringFile)).toBe(false);
});
