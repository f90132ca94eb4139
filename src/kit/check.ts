import { messageOf } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { CELLS } from '../grid/cell.ts';
import { DARK_FRAME } from '../grid/colour.ts';
import { nameProblems, shapeProblems } from './check-shape.ts';
import type { GameDefinition } from './definition.ts';
import type { Deal, Game, Mode, Stage } from './game.ts';
import { GameError, guarded } from './guard.ts';
import { PALETTES } from './palette.ts';
import { findingIn, formatFinding, type GameFinding } from './findings.ts';
import { pick, randomFor, type Random } from './random.ts';
import { formatMove, type Move } from './rules.ts';
import { formatValue, isObject, pathTo } from './validators.ts';
import { Moment, type RoundView } from './view.ts';

const ROUNDS_PER_STAGE = 20;
const STEPS_PER_ROUND = 300;
const LONGEST_PAUSE_MS = 700;
const IMPURE =
  'gave different answers for the same position. It may use no clock, Math.random or variable that changes';

interface CheckOptions {
  /** Once it is false, each stage that remains is played only once. */
  readonly hasTime?: () => boolean;
  /** Whether the game or the arcade has a text with this id. */
  readonly hasText?: (id: string) => boolean;
}

function ensure(condition: boolean, problem: string): asserts condition {
  if (!condition) throw new Error(problem);
}

function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only a bigint needs the replacer, which is several times slower.
    return JSON.stringify(value, (_, part: unknown) =>
      typeof part === 'bigint' ? `${part}` : part,
    );
  }
}

/** The first part of a position that JSON would not give back, such as `NaN at score`. */
function lostInJson(value: unknown, path = ''): string | undefined {
  const at = path && ` at ${path}`;
  if (Number.isNaN(value) || typeof value === 'function') return formatValue(value) + at;
  if (value instanceof Set || value instanceof Map) return `a ${value.constructor.name}${at}`;
  if (!isObject(value)) return undefined;
  return Object.entries(value)
    .map(([key, part]) => lostInJson(part, pathTo(path, Array.isArray(value) ? Number(key) : key)))
    .find(Boolean);
}

/** A game with a `format` of its own may keep anything in a position. */
function ensureJson({ rules }: Game, member: string, position: unknown): void {
  const lost = rules.format(position) === jsonOf(position) && lostInJson(position);
  ensure(!lost, `${member} must give JSON, but gave ${lost}`);
}

/** Calls a member twice, to see that it neither changes the position nor uses a clock or chance. */
function callPure<T>(member: string, position: unknown, call: () => T): T {
  const before = jsonOf(position);
  const [first, second] = [call(), call()];
  ensure(jsonOf(position) === before, `${member} changed the position that it was given`);
  ensure(jsonOf(first) === jsonOf(second), `${member} ${IMPURE}`);
  return first;
}

/** A move that a player might make. Some members are called only so that the guard checks them. */
function someMove(game: Game, at: unknown, earlier: unknown[], random: Random): Move | undefined {
  const { rules } = game;
  const moves = callPure('rules.moves', at, () => rules.moves(at));
  const best = callPure('rules.best', at, () => rules.best?.(at, earlier) ?? []);
  const reply = callPure('reply', at, () => game.reply?.(at, 'medium', randomFor(0), earlier));
  const isLegal = (move: Move): boolean => moves.some((one) => one.join() === move.join());
  ensure(
    moves.length > 0 || !!rules.advance || !!rules.release,
    earlier.length === 0
      ? `rules.play refuses every first move at ${rules.format(at)}. A move is a list, as in play(position, [key])`
      : `rules.outcome has not ended the game at ${rules.format(at)}, where no move is left`,
  );
  const illegal = [...best, ...(reply ? [reply] : [])].find((move) => !isLegal(move));
  if (illegal) {
    const member = best.includes(illegal) ? 'rules.best' : 'reply';
    throw new Error(
      `${member} gave a move that rules.moves does not list: ${formatMove(illegal)} at ${rules.format(at)}`,
    );
  }
  rules.verdict?.(at, earlier);
  rules.minimum?.(at);
  game.solve?.(at);
  if (moves.length === 0) return undefined;
  return pick(best.length > 0 && random(4) > 0 ? best : moves, random);
}

