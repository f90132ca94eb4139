import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { GREEN_WINS, Player } from '../support/player.ts';
import { openRuntime } from '../support/runtime.ts';

const position = '110/001/010';
const MATE_IN_ONE = 'RRR/G.G/.G. g';
const games = Object.values(GAMES);
const solved = (player) => player.eventsOf('solved').length;
const staff = (player, type) => player.ask('line').ask(type);
const fixed = (puzzle = {}) => new Player({ game: 'squares', puzzle: { position, ...puzzle } });

describe('a fixed puzzle', () => {
  it.each(['hint', 'undo', 'start', 'restart', 'menu'])('gives its players no %s', (type) => {
    const player = fixed().press('A1').wait(1000);
    const { round } = player.state;
    expect(player.ask(type).state).toMatchObject({ round, menu: null, events: [] });
    expect(player.scene.enabled[type] ?? false).toBe(false);
    expect(player.scene.offered).toEqual(['colour', 'mute']);
  });

  it('takes a held key for a press', () => {
    const { state, scene } = fixed().hold('A1');
    expect([state.menu, state.round.history.length, scene.holdOpensMenu]).toEqual([null, 1, false]);
  });

  it('takes hints, undos and restarts from staff, and is solved after them', () => {
    const player = staff(fixed().press('A1'), 'restart');
    expect(player.status.position).toBe(position);
    staff(staff(player.press('A1'), 'undo'), 'hint');
    expect([player.status.position, player.eventsOf('hint').length]).toEqual([position, 1]);
    expect([solved(player.solve()), player.records[0].assisted]).toEqual([1, true]);
  });

  it('gives all of them with player_hints, and is solved after them', () => {
    const player = fixed({ playerHints: true }).press('A1').wait(1000).ask('menu');
    expect(player.menu).toEqual(expect.arrayContaining(['Hint', 'Undo', 'Restart', 'Leave']));
    expect(solved(player.ask('undo').ask('hint').solve())).toBe(1);
  });

  it.each([{ type: 'press', cell: 4 }, { type: 'start' }, { type: 'restart' }])(
    'starts at once, against the opponent that is set, on $type',
    (input) => {
      const player = new Player({ games, opponent: 'perfect', puzzle: { position: MATE_IN_ONE } });
      expect(player.send(input).state).toMatchObject({
        menu: null,
        round: { opponent: 'perfect', notation: MATE_IN_ONE, playedBy: { kind: 'people' } },
      });
      expect(solved(player.wait(1000).press('C2-B2'))).toBe(1);
    },
  );

  it('is of one game, though another reads its position as a seed', () => {
    const player = new Player({ games, puzzle: { position: '110001010', playerHints: true } });
    expect(player.tap('A1').wait(60_000).ask('menu').menu).toEqual(['Squares']);
  });

  it('is dealt again after a loss', () => {
    const player = fixed().press('A1').wait(60_000).press('A1').wait(3000);
    expect(player.status).toMatchObject({ phase: 'playing', position });
  });
});

describe('elsewhere, a win is not solved', () => {
  it.each(['hint', 'undo'])("after a player's %s, but is after one from staff", (type) => {
    const begun = () => new Player({ game: 'squares', position }).press('A1');
    const player = begun().ask(type).solve();
    expect([player.status.phase, solved(player)]).toEqual(['won', 0]);
    expect(solved(player.ask('restart').solve())).toBe(1);
    expect(solved(staff(begun(), type).solve())).toBe(1);
  });

  it('on a board that this visitor had a hint for, until the visit ends', () => {
    const daily = () => new Player({ game: 'squares', mode: 'daily', abandonAfterMs: 90_000 });
    const player = daily().ask('hint').ask('restart').solve();
    expect([player.status.phase, solved(player)]).toEqual(['won', 0]);
    expect(solved(player.ask('restart').solve())).toBe(0);
    expect(solved(player.fork().ask('reset').solve())).toBe(1);
    player.wait(100_000).tap('A1 B1 C3').wait(2000).solve();
    expect([player.records.at(-1).mode, solved(player)]).toEqual(['daily', 1]);
    expect(solved(staff(daily(), 'hint').ask('restart').solve())).toBe(1);
    expect(solved(daily().press('A1').ask('undo').ask('restart').solve())).toBe(1);
  });

  it('when a game deals its one board again after a hint', () => {
    const deal = () => ({ position: GAMES.squares.rules.parse(position)['value'] });
    const game = { ...GAMES.squares, modes: [{ id: 'one', stages: [{ deal }] }] };
    const player = new Player({ game }).ask('hint').solve().ask('restart').solve();
    expect([player.records.length, solved(player)]).toEqual([2, 0]);
  });

  it('between two people', () => {
    const player = new Player({ game: 'kings' }).press(GREEN_WINS);
    expect([player.status.phase, solved(player)]).toEqual(['won', 0]);
  });

  it('before the last level, nor in a run that began late or had a hint', () => {
    const solvedAt = (level, first = (player) => player) => {
      const puzzle = { staysSolved: true };
      const player = first(new Player({ game: 'squares', mode: 'campaign', level, puzzle }));
      while (player.solve().status.level < 12) staff(player, 'restart');
      return player.events.flatMap(({ type }, at) =>
        type === 'solved' ? player.events[at - 1].record.level : [],
      );
    };
    expect(solvedAt(1)).toEqual([12]);
    expect(solvedAt(11)).toEqual([]);
    expect(solvedAt(1, (player) => player.ask('hint'))).toEqual([]);
  });
});

