import { quoted } from '../common/printable.ts';
import { CELLS } from '../grid/cell.ts';

/** What a value from a game's code must be. */
export interface Validator {
  /** Completes "it must be…". */
  readonly wanted: string;
  readonly test: (value: unknown) => boolean;
  /** Blames the parts of a list or object that failed the test, if it is of the right kind. */
  readonly explain?: (value: unknown, path: string) => string[] | false;
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** Lists what is wrong with a value. `path` is its place in the game, or empty for the game. */
export function problemsWith(validator: Validator, value: unknown, path: string): string[] {
  const { wanted, test, explain } = validator;
  if (test(value)) return [];
  const must = value === undefined ? 'is missing: it must' : 'must';
  return explain?.(value, path) || [`${path || 'a game'} ${must} be ${wanted}`];
}

export const is = (wanted: string, test: Validator['test']): Validator => ({ wanted, test });

/** The same test, reported as a whole and in these words. */
export const called = (wanted: string, { test }: Validator): Validator => is(wanted, test);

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
    explain: (value, path) =>
      isList(value) &&
      Array.from(value).flatMap((part, index) => problemsWith(item, part, `${path}[${index}]`)),
  };
}

export function members(validators: Record<string, Validator>): Validator {
  const entries = Object.entries(validators);
  return {
    wanted: `an object with ${Object.keys(validators).slice(0, 4).join(', ')}`,
    test: (value) => isObject(value) && entries.every(([key, { test }]) => test(value[key])),
    explain: (value, path) =>
      isObject(value) &&
      entries.flatMap(([key, one]) => problemsWith(one, value[key], path ? `${path}.${key}` : key)),
  };
}

export const recordOf = (item: Validator): Validator => ({
  wanted: 'an object',
  test: (value) => isObject(value) && Object.values(value).every(item.test),
  explain: (value, path) =>
    isObject(value) &&
    Object.entries(value).flatMap(([key, part]) =>
      problemsWith(item, part, `${path}[${quoted(key)}]`),
    ),
});

export const text = is('text', (value) => typeof value === 'string');
export const cell = oneOf(CELLS);
export const move = called('[cell] or [from, to], with cells from 0 to 8', listOf(cell, 1, 2));
/** Within the range that can be heard, and sent to a board. */
export const tune = called(
  'a list of { hz, ms }, each from 0 to 20000',
  listOf(members({ hz: between(0, 20_000), ms: between(0, 20_000) })),
);