/** Asks for all that a screen and a board would show. */
function show(game: Game, view: RoundView): void {
  const { position, change, end } = view;
  callPure('look', position, () => game.look(position, view.palette));
  callPure('rules.score', position, () => game.rules.score?.(position));
  game.rules.turn?.(position);
  game.panel?.(view);
  game.tone?.(position);
  game.lights?.(DARK_FRAME, view);
  game.words?.announce?.(view);
  game.words?.[end ? 'ending' : 'prompt']?.(view);
  if (change) game.sound?.(change);
}

type Origin = Pick<RoundView, 'mode' | 'level' | 'topic' | 'say'>;

/** Plays at random, beside a replay that starts from the deal's text, as the journal's does. */
function checkRound(game: Game, origin: Origin, deal: Deal<unknown>, random: Random): void {
  const { rules } = game;
  ensureJson(game, 'deal', deal.position);
  ensure(!rules.outcome(deal.position, []), 'deal gave a finished game');
  const read = rules.parse(rules.format(deal.position), deal.rules);
  ensure(read.ok, 'rules.parse must read what rules.format wrote');
  const earlier: unknown[] = [];
  let [position, replayed, ms] = [deal.position, read.value, 0];

  /** True if that ended the round. */
  function step(member: string, next: (from: unknown) => unknown, move?: Move): boolean {
    const from = position;
    position = callPure(member, from, () => next(from));
    ensure(position !== undefined, `${member} gave no position`);
    ensure(
      position !== false || typeof from === 'boolean',
      `${member} gave false. To refuse a move, give undefined`,
    );
    ensureJson(game, member, position);
    const replayedFrom = replayed;
    replayed = next(replayed);
    if (replayed === undefined || rules.format(replayed) !== rules.format(position)) {
      // Chance can give the same answer twice, and so pass `callPure`.
      ensure(jsonOf(replayedFrom) !== jsonOf(from), `${member} ${IMPURE}`);
      throw new Error(
        'rules.format must write all of a deal: a replay went another way from its text',
      );
    }
    const outcome = rules.outcome(position, earlier);
    show(game, {
      ...origin,
      position,
      rules: deal.rules ?? {},
      change: { from, to: position, move, atMs: ms },
      end: outcome ? { ...outcome, atMs: ms } : undefined,
      moment: new Moment(ms),
      effects: 'full',
      palette: PALETTES.standard,
    });
    return Boolean(outcome);
  }

  for (let count = 0; count < STEPS_PER_ROUND; count++) {
    const changeAt = rules.nextChange?.(position) ?? Infinity;
    ensure(changeAt > ms, `rules.nextChange gave ${changeAt}, which is not after ${ms}`);
    ms = Math.min(changeAt, ms + 1 + random(LONGEST_PAUSE_MS));
    if (rules.advance && step('rules.advance', (from) => rules.advance?.(from, ms))) return;
    const move = ms < changeAt && someMove(game, position, earlier, random);
    if (!move) continue;
    earlier.push(position);
    if (step(`rules.play of ${formatMove(move)}`, (from) => rules.play(from, move), move)) return;
    const release = (from: unknown): unknown => rules.release?.(from, move[0]) ?? from;
    if (rules.release && step('rules.release', release)) return;
  }
}

/** `random()` would silently give NaN, and `random(1, 9)` always 0. `map` passes three arguments. */
function strict(random: Random): Random {
  return (bound, ...rest: unknown[]) => {
    ensure(bound >= 0 && rest.length !== 1, 'random takes one number: random(9) gives 0 to 8');
    return random(bound);
  };
}

/** The arcade itself scores a puzzle that has a time limit and a minimum. */
function isScored({ rules }: Game, deal: Deal<unknown>): boolean {
  return !!rules.score || (!!rules.minimum && deal.rules?.timeLimitMs !== undefined);
}

