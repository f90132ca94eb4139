import { C1, CELLS } from '../grid/cell.ts';
import { SIDES } from '../grid/choices.ts';
import { unknownMembers } from './check-names.ts';
import { SHAPES, type Cue, type Game, type Mode, type Stage } from './game.ts';
import { PALETTES } from './palette.ts';
import type { Rules } from './rules.ts';
import {
  between,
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
export const gameId = matching(
  'up to 40 letters, digits, - and _',
  /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$/u,
);
const menuCell = called(
  'a cell from 0 to 8, but not 6, which goes back',
  oneOf(CELLS.filter((one) => one !== C1)),
);
const optionalMethods = <Name extends string>(...names: Name[]): Record<Name, Validator> =>
  Object.fromEntries(names.map((name) => [name, optional(method)])) as Record<Name, Validator>;

/** Any value counts as true or false. */
const flag = is('true or false', () => true);
const ranking = optional(oneOf(['time', 'score', 'turns']));
const examples = optional(listOf(members({ position: text, move, text })));
const allOptional = (item: Validator, names: readonly string[]): Validator =>
  optional(members(Object.fromEntries(names.map((name) => [name, optional(item)]))));
const languages = recordOf(recordOf(text));

// The compiler holds these tables to the contract, so none of its members can be called unknown.
const STAGE: Record<keyof Stage, Validator> = {
  deal: method,
  suits: optional(method),
  topic: optional(text),
  guided: flag,
};

const MODE: Record<keyof Mode, Validator> = {
  id: text,
  stages: listOf(members(STAGE), 1),
  key: optional(members({ cell: menuCell, tint: oneOf(Object.keys(PALETTES.standard.tints)) })),
  ranking,
  examples,
  rankedFrom: optional(between(0, Number.MAX_SAFE_INTEGER)),
  campaign: flag,
  daily: flag,
};

const piece = members({
  name: optional(text),
  shape: optional(oneOf(SHAPES)),
  symbol: optional(character),
});

const CUES: readonly Cue[] = [
  'start',
  'refusal',
  'lastSeconds',
  'win',
  'perfect',
  'loss',
  'draw',
  'levelUp',
  'hint',
  'undo',
];

const RULES: Record<keyof Rules, Validator> = {
  play: method,
  ...optionalMethods('parse', 'format', 'moves', 'outcome', 'release', 'best', 'minimum'),
  ...optionalMethods('turn', 'verdict', 'score', 'nextChange', 'advance', 'retry'),
};

const GAME: Record<keyof Game, Validator> = {
  id: gameId,
  rules: members(RULES),
  look: method,
  modes: listOf(members(MODE), 1),
  texts: optional(recordOf(text)),
  translations: optional({
    ...languages,
    test: (value) => method.test(value) || languages.test(value),
  }),
  pieces: allOptional(piece, ['lit', 'dark', 'half', ...SIDES]),
  lines: optional(listOf(called('[cell, cell]', listOf(cell, 2, 2)))),
  examples,
  words: allOptional(method, ['prompt', 'announce', 'ending']),
  tunes: allOptional(tune, CUES),
  undo: flag,
  secret: flag,
  endless: flag,
  panelRows: optional(between(1, 12)),
  ...optionalMethods('reply', 'solve', 'lights', 'sound', 'panel', 'tone', 'goal', 'keys'),
};

export const MEMBERS = [...Object.keys(GAME), ...Object.keys(RULES).map((name) => `rules.${name}`)];

const longForm = members(GAME);
const shortForm = members({
  ...GAME,
  modes: optional(GAME.modes),
  deal: called('a function, unless the game has modes', method),
  suits: optional(method),
  ranking,
  timeLimitMs: optional(between(0, Number.MAX_SAFE_INTEGER)),
});

const formOf = (value: unknown): Validator => (Object(value).modes ? longForm : shortForm);

/** Lists the members that keep a value from being a game, without calling any. */
export function shapeProblems(value: unknown): string[] {
  const problems = problemsWith(formOf(value), value, '');
  if (!isObject(value) || !isObject(value.rules)) return problems;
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
