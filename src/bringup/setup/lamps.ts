// Finds one-colour lamps. Only a pin driven high can be shorted by a button, so low is tried first.
import { CELLS, nine, type Cell } from '../../grid/cell.ts';
import type { Level, Pin, Wiring } from '../../grid/wiring.ts';
import { askForCell, type KeyedBoard } from './keys.ts';
import { NO_LAMPS } from '../lights.ts';
import { describeSwitch } from '../switches.ts';
import { DARK_LAMP_ADVICE, keyLabel, keysNamed, pinsNamed } from '../words.ts';
import type { Workbench } from '../workbench.ts';

type LampWiring = Pick<Wiring, 'lampPins' | 'lampActive'>;
type Found = Map<Cell, Pin>;

/** Lights more pins at a time while they show nothing, and fewer once they do. */
async function matchLamps(
  board: KeyedBoard,
  pins: readonly Pin[],
  active: Level,
  found: Found,
): Promise<void> {
  const question = {
    id: 'lamp',
    text: 'Press a key whose lamp is lit.',
    choices: { dark: 'No lamp is lit' },
  };
  const left = [...pins];
  for (let count = 1; left.length > 0 && found.size < CELLS.length;) {
    const lit = left.slice(0, count);
    const answer = await askForCell(board, question, { lamps: { pins: lit, active } });
    if (answer === 'dark') {
      left.splice(0, count);
      count *= 2;
    } else if (found.has(answer)) {
      board.bench.guide.warn(`Key ${keyLabel(answer)} already has its lamp.`);
    } else if (lit.length > 1) {
      count = Math.floor(lit.length / 2);
    } else {
      found.set(answer, left.shift() as Pin);
      count = 1;
    }
  }
}

/** A button that the games do not use can still short a pin that is driven high. */
async function noteOtherButtons(bench: Workbench, pins: readonly Pin[]): Promise<void> {
  const question = {
    id: 'other-buttons',
    text: 'Press each button that you have not pressed yet, so that its pin is left alone.',
    choices: { done: 'There are no more' },
  };
  for (;;) {
    const answer = await bench.press(question, pins, NO_LAMPS);
    if (answer === 'done') return;
    bench.guide.note(`That one joins ${describeSwitch(answer)}.`);
  }
}

/**
 * A lamp to ground reads low, just as a stuck button does. Such pins are driven only when there
 * are no more of them than lamps still missing, so that each must be a lamp.
 */
async function matchHighLamps(
  board: KeyedBoard,
  pins: readonly Pin[],
  found: Found,
): Promise<void> {
  const { bench } = board;
  const grounded = await bench.groundedAmong(pins);
  await matchLamps(
    board,
    pins.filter((pin) => !grounded.includes(pin)),
    'high',
    found,
  );
  const missing = CELLS.length - found.size;
  if (grounded.length <= missing) return matchLamps(board, grounded, 'high', found);
  if (missing === 0) return;
  bench.guide.warn(
    `More pins read low than there are lamps left to find: ${pinsNamed(grounded)}. ` +
      'One has a stuck button or a wire to ground, so none of them was driven.',
  );
}

/** `pins` are all but the strip's, the piezo's and the relay's. Nothing if no lamps are fitted. */
export async function learnLamps(board: KeyedBoard, pins: readonly Pin[]): Promise<LampWiring> {
  const { bench } = board;
  const free = (): Pin[] => pins.filter((pin) => !bench.switchedPins.has(pin));
  const lit = await bench.ask(
    {
      id: 'lamps-lit',
      text: 'Now the lamps. Are any of them lit?',
      choices: { no: 'No, all are dark', yes: 'Yes', none: 'I fitted no lamps' },
    },
    { lamps: { pins: free(), active: 'low' } },
  );
  await bench.show(NO_LAMPS);
  if (lit === 'none') return {};

  const found: Found = new Map();
  const lampActive = lit === 'yes' ? 'low' : 'high';
  if (lampActive === 'low') await matchLamps(board, free(), 'low', found);
  else {
    if (free().length > CELLS.length) await noteOtherButtons(bench, pins);
    await matchHighLamps(board, free(), found);
  }
  await bench.show(NO_LAMPS);
  const dark = CELLS.filter((cell) => !found.has(cell));
  if (dark.length === 0) return { lampPins: nine((cell) => found.get(cell) as Pin), lampActive };
  bench.guide.warn(`No lamp was found for ${keysNamed(dark)}. ${DARK_LAMP_ADVICE}`);
  return learnLamps(board, pins);
}
