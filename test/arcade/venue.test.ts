import { describe, expect, it } from 'vitest';
import { nextChangeAt } from '../../src/arcade/arcade.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES, CELLS } from '../../src/grid/cell.ts';
import { GREEN_WINS, litCells, Player } from '../support/player.ts';

const games = [GAMES.squares, GAMES.kings, GAMES.echo, GAMES.moles];
const kinds = (player, ...types) => player.eventsOf(...types).map(({ type }) => type);
const keyOf = (player, caption) =>
  CELL_NAMES[player.scene.cells.findIndex((cell) => cell.caption === caption)];
const follow = (player, ...captions) =>
  captions.reduce((_, caption) => player.tap(keyOf(player, caption)), player);

describe('with a dead key', () => {
  it.each(CELLS)('%i, every menu is worked and a board is won with the other eight', (dead) => {
    const player = new Player({ games, deadKeys: [dead] });
    const send = player.send.bind(player);
    player.send = (input, ms) => (input.cell === dead ? player : send(input, ms));
    expect(player.tap(CELL_NAMES[(dead + 1) % 9]).menu.toSorted()).toEqual([
      'Echo',
      'Moles',
      'Squares',
    ]);
    follow(player, 'Squares', 'Campaign', 'Back', 'Classic').wait(1500).solve();
    player.send({ type: 'best', round: 1 }).wait(2500);
    expect(player.menu).toHaveLength(8);
    follow(player, 'Next letter', 'Save').ask('start').wait(500).ask('menu');
    expect(player.eventsOf('initials')).toHaveLength(1);
    expect(follow(player, 'Leave', 'Yes, leave').menu).toContain('Squares');
  });

  it('that dies mid-game, the round goes on, but its game is not dealt again', () => {
    const player = new Player({ games }).tap('A1 B3 B2');
    player
      .send({ type: 'configure', changes: { deadKeys: [2] } })
      .wait(500)
      .press(GREEN_WINS);
    expect(player.status.phase).toBe('won');
    expect(player.wait(1500).tap('B2').menu).not.toContain('Three Kings');
  });

  it('the only game is still offered, for the screen', () => {
    expect(new Player({ games: [GAMES.kings], deadKeys: [4] }).tap('A1').menu).toHaveLength(4);
  });
});

it.each([7, 8, 9])('with %i dead keys, every game is still shown and dealt', (count) => {
  const deadKeys = CELLS.slice(0, count);
  for (const game of Object.values(GAMES)) {
    const player = new Player({ games: [game], deadKeys }).wait(3000).send({ type: 'restart' });
    expect([game.id, player.status.phase, player.eventsOf('threw')]).toEqual([
      game.id,
      'playing',
      [],
    ]);
  }
});

it('leaves levels out that lamps cannot show', () => {
  const stage = (suits) => ({ ...GAMES.squares.modes[0].stages[0], suits });
  const stages = [stage(undefined), stage(({ colour }) => colour), stage(undefined)];
  const game = { ...GAMES.squares, modes: [{ id: 'campaign', campaign: true, stages }] };
  const rainbow = { ...game, id: 'rainbow', look: () => CELLS.map((cell) => [cell, 9, 9]) };
  const player = new Player({ games: [game, rainbow], colour: false }).tap('A1');
  expect(player.menu).toEqual(['Level 1']);
  expect(player.tap('A1').wait(1500).solve().ask('start').status.level).toBe(3);
});

it('takes new settings at once', () => {
  const player = new Player().tap('A1 B3');
  player.send({ type: 'configure', changes: { games: [GAMES.echo, GAMES.moles], muted: true } });
  expect([player.menu, player.scene.muted]).toEqual([['Echo', 'Moles'], true]);
  expect(player.ask('mute').send({ type: 'configure', changes: { muted: true } }).scene.muted).toBe(
    false,
  );
});

describe('outside the hours', () => {
  const close = { type: 'hours', closed: true, opensAt: new Date(2026, 2, 20, 17, 30).getTime() };

  it('it is dark, deaf and asleep, and says when it opens', () => {
    const player = new Player({ abandonAfterMs: 90_000 }).tap('A1').send(close);
    player.events = [];
    player.tap('A1').ask('start').ask('mute');
    expect([player.status.phase, litCells(player.lights), player.events]).toEqual([
      'closed',
      '000/000/000',
      [],
    ]);
    expect(nextChangeAt(player.state)).toBe(Infinity);
    expect(player.scene.message).toMatch(/^Closed until Friday, March 20.*17:30/);
    expect(player.send({ type: 'hours', closed: false }).status.phase).toBe('attract');
  });

  it('a round may end and be signed, but no other begins', () => {
    const player = new Player({ game: 'squares', mode: 'campaign' }).send(close).solve();
    player.send({ type: 'best', round: 1 }).wait(9000);
    expect(player.scene.screen).toBe('initials');
    expect(player.tap('B2').status.phase).toBe('closed');
    const hasty = new Player({ game: 'squares' }).send(close).solve().wait(1500);
    expect(hasty.scene.prompting).toBe(false);
    expect(hasty.press('A1').status.phase).toBe('closed');
  });

  it('the last round cannot be restarted away', () => {
    const player = new Player({ game: 'squares' }).send(close).ask('start');
    expect(player.status.phase).toBe('playing');
    expect(player.ask('menu').menu).not.toContain('Restart');
  });

  it('a round that nobody ends does not keep it open', () => {
    expect(new Player({ game: 'kings' }).send(close).wait(90_000).status.phase).toBe('closed');
  });
});

