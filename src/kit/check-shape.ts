import { C1, cellsExcept } from '../grid/cell.ts';
import { SIDES } from '../grid/choices.ts';
import { unknownMembers } from './check-names.ts';
import { CUES, SHAPES, type Game, type Mode, type Stage } from './game.ts';
import { PALETTES } from './palette.ts';
import type { Rules } from './rules.ts';
import * as v from './validators.ts';

const matching = (wanted: string, pattern: RegExp): v.Validator =>
  v.is(wanted, (value) => typeof value === 'string' && pattern.test(value));
const character = matching('one character', /^\P{C}$/u);
const method = v.is('a function', (value) => typeof value === 'function');
/** It is typed on command lines and stored in the journal. */
export const gameId = matching(
  'up to 40 letters, digits, - and _',
  /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u,
);
const menuCell = v.described(
  'a cell from 0 to 8, but not 6, which goes back',
  v.oneOf(cellsExcept([C1])),
);
const optionalMethods = <Name extends string>(...names: Name[]): Record<Name, v.Validator> =>
  Object.fromEntries(names.map((name) => [name, v.optional(method)])) as Record<Name, v.Validator>;

/** Any value counts as true or false. */
const flag = v.is('true or false', () => true);
const ranking = v.optional(v.oneOf(['time', 'score', 'turns']));
const examples = v.optional(v.listOf(v.members({ position: v.text, move: v.move, text: v.text })));
const allOptional = (item: v.Validator, names: readonly string[]): v.Validator =>
  v.optional(v.members(Object.fromEntries(names.map((name) => [name, v.optional(item)]))));
const languages = v.recordOf(v.recordOf(v.text));

// Typed by the contract, so that a new member does not compile until it is listed here.
const STAGE: Record<keyof Stage, v.Validator> = {
  deal: method,
  suits: v.optional(method),
  topic: v.optional(v.text),
  guided: flag,
};

const MODE: Record<keyof Mode, v.Validator> = {
  id: v.text,
  stages: v.listOf(v.members(STAGE), 1),
  key: v.optional(
    v.members({ cell: menuCell, tint: v.oneOf(Object.keys(PALETTES.standard.tints)) }),
  ),
  ranking,
  examples,
  rankedFrom: v.amount,
  campaign: flag,
  daily: flag,
};

const piece = v.members({
  name: v.optional(v.text),
  shape: v.optional(v.oneOf(SHAPES)),
  symbol: v.optional(character),
});

const RULES: Record<keyof Rules, v.Validator> = {
  play: method,
  ...optionalMethods('parse', 'format', 'moves', 'outcome', 'release', 'best', 'minimum'),
  ...optionalMethods('turn', 'verdict', 'score', 'nextChange', 'advance', 'retry'),
};

const GAME: Record<keyof Game, v.Validator> = {
  id: gameId,
  rules: v.members(RULES),
  look: method,
  modes: v.listOf(v.members(MODE), 1),
  texts: v.optional(v.recordOf(v.text)),
  translations: v.optional({
    ...languages,
    test: (value) => method.test(value) || languages.test(value),
  }),
  pieces: allOptional(piece, ['lit', 'dark', 'half', ...SIDES]),
  lines: v.optional(v.listOf(v.described('[cell, cell]', v.listOf(v.cell, 2, 2)))),
  examples,
  words: allOptional(method, ['prompt', 'announce', 'ending']),
  tunes: allOptional(v.tune, CUES),
  undo: flag,
  secret: flag,
  endless: flag,
  panelRows: v.optional(v.between(1, 12)),
  ...optionalMethods('reply', 'solve', 'lights', 'sound', 'panel', 'tone', 'goal', 'keys'),
};

export const MEMBERS = [...Object.keys(GAME), ...Object.keys(RULES).map((name) => `rules.${name}`)];

const longForm = v.members(GAME);
const shortForm = v.members({
  ...GAME,
  modes: v.optional(GAME.modes),
  deal: v.described('a function, unless the game has modes', method),
  suits: v.optional(method),
  ranking,
  timeLimitMs: v.amount,
});

const formOf = (value: unknown): v.Validator => (Object(value).modes ? longForm : shortForm);

/** Lists the members that keep a value from being a game, without calling any. */
export function shapeProblems(value: unknown): string[] {
  const problems = v.problemsWith(formOf(value), value, '');
  if (!v.isObject(value) || !v.isObject(value.rules)) return problems;
  const { rules, endless } = value;
  if (!rules.outcome && !endless) {
    problems.push('rules.outcome is missing: it must be a function, unless the game is endless');
  }
  if (!rules.nextChange !== !rules.advance) {
    problems.push('rules.nextChange and rules.advance go together, and one is missing');
  }
  return problems;
}

/** Lists the members that do no harm, but are not in the contract. */
export function nameProblems(value: unknown): string[] {
  return unknownMembers(formOf(value), value, '', MEMBERS);
}
