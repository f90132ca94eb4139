import { describe, expect, it, onTestFinished } from 'vitest';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { describeWith } from '../support/programs.ts';
import { program, REST, store } from './assemble.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from './fixtures.ts';

const [MCUSR, WDTCSR, UCSRA, UCSRB, UBRRL, UDR] = [0x54, 0x60, 0xc0, 0xc1, 0xc4, 0xc6];

/** Opens the UART at 500000 baud, waits about `deafMs`, then sends back whatever comes. */
const echo = (deafMs = 0) =>
  program(`${store(UBRRL, 1)} | ${store(UCSRB, 0x18)}
    LDI r24, 1 | LDI r25, ${16 * deafMs} | deaf: SBIW r24, 1 | BRNE deaf
    take: LDS r16, ${UCSRA} | SBRS r16, 7 | RJMP take | LDS r17, ${UDR}
    give: LDS r16, ${UCSRA} | SBRS r16, 5 | RJMP give | STS ${UDR}, r17 | RJMP take`);

function talkTo(chip, baudRate = 500000) {
  const port = chip.openPort(baudRate);
  const heard = [];
  port.onData((bytes) => heard.push(...bytes));
  return { port, heard };
}

const SIX = Uint8Array.of(1, 2, 3, 4, 5, 6);

describe('the serial link', () => {
  it('takes ten bit times for each byte', () => {
    const chip = new Emulator({ image: echo() });
    const { port, heard } = talkTo(chip);
    port.write(new Uint8Array(100));
    chip.run(1.01);
    expect([chip.serial.backlog, heard.length]).toEqual([50, 49]);
  });

  it('holds three bytes for a busy chip, and overruns on the fourth', () => {
    const chip = new Emulator({ image: echo(1) });
    const { port, heard } = talkTo(chip);
    port.write(SIX);
    chip.run(2);
    expect(heard).toEqual([1, 2, 6]);
    expect(chip.serial.overruns).toBe(3);
  });

  it('puts up with a slight difference in speed', () => {
    const chip = new Emulator({ image: echo() });
    const { port, heard } = talkTo(chip, 490000);
    port.write(SIX);
    chip.run(1);
    expect(heard).toEqual([...SIX]);
  });

  it('garbles bytes at the wrong speed, and changes speed only behind them', async () => {
    const chip = new Emulator({ image: echo() });
    const { port, heard } = talkTo(chip, 57600);
    port.write(SIX);
    const changed = port.setBaudRate(500000);
    chip.run(5);
    await changed;
    expect(heard.length).toBeGreaterThan(0);
    expect(heard.splice(0).filter((byte) => SIX.includes(byte))).toEqual([]);
    port.write(SIX);
    chip.run(1);
    expect(heard).toEqual([...SIX]);
  });

  it('drops and changes the bytes that it is told to', () => {
    const chip = new Emulator({ image: echo() });
    const { port, heard } = talkTo(chip);
    chip.tamper((byte, way) => (way === 'to-host' ? byte + 10 : byte % 2 ? byte : null));
    port.write(SIX);
    chip.run(1);
    expect(heard).toEqual([11, 13, 15]);
  });

  it('has one user at a time, and is lost once when the plug is pulled', async () => {
    const chip = new Emulator({ image: echo() });
    const reasons = [];
    (await chip.connector.open()).onLost((reason) => reasons.push(reason));
    await expect(chip.connector.open()).rejects.toThrow(/in use/);
    chip.unplug();
    chip.unplug();
    expect(reasons).toHaveLength(1);
    await expect(chip.connector.open()).rejects.toThrow(/unplugged/);
    chip.plugIn();
    expect((await chip.connector.open()).name).toBe('emulated');
  });
});

describe('resets', () => {
  it('leave their causes in MCUSR', () => {
    const chip = new Emulator({ image: program(REST) });
    expect(chip.memory[MCUSR]).toBe(0b001);
    chip.reset();
    expect(chip.memory[MCUSR]).toBe(0b011);
    chip.brownOut(3);
    chip.run(4);
    expect(chip.memory[MCUSR]).toBe(0b100);
  });

  it('do not come from DTR on a board without the capacitor', async () => {
    const chip = new Emulator({ image: program(REST), autoReset: false });
    expect(await chip.openPort().pulseReset()).toBe(false);
    expect(chip.memory[MCUSR]).toBe(0b001);
  });
});

/** Clears the reset flags, sets the watchdog to reset after 32 ms, and feeds it. */
const WATCHED = program(`${store(MCUSR, 0)} | ${store(WDTCSR, 0x18)} | ${store(WDTCSR, 0x09)}
  SEI | feed: WDR | RJMP feed`);

function resetsAfterHang(chip, ms) {
  const causes = [];
  chip.onReset((cause) => causes.push(cause));
  chip.run(50);
  chip.hang();
  chip.run(ms);
  return causes;
}

it('resets a hung chip when the watchdog runs out, and not before', () => {
  expect(resetsAfterHang(new Emulator({ image: WATCHED }), 31)).toEqual([]);
  expect(resetsAfterHang(new Emulator({ image: WATCHED }), 80)).toEqual(['watchdog']);
});

describeWith(NEEDS_BOOTLOADERS, 'after a watchdog reset', () => {
  it.each([
    ['optiboot', 1, false],
    ['oldNano', 5, true],
  ])('%s sees %i resets in 100 ms (still in the bootloader: %s)', (name, count, trapped) => {
    const chip = new Emulator({ image: WATCHED, bootloader: readImage(BOOTLOADERS[name]) });
    chip.runUntil(() => !chip.inBootloader);
    expect(resetsAfterHang(chip, 100)).toHaveLength(count);
    expect(chip.inBootloader).toBe(trapped);
  });
});

describe('time', () => {
  it('runs scheduled actions in order, at their moments, unless cancelled', () => {
    const chip = new Emulator({ image: program(REST) });
    const log = [];
    const note = (name) => () => log.push([name, chip.nowMs]);
    chip.after(7, note('late'));
    chip.after(2, note('first'));
    chip.after(2, note('second'));
    chip.after(3, note('cancelled'))();
    expect(chip.runUntil(() => log.length === 4, 10)).toBe(false);
    expect(log).toEqual([
      ['first', 2],
      ['second', 2],
      ['late', 7],
    ]);
  });

  it('when paced, moves by itself and never ahead of real time', async () => {
    const start = performance.now();
    const chip = new Emulator({ image: program(REST) }).pace();
    onTestFinished(() => chip.stop());
    await new Promise<void>((done) => chip.after(50, done));
    expect(performance.now() - start).toBeGreaterThanOrEqual(50);
  });

  it('refuses an image that is larger than the chip', () => {
    expect(() => new Emulator({ image: new Uint8Array(40000) })).toThrow(/does not fit/);
  });
});
