import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { crc16, decodeStatus, KIND, tonePayload } from '../../src/board/serial/protocol.ts';
import { BLACK } from '../../src/grid/colour.ts';
import { COLOUR_ORDERS, DEFAULT_WIRING, USABLE_PINS } from '../../src/grid/wiring.ts';
import { holds } from '../support/property.ts';
import { bare, PANEL, PIXEL, range, setUp } from './bench.ts';

const WHITE = [255, 255, 255];

describe('the signal to the LEDs', () => {
  it('is inside the windows of old and new parts, on every pin', () => {
    for (const ledPin of USABLE_PINS) {
      const { chip, say } = bare({ wiring: { ...DEFAULT_WIRING, ledPin } });
      say(PIXEL.configure(ledPin, 9), PIXEL.set(8, [0xaa, 0x55, 0x0f]), PIXEL.show);
      expect([chip.lights[8], chip.leds.violations]).toEqual([[0xaa, 0x55, 0x0f], []]);
    }
  });

  it('gives a 1 as long a period as a 0', () => {
    const { say, latches } = setUp({ tuning: { currentLimitMa: 4000 } });
    const lengthMs = (rgb) => {
      say(PIXEL.fill(rgb), PIXEL.show);
      return latches.at(-1).atMs - latches.at(-1).startMs;
    };
    // One cycle less for each 1 would take 12 µs off the frame.
    expect(Math.abs(lengthMs(WHITE) - lengthMs(BLACK))).toBeLessThan(0.003);
  });

  it('leaves 300 µs to latch between frames that follow at once', () => {
    const { chip, write, latches } = setUp({ baudRate: 500_000 });
    write(...range(40).flatMap((step) => [PIXEL.set(0, [step, 0, 0]), PIXEL.show]));
    chip.run(16);
    expect(latches.length).toBeGreaterThan(10);
    expect(new Set(latches.map(({ bytes }) => bytes.length))).toEqual(new Set([27]));
    expect([chip.lights[0], chip.leds.violations]).toEqual([[39, 0, 0], []]);
  });

  it.each(
    [
      ['nine', DEFAULT_WIRING],
      ['64', PANEL],
      ['64 RGBW', { ...PANEL, colourOrder: 'GRBW' as const }],
    ].flatMap((chain) => [500_000, 1_000_000].map((baudRate) => [...chain, baudRate])),
  )(
    'for %s LEDs loses no byte of a full link, with keys and a tone going (%#)',
    (_, wiring, baudRate) => {
      const { chip, write, send, ask } = setUp({ wiring, baudRate, bounceMs: 3 });
      send(KIND.tone, tonePayload(5, 100, 1000));
      for (const step of range(30)) {
        // The bytes of a whole frame arrive while the one before is written.
        const frame = range(9).map((cell) => [step, cell, 0]);
        write(PIXEL.show, ...frame.map((rgb, cell) => PIXEL.set(cell, rgb)), PIXEL.show);
        chip.keys.tap(step % 9, 4);
        expect(decodeStatus(ask(KIND.heartbeat)).shownCrc).toBe(crc16(frame.flat()));
      }
      expect([chip.serial.overruns, chip.leds.violations]).toEqual([0, []]);
    },
  );

  it.each(COLOUR_ORDERS)('follows the colour order %s', (colourOrder) => {
    const { chip, say } = setUp({ wiring: { ...DEFAULT_WIRING, colourOrder } });
    say(PIXEL.fill([1, 2, 3]), PIXEL.show);
    expect(chip.lights[4]).toEqual([1, 2, 3]);
  });
});

describe('an RGBW LED', () => {
  it('is given on its white what red, green and blue have in common', () => {
    const { say, latches } = setUp({ wiring: { ...DEFAULT_WIRING, colourOrder: 'GRBW' } });
    say(PIXEL.set(0, [50, 20, 30]), PIXEL.show);
    expect([...latches.at(-1).bytes]).toEqual([0, 30, 10, 20, ...Array(32).fill(0)]);
  });
});

