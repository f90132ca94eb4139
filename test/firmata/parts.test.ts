import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { A1, A2, B1, B2, C3, CELLS, nine } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { holds } from '../support/property.ts';
import { BUTTONS, connectedRig, frame, MATRIX, MEGA_LAMPS, pins } from './rig.ts';

const MEGA_MATRIX = { ...MATRIX, rowPins: pins('D22 A9 D14'), columnPins: pins('D23 D47 A15') };

describe.each([
  ['buttons on an Uno', { wiring: BUTTONS }],
  ['a matrix on a Mega', { wiring: MEGA_MATRIX, model: 'mega' }],
])('%s', (_, options) => {
  it('count each short, bouncing press once while frames fill the link', async () => {
    const { chip, board, keys, pass } = await connectedRig(options);
    let count = 0;
    const flood = () => board.show(frame(count++ % 99));
    const all = [A1, A2, B2, C3, 'start'];
    for (const [turn, key] of all.entries()) {
      chip.setKey(key, true, 5);
      await pass(35, flood);
      chip.setKey(key, false, 5);
      await pass(55 + 3 * turn, flood);
    }
    await pass(40);
    expect(keys).toEqual(all.flatMap((key) => [`${key} down`, `${key} up`]));
    expect([chip.shorts, chip.overruns]).toEqual([0, 0]);
  });
});

describe('a matrix', () => {
  it('leaves the link quiet until a key is down', async () => {
    const { chip, pass } = await connectedRig({ wiring: MATRIX });
    let bytes = 0;
    chip.tamper((byte, direction) => ((bytes += Number(direction === 'to-chip')), byte));
    await pass(400);
    expect(bytes).toBeLessThan(100);
  });

  it('with diodes reports three corners of a rectangle', async () => {
    const { chip, keys, pass } = await connectedRig({ wiring: MATRIX });
    for (const key of [A1, A2, B1, C3]) chip.setKey(key, true);
    await pass(40);
    expect(new Set(keys)).toEqual(new Set(['0 down', '1 down', '3 down', '8 down']));
  });

  it('without diodes never reports a ghost, whenever the corners close and open', async () => {
    const { chip, keys, pass } = await connectedRig({ wiring: MATRIX, diodes: false });
    const corners = fc.shuffledSubarray([A1, A2, B1, B2], { minLength: 3, maxLength: 3 });
    const times = fc.array(fc.nat(150), { minLength: 6, maxLength: 6 });
    await holds(
      fc.asyncProperty(corners, times, async (pressed, tenths) => {
        keys.length = 0;
        pressed.forEach((key, at) => {
          chip.after(tenths[at] / 10, () => chip.setKey(key, true));
          chip.after(30 + tenths[at + 3] / 10, () => chip.setKey(key, false));
        });
        await pass(90);
        expect(keys.filter((told) => !pressed.includes(Number.parseInt(told) as never))).toEqual(
          [],
        );
        expect(keys.filter((told) => told.endsWith('up'))).toHaveLength(keys.length / 2);
      }),
      12,
    );
    expect(chip.shorts).toBe(0);
  });

  it('is still scanned between the pieces of a long strip', async () => {
    const cellLeds = CELLS.map((cell) => Array.from({ length: 7 }, (_, led) => 7 * cell + led));
    const wiring = { ...MATRIX, ledCount: 64, cellLeds };
    const { chip, board, keys, pass } = await connectedRig({ wiring });
    let count = 0;
    const flood = () => board.show(frame(count++ % 9));
    for (const key of [A1, B2, C3]) {
      void chip.tap(key, 40);
      await pass(130, flood);
    }
    board.show(frame(9));
    await pass(300);
    expect(keys).toEqual(['0 down', '0 up', '4 down', '4 up', '8 down', '8 up']);
    expect(chip.lights).toEqual(frame(9));
    expect(chip.overruns).toBe(0);
  });
});

describe('a strip', () => {
  it.each(['BGR', 'GRBW'])('in the order %s shows its colours, cell by cell', async (order) => {
    const cellLeds = nine((cell) => [8 - cell]);
    const wiring = { ...BUTTONS, colourOrder: order, cellLeds };
    const { chip, board, pass } = await connectedRig({ wiring });
    board.show(frame(7));
    await pass(30);
    expect(chip.lights).toEqual(frame(7));
  });

  it('keeps within the current limit', async () => {
    const { chip, board, pass } = await connectedRig({ tuning: { currentLimitMa: 100 } });
    board.show(nine(() => [255, 255, 255]));
    await pass(30);
    expect(chip.leds.peakCurrentMa).toBeGreaterThan(95);
    expect(chip.leds.peakCurrentMa).toBeLessThanOrEqual(100);
  });

  it('never has more than a frame on its way, however many are offered', async () => {
    const { chip, board, pass } = await connectedRig();
    let [count, backlog] = [0, 0];
    await pass(200, () => {
      board.show(frame(count++ % 99));
      backlog = Math.max(backlog, chip.backlog);
    });
    // Nine pixels and a show take 94 bytes, and a heartbeat 40.
    expect(backlog).toBeLessThanOrEqual(134);
    await pass(45);
    expect(chip.lights).toEqual(frame(199 % 99));
  });

  it('is sent only the cells that a press changes, before `show` returns', async () => {
    const { chip, board, pass } = await connectedRig();
    board.show(frame(1));
    await pass(20);
    let written;
    board.subscribe(() => {
      board.show(nine((cell) => frame(cell < 5 ? 2 : 1)[cell]));
      written = chip.backlog;
    });
    chip.setKey(B2, true);
    await pass(1);
    // Five pixels, a show and a barrier.
    expect(written).toBe(55);
  });
});

describe('lamps', () => {
  it.each(['high', 'low'])('that are active %s follow the frame, and close dark', async (level) => {
    const wiring = { ...MEGA_LAMPS, lampActive: level };
    const { chip, board, pass, close } = await connectedRig({ wiring, model: 'mega' });
    expect(board.lighting).toBe('lamps');
    expect(chip.lamps).not.toContain(true);
    for (const odd of [0, 1]) {
      const lit = nine((cell) => cell % 2 === odd);
      board.show(DARK_FRAME, lit);
      await pass(20);
      expect(chip.lamps).toEqual(lit);
    }
    await close();
    expect(chip.lamps).not.toContain(true);
  });

  it('never drive a row of the matrix high, though they share its port', async () => {
    const lampPins = pins('D5 D7 D8 D9 D10 D11 D12 A3 A4');
    const wiring = { ...MATRIX, startPin: null, colourPin: null, lampPins };
    const { chip, board, pass } = await connectedRig({ wiring, diodes: false });
    chip.setKey(0, true);
    chip.setKey(3, true);
    let count = 0;
    await pass(120, () => board.show(++count % 3 ? frame(1) : DARK_FRAME));
    expect(chip.shorts).toBe(0);
  });
});
