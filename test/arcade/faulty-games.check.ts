import { describe, expect, it } from 'vitest';
import { checkGame } from '../../src/kit/check.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { lampsOf } from '../../src/scene/lamps.ts';
import { Player } from '../support/player.ts';

/** A game with every member: Green and Red count to three, in real time. */
const whole = () => ({
  id: 'count',
  rules: {
    parse: (text) => ({ ok: true, value: { count: Number(text), ms: 0 } }),
    format: ({ count }) => String(count),
    moves: () => [[4]],
    play: (at, [key]) => (key === 4 ? { ...at, count: at.count + 1 } : undefined),
    outcome: ({ count }) => (count >= 3 ? { result: 'won', winner: 'green' } : undefined),
    best: () => [[4]],
    minimum: ({ count }) => Math.max(0, 3 - count),
    turn: ({ count }) => (count % 2 === 0 ? 'green' : 'red'),
    verdict: () => 'win',
    score: ({ count }) => count,
    nextChange: ({ ms }) => ms + 1000,
    advance: (at, ms) => ({ ...at, ms }),
  },
  look: ({ count }) => CELLS.map((cell) => (cell < count ? 'lit' : 'dark')),
  modes: [
    {
      id: 'match',
      stages: [{ deal: () => ({ position: { count: 0, ms: 0 } }), suits: () => true }],
    },
  ],
  reply: () => [4],
  solve: () => ({ words: 'press B2', json: {} }),
  words: { prompt: () => 'Count.', announce: () => 'Counted.', ending: () => 'Three.' },
  lights: (still) => still,
  sound: () => [{ hz: 440, ms: 50 }],
  examples: [{ position: '0', move: [4], text: 'game.count' }],
  texts: { 'game.count': 'Count', 'game.count.rule1': 'Count', 'game.count.rule2': 'to three.' },
});

const OWNERS = [
  (game) => game,
  (game) => game.rules,
  (game) => game.words,
  (game) => game.modes[0].stages[0],
];

const MEMBERS = OWNERS.flatMap((ownerIn) =>
  Object.entries(ownerIn(whole())).flatMap(([name, member]) =>
    typeof member === 'function' ? [{ name, ownerIn }] : [],
  ),
);

const fail = () => {
  throw new Error('oops');
};
const FAULTS = [
  fail,
  async () => fail(),
  ...[undefined, null, NaN, -1, 'x'.repeat(3000), {}, Array(9), [[9]], 5n].map((it) => () => it),
  () => ({ ok: true, position: 0, rules: { timeLimitMs: 'soon' }, result: 'won', line: 3 }),
];

/** The member goes wrong after so many calls. */
function faulty({ name, ownerIn }, fault, calls = 0) {
  const game = whole();
  // Only a game of turns has hints.
  if (name === 'best') Object.assign(game.rules, { nextChange: undefined, advance: undefined });
  const sound = ownerIn(game)[name];
  ownerIn(game)[name] = (...args) => (calls-- > 0 ? sound(...args) : fault());
  return game;
}

/** Draws after every step, and lays what is thrown on the game, as the runtime does. */
class Watcher extends Player {
  send(input, afterMs = 0) {
    super.send(input, afterMs);
    const draw = () => [this.status, this.scene, this.lights, lampsOf(this.view())];
    try {
      JSON.stringify([draw(), this.records]);
    } catch (error) {
      super.send({ type: 'threw', error });
      draw();
    }
    return this;
  }
}

/** Attract mode, a game against the computer, its ending, and then a round of Squares. */
function visit(game) {
  const player = new Watcher({ games: [game, GAMES.squares], opponent: 'easy' }).wait(1200);
  player.ask('line').press('A1').ask('line').press('B1').ask('restart');
  player.press('A1').ask('hint').press('B2').wait(500).press('B2').wait(1600);
  const blamed = player.eventsOf('threw').map((event) => event.game);
  player.send({ type: 'configure', changes: { games: [GAMES.squares] } }).ask('reset');
  return {
    blamed: [...new Set(blamed)],
    phase: player.ask('restart').solve().status.phase,
    player,
  };
}

it('a sound game with every member is blamed for nothing', () => {
  const { blamed, player } = visit(whole());
  expect([checkGame(whole()), blamed, player.records[0].game]).toEqual([[], [], 'count']);
});

it('a game may be frozen, or of a class with private fields', () => {
  class Count {
    #look = whole().look;
    look(position) {
      return this.#look(position);
    }
  }
  const { look: _look, ...others } = whole();
  expect(visit(Object.freeze(Object.assign(new Count(), others))).blamed).toEqual([]);
});

describe.each(MEMBERS)('$name', (member) => {
  it('is named by checkGame when it throws', () => {
    expect(checkGame(faulty(member, fail))[0]).toContain(`${member.name} threw: oops`);
  });

  it('costs no more than its own rounds, whatever it gives and whenever', () => {
    // Only `ninelight solve` asks this one.
    if (member.name !== 'solve') expect(visit(faulty(member, fail)).blamed).toEqual(['count']);
    for (const [index, fault] of FAULTS.entries()) {
      const { blamed, phase } = visit(faulty(member, fault, [0, 1, 3, 8][index % 4]));
      expect([blamed.filter((game) => game !== 'count'), phase]).toEqual([[], 'won']);
    }
  });
});

it.each([
  ['look', () => ['lit'], 'look must give nine of'],
  ['lights', () => CELLS.map(() => [NaN, 0, 0]), 'lights must give nine of [r, g, b]'],
  ['sound', () => [{ hz: -1, ms: 5 }], 'sound must give a list of { hz, ms }'],
  ['prompt', () => ({}), 'words.prompt must give text'],
  ['minimum', () => Infinity, 'rules.minimum must give a number'],
  ['score', () => '3', 'rules.score must give a number'],
  ['turn', () => 'X', "rules.turn must give 'green' or 'red'"],
])('rubbish from %s goes no further, and its message names the member', (name, fault, message) => {
  const { player } = visit(
    faulty(
      MEMBERS.find((one) => one.name === name),
      fault,
    ),
  );
  expect(player.eventsOf('threw')[0].error.message).toContain(message);
});

it('a puzzle that was left solved starts, even if its game cannot read it', () => {
  const game = faulty(
    MEMBERS.find(({ name }) => name === 'parse'),
    fail,
  );
  const puzzle = { position: '110/110/000', staysSolved: true, solved: true };
  const player = new Player({ games: [game, GAMES.squares], puzzle });
  expect(player.status).toMatchObject({ game: 'squares', phase: 'won' });
});
