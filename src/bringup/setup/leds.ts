// Which LEDs of the chain belong to which cell.
import { CELLS, columnOf, nine, rowOf, type Cell, type Nine } from '../../grid/cell.ts';
import { MAX_LEDS, type Wiring } from '../../grid/wiring.ts';
import type { Question } from '../guide.ts';
import { askForCell, type KeyedBoard } from './keys.ts';
import { chainWith } from '../lights.ts';
import { brokenChainAdvice, keyLabel, keysNamed } from '../words.ts';

type LedLayout = Pick<Wiring, 'ledCount' | 'cellLeds'>;
type StripBoard = KeyedBoard & Pick<Wiring, 'ledPin' | 'colourOrder'>;

const DARK = { dark: 'No LED is lit' };
const BACK = { back: 'Go back one LED' };

function askForLedKey<Word extends string>(
  board: StripBoard,
  lit: number,
  question: Question<Word>,
): Promise<Word | Cell> {
  const bytes = chainWith(board.colourOrder.length, (led) => led === lit);
  return askForCell(board, question, { strip: { pin: board.ledPin, bytes } });
}

type PanelSide = 4 | 8;

/** The third of the grid that each line of a panel belongs to; null leaves a dark line between. */
const BANDS = { 4: [0, 1, 1, 2], 8: [0, 0, null, 1, 1, null, 2, 2] } as const;

/** The first LED, the end of its line, and the last LED: all three are corners. */
function cornerLeds(side: PanelSide): number[] {
  return [0, side - 1, side * side - 1];
}

interface Path {
  readonly transposed: boolean;
  readonly fromBottom: boolean;
  readonly fromRight: boolean;
  readonly serpentine: boolean;
}

const PATHS: readonly Path[] = Array.from({ length: 16 }, (_, bits) => ({
  transposed: (bits & 1) > 0,
  fromBottom: (bits & 2) > 0,
  fromRight: (bits & 4) > 0,
  serpentine: (bits & 8) > 0,
}));

function isInCell(led: number, cell: Cell, side: PanelSide, path: Path): boolean {
  const flipIf = (flip: boolean, at: number): number => (flip ? side - 1 - at : at);
  const line = Math.floor(led / side);
  const step = flipIf(path.serpentine && line % 2 === 1, led % side);
  const row = flipIf(path.fromBottom, path.transposed ? step : line);
  const column = flipIf(path.fromRight, path.transposed ? line : step);
  return BANDS[side][row] === rowOf(cell) && BANDS[side][column] === columnOf(cell);
}

/** Each cell's LEDs, from the cells of `cornerLeds`. Undefined if no panel runs that way. */
function panelCells(side: PanelSide, corners: readonly Cell[]): Nine<number[]> | undefined {
  const path = PATHS.find((candidate) =>
    cornerLeds(side).every((led, index) => {
      const cell = corners[index];
      return cell !== undefined && isInCell(led, cell, side, candidate);
    }),
  );
  const leds = Array.from({ length: side * side }, (_, led) => led);
  return path && nine((cell) => leds.filter((led) => isInCell(led, cell, side, path)));
}

/** `owners` has the cell of each LED along the chain, or null for one that is skipped. */
function layoutOf(owners: readonly (Cell | null)[]): LedLayout {
  return {
    ledCount: owners.findLastIndex((owner) => owner !== null) + 1,
    cellLeds: nine((cell) => [...owners.keys()].filter((led) => owners[led] === cell)),
  };
}

// Each of these three returns undefined to go back to the choice of layout.

async function learnNine(board: StripBoard): Promise<LedLayout | undefined> {
  const owners: Cell[] = [];
  while (owners.length < CELLS.length) {
    const led = owners.length;
    const answer = await askForLedKey(board, led, {
      id: 'led',
      text: `LED ${led + 1} of 9 is lit. Press the key that belongs to it.`,
      choices: { ...DARK, ...BACK },
    });
    if (answer === 'dark') board.bench.guide.warn(brokenChainAdvice(led));
    else if (answer === 'back') {
      if (owners.pop() === undefined) return undefined;
    } else if (owners.includes(answer)) {
      board.bench.guide.warn(
        `Key ${keyLabel(answer)} already has LED ${owners.indexOf(answer) + 1}.`,
      );
    } else owners.push(answer);
  }
  return layoutOf(owners);
}

async function learnPanel(board: StripBoard, side: PanelSide): Promise<LedLayout | undefined> {
  const corners: Cell[] = [];
  for (const led of cornerLeds(side)) {
    const answer = await askForLedKey(board, led, {
      id: 'led-corner',
      text: `LED ${led + 1} is lit, in a corner of the panel. Press the key in the same corner.`,
      choices: { dark: 'No corner is lit', back: 'Choose another kind of LEDs' },
    });
    if (answer === 'back') return undefined;
    if (answer === 'dark') break;
    corners.push(answer);
  }
  const cellLeds = panelCells(side, corners);
  if (cellLeds) return { ledCount: side * side, cellLeds };
  board.bench.guide.warn(
    `That does not fit a whole ${side}×${side} panel. Count its LEDs, or go one LED at a time.`,
  );
  return undefined;
}

async function learnStrip(board: StripBoard): Promise<LedLayout | undefined> {
  const owners: (Cell | null)[] = [];
  while (owners.length < MAX_LEDS) {
    const answer = await askForLedKey(board, owners.length, {
      id: 'led-strip',
      text: `LED ${owners.length + 1} is lit. Press the key that belongs to it.`,
      choices: { skip: 'It belongs to no key', done: 'There are no more to use', ...BACK },
    });
    if (answer === 'done') break;
    if (answer !== 'back') owners.push(answer === 'skip' ? null : answer);
    else if (owners.pop() === undefined) return undefined;
  }
  const unlit = CELLS.filter((cell) => !owners.includes(cell));
  if (unlit.length === 0) return layoutOf(owners);
  board.bench.guide.warn(
    `That leaves ${keysNamed(unlit)} with no LED. Every key needs one among the first ${MAX_LEDS}.`,
  );
  return undefined;
}

const LEARNERS = {
  nine: learnNine,
  '4x4': (board: StripBoard) => learnPanel(board, 4),
  '8x8': (board: StripBoard) => learnPanel(board, 8),
  strip: learnStrip,
};

export async function learnLayout(board: StripBoard): Promise<LedLayout> {
  for (;;) {
    const kind = await board.bench.ask({
      id: 'layout',
      text: 'How are the LEDs laid out?',
      choices: {
        nine: 'Nine, one for each key',
        '4x4': 'A whole 4×4 panel',
        '8x8': 'A whole 8×8 panel',
        strip: 'A strip with some skipped, or anything else: go one LED at a time',
      },
    });
    const layout = await LEARNERS[kind](board);
    if (layout) return layout;
  }
}
