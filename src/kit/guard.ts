import { Failure, messageOf } from '../common/errors.ts';
import { CELL_NAMES } from '../grid/cell.ts';
import { SIDES } from '../grid/choices.ts';
import { completeGame, withMembers } from './complete.ts';
import type { GameDefinition } from './definition.ts';
import { SHAPES, type Game } from './game.ts';
import { findingIn, formatFinding, type GameFinding } from './places.ts';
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
  pathTo,
  shown,
  text,
  tune,
  wrongPart,
  type Validator,
} from './validators.ts';

/** A game threw, or gave an answer that the contract does not allow. The message names the member. */
export class GameError extends Failure {
  /** The game's id. */
  readonly game: string;
  readonly finding: GameFinding;

  /** `message` begins with the member. */
  constructor(game: Game, message: string, cause?: unknown) {
    const finding = findingIn(game, message, cause);
    super(formatFinding(finding), { cause });
    this.game = game.id;
    this.finding = finding;
  }
}

/** What each member must give. */
type Answers = Readonly<Record<string, Validator>>;

/** The limit on a position's text and on a puzzle's solution, which keeps a record small. */
const MAX_LENGTH = 2000;

const anything = is('anything', () => true);
const somePosition = is('a position', (value) => value !== undefined && value !== null);
const json = is('JSON', (value) => isObject(value) && text.test(JSON.stringify(value)));
const side = called("'green' or 'red'", oneOf(SIDES));
const moves = called('a list of moves, each [cell] or [from, to]', listOf(move));
const sentence = called('text, or undefined', optional(text));
const rgb = listOf(between(0, 255), 3, 3);
const namedLook = oneOf(['dark', 'lit', 'half', ...SIDES]);
const plainLook = is('a look', (value) => namedLook.test(value) || rgb.test(value));
const characters = (most: number): Validator =>
  is(
    `text of up to ${most} characters`,
    (value) =>
      typeof value === 'string' && !/\p{Cc}/u.test(value) && Array.from(value).length <= most,
  );
const detailedLook = members({
  look: plainLook,
  label: optional(characters(3)),
  colour: optional(rgb),
  name: optional(text),
  shape: optional(oneOf(SHAPES)),
  symbol: optional(characters(1)),
});
const look: Validator = {
  ...is('a look', (value) => plainLook.test(value) || detailedLook.test(value)),
  parts: (value) => (Array.isArray(value) ? undefined : detailedLook.parts?.(value)),
};
const captioned = members({ text: optional(text), board: optional(listOf(look, 9, 9)) });
const row = is(
  'a row',
  (value) => text.test(value) || (!Array.isArray(value) && captioned.test(value)),
);
/** A game may write `isOver && { result }`, so any falsy value stands for none. */
const orFalsy = ({ wanted, test }: Validator): Validator =>
  is(wanted, (value) => !value || test(value));
const outcome = members({
  result: oneOf(['won', 'lost', 'draw']),
  winner: orFalsy(side),
  line: orFalsy(listOf(cell)),
});
const amount = optional(between(0, Number.MAX_SAFE_INTEGER));
const limits = members({
  timeLimitMs: amount,
  pressLimit: amount,
  fadeAfterMs: amount,
});
const roundRules = is('rules', (value) => limits.test(value) && json.test(value));

const RULES: Answers = {
  parse: is(
    '{ ok: true, value } or { ok: false, error }',
    (value) =>
      isObject(value) && (value.ok ? somePosition.test(value.value) : text.test(value.error)),
  ),
  format: is(
    `text of up to ${MAX_LENGTH} characters`,
    (value) => typeof value === 'string' && value.length <= MAX_LENGTH,
  ),
  moves,
  play: called('a position, or undefined', anything),
  release: called('a position, or undefined', anything),
  outcome: called(
    "undefined, or { result: 'won', 'lost' or 'draw' } with any winner and line",
    orFalsy(outcome),
  ),
  best: moves,
  minimum: between(0, MAX_LENGTH),
  turn: side,
  verdict: called("'win', 'loss' or 'draw'", oneOf(['win', 'loss', 'draw'])),
  score: is('a number', Number.isFinite),
  nextChange: called('a time, or Infinity', between(0, Infinity)),
  advance: somePosition,
  retry: somePosition,
};

const GAME: Answers = {
  look: called(
    "nine of 'dark', 'lit', 'half', 'green', 'red', [r, g, b] or { look, label } with a label of up to 3 characters",
    listOf(look, 9, 9),
  ),
  panel: called('up to 12 rows, each text or { text, board }', optional(listOf(row, 0, 12))),
  tone: called('a pitch from 0 to 20000 Hz, or undefined', optional(between(0, 20_000))),
  goal: sentence,
  keys: called('a list of cells', listOf(cell)),
  reply: called('a move', move),
  solve: called('{ words, json }', members({ words: text, json })),
  lights: called('nine of [r, g, b], from 0 to 255, or undefined', optional(listOf(rgb, 9, 9))),
  sound: called('a list of { hz, ms }, or undefined', optional(tune)),
};

const STAGE: Answers = {
  deal: called(
    '{ position }, with any limits in its rules as numbers',
    members({ position: somePosition, rules: optional(roundRules) }),
  ),
  suits: called('true or false', anything),
};

