import { phrases } from '../../board/phrases.ts';
import { CELL_NAMES, CELLS, columnOf, rowOf, type Cell, type Nine } from '../../grid/cell.ts';
import { Failure } from '../../common/errors.ts';
import type { Pin } from '../../grid/wiring.ts';
import { YES_OR_NO } from '../guide.ts';
import { lampLights, levelFor, NO_LAMPS, show, stripLights, type Primary } from '../lights.ts';
import { COLOUR_CHOICES } from '../setup/outputs.ts';
import {
  brokenChainAdvice,
  NO_LIGHT_ADVICE,
  pinsNamed,
  PLACES,
  SCRAMBLED_ADVICE,
  DARK_LAMP_ADVICE,
  FIRMATA_ADVICE,
  keysNamed,
} from '../words.ts';
import type { Workbench } from '../workbench.ts';
import {
  failed,
  missingPins,
  needsPerson,
  ok,
  skipped,
  warning,
  type Finding,
  type BoardUnderTest,
} from './check.ts';

const LOAD_MS = 400;
const PRIMARIES = { R: 'red', G: 'green', B: 'blue' } as const;

async function askFirstDark(bench: Workbench, cells: readonly Cell[]): Promise<Cell> {
  const name = await bench.ask({
    id: 'first-dark',
    text: 'Which is the first in this list that is dark?',
    choices: Object.fromEntries(cells.map((cell) => [CELL_NAMES[cell], PLACES[cell]])),
  });
  return CELLS.find((cell) => CELL_NAMES[cell] === name) ?? 0;
}

/** The chain's first LED among the cells that stay dark is where it is broken. */
async function findBreak({ bench, wiring }: BoardUnderTest): Promise<Finding> {
  const firstLed = (cell: Cell): number => Math.min(...wiring.cellLeds[cell]);
  const cell = await askFirstDark(
    bench,
    CELLS.toSorted((a, b) => firstLed(a) - firstLed(b)),
  );
  return failed(`The light of ${keysNamed([cell])} is dark. ${brokenChainAdvice(firstLed(cell))}`);
}

async function colourFault(board: BoardUnderTest, primary: Primary): Promise<Finding | undefined> {
  const { bench, wiring } = board;
  const seen = await bench.ask(
    {
      id: 'colour',
      text: 'What colour are the nine lights now?',
      choices: { ...COLOUR_CHOICES, some: 'Some of the nine are dark', dark: 'All are dark' },
    },
    stripLights(wiring, () => primary),
  );
  if (seen === PRIMARIES[primary]) return undefined;
  if (seen === 'mixed') {
    const other = wiring.colourOrder.endsWith('W') ? 'RGB' : 'RGBW';
    return failed(
      `Most likely the LEDs are ${other} parts, which ${phrases.setup} learns. If it cannot: ${SCRAMBLED_ADVICE}`,
    );
  }
  if (seen === 'some') return findBreak(board);
  if (seen === 'dark') {
    return failed(
      `Nothing lights on ${pinsNamed([wiring.ledPin])}. ${NO_LIGHT_ADVICE} ` +
        `If they are on another pin, ${phrases.setup} finds it.`,
    );
  }
  return failed(
    `What should be ${PRIMARIES[primary]} shows as ${seen}, so the colour order is not ` +
      `${wiring.colourOrder}. ${phrases.setup} finds the right one.`,
  );
}

const STRIPES = [
  {
    id: 'rows',
    bandOf: rowOf,
    text: 'Is the top row red, the middle row green and the bottom row blue?',
  },
  {
    id: 'columns',
    bandOf: columnOf,
    text: 'Is the left column red, the middle one green and the right one blue?',
  },
];

async function orderFault({ bench, wiring }: BoardUnderTest): Promise<Finding | undefined> {
  for (const { id, bandOf, text } of STRIPES) {
    const lights = stripLights(wiring, (cell) => (['R', 'G', 'B'] as const)[bandOf(cell)]);
    if ((await bench.ask({ id, text, choices: YES_OR_NO }, lights)) === 'no') {
      return failed(
        `The LEDs are chained in another order than ${phrases.wiringSays}, perhaps to and fro. ` +
          `Nothing needs rewiring: ${phrases.setup} learns it.`,
      );
    }
  }
  return undefined;
}

async function checkByEye(board: BoardUnderTest): Promise<Finding> {
  return (
    (await colourFault(board, 'R')) ??
    (await colourFault(board, 'G')) ??
    (await orderFault(board)) ??
    ok('All nine light, in the right colours and places.')
  );
}

