import type { EmulatedBoard } from '../../../src/ports/emulated-board.ts';
import type { Key } from '../../../src/grid/input.ts';
import { DEFAULT_TUNING } from '../../../src/grid/wiring.ts';
import { between, random, wait } from './rig.ts';

/** Keys that are worked at once, to save time. None shares a row or a column with another. */
const GROUPS: Key[][] = [
  [0, 4, 8, 'start', 'colour'],
  [1, 5, 6, 'start', 'colour'],
  [2, 3, 7, 'start', 'colour'],
  [2, 4, 6, 'start', 'colour'],
];

/** Mostly up to 5 ms, and now and then 11 ms, as measured switches do. */
const bounceMs = () => (random() < 0.02 ? 11 : between(0.2, 5));

/** Bouncing presses, each as brief as may be, through the firmware and the driver. */
export async function bouncingPresses(board: EmulatedBoard, count: number) {
  const { chip } = board;
  const reported = new Map<Key, number>();
  const tally = { made: 0, lost: 0, doubled: 0 };
  const unsubscribe = board.subscribe((event) => {
    if (event.type === 'key' && event.down) {
      reported.set(event.key, (reported.get(event.key) ?? 0) + 1);
    }
  });

  /** On the chip's own clock throughout, so that a busy machine cannot lengthen a press. */
  function hammer(key: Key, left: number, done: () => void) {
    if (left === 0) return done();
    const [closing, opening] = [bounceMs(), bounceMs()];
    const heldMs = closing + between(0.6, 2);
    tally.made++;
    chip.keys.set(key, true, closing);
    chip.after(heldMs, () => chip.keys.set(key, false, opening));
    const openMs = opening + DEFAULT_TUNING.releaseMs + between(1.5, 2.5);
    chip.after(heldMs + openMs, () => hammer(key, left - 1, done));
  }

  // A key that was let go a moment ago still counts as down.
  await wait(chip, 2 * DEFAULT_TUNING.releaseMs);
  // Counted in short bursts, so that a lost press is unlikely to hide behind a doubled one.
  const BURST = 25;
  for (let burst = 0; tally.made < count; burst++) {
    const keys = GROUPS[burst % GROUPS.length];
    reported.clear();
    await Promise.all(keys.map((key) => new Promise<void>((done) => hammer(key, BURST, done))));
    await wait(chip, 10);
    for (const key of new Set([...keys, ...reported.keys()])) {
      const surplus = (reported.get(key) ?? 0) - (keys.includes(key) ? BURST : 0);
      tally.lost += Math.max(0, -surplus);
      tally.doubled += Math.max(0, surplus);
    }
  }
  unsubscribe();
  return tally;
}
