import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES, CELLS } from '../../src/grid/cell.ts';
import { createStyle } from '../../src/scene/style.ts';
import { tuneOf } from '../../src/scene/tunes.ts';
import { Player } from '../support/player.ts';

/** Two sides claim cells, and whoever takes the centre wins. */
const claim = (more = {}, rules = {}) => ({
  id: 'claim',
  rules: {
    parse: (value) => ({ ok: true, value }),
    format: (marks) => marks,
    turn: (marks) => (marks.split('.').length % 2 === 0 ? 'green' : 'red'),
    moves: (marks) => CELLS.filter((cell) => marks[cell] === '.').map((cell) => [cell]),
    play(marks, [key]) {
      if (marks[key] !== '.') return undefined;
      return marks.slice(0, key) + this.turn(marks)[0] + marks.slice(key + 1);
    },
    outcome: (marks) =>
      marks[4] === '.' ? undefined : { result: 'won', winner: marks[4] === 'g' ? 'green' : 'red' },
    ...rules,
  },
  look: (marks) => CELLS.map((cell) => ({ g: 'green', r: 'red' })[marks[cell]] ?? 'dark'),
  modes: [{ id: 'match', stages: [{ deal: () => ({ position: '.........' }) }] }],
  texts: { 'game.claim': 'Claim' },
  ...more,
});

const fail = () => {
  throw new Error('oops');
};

describe('a game with no words of its own', () => {
  it('is described in neutral ones', () => {
    const player = new Player({ game: claim() }).press('A1');
    expect(player.scene).toMatchObject({ announcement: 'Green played A1.', rules: ['', ''] });
    expect(player.scene.cells.slice(0, 2).map(({ label }) => label)).toEqual([
      'A1, Green piece',
      'A2, empty',
    ]);
    expect(player.press('A2 A1').scene.message).toBe('That move is not possible.');
  });

  it('can be one of 40 in the menu, but not of 41', () => {
    const games = Array.from({ length: 41 }, (_, index) => claim({ id: `claim${index}` }));
    expect(new Player({ games: games.slice(1) }).press('A1').menu).toHaveLength(9);
    expect(() => new Player({ games })).toThrow('holds 40 games, not 41');
  });
});

describe("a game's own", () => {
  it('pieces are named and drawn', () => {
    const pieces = { green: { name: 'claim.flag', shape: 'star', symbol: '*' } };
    const game = claim({ pieces, texts: { 'claim.flag': '{side} flag' } });
    expect(new Player({ game }).press('A1').scene.cells[0]).toMatchObject({
      label: 'A1, Green flag',
      shape: 'star',
      symbol: '*',
    });
  });

  it('pieces are named to a screen reader too', () => {
    const own = {
      pieces: { green: { name: 'flag' }, lit: { name: 'gem' } },
      texts: { flag: 'flag', gem: 'gem' },
    };
    const told = (game) => new Player({ game }).press('A1').scene.announcement;
    expect(told(claim(own))).toBe('Green played A1, flag.');
    const look = (marks) => CELLS.map((cell) => (marks[cell] === '.' ? 'dark' : 'lit'));
    const play = (marks, [key]) => `${marks.slice(0, key)}x${marks.slice(key + 1)}`;
    expect(told(claim({ ...own, look }, { turn: undefined, play }))).toBe(
      'Pressed A1. Lit: A1, gem.',
    );
  });

  it('modes go by their ids until they have texts', () => {
    const modes = ['walk', 'run'].map((id) => ({ ...claim().modes[0], id }));
    expect(new Player({ games: [claim({ modes })] }).press('A1').menu).toEqual(['walk', 'run']);
  });

  it('pieces go by the text that it names', () => {
    const game = claim({ pieces: { green: { name: 'flag' } }, texts: { flag: '{side} flag' } });
    expect(new Player({ game }).press('A1').scene.cells[0].label).toBe('A1, Green flag');
  });

  it("wording holds in that game alone, over a translation and under the operator's", () => {
    const game = claim({ texts: { 'refusal.no_move': 'Taken.' } });
    const say = (texts, one) =>
      createStyle([game, GAMES.kings], {
        effects: 'full',
        palette: 'standard',
        texts,
        translation: { 'refusal.no_move': 'Geht nicht.' },
      })
        .forGame(one)
        .say('refusal.no_move');
    expect([say({}, game), say({}, GAMES.squares)]).toEqual(['Taken.', 'Geht nicht.']);
    expect(say({ 'refusal.no_move': 'No.' }, GAMES.kings)).toBe('No.');
  });

  it('sounds are played, and its ban on undo holds', () => {
    const [low, high] = [[{ hz: 100, ms: 10 }], [{ hz: 900, ms: 10 }]];
    const player = new Player({
      game: claim({ sound: () => low, tunes: { win: high }, undo: false }),
    });
    expect(player.press('A1').scene.enabled.undo).toBe(false);
    expect(tuneOf(player.press('B2').state.events)).toEqual([...low, ...high]);
  });
});

