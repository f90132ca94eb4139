import { describe, expect, it } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { CELLS, nine } from '../../src/grid/cell.ts';
import { DEFAULT_TUNING } from '../../src/grid/wiring.ts';
import { BUTTONS, EVERYTHING, LAMPS, OLD_IMAGE } from '../firmware/bench.ts';
import { clockFor, onFakeChip, onRealImage, picture, useVirtualTime } from './rig.ts';

const CORNERS = nine((cell) => cell % 2 === 0 && cell !== 4);
const lampsOf = (chip) => chip.lamps.map((lamp) => lamp.on ?? lamp);
const BUTTONS_AND_LAMPS = { ...LAMPS, keyPins: [2, 3, 4, 6, 9, 14, 15, 16, 19], piezoPin: null };

describe.each([
  ['the real image', onRealImage],
  ['the fake chip', onFakeChip],
])('on %s', (_, start) => {
  it.each([
    ['single buttons', BUTTONS],
    ['a matrix, lamps, RGBW and a relay', EVERYTHING],
    ['lamps that are active low', { ...LAMPS, lampActive: 'low' }],
    ['buttons and lamps on all eighteen pins', BUTTONS_AND_LAMPS],
  ])('%s: every key is told, all at once too, and every light lit', async (_, wiring) => {
    const { chip, board, connected, pass, keys } = start({ wiring, bounceMs: 2 });
    const setKey = (key, down) => (chip.keys ? chip.keys.set(key, down) : chip.setKey(key, down));
    await connected();
    board.show(picture(), CORNERS);
    for (const cell of CELLS) {
      setKey(cell, true);
      await pass(3);
    }
    expect(board.keysDown).toEqual(CELLS);
    for (const cell of CELLS) setKey(cell, false);
    await pass(20);
    expect(keys().slice(0, 9)).toEqual(CELLS.map((cell) => `${cell} down`));
    expect(
      keys()
        .slice(9)
        .toSorted((a, b) => a.localeCompare(b)),
    ).toEqual(CELLS.map((cell) => `${cell} up`));
    if (wiring.ledCount > 0) expect(chip.lights).toEqual(picture());
    expect(lampsOf(chip)).toEqual(wiring.lampPins ? CORNERS : nine(() => false));
    expect(chip.shorts ?? 0).toBe(0);
  });
});

it('lamps come back after a reset, and go out at the end', async () => {
  const { chip, board, connected, lost, pass, close } = onRealImage({ wiring: LAMPS });
  board.show(picture(), CORNERS);
  await connected();
  chip.reset();
  await lost();
  await connected();
  await pass(5);
  expect(lampsOf(chip)).toEqual(CORNERS);
  await close();
  expect(lampsOf(chip)).not.toContain(true);
});

it('a probe lights lamps, and sends 64 RGBW LEDs their bytes', async () => {
  useVirtualTime();
  const chip = new Emulator({ wiring: { ...EVERYTHING, ledCount: 64 } });
  const { settled, pass } = clockFor(chip);
  const probe = await settled(openSerialProbe(chip.openPort(), DEFAULT_TUNING));
  await settled(probe.drive([EVERYTHING.lampPins[4]], []));
  await settled(probe.writeLeds(6, new Uint8Array(256).fill(3, 252)));
  await pass(4);
  expect([lampsOf(chip).indexOf(true), chip.leds.colours[63]]).toEqual([4, [6, 6, 6]]);
  expect(probe.wrongTiming).toBe(false);
  await settled(probe.close());
  expect(lampsOf(chip)).not.toContain(true);
});

it('tells a board with firmware 1.0 to be flashed', async () => {
  const { pass, reason } = onRealImage({ image: OLD_IMAGE });
  await pass(100);
  expect(reason()).toMatch(/version 1\.0 of .* needs version 1\.1\. Run `ninelight flash`/);
});