function checkStage(
  game: Game,
  mode: Mode,
  stage: Stage,
  level: number,
  { hasTime = () => true, hasText = () => true }: CheckOptions,
): void {
  const say = (id: string): string => {
    ensure(hasText(id), `say takes a text's id, but texts has no ${quoted(id, 200)}`);
    return id;
  };
  for (let seed = 0; seed < ROUNDS_PER_STAGE && (seed === 0 || hasTime()); seed++) {
    const random = randomFor('play', seed);
    const dead = seed % 2 === 0 ? [] : [pick(CELLS, random)];
    const deadKeys = stage.suits?.({ deadKeys: dead, colour: true }) ? dead : [];
    const deal = (): Deal<unknown> => stage.deal(strict(randomFor('check', seed)), deadKeys);
    ensure(jsonOf(deal()) === jsonOf(deal()), 'deal must draw on its `random` alone');
    const dealt = deal();
    ensure(
      mode.ranking !== 'score' || isScored(game, dealt),
      'rules.score is missing, and a ranking by score needs it',
    );
    checkRound(game, { mode: mode.id, level, topic: stage.topic, say }, dealt, random);
  }
}

/** `where` is added to the message, if the game has more than one such place. */
function findingsIn(game: Game, where: string | undefined, check: () => void): GameFinding[] {
  try {
    check();
    return [];
  } catch (error) {
    const found = error instanceof GameError ? error.finding : findingIn(game, messageOf(error));
    return [where ? { ...found, message: `${found.message} (${where})` } : found];
  }
}

/** A game that was copied and given a new id often keeps its texts under the old one. */
function misnamedTexts({ id, texts = {} }: Game): string[] {
  if (`game.${id}` in texts || `game.${id}.rule1` in texts) return [];
  return Object.keys(texts)
    .filter((text) => /^game\..+\.rule1$/.test(text))
    .map((text) => `${pathTo('texts', text)} is never used, since the game's id is ${quoted(id)}`);
}

export function findingsOf(value: unknown, options: CheckOptions = {}): GameFinding[] {
  const placed = (problems: string[]): GameFinding[] =>
    problems.map((one) => findingIn(value, one));
  const problems = shapeProblems(value);
  if (problems.length > 0) return placed([...problems, ...nameProblems(value)]);
  const game = guarded(value as GameDefinition);
  const { rules, texts = {}, modes, pieces = {} } = game;
  const examples = [game, ...modes].flatMap((owner) => owner.examples ?? []);
  const isSingle = modes.length === 1 && modes[0].stages.length === 1;
  return [
    ...placed([
      ...nameProblems(value),
      ...misnamedTexts(game),
      ...Object.entries(pieces)
        .filter(([, { name }]) => name !== undefined && !(name in texts))
        .map(
          ([look, { name = '' }]) =>
            `pieces.${look}.name is a text's id, but texts has no ${quoted(name)}`,
        ),
      ...(!rules.score && modes.some(({ ranking }) => ranking === 'turns')
        ? ['rules.score is missing, and a ranking by turns needs it to count them']
        : []),
      ...modes.flatMap(({ id }, index) =>
        modes.findIndex((first) => first.id === id) === index
          ? []
          : `modes[${index}].id is taken: two modes have the id ${quoted(id)}`,
      ),
    ]),
    ...modes.flatMap((mode) =>
      mode.stages.flatMap((stage, index) =>
        findingsIn(game, isSingle ? undefined : `mode ${mode.id}, stage ${index + 1}`, () =>
          checkStage(game, mode, stage, index + 1, options),
        ),
      ),
    ),
    ...examples.flatMap(({ position, move }) =>
      findingsIn(game, `example ${quoted(position)}`, () => {
        const read = rules.parse(position);
        ensure(
          read.ok && rules.play(read.value, move) !== undefined,
          'examples has one that cannot be played',
        );
      }),
    ),
  ];
}

/**
 * Tests a game against the contract: its members, and seeded rounds of every stage. Returns a
 * sentence for each problem, and an empty list for a correct game.
 */
export function checkGame(value: unknown): string[] {
  return findingsOf(value).map(formatFinding);
}
