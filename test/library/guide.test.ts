import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { transformSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { ROOT, runCommand, startCommand } from '../support/command.ts';
import { EXAMPLES, TYPE_CHECK, writeExamples } from '../support/guide.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';
import { kingsShown } from '../support/player.ts';
import { scratchFolder } from '../support/scratch.ts';

const run = promisify(execFile);
const TSX = ['--import', import.meta.resolve('tsx')];

/** A maker's project, with the built package among its modules. */
function project() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/ninelight'), 'junction');
  for (const name of ['johnny-five', 'node-pixel', 'firmata-io']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name), 'junction');
  }
  writeFileSync(join(cwd, 'package.json'), '{"type":"module"}');
  writeExamples(cwd);
  return { cwd };
}

it.each(EXAMPLES.filter(({ prints }) => prints))(
  '$file prints what it says',
  async ({ code, prints }) => {
    const args = ['--input-type=module', '--eval', transformSync(code, { loader: 'ts' }).code];
    expect((await run(process.execPath, args, project())).stdout).toBe(`${prints}\n`);
  },
);

it('venue.ts serves the kiosk with the saved settings, and keeps the journal', async () => {
  const { cwd: home } = project();
  const config = join(home, 'saved.toml');
  writeFileSync(config, '[kiosk]\nhttp_port = 0\n[play]\nposition = "110/110/000"');
  const { child, output, finished } = startCommand([], {
    home,
    env: { NINELIGHT_CONFIG: config, NINELIGHT_BOARD: 'sim' },
    command: [...TSX, join(home, 'venue.ts')],
  });
  await expect.poll(() => output.stderr).toMatch(/The kiosk is at/);
  const page = new WebSocket(`${/http\S+/.exec(output.stderr)[0]}ws`);
  await once(page, 'open');
  page.send(JSON.stringify({ type: 'start' }));
  page.send(JSON.stringify({ type: 'press', cell: 0 }));
  await expect.poll(() => output.stdout).toBe('Someone has won squares.\n');
  child.kill('SIGINT');
  expect((await finished).status).toBe(0);
  expect(JSON.parse((await runCommand(['scores', '--json'], { home })).stdout).gamesPlayed).toBe(1);
});

it('is well typed', async () => {
  expect(await run(process.execPath, TYPE_CHECK, project()).catch((error) => error)).toMatchObject({
    stdout: '',
  });
});

describeWith(NEEDS_SOCAT, 'play.ts', () => {
  it('plays on a serial board and on the screen', async () => {
    const board = await startPtyBoard();
    // Its stdout is a pipe, which cannot be asked about colour. NO_COLOR would spare it the question.
    const env = { ...process.env, NO_COLOR: '' };
    const child = spawn(process.execPath, [...TSX, 'play.ts', board.path], { ...project(), env });
    onTestFinished(() => void child.kill('SIGKILL'));
    let screen = '';
    child.stdout.on('data', (text) => (screen += text));
    child.stderr.pipe(process.stderr);
    await expect.poll(() => screen).toContain('board connected');
    await expect.poll(() => kingsShown(board.chip.lights)).toBe('RRR/.../GGG');
    await board.press(6);
    await board.press(3);
    await expect.poll(() => kingsShown(board.chip.lights)).toBe('RRR/G../.GG');
    await expect.poll(() => screen).toMatch(/Red.*to.*move/);
  });
});
