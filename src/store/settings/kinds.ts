// The kinds of value, as they may be typed in a file, a variable, a flag or the staff's form.
import * as v from 'valibot';
import { MAX_GAMES } from '../../arcade/config.ts';
import { printable } from '../../common/printable.ts';
import { CELLS } from '../../grid/cell.ts';
import { isGameFile } from '../../grid/choices.ts';
import { BUTTONS, keyName } from '../../grid/input.ts';
import { MAX_LEDS, MAX_MATRIX_LINES, parsePin, pinName, type Pin } from '../../grid/wiring.ts';
import { dayOf, parseDay } from '../../common/day.ts';

/** A valibot schema, with what messages and the example file need to say about it. */
export interface Kind<Value> {
  /** Completes the message "NAME must be …". */
  readonly expected: string;
  readonly schema: v.GenericSchema<unknown, Value>;
  /** Formats one pin or key of the value for a file. */
  readonly format?: (item: never) => string;
  /** Set if the value may hold paths. True for an item that is relative to the file's folder. */
  readonly isPath?: (item: string) => boolean;
  /** Left out of messages, `ninelight config` and backups. */
  readonly secret?: boolean;
  /** Left out of error messages only. */
  readonly sensitive?: boolean;
  /** An empty text could mean something else, so it is not taken for "none". */
  readonly blankIsAmbiguous?: boolean;
}

/** Any plain value as text, so that `40` and `"40"` are one. */
const typed = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));
/** Full-width letters and digits, as an East Asian keyboard gives them, count as plain ones. */
const word = v.pipe(typed, v.normalize('NFKC'), v.trim(), v.toLowerCase());
const line = v.pipe(
  v.string(),
  v.trim(),
  v.check((given) => printable(given) === given),
);

/** A value that `read` parses from text. It returns undefined to refuse the text. */
function parsed<Value>(
  expected: string,
  read: (word: string) => Value | undefined,
  from: v.GenericSchema<unknown, string> = word,
): Kind<Value> {
  const isKnown = v.custom<Value>((value) => value !== undefined);
  return { expected, schema: v.pipe(from, v.transform(read), isKnown) };
}

/** One line that matches `shape`, in the spelling that `tidy` gives. */
export function text(
  expected: string,
  shape: RegExp,
  tidy: (line: string) => string | undefined = String,
): Kind<string> {
  return parsed(expected, tidy, v.pipe(line, v.regex(shape)));
}

export function choice<Value>(
  values: readonly Value[],
  format: (value: Value) => string = String,
): Kind<Value> {
  const expected = `one of ${values.map((one) => `"${format(one)}"`).join(', ')}`;
  const read = (given: string): Value | undefined =>
    values.find((one) => format(one).toLowerCase() === given);
  return { ...parsed(expected, read), format };
}

export function wholeNumber(min: number, max: number): Kind<number> {
  return {
    expected: `a whole number from ${min} to ${max}`,
    schema: v.pipe(word, v.digits(), v.toNumber(), v.minValue(min), v.maxValue(max)),
  };
}

/** TOML has no null, so "none" stands for it. */
export function orNone<Value>(kind: Kind<Value>): Kind<Value | null> {
  const words = kind.blankIsAmbiguous ? ['none'] : ['none', ''];
  const none = parsed('', (given) => (words.includes(given) ? null : undefined)).schema;
  const schema = v.lazy((given) => (v.is(none, given) ? none : kind.schema));
  return { ...kind, expected: `${kind.expected}, or "none"`, schema };
}

/** A list may also come as one text, as from the environment, with `separator` between its items. */
function list<Item>(
  expected: string,
  item: Kind<Item>,
  [min, max]: readonly [number, number],
  { separator = ',', distinct = false } = {},
): Kind<readonly Item[]> {
  const itemsOf = (given: unknown): unknown[] => {
    if (typeof given === 'string') return given.trim() === '' ? [] : given.split(separator);
    return Array.isArray(given) ? given : [given];
  };
  const schema = v.pipe(
    v.unknown(),
    v.transform(itemsOf),
    v.array(item.schema),
    v.transform((items) => (distinct ? [...new Set(items)] : items)),
    v.minLength(min),
    v.maxLength(max),
  );
  return { ...item, expected, schema };
}

/** Repeated items are dropped. */
const DISTINCT = { distinct: true };

export const yesOrNo: Kind<boolean> = {
  expected: 'true or false',
  schema: v.pipe(
    word,
    v.parseBoolean({ truthy: ['true', 'yes', 'on', '1'], falsy: ['false', 'no', 'off', '0'] }),
  ),
};

/** Taken exactly as it is, spaces and all. */
export const verbatim: Kind<string> = {
  expected: 'one line of text',
  schema: v.pipe(typed, v.regex(/^\P{Cc}{0,4096}$/u)),
};

const LINES = [1, MAX_MATRIX_LINES] as const;
const PINS = 'from "D2" to "D13" or "A0" to "A5"';
export const pin: Kind<Pin> = { ...parsed(`a pin ${PINS}`, parsePin), format: pinName };
export const linePins = list(`a list of up to ${MAX_MATRIX_LINES} pins, each ${PINS}`, pin, LINES);
export const cellPins = list(`a list of nine pins for A1 to C3, each ${PINS}`, pin, [9, 9]);

