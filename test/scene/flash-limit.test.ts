import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nine } from '../../src/grid/cell.ts';
import { BLACK, WHITE } from '../../src/grid/colour.ts';
import { colourLevels, FlashLimit, lampLevels } from '../../src/scene/flash-limit.ts';
import { toLedFrame } from '../../src/scene/lights.ts';
import { flashRate, FRAME_MS, worstFlashRate } from '../support/flashes.ts';
import { holds } from '../support/property.ts';

const all = (shown) => nine(() => shown);
const channel = fc.oneof(fc.constantFrom(0, 255), fc.nat(255));
/** Colours, each shown for some frames. */
const shows = fc
  .array(fc.tuple(fc.tuple(channel, channel, channel), fc.integer({ min: 1, max: 14 })), {
    minLength: 20,
    maxLength: 60,
  })
  .map((steps) => steps.flatMap(([colour, frames]) => Array(frames).fill(all(colour))));

function limited(frames, limit = new FlashLimit(colourLevels)) {
  return frames.map((frame, index) => limit.limit(frame, index * FRAME_MS));
}

it('holds any show to three flashes a second, and then rests on its last picture', async () => {
  await holds(
    fc.property(shows, (frames) => {
      const limit = new FlashLimit(colourLevels);
      const shown = limited(frames, limit).map((frame) => toLedFrame(frame, 100));
      expect(worstFlashRate(shown)).toBeLessThanOrEqual(3);
      if (limit.nextChangeAt === Infinity) return;
      expect(limit.nextChangeAt).toBeLessThanOrEqual(frames.length * FRAME_MS + 1000);
      expect(limit.limit(frames.at(-1), limit.nextChangeAt)).toEqual(frames.at(-1));
      expect(limit.nextChangeAt).toBe(Infinity);
    }),
    30,
  );
});

it('passes any lamp that keeps the limit untouched', async () => {
  await holds(
    fc.property(fc.array(fc.integer({ min: 6, max: 30 }), { minLength: 8 }), (lengths) => {
      const lamps = lengths.flatMap((frames, index) => Array(frames).fill(index % 2 === 0));
      fc.pre(flashRate(lamps.map((isOn) => 255 * isOn)) <= 3);
      const frames = lamps.map(all);
      expect(limited(frames, new FlashLimit(lampLevels))).toEqual(frames);
    }),
    30,
  );
});

it('counts red, green and blue together when they take turns', () => {
  const colours = [[255, 0, 0], BLACK, [0, 255, 0], BLACK, [0, 0, 255], BLACK];
  const frames = Array.from({ length: 300 }, (_, index) => all(colours[(index >> 2) % 6]));
  expect(worstFlashRate(frames)).toBe(3);
  expect(flashRate(limited(frames).map(([colour]) => Math.max(...colour)))).toBeLessThanOrEqual(3);
});

it('slows a strobe to one flash a second, and leaves the other cells alone', () => {
  const frames = Array.from({ length: 400 }, (_, index) =>
    nine((cell) => (Math.floor(index / (cell === 0 ? 3 : 11)) % 2 ? WHITE : BLACK)),
  );
  const shown = limited(frames);
  expect(flashRate(shown.slice(70).map(([[red]]) => red))).toBe(1);
  expect(shown.map((frame) => frame.slice(1))).toEqual(frames.map((frame) => frame.slice(1)));
});

it('counts real seconds on a fast clock', () => {
  const limit = new FlashLimit(lampLevels, 10);
  const shown = Array.from({ length: 300 }, (_, index) =>
    limit.limit(all(index % 4 < 2), 10 * index * FRAME_MS),
  );
  expect(flashRate(shown.map(([isOn]) => 255 * Number(isOn)))).toBe(3);
});
