import { CELL_NAMES, nine, parseCell, type Cell, type Nine } from '../grid/cell.ts';
import { quoted } from '../common/printable.ts';
import { accept, reject, type Parsed } from './rules.ts';

const MAX_POSITION_LENGTH = 200;

const ROW_MARKS = /[/\\,;|]/;
const SEPARATORS = /[\s/\\,;|]+/;

/** Undoes what word processors and spreadsheets do to typed text: "…" for dots, added quotes. */
export function tidy(text: string): Parsed<string> {
  if (text.length > MAX_POSITION_LENGTH) {
    return reject(`A position has at most ${MAX_POSITION_LENGTH} characters.`);
  }
  return accept(
    text
      .normalize('NFKC')
      .replace(/["'‘’“”\p{Cf}]/gu, '')
      .trim(),
  );
}

export function words(text: string): string[] {
  return text.split(SEPARATORS).filter((word) => word !== '');
}

function splitRows(text: string): string[] {
  const marked = text
    .split(ROW_MARKS)
    .map((row) => row.replace(/\s/g, ''))
    .filter((row) => row !== '');
  if (marked.length === 3) return marked;
  const parts = words(text);
  const cells = parts.join('');
  const unbroken = cells.length === 9 && (parts.length === 1 || parts.length === 9);
  return unbroken ? [cells.slice(0, 3), cells.slice(3, 6), cells.slice(6)] : parts;
}

/** Reads three rows of three characters. `advice` says which characters `read` knows. */
export function parseRows<T>(
  text: string,
  read: (character: string) => T | undefined,
  advice: string,
): Parsed<Nine<T>> {
  const rows = splitRows(text);
  if (rows.length !== 3) {
    return reject(`A position has 3 rows, and ${quoted(text)} has ${rows.length}. ${advice}`);
  }
  const values: T[] = [];
  for (const [index, row] of rows.entries()) {
    const characters = Array.from(row);
    if (characters.length !== 3) {
      const name = 'ABC'.charAt(index);
      return reject(
        `Row ${name}, ${quoted(row)}, needs 3 cells, not ${characters.length}. ${advice}`,
      );
    }
    for (const character of characters) {
      const value = read(character);
      if (value === undefined) {
        return reject(`${CELL_NAMES[values.length]} cannot be ${quoted(character)}. ${advice}`);
      }
      values.push(value);
    }
  }
  return accept(nine((cell) => values[cell] as T));
}

export function formatRows(cells: Nine<string | number>): string {
  return [0, 3, 6].map((first) => cells.slice(first, first + 3).join('')).join('/');
}

/** Reads keys by name or keypad digit, such as "A1 C3", "a1-c3" or 73. `advice` follows an error. */
export function parseKeys(text: string, advice: string): Parsed<Cell[]> {
  const tidied = tidy(text);
  if (!tidied.ok) return tidied;
  const keys: Cell[] = [];
  for (const word of tidied.value.match(/[a-z]\d*|[^\s,;/\p{Pd}]/giu) ?? []) {
    const key = parseCell(word);
    if (key === undefined) return reject(`${quoted(word)} is not a key. ${advice}`);
    keys.push(key);
  }
  return accept(keys);
}

export function formatKeys(keys: readonly Cell[]): string {
  return keys.map((key) => CELL_NAMES[key]).join(' ');
}