// Digits are not read as cells here: a membrane keypad's 1 is where a numeric keypad's 7 is.
export const keyRows = list(
  `a list of up to ${MAX_MATRIX_LINES} rows, each a list of "A1" to "C3", ` +
    `${BUTTONS.map((button) => `"${button}"`).join(', ')}, or "none"`,
  list('', orNone(choice([...CELLS, ...BUTTONS], keyName)), LINES),
  LINES,
  { separator: '/' },
);
const cell = choice(CELLS, keyName);
export const cells = list('a list of up to eight keys from "A1" to "C3"', cell, [0, 8], DISTINCT);
export const cellLeds = list(
  `nine lists of LED numbers from 0 to ${MAX_LEDS - 1}, one for each of A1 to C3`,
  list('', wholeNumber(0, MAX_LEDS - 1), [1, MAX_LEDS], { separator: '+' }),
  [9, 9],
);

// An invisible character would silently make it another path.
export const folder: Kind<string> = {
  ...text('the path of a folder', /^[^\u00AD\u200B\u2060\uFEFF]{1,4096}$/),
  isPath: () => true,
};
export const file: Kind<string> = { ...folder, expected: 'the path of a file' };
export const colour = parsed('a colour in quotes, such as "#c8102e"', (given) => {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(given)?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
});
export const serialPort: Kind<string> = {
  ...text('a serial port, such as "/dev/ttyACM0" or "COM3"', /^(?!\d+$)\P{Cf}{1,4096}$/u),
  isPath: () => false,
};

export const game = text('', /^\P{Cf}{1,4096}$/u, (id) => (isGameFile(id) ? id : id.toLowerCase()));
export const games = list(
  `a list of one or more of the games' ids and .js, .mjs or .ts files; the menu holds ${MAX_GAMES}`,
  { ...game, isPath: isGameFile },
  [1, MAX_GAMES],
  DISTINCT,
);
export const letterKeys = text(
  'nine different letters or signs for A1 to C3, such as "AZE QSD WXC"',
  /^(?=(?:\s*[!-/:-~]){9}$)(?!.*(\S).*\1)/i,
  (keys) => keys.replace(/\s/g, '').toUpperCase(),
);

export const host = text(
  'a host name or IP address without a port',
  /^([\w.-]{1,253}|\[?[\da-f]*:[\da-f]*:[\w:.%]*\]?)$/i,
  (name) => name.toLowerCase().replace(/^\[|\]$/g, ''),
);
export const hosts = list(
  'a list of up to 100 host names without ports, such as ["ninelight.local"]',
  host,
  [0, 100],
);
export const initials = list(
  'a list of initials, each of up to three letters or digits',
  text('', /^[\p{L}\p{N}]{1,3}$/u, (letters) => letters.toUpperCase()),
  [0, 10_000],
);

/** Intl throws on a malformed tag, so that is cut back to its language. */
function canonical(tag: string): string {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-')).toString();
  } catch {
    return tag.replace(/[-_].*/, '').toLowerCase();
  }
}

export const language = text(
  'a language tag, such as "en" or "pt-BR"',
  /^[a-z]{2,3}([-_][a-z\d]{1,8}){0,5}$/i,
  // Asking Intl loads its tables, which a plain "de" need not wait for.
  (tag) => (tag.length > 3 ? canonical(tag) : tag.toLowerCase()),
);
export const languages = list(
  'a list of up to 12 language tags, such as ["en", "de"]',
  language,
  [0, 12],
  DISTINCT,
);

export const moment = text(
  'a time in quotes, such as "2026-12-24T14:00:00+01:00"',
  /^\d{4}-\d\d-\d\d[T ][\d:.Z+-]+$/,
  (given) => {
    const time = given.replace(' ', 'T');
    return parseDay(dayOf(time)) && !Number.isNaN(Date.parse(time)) ? time : undefined;
  },
);

export const staffPin = parsed('4 to 12 digits, in quotes', (pin) => /^\d{4,12}$/.exec(pin)?.[0]);

export const command: Kind<readonly string[]> = {
  expected: 'a list of a program and its arguments, such as ["aplay", "fanfare.wav"]',
  schema: v.pipe(
    // Splitting a line into words is a shell's work, and there is no shell.
    v.custom<unknown>((given) => typeof given !== 'string' || !/^[^,]*\S\s+\S/.test(given)),
    list('', verbatim, [0, 100]).schema,
    v.check(([program]) => program?.trim() !== ''),
  ),
  isPath: () => false,
};

export const brokerUrl = text(
  'like "mqtt://HOST:1883" or "mqtts://HOST", with a password in mqtt.password',
  /^mqtts?:\/\/([^/?#\p{C}]*@)?[^/?#@\s\p{C}]+\/?$/iu,
  (url) => (URL.canParse(url) ? url : undefined),
);
export const publicUrl = text(
  'the whole address of the page at the proxy, such as "https://hall.example/east/"',
  /^https?:\/\/[^?#@\s\p{C}]+$/iu,
  (url) => (URL.canParse(url) ? new URL(url).href.replace(/\/*$/, '/') : undefined),
);
export const topic = text(
  'an MQTT topic without + or #, such as "ninelight/east-hall"',
  /^[^+#$/\p{Cf}][^+#\p{Cf}]{0,199}$/u,
  (name) => name.replace(/\/+$/, ''),
);