/** Draws the most current that a game can, to test the supply. */
async function checkSupply({ bench, wiring, tuning }: BoardUnderTest): Promise<Finding> {
  const channels = wiring.ledCount * wiring.colourOrder.length;
  const white = new Uint8Array(channels).fill(levelFor(channels, tuning.currentLimitMa));
  const dark = stripLights(wiring, () => undefined);
  const load = `white within the limit of ${tuning.currentLimitMa} mA`;
  return bench.withProbe(async (probe) => {
    await show(probe, dark);
    try {
      await show(probe, { strip: { pin: wiring.ledPin, bytes: white } });
      await bench.pause(LOAD_MS);
      await probe.roundTrip();
      await show(probe, dark);
      return ok(`The board kept running with the LEDs set to ${load}.`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure(
        `The board stopped with the LEDs set to ${load}, so its supply is too weak. Use another ` +
          `USB socket or a powered hub, fit the large capacitor, or ${phrases.lightenLoad}.`,
      );
    }
  });
}

/** Why the strip's pin must not be driven, if there is a reason. */
export async function stripFault({ bench, wiring }: BoardUnderTest): Promise<Finding | undefined> {
  if (wiring.ledCount === 0) return undefined;
  if (!bench.probe.writeLeds)
    return failed(`This board's firmware cannot drive a strip. ${FIRMATA_ADVICE}`);
  const missing = missingPins(bench, [wiring.ledPin]);
  if (missing) return missing;
  if ((await bench.groundedAmong([wiring.ledPin])).length === 0) return undefined;
  return failed(
    `The LEDs' ${pinsNamed([wiring.ledPin])} reads low, so it was not driven. Check that the LEDs have power, ` +
      `and that no wire touches ground. If a button or a lamp is on that pin, run ${phrases.setup}.`,
  );
}

const LAMP_PATTERNS = [
  { id: 'lamp-top', text: 'only the top row', isLit: (cell: Cell) => rowOf(cell) === 0 },
  { id: 'lamp-bottom', text: 'only the bottom row', isLit: (cell: Cell) => rowOf(cell) === 2 },
  { id: 'lamp-left', text: 'only the left column', isLit: (cell: Cell) => columnOf(cell) === 0 },
  { id: 'lamp-right', text: 'only the right column', isLit: (cell: Cell) => columnOf(cell) === 2 },
];

async function lookAtLamps({ bench, wiring }: BoardUnderTest, pins: Nine<Pin>): Promise<Finding> {
  const seen = await bench.ask(
    {
      id: 'lamps',
      text: 'Keep your hands off the keys. Are all nine lamps lit?',
      choices: { yes: 'Yes', some: 'Some are dark', dark: 'All are dark' },
    },
    lampLights(wiring, () => true),
  );
  if (seen === 'dark') {
    return failed(
      `No lamp lights when its pin is ${wiring.lampActive ?? 'high'}. Check their shared wire. ` +
        `If they light at the other level, or on other pins, ${phrases.setup} learns it.`,
    );
  }
  if (seen === 'some') {
    const cell = await askFirstDark(bench, CELLS);
    return failed(
      `The lamp of ${keysNamed([cell])}, on ${pinsNamed([pins[cell]])}, is dark. ${DARK_LAMP_ADVICE}`,
    );
  }
  for (const { id, text, isLit } of LAMP_PATTERNS) {
    const question = { id, text: `Is ${text} lit?`, choices: YES_OR_NO };
    if ((await bench.ask(question, lampLights(wiring, isLit))) === 'no') {
      return failed(
        `The lamps are in another order than ${phrases.wiringSays}. Nothing needs rewiring: ${phrases.setup} learns it.`,
      );
    }
  }
  return ok('All nine lamps light, in the right places.');
}

async function checkLamps(board: BoardUnderTest, pins: Nine<Pin>): Promise<Finding> {
  const { bench, wiring, attended } = board;
  const missing = missingPins(bench, pins);
  if (missing) return missing;
  // Nine like lamps all read the same. If only a few pins read low, something else is on them.
  const grounded = wiring.lampActive === 'low' ? [] : await bench.groundedAmong(pins);
  if (grounded.length > 0 && 2 * grounded.length < pins.length) {
    const odd = `Unlike the other lamps' pins, ${pinsNamed(grounded)} read low`;
    const text = `${odd}. Are the lamps there of another colour, with nothing else on their pins?`;
    const question = { id: 'lamps-differ', text, choices: YES_OR_NO };
    if (!attended || (await bench.ask(question)) === 'no') {
      return warning(
        `${odd}, so no lamp was lit. Look for a pressed button or a wire to ground there.`,
      );
    }
  }
  if (!attended) return needsPerson('whether the lamps light, in the right places');
  const finding = await lookAtLamps(board, pins);
  await bench.show(NO_LAMPS);
  return finding;
}

export async function* checkLeds(board: BoardUnderTest): AsyncGenerator<Finding> {
  const { ledCount, lampPins } = board.wiring;
  const fault = await stripFault(board);
  if (fault) yield fault;
  else if (ledCount > 0) {
    yield board.attended
      ? await checkByEye(board)
      : needsPerson('whether the LEDs light, in the right colours and places');
    yield await checkSupply(board);
  }
  if (lampPins) yield await checkLamps(board, lampPins);
  else if (ledCount === 0) yield skipped('The wiring has no LEDs and no lamps.');
}
