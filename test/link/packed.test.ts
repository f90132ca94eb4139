import { describe, expect, it } from 'vitest';
import { nine } from '../../src/grid/cell.ts';
import { readImage } from '../../src/ports/emulator.ts';
import { EVERYTHING, PIXEL, setUp } from '../firmware/bench.ts';
import { onRealImage, picture, playing } from './rig.ts';

const RELEASED = readImage(`${import.meta.dirname}/../firmware/version-1.1.hex`);
const HEARTBEAT = 8;

describe('packed frames', () => {
  it.each([
    ['are sent to the present firmware', {}, 9 * 4 + 4],
    ['are not sent to firmware 1.1', { image: RELEASED }, 9 * 10 + 4],
  ])('%s', async (_, options, bytes) => {
    const { chip, board, pass } = await playing(onRealImage(options));
    const frame = nine((cell) => [255 - 31 * cell, cell, 128] as const);
    let sent = 0;
    chip.tamper((byte, direction) => (direction === 'to-chip' && sent++, byte));
    board.show(frame);
    await pass(10);
    expect([chip.lights, sent]).toEqual([frame, bytes + HEARTBEAT]);
  });

  it('reach the last lamps, whose pixels are past the sixteenth', async () => {
    const { chip, board, pass } = await playing(onRealImage({ wiring: EVERYTHING }));
    for (const lit of [6, 7, 8]) {
      const lamps = nine((cell) => cell === lit);
      board.show(picture(lit), lamps);
      await pass(10);
      expect([chip.lights, chip.lamps.map(({ on }) => on)]).toEqual([picture(lit), lamps]);
    }
  });

  it('are not shown if they have lost a byte', () => {
    const { say, latches } = setUp();
    const frame = PIXEL.packed([0, 1].map((index) => [index, [1, 2, 3]]));
    latches.length = 0;
    say(frame.toSpliced(4, 1));
    expect(latches).toEqual([]);
    say(frame);
    expect(latches.map(({ colours }) => colours[1])).toEqual([[1, 2, 3]]);
  });
});
