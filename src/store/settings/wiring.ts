// Checks the wiring's settings against each other.
import { wiringTable } from '../../board/wiring-file.ts';
import { UsageError } from '../../common/errors.ts';
import { CELL_NAMES, CELLS } from '../../grid/cell.ts';
import { BUILT_IN_LED_PIN, pinName, USABLE_PINS } from '../../grid/wiring.ts';
import type { Pin, Wiring } from '../../grid/wiring.ts';
import type { SettingName } from './settings.ts';

const MATRIX: SettingName[] = ['wiring.row_pins', 'wiring.column_pins', 'wiring.keys'];
/** The parts that have a pin by default, and that a board can do without. */
const OPTIONAL_PARTS: SettingName[] = [
  'wiring.led_pin',
  'wiring.start_pin',
  'wiring.colour_pin',
  'wiring.piezo_pin',
];
const PIN_SETTINGS: SettingName[] = [
  'wiring.row_pins',
  'wiring.column_pins',
  'wiring.key_pins',
  'wiring.lamp_pins',
  'wiring.relay_pin',
  ...OPTIONAL_PARTS,
];

/** Gives a setting's name together with where its value came from. */
type Describe = (name: SettingName) => string;

function pinsIn(value: unknown): Pin[] {
  return [value ?? []].flat() as Pin[];
}

export function wiringValues(wiring: Wiring): Map<SettingName, unknown> {
  const entries = Object.entries(wiringTable(wiring));
  return new Map(entries.map(([name, value]) => [`wiring.${name}` as SettingName, value]));
}

/** The first setting with a pin that our firmware lacks. */
export function settingWithUnsupportedPin(
  valueOf: (name: SettingName) => unknown,
): SettingName | undefined {
  return PIN_SETTINGS.find((name) => unsupportedPins(valueOf(name)).length > 0);
}

function unsupportedPins(value: unknown): string[] {
  return pinsIn(value)
    .filter((pin) => !USABLE_PINS.includes(pin))
    .map(pinName);
}

/**
 * Maps each setting that is switched off to the one that displaces it. Of single buttons and a
 * matrix, the one with the higher priority wins. A pin that is set displaces a default that uses
 * it. `priority` is 0 for a setting that is not set.
 */
export function displacements(
  valueOf: (name: SettingName) => unknown,
  priority: (name: SettingName) => number,
  describe: Describe,
): Map<SettingName, SettingName> {
  const displaced = new Map<SettingName, SettingName>();
  const buttons = priority('wiring.key_pins');
  if (buttons > 0) {
    const rival = MATRIX.find((name) => priority(name) === buttons);
    if (rival) {
      const both = `${describe('wiring.key_pins')} is for single buttons, and ${rival} for a matrix`;
      throw new UsageError(`${both}. Remove one.`);
    }
    const stronger = MATRIX.find((name) => priority(name) > buttons);
    if (stronger) displaced.set('wiring.key_pins', stronger);
    else for (const name of MATRIX) displaced.set(name, 'wiring.key_pins');
  }
  const named = PIN_SETTINGS.filter((name) => priority(name) > 0 && !displaced.has(name));
  for (const part of OPTIONAL_PARTS.filter((name) => !named.includes(name))) {
    const displacedBy = named.find((name) =>
      pinsIn(valueOf(name)).some((pin) => pin === valueOf(part)),
    );
    if (displacedBy) displaced.set(part, displacedBy);
  }
  return displaced;
}

export function wiringProblems(wiring: Wiring, describe: Describe, anyPin = true): string[] {
  return [
    ...pinProblems(wiring, describe, anyPin),
    ...(wiring.keyPins ? [] : keyProblems(wiring, describe)),
    ...ledProblems(wiring, describe),
  ];
}

function pinProblems(wiring: Wiring, describe: Describe, anyPin: boolean): string[] {
  const values = wiringValues(wiring);
  const owners = new Map<Pin, SettingName>();
  const problems: string[] = [];
  for (const name of PIN_SETTINGS) {
    const unsupported = unsupportedPins(values.get(name));
    if (unsupported.length > 0 && !anyPin) {
      problems.push(
        `${describe(name)} names ${unsupported.join(', ')}, but our firmware has only "D2" to "D13" and ` +
          '"A0" to "A5". So has the emulator. For another board\'s pins, set backend = "firmata" under [board].',
      );
    }
    for (const pin of pinsIn(values.get(name))) {
      const owner = owners.get(pin);
      if (owner) problems.push(clash(pin, owner, name, describe));
      else owners.set(pin, name);
    }
  }
  if (wiring.relayPin === BUILT_IN_LED_PIN) {
    problems.push(
      `${describe('wiring.relay_pin')} cannot be D13: the bootloader blinks that pin at every ` +
        'reset, which would switch the relay. Use another pin.',
    );
  }
  return problems;
}

function clash(pin: Pin, first: SettingName, second: SettingName, describe: Describe): string {
  if (first === second) return `${describe(first)} lists ${pinName(pin)} twice.`;
  const isOptional = OPTIONAL_PARTS.includes(second);
  const fix = isOptional ? `, or set ${second} to "none" if that part is not fitted` : '';
  return `Pin ${pinName(pin)} is used by both ${describe(first)} and ${describe(second)}. Move one${fix}.`;
}

function keyProblems({ keys, rowPins, columnPins }: Wiring, describe: Describe): string[] {
  if (rowPins.length === 0 || columnPins.length === 0) {
    const name = rowPins.length === 0 ? 'wiring.row_pins' : 'wiring.column_pins';
    return [`${describe(name)} can be "none" only where wiring.key_pins names nine buttons.`];
  }
  if (keys.length !== rowPins.length || keys.some((row) => row.length !== columnPins.length)) {
    return [
      `${describe('wiring.keys')} must have ${rowPins.length} rows of ${columnPins.length} keys, ` +
        `to match ${describe('wiring.row_pins')} and ${describe('wiring.column_pins')}. ` +
        'Write "none" for a key without a use.',
    ];
  }
  const faults = CELLS.flatMap((cell) => {
    const count = keys.flat().filter((key) => key === cell).length;
    return count === 1 ? [] : [`${CELL_NAMES[cell]} is ${count === 0 ? 'missing' : 'repeated'}`];
  });
  if (faults.length === 0) return [];
  return [`${describe('wiring.keys')} must have each of A1 to C3 once: ${faults.join(', ')}.`];
}

function ledProblems({ cellLeds, ledCount }: Wiring, describe: Describe): string[] {
  const leds = ledCount === 0 ? [] : cellLeds.flat();
  const last = Math.max(...leds);
  const repeated = leds.find((led, index) => leds.indexOf(led) !== index);
  const problems: string[] = [];
  if (last >= ledCount) {
    problems.push(
      `${describe('wiring.cell_leds')} uses LED ${last}, but ${describe('wiring.led_count')} is ` +
        `${ledCount}. LEDs are counted from 0; raise the count if the chain is longer.`,
    );
  }
  if (repeated !== undefined) {
    problems.push(`${describe('wiring.cell_leds')} lists LED ${repeated} twice.`);
  }
  return problems;
}
