import { messageOf } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { CELLS } from '../grid/cell.ts';
import { DARK_FRAME } from '../grid/colour.ts';
import { shapeProblems } from './check-shape.ts';
import type { Deal, Game, Mode, Stage } from './game.ts';
import { guarded } from './guard.ts';
import { PALETTES } from './palette.ts';
import { pick, randomFor, type Random } from './random.ts';
import { formatMove, type Move } from './rules.ts';
import { Moment, type RoundView } from './view.ts';

const ROUNDS_A_STAGE = 20;
const STEPS_A_ROUND = 300;
const LONGEST_THOUGHT_MS = 700;

function demand(kept: boolean, breach: string): asserts kept {
  if (!kept) throw new Error(breach);
}

function textOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === 'bigint' ? `${part}` : part));
}

/** Calls a member twice, to see that it neither changes the position nor draws on a clock or chance. */
function pure<T>(member: string, position: unknown, call: () => T): T {
  const before = textOf(position);
  const [first, second] = [call(), call()];
  demand(textOf(position) === before, `${member} changed the position that it was given`);
  demand(textOf(first) === textOf(second), `${member} gave two answers to one question`);
  return first;
}

/** A move that a player might make. The guard judges the answers that are not looked at here. */
function someMove(game: Game, at: unknown, earlier: unknown[], random: Random): Move | undefined {
  const { rules } = game;
  const moves = pure('rules.moves', at, () => rules.moves(at));
  const best = pure('rules.best', at, () => rules.best?.(at, earlier) ?? []);
  const reply = pure('reply', at, () => game.reply?.(at, 'medium', randomFor(0), earlier));
  const isLegal = (move: Move): boolean => moves.some((one) => one.join() === move.join());
  demand(
    moves.length > 0 || !!rules.advance,
    'rules.moves is empty, but rules.outcome has not ended the game',
  );
  demand(best.every(isLegal), 'rules.best gave a move that rules.moves does not list');
  demand(!reply || isLegal(reply), 'reply gave a move that rules.moves does not list');
  rules.verdict?.(at, earlier);
  rules.minimum?.(at);
  game.solve?.(at);
  return moves.length > 0
    ? pick(best.length > 0 && random(4) > 0 ? best : moves, random)
    : undefined;
}

/** Asks for all that a screen and a board would show. */
function show(game: Game, view: RoundView): void {
  const { position, change, end } = view;
  pure('look', position, () => game.look(position, view.palette));
  pure('rules.score', position, () => game.rules.score?.(position));
  game.rules.turn?.(position);
  game.lights?.(DARK_FRAME, view);
  game.words?.announce?.(view);
  game.words?.[end ? 'ending' : 'prompt']?.(view);
  if (change) game.sound?.(change);
}

type Place = Pick<RoundView, 'mode' | 'level' | 'topic'>;

/** Plays at random, beside a replay that starts from the deal's text, as the journal's does. */
function checkRound(game: Game, place: Place, deal: Deal<unknown>, random: Random): void {
  const { rules } = game;
  demand(!rules.outcome(deal.position, []), 'deal gave a finished game');
  const read = rules.parse(rules.format(deal.position), deal.rules);
  demand(read.ok, 'rules.parse must read what rules.format wrote');
  const earlier: unknown[] = [];
  let [position, replayed, ms] = [deal.position, read.value, 0];

  /** True if that ended the round. */
  function step(member: string, next: (from: unknown) => unknown, move?: Move): boolean {
    const from = position;
    position = pure(member, from, () => next(from));
    demand(position !== undefined, `${member} gave no position`);
    replayed = next(replayed);
    demand(
      replayed !== undefined && rules.format(replayed) === rules.format(position),
      'a replay went another way: the text from rules.format must hold all of a deal',
    );
    const outcome = rules.outcome(position, earlier);
    show(game, {
      ...place,
      position,
      rules: deal.rules ?? {},
      change: { from, to: position, move, atMs: ms },
      end: outcome ? { ...outcome, atMs: ms } : undefined,
      moment: new Moment(ms),
      effects: 'full',
      palette: PALETTES.standard,
      say: (id) => id,
    });
    return Boolean(outcome);
  }

  for (let count = 0; count < STEPS_A_ROUND; count++) {
    const changeAt = rules.nextChange?.(position) ?? Infinity;
    demand(changeAt > ms, `rules.nextChange gave ${changeAt}, which is not after ${ms}`);
    ms = Math.min(changeAt, ms + 1 + random(LONGEST_THOUGHT_MS));
    if (rules.advance && step('rules.advance', (from) => rules.advance?.(from, ms))) return;
    const move = ms < changeAt && someMove(game, position, earlier, random);
    if (!move) continue;
    earlier.push(position);
    if (step(`rules.play of ${formatMove(move)}`, (from) => rules.play(from, move), move)) return;
  }
}

function checkStage(game: Game, mode: Mode, stage: Stage, level: number): void {
  for (let seed = 0; seed < ROUNDS_A_STAGE; seed++) {
    const random = randomFor('play', seed);
    const dead = seed % 2 === 0 ? [] : [pick(CELLS, random)];
    const deadKeys = stage.suits?.({ deadKeys: dead, colour: true }) ? dead : [];
    const deal = (): Deal<unknown> => stage.deal(randomFor('check', seed), deadKeys);
    demand(textOf(deal()) === textOf(deal()), 'deal must draw on its `random` alone');
    checkRound(game, { mode: mode.id, level, topic: stage.topic }, deal(), random);
  }
}

function breachOf(where: string, check: () => void): string[] {
  try {
    check();
    return [];
  } catch (error) {
    return [`${where}: ${messageOf(error)}`];
  }
}

/**
 * Tests a game against the contract: its members, and seeded rounds of every stage. Gives what is
 * wrong, in words; nothing for a sound game.
 */
export function checkGame(value: unknown): string[] {
  const problems = shapeProblems(value);
  if (problems.length > 0) return problems;
  const game = guarded(value as Game);
  const { id, rules, texts = {}, modes, pieces = {}, examples = [] } = game;
  const names = Object.values(pieces).flatMap(({ name }) => name ?? []);
  return [
    ...[`game.${id}`, `game.${id}.rule1`, `game.${id}.rule2`, ...new Set(names)]
      .filter((text) => !(text in texts))
      .map((text) => `texts has no ${quoted(text)}`),
    ...modes
      .filter((mode) => modes.find((first) => first.id === mode.id) !== mode)
      .map((mode) => `two modes have the id ${quoted(mode.id)}`),
    ...modes.flatMap((mode) =>
      mode.stages.flatMap((stage, index) =>
        breachOf(`mode ${mode.id}, stage ${index + 1}`, () =>
          checkStage(game, mode, stage, index + 1),
        ),
      ),
    ),
    ...examples.flatMap(({ position, move }) =>
      breachOf(`example ${quoted(position)}`, () => {
        const read = rules.parse(position);
        demand(read.ok && rules.play(read.value, move) !== undefined, 'it cannot be played');
      }),
    ),
  ];
}
