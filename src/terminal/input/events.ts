import { A1, A2, A3, B1, B2, B3, C1, C2, C3, parseCell, type Cell } from '../../grid/cell.ts';
import { ESC } from './splitter.ts';

export type Direction = 'up' | 'down' | 'left' | 'right';
/** `other` is any key with no job here, such as F1 or a letter outside ASCII. */
export type NamedKey =
  'enter' | 'escape' | 'tab' | 'backspace' | 'quit' | 'suspend' | 'redraw' | 'other';

export interface MouseReport {
  readonly kind: 'mouse';
  readonly action: 'down' | 'up' | 'move';
  readonly x: number;
  readonly y: number;
}

export type TerminalEvent =
  | { readonly kind: 'character'; readonly character: string }
  | { readonly kind: 'key'; readonly name: NamedKey }
  /** An arrow key, which on most terminals may also be the keypad with Num Lock off. */
  | { readonly kind: 'arrow'; readonly direction: Direction }
  /** `certain` when only the keypad sends this code, so its arrows have their own codes too. */
  | { readonly kind: 'keypad'; readonly cell: Cell; readonly certain: boolean }
  | { readonly kind: 'focus'; readonly focused: boolean }
  | MouseReport;

type Table<T> = Readonly<Partial<Record<string | number, T>>>;

const CONTROL_KEYS: Table<NamedKey> = {
  3: 'quit',
  4: 'quit',
  8: 'backspace',
  9: 'tab',
  10: 'enter',
  12: 'redraw',
  13: 'enter',
  26: 'suspend',
  27: 'escape',
  28: 'quit',
  127: 'backspace',
};
const ARROWS: Table<Direction> = { A: 'up', B: 'down', C: 'right', D: 'left' };
/** Home, Begin (G on the Linux console) and End. */
const CELLS_BY_LETTER: Table<Cell> = { H: A1, E: B2, G: B2, F: C1 };
/** Home, End, Page Up and Page Down, as the VT220 and rxvt number them. */
const CELLS_BY_NUMBER: Table<Cell> = { 1: A1, 7: A1, 4: C1, 8: C1, 5: A3, 6: C3 };

/** Codes of the kitty keyboard protocol. */
const KITTY = { keypadZero: 57399, keypadEnter: 57414, control: 4, locks: 64 | 128 };
const KITTY_KEYPAD: Table<Cell> = {
  57423: A1,
  57419: A2,
  57421: A3,
  57417: B1,
  57427: B2,
  57418: B3,
  57424: C1,
  57420: C2,
  57422: C3,
};

function fromCode(code: number): TerminalEvent | undefined {
  const name = CONTROL_KEYS[code];
  if (name !== undefined) return { kind: 'key', name };
  if (code < 0x20 || code > 0x7e) return undefined;
  return { kind: 'character', character: String.fromCharCode(code) };
}

function keypad(cell: Cell | undefined, certain: boolean): TerminalEvent | undefined {
  return cell === undefined ? undefined : { kind: 'keypad', cell, certain };
}

function fromFinalLetter(letter: string): TerminalEvent | undefined {
  const direction = ARROWS[letter];
  return direction ? { kind: 'arrow', direction } : keypad(CELLS_BY_LETTER[letter], false);
}

/** In application keypad mode, the keypad's 0 to 9 are SS3 p to y, and its Enter is SS3 M. */
function fromSs3(letter: string): TerminalEvent | undefined {
  if (letter === 'M') return { kind: 'key', name: 'enter' };
  const digit = letter.charCodeAt(0) - 'p'.charCodeAt(0);
  return digit >= 0 ? keypad(parseCell(String(digit)), true) : fromFinalLetter(letter);
}

function fromKitty(code: number, modifiers: number): TerminalEvent | undefined {
  if (modifiers === KITTY.control && code >= 0x5c && code <= 0x7a) return fromCode(code & 0x1f);
  if (modifiers !== 0) return undefined;
  if (code === KITTY.keypadEnter) return { kind: 'key', name: 'enter' };
  if (code < KITTY.keypadZero) return fromCode(code);
  return keypad(KITTY_KEYPAD[code] ?? parseCell(String(code - KITTY.keypadZero)), true);
}

function fromCsi(body: string): TerminalEvent | undefined {
  if (body === 'I' || body === 'O') return { kind: 'focus', focused: body === 'I' };
  const [, code = '', modifierCode = '1', final = ''] =
    /^(\d*)(?:;(\d+))?([A-Hu~])$/.exec(body) ?? [];
  const modifiers = (Number(modifierCode) - 1) & ~KITTY.locks;
  if (final === 'u' || Number(code) >= KITTY.keypadZero) return fromKitty(Number(code), modifiers);
  if (modifiers !== 0) return undefined;
  return final === '~' ? keypad(CELLS_BY_NUMBER[code], false) : fromFinalLetter(final);
}

const MOUSE = { button: 3, noButton: 3, motion: 32, wheelOrExtra: 64 | 128 };

/** Columns and rows count from 1. Only the left button presses. */
function mouse([code = 0, column = 0, row = 0]: number[], up: boolean): MouseReport | undefined {
  const at = { kind: 'mouse', x: column - 1, y: row - 1 } as const;
  if (code & MOUSE.wheelOrExtra) return undefined;
  if (code & MOUSE.motion) return { ...at, action: 'move' };
  const button = code & MOUSE.button;
  if (button === 0) return { ...at, action: up ? 'up' : 'down' };
  return button === MOUSE.noButton ? { ...at, action: 'up' } : undefined;
}

/** What one whole sequence means; undefined for the wheel, and the rest of a character's bytes. */
export function eventOf(sequence: string): TerminalEvent | undefined {
  const isKey = !/^(?:[\x80-\xbf]|.\[[<M?])/.test(sequence);
  return knownEvent(sequence) ?? (isKey ? { kind: 'key', name: 'other' } : undefined);
}

function knownEvent(sequence: string): TerminalEvent | undefined {
  if (sequence.length === 1) return fromCode(sequence.charCodeAt(0));
  if (sequence.endsWith(ESC)) return { kind: 'key', name: 'escape' };
  const body = sequence.slice(2);
  if (sequence[1] === 'O') return body.length === 1 ? fromSs3(body) : undefined;
  if (sequence[1] !== '[') return undefined;
  if (/^<\d+;\d+;\d+[Mm]$/.test(body)) {
    return mouse(body.slice(1, -1).split(';').map(Number), body.endsWith('m'));
  }
  if (!body.startsWith('M')) return fromCsi(body);
  const oldReport = [1, 2, 3].map((index) => body.charCodeAt(index) - 32);
  return mouse(oldReport, false);
}
