import { describe, expect, it } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { A1, A2, B1, B2 } from '../../src/grid/cell.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { nops, program, REST, store } from './assemble.ts';

const [PINB, DDRB, PORTB, PINC, PORTC, DDRD, PORTD] = [0x23, 0x24, 0x25, 0x26, 0x28, 0x2a, 0x2b];

function running(source, options = {}) {
  const chip = new Emulator({ image: program(`${source} | ${REST}`), ...options });
  chip.run(1);
  return chip;
}

describe('the key matrix', () => {
  const SCAN_ROW_A = `${store(PORTC, 0b111)} | ${store(DDRD, 1 << 2)}`;
  const lowColumns = (chip) => [0, 1, 2].filter((column) => !((chip.memory[PINC] >> column) & 1));

  it.each([
    ['forward', [0]],
    ['none', [0, 1]],
    ['reversed', []],
  ])('with diodes %s, reads three corners of a rectangle as columns %j', (diodes, columns) => {
    const chip = running(SCAN_ROW_A, { diodes });
    for (const key of [A1, B1, B2]) chip.keys.set(key, true);
    expect(lowColumns(chip)).toEqual(columns);
  });

  it('lets a column rise only after a moment, so firmware has to wait for it', () => {
    const chip = running(SCAN_ROW_A);
    chip.keys.set(A2, true);
    chip.keys.set(A2, false);
    chip.run(0.001);
    expect(lowColumns(chip)).toEqual([1]);
    chip.run(0.002);
    expect(lowColumns(chip)).toEqual([]);
  });

  it('bounces as its seed says, and settles in time', () => {
    const trace = (seed) => {
      const chip = running(SCAN_ROW_A, { seed, bounceMs: 5 });
      chip.keys.set(A1, true);
      return Array.from({ length: 600 }, () => (chip.run(0.01), lowColumns(chip).length)).join('');
    };
    expect(trace(1)).toMatch(/^1+0+1+0[01]*1{100}$/);
    expect(trace(1)).toBe(trace(1));
    expect(trace(2)).not.toBe(trace(1));
  });

  it('closes for just as long as a glitch lasts', () => {
    const chip = running(SCAN_ROW_A);
    chip.keys.glitch({ row: 0, column: 2 }, 80);
    chip.run(0.075);
    expect(lowColumns(chip)).toEqual([2]);
    chip.run(0.01);
    expect(lowColumns(chip)).toEqual([]);
  });

  it('takes a button to ground', () => {
    const chip = running(store(PORTB, 1));
    expect([chip.pin(8), chip.memory[PINB] & 1]).toEqual(['pull-up', 1]);
    chip.keys.set('colour', true);
    expect(chip.memory[PINB] & 1).toBe(0);
  });

  it('counts a short between a high row and a low one', () => {
    const chip = running(`${store(PORTD, 1 << 3)} | ${store(DDRD, 0b1100)}`, { diodes: 'none' });
    chip.keys.set(A1, true);
    expect(chip.shorts).toBe(0);
    chip.keys.set(B1, true);
    expect(chip.shorts).toBe(1);
  });
});

describe('the LEDs', () => {
  /** Sends bytes on D6, with the lengths given in cycles of 62.5 ns. */
  function sending(bytes, { zero = 5, one = 13, low = 7 } = {}) {
    const bits = bytes.flatMap((byte) => [7, 6, 5, 4, 3, 2, 1, 0].map((bit) => (byte >> bit) & 1));
    const pulses = bits.map(
      (bit) => `SBI 11, 6 | ${nops((bit ? one : zero) - 2)} | CBI 11, 6 | ${nops(low - 2)}`,
    );
    return `${store(DDRD, 1 << 6)} | ${pulses.join('|')}`;
  }

  it.each([
    ['GRB', [2, 1, 3]],
    ['RGB', [1, 2, 3]],
    ['BRG', [2, 3, 1]],
  ])('read bytes in the order %s', (colourOrder, colour) => {
    const chip = running(sending([1, 2, 3]), { wiring: { ...DEFAULT_WIRING, colourOrder } });
    expect(chip.lights[0]).toEqual(colour);
    expect(chip.leds.violations).toEqual([]);
  });

  it('change 300 µs after the last bit, and draw 20 mA for each full channel', () => {
    const chip = new Emulator({ image: program(`${sending([255, 255, 255, 0, 255, 0])}|${REST}`) });
    const latches = [];
    chip.leds.onLatch((latch) => latches.push(latch));
    chip.run(1);
    const sendingMs = (32 * 20 + 16 * 12 - 7) / 16000;
    expect(latches).toHaveLength(1);
    expect(latches[0].atMs - latches[0].startMs).toBeCloseTo(sendingMs + 0.3, 3);
    expect(chip.leds.peakCurrentMa).toBe(80);
  });

  it('scramble colours meant for three-byte parts if they are RGBW', () => {
    const chip = running(sending([0, 9, 0, 0, 9, 0, 0, 9, 0]), { rgbw: true });
    expect(chip.lights.slice(0, 3)).toEqual([
      [9, 0, 0],
      [9, 18, 9],
      [0, 0, 0],
    ]);
  });

  it.each([
    [{ zero: 3 }, 'pulse', 187.5],
    [{ zero: 7 }, 'pulse', 437.5],
    [{ one: 10 }, 'pulse', 625],
    [{ one: 16 }, 'pulse', 1000],
    [{ low: 80 }, 'gap', 5000],
  ])('report timing of %j', (timing, kind, ns) => {
    expect(running(sending([1, 2, 3], timing)).leds.violations[0]).toMatchObject({ kind, ns });
  });

  it('stay lit through a reset, and go dark without power', () => {
    const chip = running(sending([1, 2, 3]));
    chip.reset();
    expect(chip.lights[0]).toEqual([2, 1, 3]);
    chip.unplug();
    expect(chip.lights[0]).toEqual([0, 0, 0]);
  });
});

it('hears the pitch that a hardware timer plays, and its end', () => {
  const [TCCR1A, TCCR1B, OCR1AL] = [0x80, 0x81, 0x88];
  const toggleEvery125Ticks = [store(OCR1AL, 124), store(TCCR1A, 0x40), store(TCCR1B, 0x0b)];
  const chip = running([store(DDRB, 2), ...toggleEvery125Ticks].join('|'));
  const heard = [];
  chip.piezo.onTone(({ hz }) => heard.push(hz));
  chip.run(20);
  chip.unplug();
  chip.run(20);
  expect(heard).toEqual([1000, 0]);
});
