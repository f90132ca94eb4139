// Plays rounds on the emulated chip, and holds what it shows to the TypeScript rules.
import { expect } from 'vitest';
import { TIMING } from '../../src/arcade/timing.ts';
import { phaseOf, nextKey } from '../../src/games/echo/position.ts';
import { GAMES } from '../../src/games/index.ts';
import { candidates } from '../../src/games/kings/game.ts';
import { kingAt, legalMoves, START } from '../../src/games/kings/position.ts';
import { molesUp, ROUND_MS, startOf } from '../../src/games/moles/position.ts';
import { A1, A2, A3, CELLS } from '../../src/grid/cell.ts';
import { pick, randomFor } from '../../src/kit/random.ts';
import { TUNES } from '../../src/scene/tunes.ts';
import { alone, untouchedRam } from './alone.ts';

/** Lights follow the clock within a frame of 8 ms. */
const SETTLE_MS = 12;

export const dealt = (game, seed) =>
  game.modes[0].stages[0].deal(randomFor(game.id, seed)).position;

export const litIn = (game, position) =>
  CELLS.filter((cell) => game.look(position)[cell] !== 'dark');

/** The piezo reports changes of pitch, to the nearest hertz or two. */
export function sameNotes(heard: number[], tune) {
  const pitches = tune.filter(({ hz }) => hz > 0).map(({ hz }) => expect.closeTo(hz, -1));
  expect(heard).toEqual(pitches);
}

function checkEnding({ chip, notes }: ReturnType<typeof alone>, ending) {
  chip.run(2500);
  const tune = TUNES[ending].filter(({ hz }) => hz > 0);
  sameNotes(notes.slice(-tune.length), tune);
}

/** The person moves at random. */
export function playKings(strength, seed, mostMoves) {
  const board = alone({ seed, effects: 'off' });
  const { chip, choose, tap, showing } = board;
  const { rules } = GAMES.kings;
  const [person, computer] = [randomFor('person', seed), randomFor('kings', seed)];
  choose('kings');
  tap({ easy: A1, medium: A2, perfect: A3 }[strength]);
  chip.run(TIMING.doubleTap);
  let position = START;
  const earlier: (typeof START)[] = [];
  while (earlier.length < 2 * mostMoves && !rules.outcome(position, earlier)) {
    const isPerson = position.turn === 'green';
    const move = isPerson
      ? pick(legalMoves(position), person)
      : pick(candidates(position, strength, earlier), computer);
    if (isPerson) tap(...move);
    else chip.run(TIMING.reply + 100);
    earlier.push(position);
    position = rules.play(position, move)!;
    const kings = (side) => CELLS.filter((cell) => kingAt(position, cell) === side);
    expect([showing('SIDE_0'), showing('SIDE_1')]).toEqual([kings('green'), kings('red')]);
  }
  const outcome = rules.outcome(position, earlier);
  if (outcome)
    checkEnding(board, { green: 'win', red: 'loss', none: 'draw' }[outcome.winner ?? 'none']);
  expect(untouchedRam(chip)).toBeGreaterThanOrEqual(200);
}

/** Steps a game in real time from change to change. `keyFor` may press a key after each. */
function follow(board, game, start, untilMs, keyFor, lit) {
  const { chip, hold, startedAt } = board;
  const { rules } = game;
  const clock = () => Math.round(chip.nowMs - startedAt);
  let position = start;
  while (!rules.outcome(position, []) && clock() < untilMs) {
    const key = keyFor(position);
    const isClear = rules.nextChange(position) > clock() + 3 * SETTLE_MS;
    if (key !== undefined && isClear) {
      position = rules.play(rules.advance(position, clock()), [key]);
      hold(key, 2, 18);
    } else {
      const at = rules.nextChange(position);
      chip.run(Math.max(0, at + SETTLE_MS - clock()));
      position = rules.advance(position, at);
    }
    if (rules.nextChange(position) > clock() + 2 && !rules.outcome(position, [])) {
      expect(lit(), `at ${clock()} ms`).toEqual(litIn(game, position));
    }
  }
  return position;
}

/** Repeats this many, and then presses a wrong key or, with `late`, none. */
export function playEcho(seed, score, late = false) {
  const board = alone({ seed, effects: 'off' });
  board.choose('echo');
  const keyFor = (position) => {
    if (
      phaseOf(position) !== 'repeat' ||
      (position.pressed && position.now < position.pressed.at + 250)
    )
      return undefined;
    if (position.length <= score) return nextKey(position);
    return late ? undefined : (nextKey(position)! + 1) % 9;
  };
  const timed = { ...board, startedAt: board.chip.nowMs - 20 };
  const end = follow(timed, GAMES.echo, dealt(GAMES.echo, seed), Infinity, keyFor, board.lit);
  expect(board.lit()).toEqual(litIn(GAMES.echo, end));
  checkEnding(board, GAMES.echo.rules.outcome(end, [])?.result === 'won' ? 'win' : 'loss');
}

/** Hits so many moles in a hundred, and now and then presses a dark key. */
export function playMoles(seed, untilMs, percent = 70) {
  const board = alone({ seed });
  const random = randomFor('person', seed);
  board.choose('moles');
  const startedAt = board.chip.nowMs - 20 + TIMING.intro;
  board.chip.run(TIMING.intro);
  const keyFor = (position) => {
    if (random(100) < percent) return molesUp(position)[0]?.cell;
    return random(10) === 0 ? random(9) : undefined;
  };
  const moles = () => board.showing('YELLOW');
  const end = follow(
    { ...board, startedAt },
    GAMES.moles,
    startOf(seed, []),
    untilMs,
    keyFor,
    moles,
  );
  if (untilMs < ROUND_MS) return;
  const won = GAMES.moles.rules.outcome(end, [])?.result === 'won';
  checkEnding(board, won ? 'win' : 'loss');
  expect(board.showing(won ? 'GOOD' : 'BAD')).toEqual(CELLS.slice(0, Math.floor(end.score / 5)));
  expect(untouchedRam(board.chip)).toBeGreaterThanOrEqual(200);
}
