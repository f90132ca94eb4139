import { BUTTONS } from '../firmware/bench.ts';
import { percentile, type Figure } from './figure.ts';
import { bouncingPresses } from './link/bounce.ts';
import { busyLatencies, quietLatencies } from './link/game.ts';
import { profile } from './link/profile.ts';
import { reconnect } from './link/reconnects.ts';
import { connectedBoard, flood } from './link/rig.ts';
import { failIfBusy, measureStock } from './link/stock.ts';

const QUIET_PRESSES = 80;
const BUSY_PRESSES = 500;
const BOUNCING_PRESSES = 10_000;
const RECONNECTS = 1000;
/** A hundred bytes for each reconnect, which is less than one closure with its scope. */
const FLAT_HEAP_KB = 100;

const ms = (value: number) => (value === Infinity ? 'no light in 2 s' : `${value.toFixed(2)} ms`);
const signed = (value: number) => `${value < 0 ? '' : '+'}${Math.round(value)}`;

async function measureMatrix() {
  const board = await connectedBoard();
  try {
    const endProfile = profile(board.chip);
    return {
      quiet: await quietLatencies(board, QUIET_PRESSES),
      stages: endProfile(),
      busy: await busyLatencies(board, BUSY_PRESSES),
      flooded: await flood(board.chip, (frame) => board.show(frame), { perSecond: 2000, ms: 2000 }),
      bouncing: await bouncingPresses(board, BOUNCING_PRESSES),
    };
  } finally {
    await board.close();
  }
}

async function measureButtons() {
  const board = await connectedBoard({ wiring: BUTTONS });
  try {
    return {
      quiet: await quietLatencies(board, QUIET_PRESSES),
      bouncing: await bouncingPresses(board, BOUNCING_PRESSES / 5),
    };
  } finally {
    await board.close();
  }
}

function latencyFigures(stock, { quiet, busy }, buttons): Figure[] {
  const stockMedian = percentile(stock.quiet, 0.5);
  const worst = percentile(busy.samples, 0.99);
  const share = (value: number) => `1/${(stockMedian / value).toFixed(1)}`;
  const soundShare = Math.round((100 * busy.sounding) / busy.samples.length);
  const medianFigure = (keys, samples) => {
    const median = percentile(samples, 0.5);
    return {
      measure: `contact to light, centre key of Squares, median, ${keys}`,
      baseline: ms(stockMedian),
      measured: `${ms(median)} (${share(median)})`,
      target: 'at most 1/9.5 of stock',
      met: median <= stockMedian / 9.5,
    };
  };
  return [
    medianFigure('single buttons', buttons.quiet),
    medianFigure('matrix', quiet),
    {
      measure:
        `the same, 99th percentile, with a tune (sounding at ${soundShare}% of presses) ` +
        `and an animation (${Math.round(busy.framesPerSecond)} frames a second)`,
      baseline: `${ms(stock.withTone)}, one press 1 s into a 1047 Hz tone`,
      measured: `${ms(worst)} (${share(worst)})`,
      target: "at most 1/3 of stock's median",
      met: worst <= stockMedian / 3,
    },
  ];
}

function frameFigures(stock, ours): Figure[] {
  const times = ours.framesPerSecond / stock.framesPerSecond;
  return [
    {
      measure: 'full frames a second that the link can carry',
      baseline: stock.framesPerSecond.toFixed(0),
      measured: `${ours.framesPerSecond.toFixed(0)} (${times.toFixed(1)} times)`,
      target: 'at least 9 times stock',
      met: times >= 9,
    },
    {
      measure: 'frames waiting after 2 s of offering them faster than that',
      baseline: `${stock.waiting} (${ms(stock.lagMs)} of lag), at 120 a second`,
      measured: `${ours.waiting} (${ms(ours.lagMs)} of lag), at 2,000 a second`,
      target: 'at most one waits',
      met: ours.waiting <= 1,
    },
  ];
}

function bounceFigure(keys, { made, lost, doubled }): Figure {
  return {
    measure: `presses lost or doubled in ${made.toLocaleString('en')} bouncing presses, ${keys}`,
    measured: `${lost} lost, ${doubled} doubled`,
    target: '0',
    met: lost + doubled === 0,
  };
}

function reconnectFigure({ before, after }): Figure {
  const [heapKb, handles, listeners] = ['heapKb', 'handles', 'listeners'].map(
    (name) => after[name] - before[name],
  );
  return {
    measure: `heap, handles and listeners after ${RECONNECTS.toLocaleString('en')} reconnects`,
    measured: `${signed(heapKb)} KB, ${signed(handles)} handles, ${signed(listeners)} listeners`,
    target: `flat (heap within ${FLAT_HEAP_KB} KB)`,
    met: heapKb <= FLAT_HEAP_KB && handles <= 0 && listeners <= 0,
  };
}

/**
 * Ninelight against node-pixel's firmware with nine `five.Button`s, each on the same emulated chip
 * paced to real time. A real USB bridge adds delay of its own to both, which is left out.
 */
export async function measure(): Promise<Figure[]> {
  // First, so that the presses are the first that this process has seen.
  const ours = await measureMatrix();
  const buttons = await measureButtons();
  const reconnects = await reconnect(RECONNECTS);
  const stock = await measureStock();
  const [rate, waiting] = frameFigures(stock.flooded, ours.flooded);
  const ratios = [...latencyFigures(stock, ours, buttons), rate];
  return [
    ...failIfBusy(stock, ratios),
    waiting,
    bounceFigure('matrix', ours.bouncing),
    bounceFigure('single buttons', buttons.bouncing),
    reconnectFigure(reconnects),
    ...ours.stages.map((part) => ({ measure: `profile: ${part.stage}`, measured: ms(part.ms) })),
  ];
}
