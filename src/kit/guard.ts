import { Failure, messageOf } from '../common/errors.ts';
import { SIDES } from '../grid/choices.ts';
import { contentsOf, stillHolds } from './contents.ts';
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

/** Of a position's text, and of a puzzle's solution: a record must stay small. */
const LONGEST = 2000;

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
const isLook: Test = (value) => oneOf(['dark', 'lit', 'half', ...SIDES])(value) || isRgb(value);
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
    `text of up to ${LONGEST} characters`,
    (value) => isText(value) && value.length <= LONGEST,
  ],
  moves: MOVES,
  play: ['a position, or undefined', anything],
  outcome: [
    "undefined, or { result: 'won', 'lost' or 'draw' } with any winner and line",
    (value) => !value || isOutcome(value),
  ],
  best: MOVES,
  minimum: [`a number from 0 to ${LONGEST}`, between(0, LONGEST)],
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
function overlaid<T extends object>(owner: T, members: Record<string, unknown>): T {
  return Object.create(owner, Object.getOwnPropertyDescriptors(members));
}

/** Makes one call into a game's code. */
export type Runner = (call: () => unknown) => unknown;

const runners = new WeakMap<Game, Runner>();
const provenPure = new WeakSet<Game>();
/** Positions that were changed in place. A game may deal the same object again. */
const spoilt = new WeakSet<object>();

/** Has the guard make its calls through `runner`. To be said before the game is first guarded. */
export function runThrough(game: Game, runner: Runner): void {
  runners.set(game, runner);
}

/** Spares a game that passes `checkGame` in our tests the cost of watching its positions. */
export function takeAsPure(game: Game): void {
  provenPure.add(game);
}

function positionIn(name: string, [first, second]: readonly unknown[]): unknown {
  if (name === 'sound') return isObject(first) && first['to'];
  const view = name === 'lights' ? second : name in WORDS && first;
  if (isObject(view)) return view['position'];
  return name in STAGE ? undefined : first;
}

function watched<T extends object>(source: Game, owner: T, path: string, answers: Answers): T {
  const game = source.id;
  const run = runners.get(source) ?? ((call) => call());
  const isPure = provenPure.has(source);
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
      if (spoilt.has(position)) throw new GameError(game, 'it changed this position earlier');
      const before = contentsOf(position);
      const answer = call(...args);
      if (stillHolds(position, before)) return answer;
      spoilt.add(position);
      throw new GameError(game, `${path}${name} changed the position that it was given`);
    };
    return [[name, isPure ? call : callWatchingPosition]];
  });
  return overlaid(owner, Object.fromEntries(members));
}

const guards = new WeakMap<Game, Game>();

/**
 * The same game, but every member either keeps to its type and leaves its position as it was, or
 * throws a `GameError`. Nothing that is given one needs to doubt an answer.
 * A game has one guarded form, so they compare by identity.
 */
export function guarded(game: Game): Game {
  const { rules, words, modes } = game;
  const guard =
    guards.get(game) ??
    overlaid(watched(game, game, '', GAME), {
      rules: watched(game, rules, 'rules.', RULES),
      words: words && watched(game, words, 'words.', WORDS),
      modes: modes.map((mode) =>
        overlaid(mode, { stages: mode.stages.map((stage) => watched(game, stage, '', STAGE)) }),
      ),
    });
  guards.set(game, guard).set(guard, guard);
  return guard;
}
