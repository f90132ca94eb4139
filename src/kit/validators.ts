import { quoted } from '../common/printable.ts';
import { CELLS } from '../grid/cell.ts';

/** What a value from a game's code must be. */
export interface Validator {
  /** Completes "it must be…". */
  readonly wanted: string;
  readonly test: (value: unknown) => boolean;
  /** The items of a list or the members of an object. Undefined for a value of another kind. */
  readonly parts?: (value: unknown) => readonly Part[] | undefined;
  /** The members that an object may have. */
  readonly names?: readonly string[];
  /** A failure is reported as a whole, not part by part. */
  readonly whole?: boolean;
}

type Part = readonly [key: string | number, validator: Validator, value: unknown];

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export function pathTo(path: string, key: string | number): string {
  if (typeof key === 'number') return `${path}[${key}]`;
  if (!/^\w+$/.test(key)) return `${path}[${quoted(key)}]`;
  return path ? `${path}.${key}` : key;
}

/** A value as its author would write it, shortened for a message. */
export function formatValue(value: unknown, depth = 2): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise';
  if (!isObject(value)) return String(value);
  const isList = Array.isArray(value);
  if (isList && value.length > 4) return `a list of ${value.length}`;
  if (depth === 0) return '…';
  const parts = Object.entries(value)
    .slice(0, 4)
    .map(([key, part]) => (isList ? '' : `${pathTo('', key)}: `) + formatValue(part, depth - 1));
  return isList ? `[${parts.join(', ')}]` : `{ ${parts.join(', ')} }`;
}

/** Lists what is wrong with a value. `path` is its place in the game, or empty for the game. */
export function problemsWith(validator: Validator, value: unknown, path: string): string[] {
  const { wanted, test, parts, whole } = validator;
  if (test(value)) return [];
  const inner = whole ? undefined : parts?.(value);
  if (inner) return inner.flatMap(([key, one, part]) => problemsWith(one, part, pathTo(path, key)));
  const subject = path || 'a game';
  if (value === undefined) return [`${subject} is missing: it must be ${wanted}`];
  return [`${subject} must be ${wanted}, not ${formatValue(value)}`];
}

/** The innermost part that makes a value fail, and the keys that lead to it. */
export function wrongPart(
  { parts }: Validator,
  value: unknown,
): { keys: (string | number)[]; value: unknown } {
  const wrong = parts?.(value)?.find(([, { test }, part]) => !test(part));
  if (!wrong) return { keys: [], value };
  const inner = wrongPart(wrong[1], wrong[2]);
  return { ...inner, keys: [wrong[0], ...inner.keys] };
}

export const is = (wanted: string, test: Validator['test']): Validator => ({ wanted, test });

/** The same test, reported as a whole and in these words. */
export const described = (wanted: string, validator: Validator): Validator => ({
  ...validator,
  wanted,
  whole: true,
});

export const oneOf = (choices: readonly unknown[]): Validator =>
  is(`one of ${choices.join(', ')}`, (value) => choices.includes(value));

export const between = (least: number, most: number): Validator =>
  is(
    `a number from ${least} to ${most}`,
    (value) => typeof value === 'number' && value >= least && value <= most,
  );

export const optional = (validator: Validator): Validator => ({
  ...validator,
  test: (value) => value === undefined || validator.test(value),
});

export function listOf(item: Validator, least = 0, most = Infinity): Validator {
  const isList = (value: unknown): value is unknown[] =>
    Array.isArray(value) && value.length >= least && value.length <= most;
  // Array.from fills the holes that `every` and `flatMap` would skip.
  return {
    wanted: least > 0 ? 'a list of one or more' : 'a list',
    test: (value) => isList(value) && Array.from(value).every(item.test),
    parts: (value) =>
      isList(value) ? Array.from(value, (part, at) => [at, item, part]) : undefined,
  };
}

export function members(validators: Record<string, Validator>): Validator {
  const entries = Object.entries(validators);
  return {
    wanted: `an object with ${Object.keys(validators).slice(0, 4).join(', ')}`,
    test: (value) => isObject(value) && entries.every(([key, { test }]) => test(value[key])),
    names: Object.keys(validators),
    parts: (value) =>
      isObject(value) ? entries.map(([key, one]) => [key, one, value[key]]) : undefined,
  };
}

export const recordOf = (item: Validator): Validator => ({
  wanted: 'an object',
  test: (value) => isObject(value) && Object.values(value).every(item.test),
  parts: (value) =>
    isObject(value) ? Object.entries(value).map(([key, part]) => [key, item, part]) : undefined,
});

export const text = is('text', (value) => typeof value === 'string');
export const amount = optional(between(0, Number.MAX_SAFE_INTEGER));
export const cell = oneOf(CELLS);
export const move = described('[cell] or [from, to], with cells from 0 to 8', listOf(cell, 1, 2));
/** Within the range that can be heard, and sent to a board. */
export const tune = described(
  'a list of { hz, ms }, each from 0 to 20000',
  listOf(members({ hz: between(0, 20_000), ms: between(0, 20_000) })),
);
