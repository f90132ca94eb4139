import { phrases } from '../../board/phrases.ts';
import { CELLS, columnOf, rowOf, type Cell } from '../../grid/cell.ts';
import type { Key } from '../../grid/input.ts';
import { contactsOf, matrixOf, type Contact, type Pin, type Wiring } from '../../grid/wiring.ts';
import { describeSwitch, keyOf, switchPins, type ClosedSwitch } from '../switches.ts';
import { keyLabel, keysNamed, listOf, pinsNamed } from '../words.ts';
import { failed, ok, type Finding } from './check.ts';

/** What each key closed when it was pressed; null for nothing. */
export type Presses = ReadonlyMap<Key, ClosedSwitch | null>;

type Expected = ReadonlyMap<Key, Contact>;

/** The contact that each key should make, the nine first. */
export function expectedContacts(wiring: Wiring): Expected {
  const contacts = contactsOf(wiring).flatMap(({ key, ...contact }): [Key, Contact][] =>
    key === null ? [] : [[key, contact]],
  );
  const place = ([key]: [Key, Contact]): number => (typeof key === 'number' ? key : CELLS.length);
  return new Map(contacts.toSorted((a, b) => place(a) - place(b)));
}

export function judgeIdle(wiring: Wiring, closed: readonly ClosedSwitch[]): Finding[] {
  const expected = expectedContacts(wiring);
  const used = [...expected.values()].flatMap(switchPins);
  const faults = closed
    .filter((contact) => switchPins(contact).some((pin) => used.includes(pin)))
    .map((contact) => {
      const key = keyOf(expected, contact);
      return failed(
        key === undefined
          ? `Something joins ${describeSwitch(contact)} with no key pressed: look for wires that touch, or a bridge of solder.`
          : `Key ${keyLabel(key)} (${describeSwitch(contact)}) is down with nobody pressing it. ` +
              'Free it; a four-leg switch that is always down needs a quarter turn.',
      );
    });
  return faults.length > 0 ? faults : [ok('No key is stuck and no wires touch.')];
}

/** Names the keys on one pin as a row or a column of the grid where they are one. */
function lineName(keys: readonly Key[]): string | undefined {
  const cells = keys.filter((key): key is Cell => typeof key === 'number');
  const [first] = cells;
  if (first === undefined || cells.length < 3) return undefined;
  if (cells.every((cell) => rowOf(cell) === rowOf(first))) return `row ${'ABC'[rowOf(first)]}`;
  if (cells.every((cell) => columnOf(cell) === columnOf(first)))
    return `column ${columnOf(first) + 1}`;
  return undefined;
}

function judgeSilent(wiring: Wiring, expected: Expected, presses: Presses): Finding[] {
  const silent = [...presses.keys()].filter((key) => presses.get(key) === null);
  const { rowPins, columnPins } = matrixOf(wiring);
  if (CELLS.every((cell) => silent.includes(cell))) {
    const wires = wiring.keyPins
      ? `the keys go to ${pinsNamed(wiring.keyPins)}, and that their ground wire reaches GND`
      : `the rows go to ${pinsNamed(rowPins)} and the columns to ${pinsNamed(columnPins)}`;
    return [failed(`No key answers: check that ${wires}.`)];
  }
  const keysOn = (pin: Pin): Key[] =>
    [...expected]
      .filter(([key, contact]) => presses.has(key) && switchPins(contact).includes(pin))
      .map(([key]) => key);
  const deadPins = [...rowPins, ...columnPins].filter(
    (pin) => keysOn(pin).length > 1 && keysOn(pin).every((key) => silent.includes(key)),
  );
  const lines = deadPins.map((pin) => {
    const line = lineName(keysOn(pin));
    const which = line ? `No key in ${line}` : `None of ${keysNamed(keysOn(pin))}`;
    return failed(
      `${which} answers: check ${pinsNamed([pin]).replace('pin D', 'D')} and its wire.`,
    );
  });
  const singles = [...expected]
    .filter(
      ([key, contact]) =>
        silent.includes(key) && !switchPins(contact).some((pin) => deadPins.includes(pin)),
    )
    .map(([key, contact]) => {
      const parts = contact.from === 'ground' ? 'switch' : 'switch and diode';
      return failed(
        `Key ${keyLabel(key)} does not answer: check its ${parts}, between ${describeSwitch(contact)}.`,
      );
    });
  return [...lines, ...singles];
}

function judgeReversed(expected: Expected, presses: Presses): Finding[] {
  const diodes = [...presses].flatMap(([key, closed]) =>
    closed && closed.from !== 'ground' && !closed.bothWays && keyOf(expected, closed) === key
      ? [{ key, reversed: closed.from !== expected.get(key)?.from }]
      : [],
  );
  const keys = diodes.filter(({ reversed }) => reversed).map(({ key }) => key);
  if (keys.length === 0) return [];
  return [
    failed(
      keys.length === diodes.length && keys.length > 1
        ? `The diodes all face the other way. Nothing needs rewiring: ${phrases.setup} learns it.`
        : `The diode is backwards at ${keysNamed(keys)}: turn it so that its band faces the row.`,
    ),
  ];
}

function judgeMisplaced(expected: Expected, presses: Presses): Finding[] {
  const misplaced = [...presses].flatMap(([key, closed]) => {
    const actsAs = closed ? keyOf(expected, closed) : key;
    if (!closed || actsAs === key) return [];
    const what =
      actsAs === undefined ? `joins ${describeSwitch(closed)}` : `acts as ${keyLabel(actsAs)}`;
    return [`${keyLabel(key)} ${what}`];
  });
  if (misplaced.length === 0) return [];
  return [
    failed(
      `The keys are not wired as ${phrases.wiringSays}: ${listOf(misplaced)}. ` +
        `Nothing needs rewiring: ${phrases.setup} learns it.`,
    ),
  ];
}

/** Turns what the keys did into the fewest faults that explain it. */
export function judgePresses(wiring: Wiring, presses: Presses): Finding[] {
  const expected = expectedContacts(wiring);
  const faults = [
    ...judgeSilent(wiring, expected, presses),
    ...judgeReversed(expected, presses),
    ...judgeMisplaced(expected, presses),
  ];
  if (faults.length > 0) return faults;
  const buttons = [...presses.keys()].filter((key) => typeof key !== 'number').map(keyLabel);
  return [ok(`${listOf(['All nine keys', ...buttons])} answer.`)];
}
