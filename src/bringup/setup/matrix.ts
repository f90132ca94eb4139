import { CELLS, nine } from '../../grid/cell.ts';
import type { Key } from '../../grid/input.ts';
import { MAX_MATRIX_LINES, type Pin, type Wiring } from '../../grid/wiring.ts';
import { describeSwitch, switchPins, type ClosedSwitch } from '../switches.ts';
import { keyLabel, keysNamed, pinsNamed } from '../words.ts';

/** The switch that each key closed. */
export type KeySwitches = ReadonlyMap<Key, ClosedSwitch>;

export type KeyWiring = Pick<
  Wiring,
  'rowPins' | 'columnPins' | 'keys' | 'keyPins' | 'startPin' | 'colourPin'
>;

/** Why these switches cannot be scanned, and the keys to press again once that is fixed. */
interface KeyFault {
  readonly fault: string;
  readonly keys: readonly Key[];
}

/** A key that joins two pins. */
interface Crossing extends ClosedSwitch {
  readonly key: Key;
  readonly from: Pin;
}

/** True for a row and false for a column, among the pins that keys join to `start`. */
function sidesFrom(start: Pin, crossings: readonly Crossing[]): Map<Pin, boolean> {
  const sides = new Map([[start, true]]);
  for (const [pin, isRow] of sides) {
    for (const { from, to } of crossings) {
      if (from === pin && !sides.has(to)) sides.set(to, !isRow);
      if (to === pin && !sides.has(from)) sides.set(from, !isRow);
    }
  }
  return sides;
}

/** The rows are the side that most diodes' cathodes face; with no diodes, either will do. */
function findRows(crossings: readonly Crossing[]): Set<Pin> {
  const rows = new Set<Pin>();
  const placed = new Set<Pin>();
  for (const { from: start } of crossings) {
    if (placed.has(start)) continue;
    const sides = sidesFrom(start, crossings);
    const diodes = crossings.filter(({ from, bothWays }) => !bothWays && sides.has(from));
    const agree = 2 * diodes.filter(({ from }) => sides.get(from)).length >= diodes.length;
    for (const [pin, isRow] of sides) {
      placed.add(pin);
      if (isRow === agree) rows.add(pin);
    }
  }
  return rows;
}

function matrixFault(crossings: readonly Crossing[], rows: Set<Pin>): KeyFault | undefined {
  const pins = [...new Set(crossings.flatMap(switchPins))];
  if (
    crossings.some(({ from, to }) => rows.has(from) === rows.has(to)) ||
    Math.max(rows.size, pins.length - rows.size) > MAX_MATRIX_LINES
  ) {
    return {
      fault:
        `The keys use ${pinsNamed(pins)}, and do not form a matrix of at most ` +
        `${MAX_MATRIX_LINES} rows and ${MAX_MATRIX_LINES} columns. Each key must join one row to one column.`,
      keys: crossings.map(({ key }) => key),
    };
  }
  const keys = crossings
    .filter(({ from, bothWays }) => !bothWays && !rows.has(from))
    .map(({ key }) => key);
  if (keys.length === 0) return undefined;
  return {
    fault:
      `At ${keysNamed(keys)} the diode faces the other way from the rest. ` +
      'Either way round works, but all must match: turn it round, or replace it with a wire.',
    keys,
  };
}

/** Keys that are wired the other way from most of the grid, or to a pin of the matrix. */
function groundFault(switches: KeySwitches, matrixPins: readonly Pin[]): KeyFault | undefined {
  const cells = CELLS.filter((cell) => switches.has(cell));
  const areSingle =
    2 * cells.filter((cell) => switches.get(cell)?.from === 'ground').length > cells.length;
  for (const [key, closed] of switches) {
    const refuse = (why: string): KeyFault => ({
      fault: `Key ${keyLabel(key)} joins ${describeSwitch(closed)}${why}`,
      keys: [key],
    });
    if (closed.from !== 'ground') {
      if (areSingle)
        return refuse(', but the other keys each join a pin to ground. So must this one.');
    } else if (!areSingle && key !== 'start' && key !== 'colour') {
      return refuse(
        '. Beside a matrix, only Start and Colour may go to ground; this key must join a row to a column.',
      );
    } else if (!areSingle && matrixPins.includes(closed.to)) {
      return refuse(', but the matrix uses that pin. Move it to a free one.');
    }
  }
  return undefined;
}

/** Works out rows, columns and buttons from what each key joined. */
export function wireKeys(switches: KeySwitches): KeyWiring | KeyFault {
  const crossings = [...switches].flatMap(([key, { from, to, bothWays }]) =>
    from === 'ground' ? [] : [{ key, from, to, bothWays }],
  );
  const pins = [...new Set(crossings.flatMap(switchPins))].sort((a, b) =>
    String(a).localeCompare(String(b), 'en', { numeric: true }),
  );
  const rows = findRows(crossings);
  const fault = groundFault(switches, pins) ?? matrixFault(crossings, rows);
  if (fault) return fault;
  const rowPins = pins.filter((pin) => rows.has(pin));
  const columnPins = pins.filter((pin) => !rows.has(pin));
  const keyAt = (row: Pin, column: Pin): Key | null =>
    crossings.find((crossing) => [row, column].every((pin) => switchPins(crossing).includes(pin)))
      ?.key ?? null;
  const buttonPin = (key: Key): Pin | null => {
    const closed = switches.get(key);
    return closed?.from === 'ground' ? closed.to : null;
  };
  const singles = CELLS.flatMap((cell) => buttonPin(cell) ?? []);
  return {
    rowPins,
    columnPins,
    keys: rowPins.map((row) => columnPins.map((column) => keyAt(row, column))),
    ...(singles.length === CELLS.length && { keyPins: nine((cell) => singles[cell] as Pin) }),
    startPin: buttonPin('start'),
    colourPin: buttonPin('colour'),
  };
}
