import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readImage } from '../../src/ports/emulator.ts';
import { decodeStatus, KIND, tonePayload } from '../../src/board/serial/protocol.ts';
import { setupPayload } from '../../src/board/serial/setup.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { describeWith } from '../support/programs.ts';
import { holds } from '../support/property.ts';
import { bare, EVERYTHING, OLD_NANO, PANEL, PIXEL, range, setUp } from './bench.ts';

const VERSION = [0xf9, 2, 5];

const septet = fc.oneof(fc.nat(127), fc.nat(20));
const id = fc.constantFrom(...[1, 2, 3, 4, 5, 0x10].map((command) => [0x51, command]), [0x6d], [9]);
const stream = fc
  .array(
    fc.oneof(
      fc.array(fc.oneof(fc.nat(255), septet)),
      fc
        .tuple(id, fc.array(septet, { maxLength: 6 }))
        .map((parts) => [0xf0, ...parts.flat(), 0xf7]),
      fc.tuple(fc.constantFrom(0xf4, 0xf5, 0x90, 0x91, 0x92, 0xd0, 0xd2), septet, septet),
      fc.constant([0xf0, ...range(120), 0xf7]),
    ),
    { maxLength: 20 },
  )
  .map((pieces) => pieces.flat());

describe('any stream of bytes', () => {
  it('leaves it running, and able to take the very next message', async () => {
    const { chip, say, heard } = bare({ wiring: PANEL });
    await holds(
      fc.property(stream, (bytes) => {
        say(bytes, [0xff], PIXEL.configure(6, 2), PIXEL.set(1, [1, 2, 3]), PIXEL.show);
        expect(chip.leds.colours[1]).toEqual([1, 2, 3]);
        expect(say([0xf9])).toEqual(VERSION);
      }),
      40,
    );
    // A restart by the watchdog would have announced the name again.
    expect(Buffer.from(heard).toString('latin1').split('N\0i\0n\0e')).toHaveLength(2);
  });

  it('cannot move a pin or undo the set-up while a host is watched', async () => {
    const { chip, write, ask } = setUp();
    const { setupCrc } = decodeStatus(ask(KIND.heartbeat));
    const spare = () => [5, 9, 10, 11, 12, 13, 17, 18, 19].map((pin) => chip.pin(pin));
    await holds(
      fc.property(stream, (bytes) => {
        write(bytes);
        expect(decodeStatus(ask(KIND.heartbeat)).setupCrc).toBe(setupCrc);
        expect(new Set(spare())).toEqual(new Set(['floating']));
      }),
      40,
    );
  });

  it('that waits for an LED write leaves room for what follows it', () => {
    const { chip, write, ask } = setUp();
    for (const lead of [0, 10, 20, 40]) {
      chip.run(2);
      write(PIXEL.fill([255, 255, 255]), PIXEL.show, range(lead), [0xf0, ...range(120), 0xf7]);
      expect(ask(KIND.heartbeat), `after ${lead} bytes`).toBeDefined();
    }
  });

  it.each([[[0x80]], [[1]], [[0xf0, 0x51, 0x10, ...range(120)]]])(
    'that never ends a message neither holds up a press nor starts it again (%#)',
    (unit) => {
      const { chip, write, changes } = setUp();
      // At ten microseconds a byte, this outlasts the watchdog's 250 ms.
      write(range(28_000).map((at) => unit[at % unit.length]));
      chip.run(20);
      const pressedAt = chip.nowMs;
      chip.keys.tap(4, 5);
      chip.run(270);
      const [press, release] = changes().map(({ atMs }) => atMs - pressedAt);
      expect(press).toBeLessThan(1);
      expect(release).toBeLessThan(22);
      expect(chip.serial.baudRate).toBe(1_000_000);
    },
  );

  it('of questions that take longer to answer than to ask does not wedge it', () => {
    const { say } = bare();
    say(...range(60).map(() => [0xf0, 0x6b, 0xf7]));
    expect(say([0xf9])).toEqual(VERSION);
  });
});

