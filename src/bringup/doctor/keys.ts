import type { Key } from '../../grid/input.ts';
import { contactsOf, stripPinOf, type Pin } from '../../grid/wiring.ts';
import { stripLights } from '../lights.ts';
import { scan, switchId, switchPins, type ClosedSwitch } from '../switches.ts';
import { keyLabel, PLACES } from '../words.ts';
import { missingPins, needsPerson, skipped, type Finding, type BoardUnderTest } from './check.ts';
import { expectedContacts, judgeIdle, judgePresses, type Presses } from './key-symptoms.ts';
import { stripFault } from './lights.ts';

const DEAD = { dead: 'I pressed it and nothing happened' };

/** Free pins too, so that a key on the wrong one is found. */
function pinsToScan({ bench, wiring }: BoardUnderTest): Pin[] {
  const { piezoPin, relayPin, lampPins } = wiring;
  return bench.pinsBut([stripPinOf(wiring), piezoPin, relayPin, ...(lampPins ?? [])]);
}

/** No lamp is lit meanwhile: on a board that differs from the settings, a key may be on its pin. */
async function askToPress(
  board: BoardUnderTest,
  key: Key,
): Promise<ClosedSwitch | 'dead' | 'none'> {
  const { bench, wiring } = board;
  const pins = pinsToScan(board);
  const lights = (await stripFault(board))
    ? {}
    : stripLights(wiring, (cell) => (cell === key ? 'white' : undefined));
  if (typeof key === 'number') {
    const text = `Press the ${PLACES[key]} key.`;
    return bench.press({ id: `key-${keyLabel(key)}`, text, choices: DEAD }, pins, lights);
  }
  const choices = { none: `I fitted no ${keyLabel(key)} button`, ...DEAD };
  return bench.press({ id: `key-${key}`, text: `Press ${keyLabel(key)}.`, choices }, pins, lights);
}

async function collectPresses(board: BoardUnderTest): Promise<Presses> {
  const presses = new Map<Key, ClosedSwitch | null>();
  for (const key of expectedContacts(board.wiring).keys()) {
    let answer = await askToPress(board, key);
    const last = [...presses.values()].at(-1);
    // One more tap on the key before is more likely than a fault, so ask once again.
    if (typeof answer !== 'string' && last && switchId(last) === switchId(answer)) {
      board.bench.guide.warn('That was the same switch as before.');
      answer = await askToPress(board, key);
    }
    if (answer !== 'none') presses.set(key, answer === 'dead' ? null : answer);
  }
  return presses;
}

export async function* checkKeys(board: BoardUnderTest): AsyncGenerator<Finding> {
  const { bench, wiring, attended } = board;
  const missing = missingPins(bench, contactsOf(wiring).flatMap(switchPins));
  if (missing) return yield missing;
  const closed = await bench.withProbe((probe) => scan(probe, pinsToScan(board)));
  const idle = judgeIdle(wiring, closed);
  yield* idle;
  if (!attended) yield needsPerson('whether each key answers');
  else if (idle.some(({ status }) => status === 'failed')) {
    yield skipped('Not checked: whether each key answers. Clear that fault first.');
  } else yield* judgePresses(wiring, await collectPresses(board));
}