describe('the current limit', () => {
  it('holds 64 white LEDs of an ordinary script to 300 mA', () => {
    const { chip, say } = bare({ wiring: PANEL });
    say(PIXEL.configure(6, 64), PIXEL.fill(WHITE), PIXEL.show);
    expect(chip.leds.peakCurrentMa).toBeLessThanOrEqual(300);
    expect(chip.leds.currentMa).toBeGreaterThan(280);
  });

  it.each([
    [20, 'GRB'],
    [300, 'GRB'],
    [4000, 'GRB'],
    [300, 'GRBW'],
  ] as const)(
    'of %i mA holds for any picture in %s, and spares those under it',
    async (limit, colourOrder) => {
      const wiring = { ...PANEL, colourOrder };
      const { chip, write } = setUp({ wiring, tuning: { currentLimitMa: limit } });
      const colour = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
      const pictures = fc.array(fc.oneof(colour, fc.constant(BLACK)), {
        minLength: 9,
        maxLength: 9,
      });
      await holds(
        fc.property(pictures, (frame) => {
          write(...frame.map((rgb, cell) => PIXEL.set(cell, rgb)), PIXEL.show);
          chip.run(8);
          const wanted = range(64).map((led) => [...frame[led % 9]]);
          const wantedMa = (wanted.flat().reduce((sum, byte) => sum + byte) * 20) / 255;
          if (wantedMa <= limit) expect(chip.leds.colours).toEqual(wanted);
          expect(chip.leds.peakCurrentMa).toBeLessThanOrEqual(limit);
        }),
        25,
      );
    },
  );
});

describe("node-pixel's shift", () => {
  const [FORWARD, WRAP] = [0x20, 0x40];

  it.each([
    [2 | FORWARD | WRAP, [4, 5, 1, 2, 3]],
    [2 | WRAP, [3, 4, 5, 1, 2]],
    [2 | FORWARD, [0, 0, 1, 2, 3]],
    [2, [3, 4, 5, 0, 0]],
    [7 | WRAP, [3, 4, 5, 1, 2]],
    [7, [0, 0, 0, 0, 0]],
    [0, [1, 2, 3, 4, 5]],
  ])('by %i gives %j', (bits, reds) => {
    const { chip, say } = bare();
    say(PIXEL.configure(6, 5), ...range(5).map((index) => PIXEL.set(index, [index + 1, 0, 0])));
    say(PIXEL.shift(bits), PIXEL.show);
    expect(chip.lights.slice(0, 5).map(([red]) => red)).toEqual(reds);
  });
});

describe('pixels that are laid out as they arrive', () => {
  it('give the frames that were shown, on both sides of the current limit', () => {
    const { chip, say, latches } = setUp({ tuning: { currentLimitMa: 60 } });
    const total = () => chip.lights.flat().reduce((sum, channel) => sum + channel);
    say(PIXEL.fill([1, 1, 1]), PIXEL.show);
    say(PIXEL.set(0, [255, 255, 0]), PIXEL.show);
    expect([chip.lights[0], total()]).toEqual([[255, 255, 0], 534]);
    say(PIXEL.set(1, [255, 255, 0]), PIXEL.show);
    expect(latches.at(-1)?.currentMa).toBeLessThanOrEqual(60);
    say(PIXEL.set(1, [0, 0, 0]), PIXEL.show);
    expect([chip.lights[0], total()]).toEqual([[255, 255, 0], 531]);
    // The second show waits for the LEDs to latch, and the pixel after it is no part of it.
    say(PIXEL.show, PIXEL.set(2, [2, 2, 2]), PIXEL.show, PIXEL.set(3, [9, 9, 9]));
    expect(chip.lights.slice(2, 4).flat()).toEqual([2, 2, 2, 1, 1, 1]);
    say(PIXEL.show);
    expect(chip.lights[3]).toEqual([9, 9, 9]);
  });
});
