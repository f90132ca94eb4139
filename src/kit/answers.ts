import { CELL_NAMES } from '../grid/cell.ts';
import { SIDES } from '../grid/choices.ts';
import { SHAPES } from './game.ts';
import * as v from './validators.ts';

/** What each member must give. */
export type Answers = Readonly<Record<string, v.Validator>>;

/** The limit on a position's text and on a puzzle's solution, which keeps a record small. */
const MAX_LENGTH = 2000;

const anything = v.is('anything', () => true);
const somePosition = v.is('a position', (value) => value !== undefined && value !== null);
const json = v.is('JSON', (value) => v.isObject(value) && v.text.test(JSON.stringify(value)));
const side = v.described("'green' or 'red'", v.oneOf(SIDES));
const moves = v.described('a list of moves, each [cell] or [from, to]', v.listOf(v.move));
const sentence = v.described('text, or undefined', v.optional(v.text));
const rgb = v.listOf(v.between(0, 255), 3, 3);
const namedLook = v.oneOf(['dark', 'lit', 'half', ...SIDES]);
const plainLook = v.is('a look', (value) => namedLook.test(value) || rgb.test(value));
const characters = (most: number): v.Validator =>
  v.is(
    `text of up to ${most} characters`,
    (value) =>
      typeof value === 'string' && !/\p{Cc}/u.test(value) && Array.from(value).length <= most,
  );
const detailedLook = v.members({
  look: plainLook,
  label: v.optional(characters(3)),
  colour: v.optional(rgb),
  name: v.optional(v.text),
  shape: v.optional(v.oneOf(SHAPES)),
  symbol: v.optional(characters(1)),
});
const look: v.Validator = {
  ...v.is('a look', (value) => plainLook.test(value) || detailedLook.test(value)),
  parts: (value) => (Array.isArray(value) ? undefined : detailedLook.parts?.(value)),
};
const captioned = v.members({ text: v.optional(v.text), board: v.optional(v.listOf(look, 9, 9)) });
const row = v.is(
  'a row',
  (value) => v.text.test(value) || (!Array.isArray(value) && captioned.test(value)),
);
/** A game may write `isOver && { result }`, so any falsy value stands for none. */
const orFalsy = ({ wanted, test }: v.Validator): v.Validator =>
  v.is(wanted, (value) => !value || test(value));
const outcome = v.members({
  result: v.oneOf(['won', 'lost', 'draw']),
  winner: orFalsy(side),
  line: orFalsy(v.listOf(v.cell)),
});
const limits = v.members({ timeLimitMs: v.amount, pressLimit: v.amount, fadeAfterMs: v.amount });
const roundRules = v.is('rules', (value) => limits.test(value) && json.test(value));

export const RULES: Answers = {
  parse: v.is(
    '{ ok: true, value } or { ok: false, error }',
    (value) =>
      v.isObject(value) && (value.ok ? somePosition.test(value.value) : v.text.test(value.error)),
  ),
  format: v.is(
    `text of up to ${MAX_LENGTH} characters`,
    (value) => typeof value === 'string' && value.length <= MAX_LENGTH,
  ),
  moves,
  play: v.described('a position, or undefined', anything),
  release: v.described('a position, or undefined', anything),
  outcome: v.described(
    "undefined, or { result: 'won', 'lost' or 'draw' } with any winner and line",
    orFalsy(outcome),
  ),
  best: moves,
  minimum: v.between(0, MAX_LENGTH),
  turn: side,
  verdict: v.described("'win', 'loss' or 'draw'", v.oneOf(['win', 'loss', 'draw'])),
  score: v.is('a number', Number.isFinite),
  nextChange: v.described('a time, or Infinity', v.between(0, Infinity)),
  advance: somePosition,
  retry: somePosition,
};

export const GAME: Answers = {
  look: v.described(
    "nine of 'dark', 'lit', 'half', 'green', 'red', [r, g, b] or { look, label } whose label is text of up to 3 characters",
    v.listOf(look, 9, 9),
  ),
  panel: v.described(
    'up to 12 rows, each text or { text, board }',
    v.optional(v.listOf(row, 0, 12)),
  ),
  tone: v.described('a pitch from 0 to 20000 Hz, or undefined', v.optional(v.between(0, 20_000))),
  goal: sentence,
  keys: v.described('a list of cells', v.listOf(v.cell)),
  reply: v.described('a move', v.move),
  solve: v.described('{ words, json }', v.members({ words: v.text, json })),
  lights: v.described(
    'nine of [r, g, b], from 0 to 255, or undefined',
    v.optional(v.listOf(rgb, 9, 9)),
  ),
  sound: v.described('a list of { hz, ms }, or undefined', v.optional(v.tune)),
};

export const STAGE: Answers = {
  deal: v.described(
    '{ position }, with any limits in its rules as numbers',
    v.members({ position: somePosition, rules: v.optional(roundRules) }),
  ),
  suits: v.described('true or false', anything),
};

/** A game written with `deal` gives the position alone, and `completeGame` wraps it. */
export const SHORT_STAGE: Answers = {
  ...STAGE,
  deal: v.is('a position', (value) => somePosition.test(Object(value).position)),
};

export const WORDS: Answers = { prompt: sentence, announce: sentence, ending: sentence };

/** What was wrong with an answer, and where: `"pink" at B2`. */
export function wrongAnswer(name: string, validator: v.Validator, answer: unknown): string {
  if (validator === SHORT_STAGE['deal']) return v.formatValue(Object(answer).position);
  const { keys, value } = v.wrongPart(validator, answer);
  const [first, ...rest] = keys;
  const cellName = (name === 'look' || name === 'lights') && CELL_NAMES[Number(first)];
  const path = cellName ? rest.reduce(v.pathTo, cellName) : keys.reduce(v.pathTo, '');
  return path ? `${v.formatValue(value)} at ${path}` : v.formatValue(value);
}