describe('the stack', () => {
  const [STATIC_LIMIT, UNTOUCHED] = [0x100 + 1648, 0xa5];

  it('leaves 200 bytes free with every part at work', () => {
    const wiring = { ...EVERYTHING, ledCount: 64, cellLeds: PANEL.cellLeds };
    const { chip, write, send, ask } = setUp({ wiring, diodes: 'none', bounceMs: 3 });
    const stackPointer = chip.memory[0x5d] | (chip.memory[0x5e] << 8);
    chip.memory.fill(UNTOUCHED, STATIC_LIMIT, stackPointer);
    for (const step of range(24)) {
      const tuning = { ...DEFAULT_TUNING, releaseMs: 2 + (step >> 2) };
      send(KIND.setup, setupPayload({ ...wiring, piezoPin: null }, tuning));
      send(KIND.tone, tonePayload(9, 100, 50));
      send(KIND.relay, [9, 0, 0]);
      write(PIXEL.fill([255, 200, step]), PIXEL.show);
      for (const key of [0, 1, 3]) chip.after((step * key) / 20, () => chip.keys.tap(key, 3));
      ask(step % 2 ? KIND.scan : KIND.heartbeat, [0x7f, 0x7f, 0x3f]);
    }
    const lowest = chip.memory.findIndex((byte, at) => at >= STATIC_LIMIT && byte !== UNTOUCHED);
    expect(lowest - STATIC_LIMIT).toBeGreaterThanOrEqual(200);
  });
});

describe('when its host dies', () => {
  function orphaned() {
    const bench = setUp();
    bench.write(PIXEL.fill([0, 80, 0]), PIXEL.show);
    bench.send(KIND.tone, tonePayload(9, 5000, 60_000));
    bench.die();
    void bench.port.setBaudRate(57_600);
    return bench;
  }

  it('falls silent, returns to 57600, and shows a dim pattern that moves slowly', () => {
    const { chip, latches, say } = orphaned();
    chip.run(650);
    expect(chip.lights[0]).toEqual([0, 80, 0]);
    latches.length = 0;
    chip.run(1200);
    expect(chip.piezo.hz).toBe(0);
    expect(say([0xf9])).toEqual(VERSION);
    expect(latches.map(({ colours }) => colours.findIndex(([red]) => red))).toEqual([1, 2, 3]);
    expect(Math.max(...latches.map(({ currentMa }) => currentMa))).toBeLessThan(2);
  });

  it('gives way to an ordinary script', () => {
    const { chip, say } = orphaned();
    chip.run(750);
    say([0xf4, 2, 1], [0xf5, 2, 1]);
    chip.run(600);
    expect([chip.lights, chip.pin(2), chip.pin(14)]).toEqual([DARK_FRAME, 'high', 'floating']);
  });
});

describe('the watchdog', () => {
  it('starts a hung sketch again within half a second, silent and with its pins let go', () => {
    const { chip, send, port, heard, die } = setUp();
    send(KIND.tone, tonePayload(9, 5000, 60_000));
    die();
    void port.setBaudRate(57_600);
    chip.run(5);
    heard.length = 0;
    chip.hang();
    expect(chip.runUntil(() => heard.includes(0xf7), 500)).toBe(true);
    expect([2, 6, 9, 14].map((pin) => chip.pin(pin))).toEqual(Array(4).fill('floating'));
  });
});

describeWith({ [OLD_NANO]: 'arduino-core-avr' }, 'an old Nano', () => {
  it('reads a row of keys on D13, which its bootloader leaves driven', () => {
    const wiring = { ...DEFAULT_WIRING, rowPins: [11, 12, 13] };
    const { chip, changes } = setUp({ wiring, bootloader: readImage(OLD_NANO) });
    chip.keys.tap({ row: 2, column: 0 }, 1);
    chip.run(15);
    expect(changes().map(({ switches }) => switches)).toEqual([1 << 8, 0]);
  });

  it('is never handed by the watchdog to its bootloader, which would loop for ever', () => {
    const { chip, say } = bare({ bootloader: readImage(OLD_NANO) });
    const resets = [];
    chip.onReset((cause) => resets.push(cause));
    for (const _ of range(2)) {
      chip.hang();
      expect(chip.runUntil(() => chip.inBootloader, 300)).toBe(false);
      expect(say([0xf9])).toEqual(VERSION);
    }
    expect(resets).toEqual([]);
  });
});
