import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { REOPEN_AFTER_REFUSAL_MS } from '../../src/board/driver.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { OLD_NANO, OPTIBOOT } from '../firmware/bench.ts';
import { describeWith } from '../support/programs.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { drive, onFakeChip, onRealImage, picture, playing, useVirtualTime } from './rig.ts';

describe('waiting for a board', () => {
  it('starts before the board is plugged in, says why once, and then paints it', async () => {
    const { chip, board, events, pass, reason, showing } = onFakeChip({ plugged: false });
    board.show(picture());
    await pass(60_000);
    expect(reason()).toBe('No board was found. Plug it in.');
    expect(events).toHaveLength(1);
    chip.plugIn('COM7');
    expect(await showing(picture())).toBeLessThan(1000);
    expect(board.link).toEqual({ status: 'connected', name: 'COM7', framesPerSecond: 60 });
  });

  it.each([1000, 4000])('waits out a board that is deaf for %i ms', async (bootMs) => {
    const { chip, connected, statuses } = onFakeChip({ bootMs });
    expect(await connected()).toBeLessThan(bootMs + 200);
    expect(chip.opens).toBe(1);
    expect(statuses()).toEqual(['connected']);
  });

  it('takes over a board that never resets, and that a killed program left at its top speed', async () => {
    const first = await playing(onRealImage({ autoReset: false }));
    const { chip } = first;
    chip.tamper(() => null);
    await first.close();
    chip.tamper();
    expect(chip.serial.baudRate).toBe(1_000_000);
    const second = drive(chip, {});
    onTestFinished(second.close);
    second.board.show(picture(1));
    expect(await second.showing(picture(1))).toBeLessThan(1000);
  });

  it.each([
    ['Ninelight', 1],
    ['StandardFirmata.ino', 0],
  ])('tells the connector that %s answered %i times', async (firmwareName, times) => {
    useVirtualTime();
    const chip = new FakeChip({ firmwareName });
    const answered = vi.fn();
    const { pass, close } = drive(chip, { connector: { ...chip.connector, answered } });
    await pass(1000);
    await close();
    expect(answered).toHaveBeenCalledTimes(times);
  });
});

describeWith({ [OPTIBOOT]: 'arduino-core-avr' }, 'a bootloader in front of the firmware', () => {
  it.each([OPTIBOOT, OLD_NANO])('is not held up by the handshake (%#)', async (path) => {
    const rig = onRealImage({ bootloader: readImage(path) });
    expect(await rig.connected()).toBeLessThan(1500);
    expect(rig.statuses()).toEqual(['connected']);
  });
});

describe('a board that cannot be used', () => {
  it('says that a silent one needs flashing, once, and connects when it speaks', async () => {
    const { chip, pass, reason, events, connected } = onFakeChip();
    chip.silence();
    await pass(30_000);
    expect(reason()).toMatch(/on fake does not answer\. Run `ninelight flash`/);
    expect(events).toHaveLength(1);
    chip.tamper();
    expect(await connected()).toBeLessThan(REOPEN_AFTER_REFUSAL_MS + 1000);
  });

  it("leaves a silent one's port free for flashing, three seconds in every eight", async () => {
    const { chip, pass, until } = onFakeChip();
    chip.silence();
    await pass(1);
    for (let round = 0; round < 3; round++) {
      expect(await until(() => !chip.isOpen)).toBeLessThan(5100);
      expect(await until(() => chip.isOpen)).toBeGreaterThan(2900);
    }
  });

  it('tells a sketch that chatters from silence', async () => {
    const { chip, pass, reason } = onFakeChip();
    chip.tamper((byte, direction) => (direction === 'to-host' ? 0x41 : byte));
    await pass(6000);
    expect(reason()).toMatch(/not Firmata at 57600 baud.*`ninelight flash`/);
  });

  it('names another firmware, and leaves its port free for flashing', async () => {
    const { chip, pass, reason } = onFakeChip({
      firmwareName: 'StandardFirmata.ino',
      version: [2, 5],
    });
    await pass(500);
    expect(reason()).toMatch(
      /another firmware, "StandardFirmata.ino" 2\.5\. Run `ninelight flash`/,
    );
    expect(chip.isOpen).toBe(false);
  });

  it("keeps a firmware's name from working the terminal", async () => {
    const { pass, reason } = onFakeChip({ firmwareName: `\u001b[2J\n${'x'.repeat(90)}` });
    await pass(500);
    expect(reason()).toMatch(/"\uFFFD\[2J\uFFFDx+…"/);
  });

  it.each([
    [[0, 9], /version 0\.9 of .* needs version 1\.1\. Run `ninelight flash`/],
    [[2, 0], /version 2\.0 of .* needs version 1\.1\. Update Ninelight/],
  ] as const)('gives both versions for our firmware at %j', async (version, message) => {
    const { pass, reason } = onFakeChip({ version });
    await pass(500);
    expect(reason()).toMatch(message);
  });

  it('accepts a later minor version', async () => {
    expect(await onFakeChip({ version: [1, 7] }).connected()).toBeLessThan(100);
  });

  it('does not call it another firmware for one damaged letter', async () => {
    const { chip, connected, statuses } = onFakeChip();
    let damaged = false;
    chip.tamper((byte) => (byte === 0x4e && !damaged ? ((damaged = true), 0x4d) : byte));
    await connected();
    expect([damaged, statuses()]).toEqual([true, ['connected']]);
  });

  it.each([5, 6, 10, 15, 17, 30])(
    'does not call it another firmware when every %ith byte is lost',
    async (period) => {
      const { chip, pass, events } = onFakeChip({ autoReset: false });
      let count = 0;
      chip.tamper((byte) => (++count % period ? byte : null));
      await pass(3000);
      expect(JSON.stringify(events)).not.toMatch(/another firmware|needs version/);
    },
  );

  it('says so when the chip refuses a wiring that uses a pin twice', async () => {
    const { chip, until, reason } = onRealImage({ wiring: { ...DEFAULT_WIRING, startPin: 6 } });
    await until(() => reason().includes('refused'));
    expect(reason()).toMatch(/a pin is used twice.*`ninelight setup`/);
    expect(chip.shorts).toBe(0);
  });
});
