import { quoted } from '../common/printable.ts';
import { C1, CELLS, type Cell } from '../grid/cell.ts';
import { SHAPES } from './game.ts';
import { PALETTES } from './palette.ts';

/** Lists what is wrong with a value. `name` is its path in the game, for the messages. */
type Check = (value: unknown, name: string) => string[];

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
export const isText = (value: unknown): value is string => typeof value === 'string';
export const isCell = (value: unknown): boolean => CELLS.includes(value as Cell);
export const isMove = (value: unknown): boolean =>
  Array.isArray(value) && [1, 2].includes(value.length) && Array.from(value).every(isCell);

/** Within the range that can be heard, and sent to a board. */
const isNote = (note: unknown): boolean =>
  isObject(note) &&
  [note.hz, note.ms].every((it) => typeof it === 'number' && it >= 0 && it <= 20_000);
export const isTune = (value: unknown): boolean =>
  Array.isArray(value) && Array.from(value).every(isNote);

function is(wanted: string, test: (value: unknown) => boolean): Check {
  return (value, name) => {
    if (test(value)) return [];
    return [`${name} ${value === undefined ? 'is missing: it must' : 'must'} be ${wanted}`];
  };
}

const oneOf = (choices: readonly string[]): Check =>
  is(`one of ${choices.join(', ')}`, (value) => choices.includes(value as string));
const optional =
  (check: Check): Check =>
  (value, name) =>
    value === undefined ? [] : check(value, name);

function members(checks: Record<string, Check>): Check {
  return (value, name) =>
    isObject(value)
      ? Object.entries(checks).flatMap(([key, check]) =>
          check(value[key], name ? `${name}.${key}` : key),
        )
      : is(`an object with ${Object.keys(checks).slice(0, 4).join(', ')}`, isObject)(
          value,
          name || 'a game',
        );
}

function listOf(check: Check, least = 0): Check {
  return (value, name) =>
    Array.isArray(value) && value.length >= least
      ? Array.from(value).flatMap((item, index) => check(item, `${name}[${index}]`))
      : is(least > 0 ? 'a list of one or more' : 'a list', () => false)(value, name);
}

function each(check: Check): Check {
  return (value, name) =>
    isObject(value)
      ? Object.entries(value).flatMap(([key, item]) => check(item, `${name}[${quoted(key)}]`))
      : is('an object', isObject)(value, name);
}

const text = is('text', isText);
const character = is('one character', (value) => isText(value) && /^\P{C}$/u.test(value));
const method = is('a function', (value) => typeof value === 'function');
const move = is('[cell] or [from, to], with cells from 0 to 8', isMove);
/** It is typed on command lines and stored in the journal. */
const id = is(
  'up to 40 letters, digits, - and _',
  (value) => isText(value) && /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u.test(value),
);
const optionalMethods = (...names: string[]): Record<string, Check> =>
  Object.fromEntries(names.map((name) => [name, optional(method)]));

const mode = members({
  id: text,
  stages: listOf(members({ deal: method, suits: optional(method), topic: optional(text) }), 1),
  key: optional(
    members({
      cell: is(
        'a cell from 0 to 8, but not 6, which goes back',
        (value) => isCell(value) && value !== C1,
      ),
      tint: oneOf(Object.keys(PALETTES.standard.tints)),
    }),
  ),
  ranking: optional(oneOf(['time', 'score'])),
});

const game = members({
  id,
  rules: members({
    parse: method,
    format: method,
    moves: method,
    play: method,
    outcome: method,
    ...optionalMethods('best', 'minimum', 'turn', 'verdict', 'score', 'nextChange', 'advance'),
  }),
  look: method,
  modes: listOf(mode, 1),
  texts: optional(each(text)),
  pieces: optional(
    each(
      members({
        name: optional(text),
        shape: optional(oneOf(SHAPES)),
        symbol: optional(character),
      }),
    ),
  ),
  lines: optional(
    listOf(is('[cell, cell]', (value) => isMove(value) && (value as Cell[]).length === 2)),
  ),
  examples: optional(listOf(members({ position: text, move, text }))),
  words: optional(members(optionalMethods('prompt', 'announce', 'ending'))),
  tunes: optional(each(is('a list of { hz, ms }, each from 0 to 20000', isTune))),
  ...optionalMethods('reply', 'solve', 'lights', 'sound'),
});

/** Lists the members that keep a value from being a `Game`, without calling any. */
export function shapeProblems(value: unknown): string[] {
  const problems = game(value, '');
  const rules = isObject(value) && isObject(value.rules) ? value.rules : {};
  if (!rules.nextChange !== !rules.advance) {
    problems.push('rules.nextChange and rules.advance go together, and one is missing');
  }
  return problems;
}
