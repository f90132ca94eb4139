import { describe, expect, it } from 'vitest';
import { KIND, tonePayload } from '../../src/board/serial/protocol.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { PANEL, PIXEL, range, setUp } from './bench.ts';

const tone = (pin, hz, ms) => tonePayload(pin, 500_000 / hz, ms);

describe('a tone', () => {
  it.each([9, 10, 5, 19])('on pin %i has its pitch, and ends by itself on time', (piezoPin) => {
    const { chip, send } = setUp({ wiring: { ...DEFAULT_WIRING, piezoPin } });
    for (const hz of [131, 1047, 4186]) {
      send(KIND.tone, tone(piezoPin, hz, 40));
      chip.run(39);
      expect(chip.piezo.hz / hz).toBeCloseTo(1, 1.7);
      expect(chip.pin(piezoPin)).not.toBe('floating');
      chip.run(3);
      expect(chip.pin(piezoPin)).toBe('floating');
    }
  });

  it('on D9 keeps its pitch while 64 LEDs are written without a pause', () => {
    const { chip, send, write } = setUp({ wiring: PANEL });
    send(KIND.tone, tone(9, 2000, 500));
    chip.run(10);
    const pitches = range(20).map(() => {
      write(PIXEL.show);
      chip.run(3);
      return chip.piezo.hz;
    });
    expect(new Set(pitches)).toEqual(new Set([2000]));
  });

  it('is refused on a pin of the keys or the LEDs', () => {
    const { chip, send, changes, latches } = setUp();
    chip.keys.set('start', true);
    for (const pin of [2, 6, 7, 14]) {
      send(KIND.tone, tone(pin, 1000, 5));
      chip.run(6);
    }
    expect([chip.shorts, latches, changes().length]).toEqual([0, [], 1]);
  });
});
