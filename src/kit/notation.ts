import { CELL_NAMES, nine, parseCell, type Cell, type Nine } from '../grid/cell.ts';
import { quoted } from '../common/printable.ts';
import type { Solution } from './game.ts';
import { accept, reject, type Parsed } from './rules.ts';

const MAX_POSITION_LENGTH = 200;

const ROW_MARKS = /[/\\,;|]/;
const SEPARATORS = /[\s/\\,;|]+/;
const QUOTES_AND_INVISIBLES = /["'‘’“”\p{Cf}]/gu;

/** Gives a parser clean text, without what word processors add, such as quotes or "…" for dots. */
export function withCleanText<Rest extends unknown[], T>(
  parse: (text: string, ...rest: Rest) => Parsed<T>,
): typeof parse {
  return (text, ...rest) =>
    text.length > MAX_POSITION_LENGTH
      ? reject(`A position has at most ${MAX_POSITION_LENGTH} characters.`)
      : parse(text.normalize('NFKC').replace(QUOTES_AND_INVISIBLES, '').trim(), ...rest);
}

export function splitWords(text: string): string[] {
  return text.split(SEPARATORS).filter((word) => word !== '');
}

function splitRows(text: string): string[] {
  const marked = text
    .split(ROW_MARKS)
    .map((row) => row.replace(/\s/g, ''))
    .filter((row) => row !== '');
  if (marked.length === 3) return marked;
  const parts = splitWords(text);
  const cells = parts.join('');
  const unbroken = cells.length === 9 && (parts.length === 1 || parts.length === 9);
  return unbroken ? [cells.slice(0, 3), cells.slice(3, 6), cells.slice(6)] : parts;
}

function readRows<T>(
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

/** Reads three rows of three characters. `advice` says which characters `read` knows. */
export const parseRows = withCleanText(readRows);

export function formatRows(cells: Nine<string | number>): string {
  return [0, 3, 6].map((first) => cells.slice(first, first + 3).join('')).join('/');
}

function readKeys(text: string, advice: string, least = 0, most = Infinity): Parsed<Cell[]> {
  const keys: Cell[] = [];
  for (const word of text.match(/[a-z]\d*|[^\s,;/\p{Pd}]/giu) ?? []) {
    const key = parseCell(word);
    if (key === undefined) return reject(`${quoted(word)} is not a key. ${advice}`);
    keys.push(key);
  }
  if (keys.length >= least && keys.length <= most) return accept(keys);
  return reject(`That is ${keys.length} ${keys.length === 1 ? 'key' : 'keys'}. ${advice}`);
}

/** Reads keys by name or keypad digit, such as "A1 C3", "a1-c3" or 73. `advice` follows an error. */
export const parseKeys = withCleanText(readKeys);

export function formatKeys(keys: readonly Cell[]): string {
  return keys.map((key) => CELL_NAMES[key]).join(' ');
}

/** The answer of `solve` for a puzzle that these presses win. */
export function pressSolution(keys: readonly Cell[], ifNone = 'already solved'): Solution {
  const words = keys.length === 0 ? ifNone : `press ${formatKeys(keys)}`;
  return { words, json: { presses: keys.map((key) => CELL_NAMES[key]) } };
}
