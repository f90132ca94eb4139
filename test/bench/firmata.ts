// `--board firmata` against a maker's own johnny-five program, both on node-pixel's Uno image.
import { Emulator } from '../../src/ports/emulator.ts';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { GAMES } from '../../src/games/index.ts';
import { B2 } from '../../src/grid/cell.ts';
import { sameFrame, type Frame } from '../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { startArcade } from '../../src/engine/start-arcade.ts';
import { stockImage } from '../emulator/fixtures.ts';
import { percentile, type Figure } from './figure.ts';
import { between, contactToLight, flood, wait } from './link/rig.ts';
import { failIfBusy, measureStock } from './link/stock.ts';

const KEY_PINS = [2, 3, 4, 5, 7, 8, 10, 11, 12] as const;
const BUTTONS = { ...DEFAULT_WIRING, keyPins: KEY_PINS, startPin: null, colourPin: null };
const PRESSES = 60;

/** Presses the centre key of Squares, with full effects, once the fade of the last has ended. */
async function latencies(chip, board) {
  let position;
  let drawn: Frame[] = [];
  const watched = Object.create(board);
  watched.show = (frame, lamps) => {
    if (position && arcade.status.position !== position) drawn.push(frame);
    board.show(frame, lamps);
  };
  // The centre key alone never wins from here.
  const arcade = startArcade({ board: watched, play: GAMES.squares, position: '101/010/101' });
  while (arcade.status.phase !== 'playing') await wait(chip, 10);
  const samples: number[] = [];
  while (samples.length < PRESSES) {
    await wait(chip, between(200, 220));
    [position, drawn] = [arcade.status.position, []];
    const answers = () => drawn.some((frame) => sameFrame(frame, chip.lights));
    samples.push(await contactToLight(chip, B2, answers));
    await wait(chip, 15);
    chip.keys.set(B2, false);
  }
  arcade.stop();
  return samples;
}

async function measureBackend(wiring) {
  const chip = new Emulator({ image: stockImage(), wiring, cellPins: wiring.keyPins }).pace();
  const board = openFirmataBoard({ connector: chip.connector, wiring, tuning: DEFAULT_TUNING });
  while (board.link.status !== 'connected') await wait(chip, 10);
  const median = percentile(await latencies(chip, board), 0.5);
  const flooded = await flood(chip, (frame) => board.show(frame), { perSecond: 120, ms: 2000 });
  await board.close();
  chip.stop();
  return { median, flooded };
}

export async function measure(): Promise<Figure[]> {
  const stock = await measureStock();
  const [buttons, matrix] = [await measureBackend(BUTTONS), await measureBackend(DEFAULT_WIRING)];
  const stockMedian = percentile(stock.quiet, 0.5);
  const latency = (keys, median, most) => ({
    measure: `--board firmata with ${keys}: contact to light, median`,
    baseline: `${stockMedian.toFixed(1)} ms, single buttons`,
    measured: `${median.toFixed(1)} ms (${(median / stockMedian).toFixed(2)} times)`,
    target: most === 1 ? 'no slower than stock' : `at most ${most} times stock`,
    met: median <= most * stockMedian,
  });
  const share = buttons.flooded.framesPerSecond / stock.flooded.framesPerSecond;
  const lag = ({ waiting, lagMs }) => `${waiting} frames, ${Math.max(0, lagMs).toFixed(0)} ms`;
  const ratios = [
    latency('single buttons', buttons.median, 1),
    latency('a matrix', matrix.median, 1.5),
    {
      measure: '--board firmata: full frames a second',
      baseline: stock.flooded.framesPerSecond.toFixed(0),
      measured: `${buttons.flooded.framesPerSecond.toFixed(0)} (${share.toFixed(2)} times)`,
      target: 'at least 3/4 of stock',
      met: share >= 0.75,
    },
  ];
  return [
    ...failIfBusy(stock, ratios),
    {
      measure: '--board firmata: left waiting after 2 s of 120 frames a second',
      baseline: lag(stock.flooded),
      measured: lag(buttons.flooded),
      target: 'at most the newest',
      met: buttons.flooded.waiting <= 1,
    },
  ];
}
