import { Failure, messageOf } from '../common/errors.ts';
import { completeGame, withMembers } from './complete.ts';
import type { GameDefinition } from './definition.ts';
import type { Game, Stage } from './game.ts';
import { findingIn, formatFinding, type GameFinding } from './findings.ts';
import { isObject } from './validators.ts';
import { GAME, RULES, SHORT_STAGE, STAGE, WORDS, wrongAnswer, type Answers } from './answers.ts';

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

/** The position among the arguments of a call to this member, if there is one. */
function positionIn(name: string, [first, second]: readonly unknown[]): unknown {
  if (name === 'sound') return isObject(first) && first['to'];
  const view = name === 'lights' ? second : (name in WORDS || name === 'panel') && first;
  if (isObject(view)) return view['position'];
  return name in STAGE ? undefined : first;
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
  // A game written with `deal` has no `modes` for a message to name.
  const guardStage = (stage: Stage, mode: number, at: number): Stage =>
    'deal' in game
      ? guardMembers(game, stage, '', SHORT_STAGE)
      : guardMembers(game, stage, `modes[${mode}].stages[${at}].`, STAGE);
  const guard =
    guards.get(game) ??
    withMembers(guardMembers(game, game, '', GAME), {
      rules: guardMembers(game, rules, 'rules.', RULES),
      words: words && guardMembers(game, words, 'words.', WORDS),
      modes: modes.map((mode, index) =>
        withMembers(mode, { stages: mode.stages.map((stage, at) => guardStage(stage, index, at)) }),
      ),
    });
  guards.set(game, guard).set(guard, guard);
  return guard;
}
