import { C1, CELLS } from '../grid/cell.ts';
import { SHAPES } from './game.ts';
import { PALETTES } from './palette.ts';
import {
  called,
  cell,
  is,
  isObject,
  listOf,
  members,
  move,
  oneOf,
  optional,
  problemsWith,
  recordOf,
  text,
  tune,
  type Validator,
} from './validators.ts';

const matching = (wanted: string, pattern: RegExp): Validator =>
  is(wanted, (value) => typeof value === 'string' && pattern.test(value));
const character = matching('one character', /^\P{C}$/u);
const method = is('a function', (value) => typeof value === 'function');
/** It is typed on command lines and stored in the journal. */
const id = matching('up to 40 letters, digits, - and _', /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u);
const menuCell = called(
  'a cell from 0 to 8, but not 6, which goes back',
  oneOf(CELLS.filter((one) => one !== C1)),
);
const optionalMethods = (...names: string[]): Record<string, Validator> =>
  Object.fromEntries(names.map((name) => [name, optional(method)]));

const mode = members({
  id: text,
  stages: listOf(members({ deal: method, suits: optional(method), topic: optional(text) }), 1),
  key: optional(members({ cell: menuCell, tint: oneOf(Object.keys(PALETTES.standard.tints)) })),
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
  texts: optional(recordOf(text)),
  pieces: optional(
    recordOf(
      members({
        name: optional(text),
        shape: optional(oneOf(SHAPES)),
        symbol: optional(character),
      }),
    ),
  ),
  lines: optional(listOf(called('[cell, cell]', listOf(cell, 2, 2)))),
  examples: optional(listOf(members({ position: text, move, text }))),
  words: optional(members(optionalMethods('prompt', 'announce', 'ending'))),
  tunes: optional(recordOf(tune)),
  ...optionalMethods('reply', 'solve', 'lights', 'sound'),
});

/** Lists the members that keep a value from being a `Game`, without calling any. */
export function shapeProblems(value: unknown): string[] {
  const problems = problemsWith(game, value, '');
  const rules = isObject(value) && isObject(value.rules) ? value.rules : {};
  if (!rules.nextChange !== !rules.advance) {
    problems.push('rules.nextChange and rules.advance go together, and one is missing');
  }
  return problems;
}
