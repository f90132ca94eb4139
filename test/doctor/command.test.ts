import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openSerialPort } from '../../src/ports/port.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';
import { scratchFolder } from '../support/scratch.ts';

/** The link is left out: a busy machine may earn it a warning. */
const verdicts = (stdout) =>
  JSON.parse(stdout)
    .results.filter(({ check }) => check !== 'link')
    .map(({ check, status }) => `${check} ${status}`);

describeWith(NEEDS_SOCAT, 'doctor, with the real firmware behind a pseudo-terminal', () => {
  it('finds a stuck key with no terminal, and says what it could not check', async () => {
    const { chip, path } = await startPtyBoard();
    chip.keys.set(4, true);
    // Its stdin stays open and silent, as under a script.
    const { status, stdout } = await startCommand(['doctor', '--json', '--port', path]).finished;
    expect([status, JSON.parse(stdout).ok]).toEqual([1, false]);
    expect(verdicts(stdout)).toEqual([
      'port ok',
      'firmware ok',
      'leds skipped',
      'leds ok',
      'keys failed',
      'keys skipped',
      'piezo skipped',
    ]);
    expect(stdout).toContain('Key B2 (pins D3 and A1) is down');
    expect(chip.leds.peakCurrentMa).toBeGreaterThan(250);
    expect(chip.leds.peakCurrentMa).toBeLessThanOrEqual(300);
  });

  it.runIf(process.platform !== 'win32')(
    'leaves the board dark, and blames nothing, when a signal comes under full load',
    async () => {
      const { chip, path } = await startPtyBoard();
      const doctor = startCommand(['doctor', 'LEDs', '--port', path]);
      const stopWatching = chip.leds.onLatch(({ currentMa }) => {
        if (currentMa < 200) return;
        stopWatching();
        doctor.child.kill('SIGTERM');
      });
      const { status, stdout, stderr } = await doctor.finished;
      expect([status, stderr]).toEqual([1, 'ninelight: Cancelled.\n']);
      expect(stdout).not.toContain('failed');
      await new Promise<void>((done) => chip.after(900, done));
      expect(chip.leds.currentMa).toBe(0);
    },
  );

  it.runIf(process.platform === 'linux')('names the program that holds the port', async () => {
    const { path } = await startPtyBoard();
    const holder = await openSerialPort(path);
    const { stdout } = await runCommand(['doctor', 'port', '--port', path]);
    await holder.close();
    expect(stdout).toMatch(new RegExp(`is busy: [^(]*\\(process ${process.pid}\\) has it open`));
  });
});

it('doctor passes the emulated board, from a pipe', async () => {
  const input = 'red green yes yes A1 A2 A3 B1 B2 B3 C1 C2 C3 start colour yes'.replaceAll(
    ' ',
    '\n',
  );
  const { status, stdout } = await runCommand(
    ['doctor', '--board', 'emulated', '--ask', '--json'],
    { input },
  );
  expect(verdicts(stdout).filter((verdict) => !verdict.endsWith(' ok'))).toEqual([]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringContaining('All nine keys, Start and Colour answer.'),
  ]);
});

it('doctor refuses a check that it does not have, and a port for the emulator', async () => {
  const unknown = await runCommand(['doctor', 'lights']);
  const both = await runCommand([
    'doctor',
    '--board',
    'emulated',
    '--port',
    join(scratchFolder(), 'tty'),
  ]);
  expect([unknown.status, both.status]).toEqual([2, 2]);
  expect(unknown.stderr).toContain('port, firmware, link, leds, keys, piezo');
});
