import { Failure, messageOf } from '../common/errors.ts';
import { SIDES } from '../grid/choices.ts';
import type { Game } from './game.ts';
import { isCell, isMove, isObject, isText, isTune } from './check-shape.ts';

/** A game threw, or gave an answer that the contract does not allow. The message names the member. */
export class GameError extends Failure {
  /** The game's id. */
  readonly game: string;

  constructor(game: string, message: string, cause?: unknown) {
    super(message, { cause });
    this.game = game;
  }
}

type Test = (value: unknown) => boolean;
/** What each member must give: in words, and as a test. */
type Answers = Readonly<Record<string, readonly [wanted: string, test: Test]>>;

/** The limit on a position's text and on a puzzle's solution, which keeps a record small. */
const MAX_LENGTH = 2000;

const anything: Test = () => true;
const maybe = (test: Test) => (value: unknown) => value === undefined || test(value);
const oneOf = (choices: readonly unknown[]) => (value: unknown) => choices.includes(value);
const listOf = (test: Test) => (value: unknown) =>
  Array.isArray(value) && Array.from(value).every(test);
const exactly = (count: number, test: Test) => (value: unknown) =>
  listOf(test)(value) && (value as unknown[]).length === count;
const between = (least: number, most: number) => (value: unknown) =>
  typeof value === 'number' && value >= least && value <= most;
const having = (tests: Record<string, Test>) => (value: unknown) =>
  isObject(value) && Object.entries(tests).every(([name, test]) => test(value[name]));

const isPosition: Test = (value) => value !== undefined && value !== null;
const isAmount = between(0, Number.MAX_SAFE_INTEGER);
const isRgb = exactly(3, between(0, 255));
const isNamedLook = oneOf(['dark', 'lit', 'half', ...SIDES]);
const isLook: Test = (value) => isNamedLook(value) || isRgb(value);
const isParsed: Test = (value) =>
  isObject(value) && (value.ok ? isPosition(value.value) : isText(value.error));
const isOutcome = having({
  result: oneOf(['won', 'lost', 'draw']),
  winner: (value) => !value || oneOf(SIDES)(value),
  line: (value) => !value || listOf(isCell)(value),
});
const isRoundRules = having({
  timeLimitMs: maybe(isAmount),
  pressLimit: maybe(isAmount),
  fadeAfterMs: maybe(isAmount),
  states: maybe(isAmount),
  target: maybe(isText),
});
const isJson: Test = (value) => isObject(value) && isText(JSON.stringify(value));

const MOVES = ['a list of moves, each [cell] or [from, to]', listOf(isMove)] as const;
const SENTENCE = ['text, or undefined', maybe(isText)] as const;

const RULES: Answers = {
  parse: ['{ ok: true, value } or { ok: false, error }', isParsed],
  format: [
    `text of up to ${MAX_LENGTH} characters`,
    (value) => isText(value) && value.length <= MAX_LENGTH,
  ],
  moves: MOVES,
  play: ['a position, or undefined', anything],
  outcome: [
    "undefined, or { result: 'won', 'lost' or 'draw' } with any winner and line",
    (value) => !value || isOutcome(value),
  ],
  best: MOVES,
  minimum: [`a number from 0 to ${MAX_LENGTH}`, between(0, MAX_LENGTH)],
  turn: ["'green' or 'red'", oneOf(SIDES)],
  verdict: ["'win', 'loss' or 'draw'", oneOf(['win', 'loss', 'draw'])],
  score: ['a number', Number.isFinite],
  nextChange: ['a time, or Infinity', between(0, Infinity)],
  advance: ['a position', isPosition],
};

const GAME: Answers = {
  look: ["nine of 'dark', 'lit', 'half', 'green', 'red' or [r, g, b]", exactly(9, isLook)],
  reply: ['a move', isMove],
  solve: ['{ words, json }', having({ words: isText, json: isJson })],
  lights: ['nine of [r, g, b], from 0 to 255, or undefined', maybe(exactly(9, isRgb))],
  sound: ['a list of { hz, ms }, or undefined', maybe(isTune)],
};

const STAGE: Answers = {
  deal: [
    '{ position }, with any limits in its rules as numbers',
    having({ position: isPosition, rules: maybe((value) => isRoundRules(value) && isJson(value)) }),
  ],
  suits: ['true or false', anything],
};

const WORDS: Answers = { prompt: SENTENCE, announce: SENTENCE, ending: SENTENCE };

/** `owner` with some members replaced. It inherits the rest, so it may be frozen or of a class. */
function withMembers<T extends object>(owner: T, members: Record<string, unknown>): T {
  return Object.create(owner, Object.getOwnPropertyDescriptors(members));
}

/** Makes one call into a game's code. */
export type Runner = (call: () => unknown) => unknown;

const runners = new WeakMap<Game, Runner>();
const pureGames = new WeakSet<Game>();
/** Positions that were changed in place. A game may deal the same object again. */
const mutated = new WeakSet<object>();

/** Makes the guard call this game through `runner`. Call it before the game is first guarded. */
export function runThrough(game: Game, runner: Runner): void {
  runners.set(game, runner);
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
    if (typeof part !== 'object' || part === null || seen.has(part)) continue;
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
  const view = name === 'lights' ? second : name in WORDS && first;
  if (isObject(view)) return view['position'];
  return name in STAGE ? undefined : first;
}

function guardMembers<T extends object>(source: Game, owner: T, path: string, answers: Answers): T {
  const game = source.id;
  const run = runners.get(source) ?? ((call) => call());
  const isPure = pureGames.has(source);
  const members = Object.entries(answers).flatMap(([name, [wanted, test]]) => {
    const member: unknown = Reflect.get(owner, name);
    if (typeof member !== 'function') return [];
    const call = (...args: unknown[]): unknown => {
      try {
        const answer = run(() => member.apply(owner, args)) ?? undefined;
        // An async member's rejection would otherwise end the process.
        if (answer instanceof Promise) answer.catch(anything);
        else if (test(answer)) return answer;
      } catch (error) {
        throw new GameError(game, `${path}${name} threw: ${messageOf(error)}`, error);
      }
      throw new GameError(game, `${path}${name} must give ${wanted}`);
    };
    const callWatchingPosition = (...args: unknown[]): unknown => {
      const position = positionIn(name, args);
      if (typeof position !== 'object' || position === null) return call(...args);
      if (mutated.has(position)) throw new GameError(game, 'it changed this position earlier');
      const before = contentsOf(position);
      const answer = call(...args);
      if (isUnchanged(position, before)) return answer;
      mutated.add(position);
      throw new GameError(game, `${path}${name} changed the position that it was given`);
    };
    return [[name, isPure ? call : callWatchingPosition]];
  });
  return withMembers(owner, Object.fromEntries(members));
}

const guards = new WeakMap<Game, Game>();

/**
 * The same game, but every member either keeps to its type and leaves its position as it was, or
 * throws a `GameError`. So its callers need not check any answer.
 * A game has one guarded form, so they compare by identity.
 */
export function guarded(game: Game): Game {
  const { rules, words, modes } = game;
  const guard =
    guards.get(game) ??
    withMembers(guardMembers(game, game, '', GAME), {
      rules: guardMembers(game, rules, 'rules.', RULES),
      words: words && guardMembers(game, words, 'words.', WORDS),
      modes: modes.map((mode) =>
        withMembers(mode, {
          stages: mode.stages.map((stage) => guardMembers(game, stage, '', STAGE)),
        }),
      ),
    });
  guards.set(game, guard).set(guard, guard);
  return guard;
}
