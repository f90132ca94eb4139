// Writes constants as C++.
import type { Cell } from '../../src/grid/cell.ts';
import type { Tune } from '../../src/grid/tune.ts';

type Value = number | string | readonly Value[];

const WIDTH = 100;

function literal(value: Value): string {
  return typeof value === 'object' ? `{${value.map(literal).join(', ')}}` : String(value);
}

function wrapped(text: string): string {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - 5}}(?= |$)`, 'g')) ?? [];
  return lines.join('\n    ');
}

export function bitsOf(cells: readonly Cell[]): number {
  return cells.reduce<number>((bits, cell) => bits | (1 << cell), 0);
}

/** Each in the narrowest type that holds it. */
export function constants(values: Readonly<Record<string, number>>): string[] {
  return Object.entries(values).map(([name, value]) => {
    if (!Number.isInteger(value) || value < 0) throw new RangeError(`${name} is ${value}`);
    const bits = value < 2 ** 8 ? 8 : value < 2 ** 16 ? 16 : 32;
    return `constexpr uint${bits}_t ${name} = ${value};`;
  });
}

export function enumeration(name: string, members: readonly string[]): string {
  return wrapped(`enum ${name} : uint8_t { ${members.join(', ')} };`);
}

/** An array in flash. `name` may end in the sizes of its inner dimensions. */
export function table(type: string, name: string, values: readonly Value[]): string {
  const declared = name.replace(/\[|$/, `[${values.length}]$&`);
  return wrapped(`const ${type} ${declared} PROGMEM = ${literal(values)};`);
}

/** A note with no length ends a tune. */
function notesOf(tune: Tune = []): Value[] {
  return [...tune.map(({ hz, ms }) => [hz && Math.round(500_000 / hz), ms]), [0, 0]];
}

export function tuneTable(name: string, tune: Tune | undefined): string {
  return table('Note', name, notesOf(tune));
}

export function tunesTable(name: string, tunes: readonly (Tune | undefined)[]): string {
  const rows = tunes.map(notesOf);
  return table('Note', `${name}[${Math.max(...rows.map((row) => row.length))}]`, rows);
}