describe('a visit', () => {
  it('runs from the first press to the last sign of a player, with its abandoned rounds inside it', () => {
    const player = new Player({ abandonAfterMs: 90_000 }).wait(5000).press('A1 B3 B2 C1-B1');
    player.wait(1000).ask('restart').wait(200_000);
    expect(player.eventsOf('visitBegan', 'abandoned', 'visitEnded')).toEqual([
      { type: 'visitBegan' },
      { type: 'abandoned', record: { game: 'kings', mode: 'match', durationMs: 1000, presses: 1 } },
      {
        type: 'abandoned',
        record: { game: 'kings', mode: 'match', durationMs: 0, presses: 0 },
      },
      { type: 'visitEnded', durationMs: 1000 },
    ]);
  });

  it('is not a touch of Mute, nor a round that nobody came to', () => {
    const player = new Player({ game: 'kings', abandonAfterMs: 90_000 }).ask('mute').wait(200_000);
    expect(kinds(player.ask('stop'), 'visitBegan', 'abandoned', 'visitEnded')).toEqual([]);
  });
});

describe('a puzzle', () => {
  const position = '110/110/000';
  const puzzle = (more = {}, options = {}) =>
    new Player({ game: 'squares', puzzle: { position, ...more }, ...options });

  it('deals its position every time, with any clock or none, and never ranks', () => {
    const player = puzzle({ timeLimitMs: 0 }).wait(600_000).press('A1').ask('start');
    expect([player.status.position, player.scene.clock]).toEqual([position, null]);
    expect(player.records).toMatchObject([{ result: 'won', chosen: true }]);
    expect(player.scene.message).not.toMatch(/time/);
    expect(puzzle({ timeLimitMs: 3_600_000 }).scene.clock.seconds).toBe(3600);
  });

  it('is given away by neither attract mode nor the lesson', () => {
    expect(new Player({ puzzle: { position } }).state.round.notation).not.toBe(position);
    expect(puzzle({}, { mode: 'lesson', level: 3 }).status.position).toBe('010/111/010');
  });

  it('a chosen first level keeps its whole run from ranking', () => {
    const player = new Player({ game: 'squares', mode: 'campaign', position });
    expect(player.solve().ask('start').solve().records[1].chosen).toBe(true);
  });

  it("is solved by a person's win alone", () => {
    const solved = (player) => player.eventsOf('solved').map(({ game }) => game);
    const won = new Player({ game: 'kings', opponent: 'easy', position: 'RRR/G.G/.G. g' }).press(
      'C2-B2',
    );
    expect(solved(won)).toEqual(['kings']);
    const others = [
      new Player({ game: 'kings', opponent: 'easy', side: 'red', position: 'RRR/G.G/.G. g' }),
      new Player({ game: 'squares', mode: 'lesson' }).solve(),
      new Player({ opening: { replay: won.records[0] } }),
      new Player({ games }),
    ];
    expect(others.flatMap((player) => solved(player.wait(59_000)))).toEqual([]);
  });

  it.each(games.map(({ id }) => id))(
    'of %s is won by `solve`, assisted, and replays so',
    (game) => {
      const player = new Player({ game }).wait(1500).ask('solve');
      expect(player.records).toMatchObject([{ result: 'won', assisted: true }]);
      expect(kinds(player, 'solved')).toEqual(['solved']);
      const viewer = new Player({ games, opening: { replay: player.records[0] } }).wait(9000);
      expect(viewer.status).toEqual(player.status);
    },
  );

  it('is won by `solve` from attract mode too, and in silence when closed', () => {
    const player = new Player({ games: [GAMES.kings, GAMES.squares], puzzle: { position } });
    expect(player.ask('solve').status).toMatchObject({ game: 'squares', position: '000/000/000' });
    const closed = new Player().send({ type: 'hours', closed: true }).ask('solve');
    expect([kinds(closed, 'solved', 'cue'), closed.status.phase]).toEqual([['solved'], 'closed']);
  });

  it('stays solved until `reset`, whatever is pressed and however long it waits', () => {
    const player = puzzle({ staysSolved: true }, { abandonAfterMs: 90_000 }).press('A1');
    player.wait(2000).tap('A1').ask('restart').ask('menu').ask('solve').wait(900_000);
    expect([player.status.phase, player.scene.prompting]).toEqual(['won', false]);
    player.send({ type: 'hours', closed: true }).send({ type: 'hours', closed: false });
    expect(player.status.phase).toBe('won');
    expect(player.ask('reset').status).toMatchObject({ phase: 'playing', position });
    expect(kinds(player, 'solved', 'reset')).toEqual(['solved', 'reset']);
  });

  it.each(['squares', undefined])('left solved starts so, with no event (opening: %s)', (game) => {
    const player = puzzle({ staysSolved: true, solved: true }, { game });
    expect([player.tap('A1').status.phase, player.events]).toEqual(['won', []]);
    expect(player.ask('reset').status.phase).toBe('playing');
  });

  it('is all that is offered, so that no easier win opens the box', () => {
    const player = new Player({ games, puzzle: { position } });
    expect(player.tap('A1').wait(1500).status).toMatchObject({
      phase: 'playing',
      position,
    });
  });
});