it("attract mode does not play today's puzzle", () => {
  const game = { ...GAMES.squares, modes: GAMES.squares.modes.filter(({ daily }) => daily) };
  const today = new Player({ game }).state.round.start;
  expect(new Player({ games: [game] }).state.round.start).not.toBe(today);
});

it.each([
  [{}, ['time', 'campaign', 'daily']],
  [{ timeLimitMs: 30_000 }, ['time', 'campaign']],
  [{ timeLimitMs: 0 }, []],
  [{ position }, []],
])('attract mode shows only the tables that a player can enter: %j', (puzzle, rankings) => {
  const { screen, tables } = new Player({ puzzle }).scene;
  expect([screen, tables.map(({ ranking }) => ranking)]).toEqual(['attract', rankings]);
});

describe('solve', () => {
  it.each([{ game: 'kings' }, { game: 'squares', mode: 'campaign', level: 3 }])(
    'is solved in any round: %j',
    (options) => expect(solved(new Player(options).ask('hint').ask('solve'))).toBe(1),
  );

  it('stores no game when none is in play', () => {
    const player = new Player().ask('solve').wait(5000).ask('solve');
    expect([solved(player), player.status.phase, player.records]).toEqual([2, 'won', []]);
  });
});

it('a hint from staff neither begins a visit nor lengthens one', () => {
  const player = staff(new Player({ game: 'kings' }), 'hint')
    .wait(5000)
    .press('C1');
  staff(player.wait(10_000).press('B1').wait(7000), 'hint').ask('stop');
  expect(player.eventsOf('visitEnded')).toEqual([{ type: 'visitEnded', durationMs: 10_000 }]);
});

describe('play.position', () => {
  const open = (text, more = '', options = {}) =>
    openRuntime({ settings: `play.position = "${text}"\n${more}`, ...options });

  it.each([
    ['kings', position, /^play\.position cannot be dealt in Three Kings: /],
    ['squares', '11011000', /^play\.position cannot be dealt in Squares: A position/],
    [undefined, '000000000', /in Squares: 000\/000\/000 is a finished game/],
  ])('is refused in %s as %s', (play, text, why) =>
    expect(open(text, '', { play })).rejects.toThrow(why),
  );

  it('is a fault for as long as it needs a key that does not work', async () => {
    const { runtime } = await open('110/110/000', 'board.dead_keys = ["C3"]');
    const stuck = (active) => runtime.emit({ type: 'fault', kind: 'stuck', key: 'A1', active });
    expect(runtime.problems.list).toEqual([]);
    stuck(true);
    expect(runtime.problems.list).toEqual([expect.stringMatching(/puzzle needs a key.*A1/)]);
    stuck(false);
    expect(runtime.problems.list).toEqual([]);
  });

  it.each([
    [MATE_IN_ONE, '', {}, /between two people/],
    ['RRR/.../GGG g', 'play.opponent = "perfect"', {}, /green cannot win/],
    [MATE_IN_ONE, 'play.opponent = "perfect"\nboard.dead_keys = ["B2"]', {}, /needs a key/],
    [position, '', { play: 'squares', level: 3 }, /first level/],
  ])('is a fault when nobody can solve it: %s %j', async (text, more, options, why) => {
    const { runtime } = await open(text, more, options);
    expect(runtime.problems.list).toEqual([expect.stringMatching(why)]);
  });

  it("takes a hint from a line, and none from the library's send", async () => {
    const { runtime } = await open(position, '', { play: 'squares' });
    runtime.send({ type: 'hint' });
    expect(runtime.status.assisted).toBeUndefined();
    runtime.sendLine('hint');
    expect(runtime.status.assisted).toBe(true);
  });
});
