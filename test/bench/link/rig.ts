import { createEmulatedBoard } from 'ninelight';
import type { Emulator } from 'ninelight/emulator';
import { seededRandom } from '../../../src/emulator/random.ts';
import { nine } from '../../../src/grid/cell.ts';
import type { Frame } from '../../../src/grid/colour.ts';

export const random = seededRandom(9);

/** Presses come at uneven times, so that they meet every phase of every timer. */
export const between = (least: number, most: number) => least + random() * (most - least);

/** Waits on the chip's clock. */
export const wait = (chip: Emulator, ms: number) =>
  new Promise<void>((done) => chip.after(ms, done));

export async function connectedBoard(options = {}) {
  const board = createEmulatedBoard(options);
  while (board.link.status !== 'connected') {
    if (board.chip.nowMs > 10_000) throw new Error(`No link: ${board.link.reason}`);
    await wait(board.chip, 10);
  }
  return board;
}

/**
 * Presses a key, and gives the milliseconds from contact until the LEDs latch a frame that
 * `answers`; Infinity after `limitMs`. Time that the chip gave up to a busy machine is added back.
 */
export function contactToLight(chip: Emulator, key, answers: () => boolean, limitMs = 2000) {
  const clock = () => chip.nowMs + chip.slippedMs;
  chip.catchUp();
  const contactAt = clock();
  chip.keys.set(key, true);
  return new Promise<number>((resolve) => {
    const finish = (ms: number) => {
      stopWatching();
      cancelLimit();
      resolve(ms);
    };
    const stopWatching = chip.leds.onLatch(() => answers() && finish(clock() - contactAt));
    const cancelLimit = chip.after(limitMs, () => finish(Infinity));
  });
}

/** Every cell differs from its neighbours and from the frame before, so none can be left out. */
const fullFrame = (index: number): Frame =>
  nine((cell) => [10 + cell, 1 + (index % 120), 1 + (Math.floor(index / 120) % 120)]);

/** Offers full frames faster than the link can carry them. */
export async function flood(
  chip: Emulator,
  show: (frame: Frame) => void,
  { perSecond, ms }: { perSecond: number; ms: number },
) {
  const started: number[] = [];
  const stopWatching = chip.leds.onLatch(({ startMs }) => started.push(startMs));
  const [startMs, slippedMs] = [chip.nowMs, chip.slippedMs];
  for (let index = 0; chip.nowMs < startMs + ms; index++) {
    await wait(chip, startMs + (index * 1000) / perSecond - chip.nowMs);
    show(fullFrame(index));
  }
  const endMs = chip.nowMs;
  const tookMs = endMs - startMs + chip.slippedMs - slippedMs;
  const carried = started.length;
  do await wait(chip, 100);
  while (chip.nowMs - started.at(-1) < 100);
  stopWatching();
  return {
    framesPerSecond: (carried * 1000) / tookMs,
    /** One of the frames that came out after the last offer was already on its way. */
    waiting: Math.max(0, started.filter((at) => at > endMs).length - 1),
    lagMs: started.at(-1) - endMs,
  };
}
