import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import firmata from 'firmata-io';
import five from 'johnny-five';
import pixel from 'node-pixel';
import { Emulator } from '../../../src/ports/emulator.ts';
import { A2, B1, B2, B3, C2, nine } from '../../../src/grid/cell.ts';
import { BLACK, sameColour } from '../../../src/grid/colour.ts';
import { DEFAULT_WIRING } from '../../../src/grid/wiring.ts';
import { stockImage } from '../../emulator/fixtures.ts';
import type { Figure } from '../figure.ts';
import { between, contactToLight, flood, wait } from './rig.ts';

const CELL_PINS = nine((cell) => [2, 3, 4, 5, 7, 8, 10, 11, 12][cell]);
const WIRING = { ...DEFAULT_WIRING, startPin: null, colourPin: null };
const LIT = [0, 0, 200] as const;
const PRESSES = 60;
/** Of the 8 s in which the stock stack is timed. */
const MOST_SLIP_MS = 100;
const THIS_FILE = fileURLToPath(import.meta.url);

async function startStock() {
  const chip = new Emulator({ image: stockImage(), wiring: WIRING, cellPins: CELL_PINS }).pace();
  const io = new firmata.Firmata(chip.openStream());
  const board = new five.Board({ io, repl: false, sigint: false, debug: false, timeout: 60_000 });
  await once(board, 'ready');
  const strip = new pixel.Strip({
    board,
    controller: 'FIRMATA',
    strips: [{ pin: WIRING.ledPin, length: 9 }],
    // As good as none. Exactly 1 makes node-pixel print a notice.
    gamma: 1 + 1e-9,
  });
  await once(strip, 'ready');
  const buttons = CELL_PINS.map((pin) => new five.Button({ board, pin, isPullup: true }));
  await wait(chip, 200);
  return { chip, board, strip, buttons };
}

/** What a maker would write with the libraries as they come. It sends only the changed cells. */
async function timeStock() {
  const { chip, board, strip, buttons } = await startStock();
  let colour: readonly [number, number, number] = BLACK;
  buttons[B2].on('press', () => {
    for (const cell of [A2, B1, B2, B3, C2]) strip.pixel(cell).color([...colour]);
    strip.show();
  });
  async function press() {
    colour = colour === LIT ? BLACK : LIT;
    const ms = await contactToLight(chip, B2, () => sameColour(chip.lights[B2], colour));
    await wait(chip, 20);
    chip.keys.set(B2, false);
    await wait(chip, between(40, 60));
    return ms;
  }

  const quiet: number[] = [];
  const slippedBefore = chip.slippedMs;
  while (quiet.length < PRESSES) quiet.push(await press());

  const paint = (frame) => {
    frame.forEach((rgb, cell) => strip.pixel(cell).color([...rgb]));
    strip.show();
  };
  const flooded = await flood(chip, paint, { perSecond: 120, ms: 2000 });

  const slippedMs = chip.slippedMs - slippedBefore;

  const piezo = new five.Piezo({ board, pin: WIRING.piezoPin });
  piezo.frequency(1047, 10_000);
  // The tone has the link to itself for as long as one of Ninelight's tunes lasts, and more.
  await wait(chip, 1000);
  const withTone = await press();
  piezo.noTone();
  chip.stop();
  return { quiet, withTone, flooded, slippedMs };
}

type Stock = Awaited<ReturnType<typeof timeStock>>;

/** In a process of its own, so that nothing measured earlier can slow it. */
export async function measureStock(): Promise<Stock> {
  const child = fork(THIS_FILE, { serialization: 'advanced' });
  let stock: Stock | undefined;
  child.on('message', (message) => (stock = message as Stock));
  await once(child, 'close');
  if (!stock) throw new Error('The stock stack failed to run.');
  return stock;
}

/** A stock stack that a busy machine has slowed would flatter these ratios, so they count as missed. */
export function failIfBusy({ slippedMs }: Stock, ratios: Figure[]): Figure[] {
  if (slippedMs <= MOST_SLIP_MS) return ratios;
  return ratios.map((figure) => ({
    ...figure,
    baseline: `${figure.baseline} (machine too busy: run again)`,
    met: false,
  }));
}

if (process.argv[1] === THIS_FILE) {
  // Node inspects the stack at each of node-pixel's `new Buffer` calls, until it has warned of one.
  process.noDeprecation = true;
  Reflect.construct(Buffer, [0]);
  process.send!(await timeStock(), () => process.exit());
}
