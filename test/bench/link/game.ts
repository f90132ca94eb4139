// The built package is what is timed, since tsx slows every closure down.
import { GAMES, startArcade } from 'ninelight';
import type { EmulatedBoard } from '../../../src/ports/emulated-board.ts';
import { B2 } from '../../../src/grid/cell.ts';
import { sameFrame, type Frame } from '../../../src/grid/colour.ts';
import { WARNING_MS } from '../../../src/scene/view.ts';
import { TUNES } from '../../../src/scene/tunes.ts';
import { between, contactToLight, wait } from './rig.ts';

/** The centre key alone never wins from here. */
const POSITION = '101/010/101';
/** A new round is begun after this long, before the clock runs out or starts to warn. */
const ROUND_MS = 8000;
const HOLD_MS = 15;

const [CLASSIC] = GAMES.squares.modes;

/** Classic, begun in its last seconds, when the warning animates all nine cells. */
const HURRIED = {
  ...GAMES.squares,
  modes: [
    {
      ...CLASSIC,
      stages: CLASSIC.stages.map((stage) => ({
        ...stage,
        deal: (random) => ({ ...stage.deal(random), rules: { timeLimitMs: WARNING_MS } }),
      })),
    },
  ],
};

/** Squares with full effects, and a note of the frames that it has drawn since its latest move. */
function startRound(board: EmulatedBoard, game) {
  let position;
  let drawn: Frame[] = [];
  const watched = Object.create(board);
  watched.show = (frame: Frame, lamps) => {
    board.show(frame, lamps);
    if (position && arcade.status.position !== position) drawn.push(frame);
  };
  const arcade = startArcade({ board: watched, play: game, position: POSITION });
  return {
    endsAt: performance.now() + ROUND_MS,
    isPlaying: () => arcade.status.phase === 'playing',
    stop: () => arcade.stop(),
    press() {
      position = arcade.status.position;
      drawn = [];
      return contactToLight(board.chip, B2, () => drawn.some((f) => sameFrame(f, board.lights)));
    },
  };
}

async function latencies(board: EmulatedBoard, game, count: number, rest: () => Promise<void>) {
  const samples: number[] = [];
  while (samples.length < count) {
    const round = startRound(board, game);
    while (!round.isPlaying()) await wait(board.chip, 10);
    while (samples.length < count && performance.now() < round.endsAt) {
      await rest();
      samples.push(await round.press());
      await wait(board.chip, HOLD_MS);
      board.setKey(B2, false);
    }
    round.stop();
  }
  return samples;
}

/** Each press comes after the fade and the note of the one before have ended. */
export function quietLatencies(board: EmulatedBoard, count: number) {
  return latencies(board, GAMES.squares, count, () => wait(board.chip, between(150, 170)));
}

/** Each press comes while a tune plays and the LEDs are changing at the full frame rate. */
export async function busyLatencies(board: EmulatedBoard, count: number) {
  const { chip } = board;
  let frames = 0;
  let sounding = 0;
  const stopCounting = chip.leds.onLatch(() => frames++);
  const startMs = chip.nowMs;
  const samples = await latencies(board, HURRIED, count, async () => {
    // The note of each key has cut the tune short.
    board.play(TUNES.perfect);
    await wait(chip, between(20, 54));
    if (board.toneHz > 0) sounding++;
  });
  stopCounting();
  return { samples, sounding, framesPerSecond: (frames * 1000) / (chip.nowMs - startMs) };
}