describe('a game that throws', () => {
  const threw = (player) =>
    player.eventsOf('threw').map(({ game, error }) => [game, error.message]);
  const beside = (game) => new Player({ games: [GAMES.squares, game] });

  it.each([
    ['its deal', claim({ modes: [{ id: 'match', stages: [{ deal: fail }] }] }), 'A1 B3'],
    ['a move', claim({}, { play: fail }), 'A1 B3 A1'],
    ['its clock', claim({}, { nextChange: fail, advance: String }), 'A1 B3'],
  ])('in %s costs the round, and the others play on', (_, game, keys) => {
    const player = beside(game).tap(keys);
    expect(threw(player)).toEqual([['claim', expect.stringMatching(/ threw: oops$/)]]);
    expect(player.scene.message).toMatch(/stopped with an error/);
    expect(player.tap('B1 B2').wait(1500).solve().status.phase).toBe('won');
  });

  it('in attract mode is passed over from then on', () => {
    const player = beside(claim({}, { moves: fail }))
      .wait(59_000)
      .wait(59_000);
    expect([threw(player).length, player.status.phase]).toEqual([1, 'attract']);
  });

  it('as the only game leaves a menu that does not depend on it', () => {
    const player = new Player({ games: [claim({ look: fail, reply: () => [4] })] });
    expect(() => player.lights).toThrow('oops');
    expect(player.send({ type: 'threw', error: new Error('oops') }).menu).toEqual(['Claim']);
  });

  it('by never letting time pass is stopped too', () => {
    const game = claim({}, { nextChange: () => 100, advance: (marks) => marks });
    expect(threw(new Player({ game }).wait(200))[0][1]).toMatch(
      /nextChange must give a later time/,
    );
  });
});

describe('a game in real time', () => {
  it('judges a key when it goes down, however long it is held', () => {
    const rules = {
      turn: undefined,
      format: ({ ms }) => `${ms}`,
      moves: () => [[4]],
      play: ({ ms }) => ({ ms, pressed: true }),
      outcome: ({ ms, pressed }) => pressed && { result: ms < 500 ? 'lost' : 'won' },
      nextChange: ({ ms }) => ms + 100,
      advance: (position, ms) => ({ ...position, ms }),
    };
    const modes = [{ id: 'wait', stages: [{ deal: () => ({ position: { ms: 0 } }) }] }];
    const game = claim({ modes, look: () => CELLS.map(() => 'dark') }, rules);
    const player = new Player({ game }).send({ type: 'down', cell: 4 }, 100);
    expect(player.send({ type: 'up', cell: 4 }, 700).status.phase).toBe('lost');
  });

  const lit = (player) =>
    player.scene.cells.flatMap(({ symbol }, cell) => (symbol === ' ' ? [] : CELL_NAMES[cell]));
  const withMole = () => {
    const player = new Player({ game: 'moles' });
    while (lit(player).length === 0) player.wait(50);
    return player;
  };

  it.each([
    ['the board is away', { type: 'link', connected: false }, { type: 'link', connected: true }],
    ['the program is suspended', { type: 'pause', paused: true }, { type: 'pause', paused: false }],
    ['its menu is open', { type: 'menu' }, { type: 'menu' }],
  ])('stands still while %s', (_, away, back) => {
    const player = withMole();
    const [cells, clock] = [lit(player), player.scene.clock];
    player.send(away).wait(7000).send(back);
    expect([lit(player), player.scene.clock]).toEqual([cells, clock]);
  });

  it('opens its menu for a hold of the only key down, at no cost', () => {
    const player = withMole();
    const [mole] = lit(player);
    expect(player.tap(mole).hold(mole).status).toMatchObject({ phase: 'menu', score: 1 });
    expect(player.menu).toEqual(['Carry on', 'Restart', 'Sound off', 'Leave']);
    const resting = withMole().down('A1').wait(100).down('A2').up('A2').wait(5000);
    expect(resting.hold('C3').status.phase).toBe('playing');
  });

  it('opens its menu for a hold that as a press would have lost', () => {
    const player = new Player({ game: 'echo' }).wait(2500);
    const wrong = CELL_NAMES.find((name) => name !== player.best());
    expect(player.hold(wrong).status.phase).toBe('menu');
    expect(player.tap('B2').tap(wrong).status.phase).toBe('lost');
  });

  it('plays itself in attract mode, in silence, and gives way to the next', () => {
    const player = new Player({ games: [GAMES.moles, GAMES.echo] }).wait(11_000);
    expect(player.state.round.points).toBeGreaterThan(5);
    expect(player.wait(11_000).state.round).toMatchObject({ game: { id: 'echo' }, end: null });
    expect(player.state.round.points).toBeGreaterThan(1);
    expect(player.events).toEqual([]);
  });
});
