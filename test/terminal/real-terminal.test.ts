import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { starterGame } from '../../src/cli/author.ts';
import { shellWord } from '../../src/cli/service/files.ts';
import { COMMAND, ROOT, runCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PROMPT, startShell } from './tmux.ts';

const [TAKEN, RESTORED] = ['1110', '0001'];
const fixture = (name) => [
  '--import',
  import.meta.resolve('tsx'),
  join(ROOT, 'test/terminal', name),
];
const playing = (...words) => [...COMMAND, 'play', ...words, '--board', 'sim'];

async function start(words: string[]) {
  const shell = startShell(scratchFolder());
  onTestFinished(shell.stop);
  const sees = (text) => expect.poll(shell.text, { interval: 100 }).toMatch(text);
  await sees(PROMPT);
  shell.node(...words);
  await sees(/(Presses|Moves)[^]*Ctrl-C quit/);
  expect(shell.modes()).toBe(TAKEN);
  return {
    ...shell,
    sees,
    async isRestored(status: RegExp) {
      await expect.poll(shell.modes, { interval: 100 }).toBe(RESTORED);
      await sees(/ready\$ *\n*$/);
      shell.enter('echo "status $?"; stty -a | grep -o ".icanon"');
      await sees(/\n icanon/);
      expect(shell.text()).toMatch(status);
    },
  };
}

describeWith({ tmux: 'tmux' }, 'in a real terminal', () => {
  it("--watch shows a game's error once", async () => {
    const file = join(scratchFolder(), 'tap.mjs');
    writeFileSync(file, starterGame('tap').replace('left === 0', 'left < 5 && left.no.such'));
    const shell = await start(playing(file, '--watch', '--position', '{"lit":4,"left":5}'));
    await shell.sees(/Press the lit key[^]*Watching/);
    shell.keys('s');
    await shell.sees(/Fix the file/);
    expect(shell.text().match(/rules\.outcome/g)).toHaveLength(1);
    writeFileSync(file, 'oops(');
    await shell.sees(/failed to load[^]*plays on/);
    expect(shell.text().match(/failed to load/g)).toHaveLength(1);
  });

  it('--watch shows an error in the first picture', async () => {
    const home = scratchFolder();
    const shell = startShell(home);
    onTestFinished(shell.stop);
    writeFileSync(join(home, 'tap.mjs'), starterGame('tap').replace(": 'dark'))", ": 'pink'))"));
    await expect.poll(shell.text).toContain(PROMPT);
    shell.node(...playing(join(home, 'tap.mjs'), '--watch'));
    await expect.poll(shell.text).toMatch(/look must give[^]*Watching/);
  });

  it('Three Kings is played to its end through a resize and a Ctrl-Z', async () => {
    const shell = await start(playing('kings'));
    shell.keys('z a KP8 KP5');
    await shell.sees(/Moves +2/);
    shell.tmux('resize-window', '-x', '44', '-y', '14');
    await shell.sees('Green to move · Moves 2');
    shell.keys('C-z');
    await shell.sees('Stopped');
    expect(shell.modes()).toBe(RESTORED);
    shell.tmux('resize-window', '-x', '100', '-y', '30');
    shell.enter('fg');
    await shell.sees(/Moves {2}2/);
    expect(shell.modes()).toBe(TAKEN);
    shell.keys('3 6 5 8 Down Down Enter Up Space');
    await shell.sees('Green wins');
    shell.keys('C-c');
    await shell.isRestored(/status 0/);
  });

  it('Squares is solved with Num Lock off, and Ctrl-D quits', async () => {
    const shell = await start(playing('squares', '--position', '001/110/000'));
    shell.keys('Home Up');
    await shell.sees(/Solved|initials/);
    shell.keys('C-d');
    await shell.isRestored(/status 0/);
  });

  it('the letter block and the language follow the settings', async () => {
    const shell = startShell(scratchFolder());
    onTestFinished(shell.stop);
    const sees = (text) => expect.poll(shell.text, { interval: 100 }).toMatch(text);
    await sees(PROMPT);
    shell.enter('export NINELIGHT_KIOSK_LANGUAGE=de NINELIGHT_PLAY_LETTER_KEYS=azeqsdwxc');
    shell.node(...playing('kings'));
    await sees(/außer[^]*AZE QSD WXC/);
    shell.keys('w q');
    await sees(/Züge +1/);
    shell.keys('C-c');
    await sees(/ready\$ *\n*$/);
  });

  it.each([
    ['throw', /Error: Something broke[^]*status 1/],
    ['exit', /status 3/],
  ])('the terminal is restored after a sudden %s', async (ending, status) => {
    const shell = await start([...fixture('mishap.ts'), ending]);
    shell.keys('7');
    await shell.isRestored(status);
  });
});

describeWith({ socat: 'socat' }, 'a terminal that stops reading', () => {
  it('holds up neither the program nor its closing', async () => {
    const folder = scratchFolder();
    const [script, done] = [join(folder, 'run'), join(folder, 'done')];
    const command = [process.execPath, ...fixture('flood.ts'), done].map(shellWord).join(' ');
    writeFileSync(script, `exec ${command} >&0 2>&0`);
    // With -u, socat writes to the pseudo-terminal and never reads it.
    const socat = spawn('socat', ['-u', 'STDIN', 'EXEC:sh run,pty,setsid,ctty'], {
      cwd: folder,
      env: { PATH: process.env.PATH, FORCE_COLOR: '3' },
    });
    onTestFinished(() => void socat.kill());
    await expect.poll(() => existsSync(done)).toBe(true);
  });
});

it('prints plain text without a terminal', async () => {
  const words = ['play', 'squares', '--board', 'sim', '--position', '110/110/000'];
  const { status, stdout } = await runCommand(words, { input: 'press A1\n' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/# # \.\n +# # \.[^]*Solved/);
  expect(stdout).not.toContain('\x1b');
});