const WORDS: Answers = { prompt: sentence, announce: sentence, ending: sentence };

/** Makes one call into a game's code. */
export type Runner = (call: () => unknown, member: string) => unknown;

const runners = new WeakMap<Game, Runner>();
const pureGames = new WeakSet<Game>();
/** Positions that were changed in place. A game may deal the same object again. */
const mutated = new WeakSet<object>();

/** Makes the guard call this game through `runner`. Call it before the game is first guarded. */
export function runThrough(game: GameDefinition, runner: Runner): void {
  runners.set(completeGame(game), runner);
}

/** Skips the check for changed positions, for a built-in game that our tests show to be pure. */
export function markAsPure(game: Game): void {
  pureGames.add(game);
}

/** Every key and value that can be reached from `value`, in order. A change to it changes this list. */
function contentsOf(value: unknown): unknown[] {
  const contents = [value];
  const seen = new Set<object>();
  for (const part of contents) {
    if (!isObject(part) || seen.has(part)) continue;
    seen.add(part);
    const entries =
      part instanceof Map || part instanceof Set ? part.entries() : Object.entries(part);
    for (const [key, inner] of entries) contents.push(key, inner);
  }
  return contents;
}

function isUnchanged(value: unknown, before: readonly unknown[]): boolean {
  const after = contentsOf(value);
  return after.length === before.length && after.every((part, at) => Object.is(part, before[at]));
}

function positionIn(name: string, [first, second]: readonly unknown[]): unknown {
  if (name === 'sound') return isObject(first) && first['to'];
  const view = name === 'lights' ? second : (name in WORDS || name === 'panel') && first;
  if (isObject(view)) return view['position'];
  return name in STAGE ? undefined : first;
}

/** What was wrong with an answer, and where: `"pink" at B2`. */
function wrongAnswer(name: string, validator: Validator, answer: unknown): string {
  const { keys, value } = wrongPart(validator, answer);
  const [first, ...rest] = keys;
  const cellName = (name === 'look' || name === 'lights') && CELL_NAMES[Number(first)];
  const path = cellName ? rest.reduce(pathTo, cellName) : keys.reduce(pathTo, '');
  return path ? `${shown(value)} at ${path}` : shown(value);
}

/** The member whose code a call runs. The `moves` that `completeGame` supplies only call `play`. */
function memberBehind(owner: object, name: string): string {
  const written: Partial<Game['rules']> | null = Object.getPrototypeOf(owner);
  return name === 'moves' && written?.play && !written.moves ? 'play' : name;
}

function guardMembers<T extends object>(game: Game, owner: T, path: string, answers: Answers): T {
  const run: Runner = runners.get(game) ?? ((call) => call());
  const isPure = pureGames.has(game);
  const calls = Object.entries(answers).flatMap(([name, validator]) => {
    const member: unknown = Reflect.get(owner, name);
    if (typeof member !== 'function') return [];
    const at = path + memberBehind(owner, name);
    const call = (...args: unknown[]): unknown => {
      let answer: unknown;
      try {
        answer = run(() => member.apply(owner, args), at) ?? undefined;
        // An async member's rejection would otherwise end the process.
        if (answer instanceof Promise) answer.catch(() => undefined);
        else if (validator.test(answer)) return answer;
      } catch (error) {
        if (error instanceof GameError) throw error;
        throw new GameError(game, `${at} threw: ${messageOf(error)}`, error);
      }
      const gave = wrongAnswer(name, validator, answer);
      throw new GameError(game, `${at} must give ${validator.wanted}, but gave ${gave}`);
    };
    const callWatchingPosition = (...args: unknown[]): unknown => {
      const position = positionIn(name, args);
      if (!isObject(position)) return call(...args);
      if (mutated.has(position)) throw new GameError(game, 'it changed this position earlier');
      const before = contentsOf(position);
      const answer = call(...args);
      if (isUnchanged(position, before)) return answer;
      mutated.add(position);
      throw new GameError(game, `${at} changed the position that it was given`);
    };
    return [[name, isPure ? call : callWatchingPosition]];
  });
  return withMembers(owner, Object.fromEntries(calls));
}

const guards = new WeakMap<Game, Game>();

/**
 * The same game, completed, but every member either keeps to its type and leaves its position as it was, or
 * throws a `GameError`. So its callers need not check any answer.
 * A game has one guarded form, so they compare by identity.
 */
export function guarded(given: GameDefinition): Game {
  const game = completeGame(given);
  const { rules, words, modes } = game;
  const guard =
    guards.get(game) ??
    withMembers(guardMembers(game, game, '', GAME), {
      rules: guardMembers(game, rules, 'rules.', RULES),
      words: words && guardMembers(game, words, 'words.', WORDS),
      modes: modes.map((mode, index) =>
        withMembers(mode, {
          stages: mode.stages.map((stage, level) =>
            guardMembers(
              game,
              stage,
              'deal' in game ? '' : `modes[${index}].stages[${level}].`,
              STAGE,
            ),
          ),
        }),
      ),
    });
  guards.set(game, guard).set(guard, guard);
  return guard;
}
