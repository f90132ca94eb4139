import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { runFlash } from '../../src/cli/board/flash.ts';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { THIS_HOST } from '../../src/ports/linux.ts';
import { clockFor, useVirtualTime } from '../link/rig.ts';
import { program, REST } from '../emulator/assemble.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from '../emulator/fixtures.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT, startPtyBoard } from '../support/pty-board.ts';
import { scratchFolder } from '../support/scratch.ts';
import { toHex } from './hex.ts';

const savedIn = (folder) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join();

/** Runs the command against a board without DTR, saying yes and pressing reset when asked. */
async function flashByHand(...args: string[]) {
  const bootloader = readImage(BOOTLOADERS.optiboot);
  const { chip, path } = await startPtyBoard({ bootloader, image: program(REST) });
  const data = scratchFolder();
  const command = startCommand(['flash', '--port', path, '--data-dir', data, ...args]);
  await expect.poll(() => command.output.stderr).toContain(`Replace the sketch on ${path}`);
  command.send('y');
  await expect.poll(() => command.output.stderr).toContain('reset button');

  const pressAgainIfNeeded = setInterval(() => {
    if (chip.inBootloader || command.output.stderr.includes('Writing')) return;
    chip.reset();
    // Through the blinking at once, which a busy machine would draw out.
    chip.run(400);
  }, 50);
  const { status, stdout, stderr } = await command.finished;
  clearInterval(pressAgainIfNeeded);
  expect(status, stderr).toBe(0);
  return { chip, stdout, saved: savedIn(data) };
}

describeWith({ ...NEEDS_SOCAT, ...NEEDS_BOOTLOADERS }, 'ninelight flash', () => {
  it('writes the firmware and remembers the board', async () => {
    const chip = new Emulator({
      bootloader: readImage(BOOTLOADERS.optiboot),
      image: program(REST),
    });
    const dataDir = scratchFolder();
    const [port, config] = [join(scratchFolder(), 'ttyNINE0'), join(scratchFolder(), 'x.toml')];
    for (const file of [port, config]) writeFileSync(file, '');
    const system = { host: THIS_HOST, list: async () => [], open: async () => chip.openPort() };
    const [stdout] = [process.stdout, process.stderr].map((stream) =>
      vi.spyOn(stream, 'write').mockReturnValue(true),
    );
    onTestFinished(() => void vi.restoreAllMocks());
    useVirtualTime();
    await clockFor(chip).settled(
      runFlash({ port, config, dataDir, yes: true, json: true }, system),
    );

    const image = readImage();
    expect(JSON.parse(stdout.mock.calls[0][0])).toMatchObject({
      port,
      bytes: image.length,
      chip: 'ATmega328P',
      verified: true,
    });
    expect(chip.flash.bytes.slice(0, image.length)).toEqual(image);
    expect(savedIn(dataDir)).toContain('ttyNINE0');
  });

  it('asks, waits for the reset button, and writes another sketch without remembering the board', async () => {
    const image = program(`NOP | ${REST}`);
    const file = join(scratchFolder(), 'other.hex');
    writeFileSync(file, toHex(image));
    const { chip, stdout, saved } = await flashByHand('--image', file);
    expect(stdout).toContain(`All ${image.length} bytes read back correctly`);
    expect(chip.flash.bytes.slice(0, image.length)).toEqual(image);
    expect(saved).not.toContain('ttyNINE0');
  });
});

// The port does not exist, so opening it would end in another message.
describe('ninelight flash leaves the port unopened', () => {
  const flash = (args: string[], input = '') =>
    runCommand(['flash', '--port', join(scratchFolder(), 'no-port'), ...args], { input });

  it('when the answer is no', async () => {
    const { status, stdout, stderr } = await flash([], 'n\n');
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toContain('Nothing was written.');
  });

  it('when nobody answers', async () => {
    const { status, stderr } = await flash([]);
    expect(status).toBe(2);
    expect(stderr).toContain('--yes');
  });

  it.each([
    ['damaged', toHex(new Uint8Array(64)).replace(':10001', ':10003'), /damaged.*line 2/],
    ['too large', toHex(new Uint8Array(32000)), /takes 32000 bytes/],
  ])('when the image is %s', async (_, text, message) => {
    const path = join(scratchFolder(), 'sketch.hex');
    writeFileSync(path, text);
    const { status, stderr } = await flash(['--yes', '--image', path]);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
  });
});
