import { CELL_NAMES, CELLS, type Cell } from '../../grid/cell.ts';
import { BUTTONS, type Button, type Key } from '../../grid/input.ts';
import type { Pin } from '../../grid/wiring.ts';
import type { Question } from '../guide.ts';
import type { LightPattern } from '../lights.ts';
import { wireKeys, type KeySwitches, type KeyWiring } from './matrix.ts';
import { describeSwitch, keyOf, switchPins, type ClosedSwitch } from '../switches.ts';
import { keyLabel, PLACES } from '../words.ts';
import type { Workbench } from '../workbench.ts';

const DEAD_KEY_ADVICE =
  'Check the joints of that switch and its diode, if it has one, and both its wires. ' +
  'None may go to D0 or D1, to A6 or A7, or to the pin of the LEDs or the piezo. ' +
  "On a Nano keep them off D13 too, which the board's own LED holds low. " +
  'Unplug the board to fix it: setup will carry on from here.';

type Learnt = Map<Key, ClosedSwitch>;

/** A board whose keys are known, so that a press can name a cell. */
export interface KeyedBoard {
  readonly bench: Workbench;
  readonly switches: KeySwitches;
}

export function pinsOfKeys(switches: KeySwitches): Pin[] {
  return [...new Set([...switches.values()].flatMap(switchPins))];
}

/** Asks for the key that belongs to one of these lights. */
export async function askForCell<Word extends string>(
  { bench, switches }: KeyedBoard,
  question: Question<Word>,
  lights: LightPattern,
): Promise<Word | Cell> {
  for (;;) {
    const answer = await bench.press(question, pinsOfKeys(switches), lights);
    if (typeof answer === 'string') return answer;
    const key = keyOf(switches, answer);
    if (typeof key === 'number') return key;
    bench.guide.warn('That is not one of the nine keys.');
  }
}

/** Why this switch cannot be that key. */
function conflictOf(switches: KeySwitches, key: Key, closed: ClosedSwitch): string | undefined {
  const owner = keyOf(switches, closed);
  if (owner !== undefined) {
    return `That is key ${keyLabel(owner)} again. If it was another key, both are wired to ${describeSwitch(closed)}.`;
  }
  // The grid's keys can be compared only once all nine are known.
  if (typeof key === 'number') return undefined;
  const wired = wireKeys(new Map([...switches, [key, closed]]));
  return 'fault' in wired ? wired.fault : undefined;
}

/** Records the switch as that key's, or warns why it cannot be. */
function accept(bench: Workbench, switches: Learnt, key: Key, closed: ClosedSwitch): boolean {
  const reason = conflictOf(switches, key, closed);
  if (reason) {
    bench.guide.warn(reason);
    return false;
  }
  switches.set(key, closed);
  bench.guide.note(`Key ${keyLabel(key)} joins ${describeSwitch(closed)}.`);
  return true;
}

/** The nine keys, named by the person so that any turn or mirror of the grid comes out right. */
async function learnGrid(bench: Workbench, pins: readonly Pin[]): Promise<Learnt> {
  bench.guide.note(
    'Now the keys. Face the board as a player will. On a larger keypad, use the block from 1 to 9.',
  );
  const switches: Learnt = new Map();
  for (;;) {
    const cell = CELLS.find((candidate) => !switches.has(candidate));
    if (cell === undefined) {
      const wired = wireKeys(switches);
      if (!('fault' in wired)) return switches;
      bench.guide.warn(wired.fault);
      for (const key of wired.keys) switches.delete(key);
      continue;
    }
    const question = {
      id: `key-${CELL_NAMES[cell]}`,
      text: `Press the ${PLACES[cell]} key.`,
      choices: { dead: 'I pressed it and nothing happened', back: 'Go back one key' },
    };
    const answer = await bench.press(question, pins);
    if (answer === 'dead') bench.guide.warn(DEAD_KEY_ADVICE);
    else if (answer === 'back') switches.delete([...switches.keys()].at(-1) ?? cell);
    else accept(bench, switches, cell, answer);
  }
}

/** False when the person says that there are no more keys. */
async function learnButton(
  bench: Workbench,
  pins: readonly Pin[],
  switches: Learnt,
  button: Button,
): Promise<boolean> {
  for (;;) {
    const answer = await bench.press(
      {
        id: `key-${button}`,
        text: `Press the button or spare key that is to be ${keyLabel(button)}.`,
        choices: { skip: `Do without ${keyLabel(button)}`, done: 'There are no more keys' },
      },
      pins,
    );
    if (typeof answer === 'string') return answer === 'skip';
    if (accept(bench, switches, button, answer)) return true;
  }
}

export async function learnKeys(
  bench: Workbench,
  pins: readonly Pin[],
): Promise<{ switches: KeySwitches; wiring: KeyWiring }> {
  const switches = await learnGrid(bench, pins);
  // Hint and Undo can only be spare keys of a matrix.
  const buttons: readonly Button[] =
    switches.get(0)?.from === 'ground' ? ['start', 'colour'] : BUTTONS;
  for (const button of buttons) {
    if (!(await learnButton(bench, pins, switches, button))) break;
  }
  const wiring = wireKeys(switches);
  if ('fault' in wiring) throw new Error(`A key was accepted unchecked: ${wiring.fault}`);
  return { switches, wiring };
}
