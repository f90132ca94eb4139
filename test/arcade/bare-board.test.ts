import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { GREEN_WINS, Player } from '../support/player.ts';

const ALL_KEYS = CELL_NAMES.join(' ');
const squares = (more = {}) => new Player({ game: 'squares', position: '111/111/111', ...more });

describe('attract mode', () => {
  it('shows both games playing themselves to an end, in silence and off the record', () => {
    const player = new Player();
    const ended = new Set();
    for (let second = 0; second < 90; second++) {
      const { round } = player.wait(1000).state;
      if (round.end) ended.add(round.game.id);
    }
    expect(ended).toEqual(new Set(['squares', 'kings']));
    expect(player.events).toEqual([]);
  });

  it('takes over from an abandoned game, menu or ending', () => {
    const patient = { abandonAfterMs: 90_000 };
    const left = [
      new Player({ game: 'kings', ...patient }),
      new Player(patient).tap('A1'),
      squares(patient).solve(),
    ];
    expect(left.map((player) => player.wait(89_000).status.phase)).toEqual([
      'playing',
      'menu',
      'won',
    ]);
    expect(left.map((player) => player.wait(1000).status.phase)).toEqual([
      'attract',
      'attract',
      'attract',
    ]);
  });

  it("takes a visitor's Mute away with their game", () => {
    const player = new Player({ game: 'kings', abandonAfterMs: 90_000 }).ask('mute');
    expect([89_000, 1000].map((ms) => player.wait(ms).scene.muted)).toEqual([true, false]);
  });

  it('dims after a long idle, and wakes at a press', () => {
    const player = new Player({ dimAfterMs: 600_000 }).wait(600_000);
    expect(player.scene.dimmed).toBe(true);
    expect(Math.max(...player.lights.flat())).toBeLessThan(128);
    expect(player.tap('A1').scene.dimmed).toBe(false);
  });
});

describe('the menus', () => {
  it('lead to Classic, after a countdown that costs no time', () => {
    const player = new Player().tap('C3');
    expect(player.menu).toEqual(['Squares', 'Three Kings']);
    expect(player.tap('B1').menu).toEqual([
      'Lesson',
      'Campaign',
      'Classic',
      'Back',
      'Cross',
      'Daily puzzle',
    ]);
    expect(player.press('B2').status.phase).toBe('countdown');
    expect(player.wait(1500).scene.clock).toMatchObject({ seconds: 30, running: true });
  });

  it('lead to a level', () => {
    const player = new Player().tap('A1 B1 A3');
    expect(player.menu).toEqual(['Level 1', 'Level 5', 'Level 7', 'Level 9', 'Level 11', 'Back']);
    expect(player.tap('A3').status.level).toBe(7);
  });

  it('lead to an opponent and a side', () => {
    expect(new Player().tap('A1 B3 A3 B3').state.round).toMatchObject({
      opponent: 'perfect',
      side: 'red',
    });
  });

  it('lead back', () => {
    expect(new Player().tap('A1 B3 A3 C1 C1').menu).toEqual(['Squares', 'Three Kings']);
  });

  it('skip the choice of game where a venue offers one', () => {
    expect(new Player({ games: [GAMES.kings] }).tap('A1').menu).toEqual([
      'Easy',
      'Medium',
      'Perfect',
      'Two players',
    ]);
  });
});

describe('a hold', () => {
  it('opens the menu and takes its press back at no cost', () => {
    const player = squares().down('A2').wait(999);
    expect(player.status).toMatchObject({ phase: 'playing', position: '000/111/111' });
    expect(player.wait(1).up('A2').status).toEqual({
      game: 'squares',
      phase: 'menu',
      position: '111/111/111',
    });
    expect(player.tap('B2').solve().records).toMatchObject([
      { assisted: false, presses: 5, moves: { length: 5 } },
    ]);
  });

  it('offers hint, colour and undo', () => {
    const player = squares().tap('A2').hold('C3');
    expect(player.menu).toEqual([
      'Hint',
      'Colour',
      'Undo',
      'Carry on',
      'Restart',
      'Sound off',
      'Leave',
    ]);
    expect(player.tap('A3').status).toMatchObject({ phase: 'playing', position: '111/111/111' });
    expect(player.hold('C3').tap('A1').scene.message).toBe('Hint: press A1.');
    expect(player.hold('C3').tap('A2').state.colourChanges).toBe(1);
    expect(player.hold('C3').tap('C2').scene.muted).toBe(true);
  });

  it('leaves the clock running', () => {
    expect(squares().wait(25_000).hold('A2').wait(3900).status.phase).toBe('lost');
  });

  it('does not take back a press that ended the game', () => {
    expect(squares({ position: '110/110/000' }).hold('A1').status.phase).toBe('won');
  });

  it('keeps the computer waiting for the release', () => {
    const player = new Player({ game: 'kings', opponent: 'perfect' })
      .tap('C1')
      .down('B1')
      .wait(900);
    expect(player.status.position).toBe('RRR/G../.GG r');
    expect(player.up('B1').wait(0).status.position).toMatch(/ g$/);
    const held = new Player({ game: 'kings', opponent: 'perfect' }).tap('C1').hold('B1');
    expect(held.status).toMatchObject({ phase: 'menu', position: 'RRR/.../GGG g' });
  });

  it('needs a second, unhurried key to restart or leave', () => {
    expect(squares().hold('A2').tap('C3 A1').menu).toEqual(['Squares', 'Three Kings']);
    expect(squares().hold('A2').tap('C1 A3').state.round.number).toBe(2);
    expect(squares().hold('A2').tap('C3 C3').status.phase).toBe('playing');
    const hurried = squares().hold('A2').tap('C3').down('A1').up('A1');
    expect(hurried.menu).toEqual(['Yes, leave', 'Carry on']);
    expect(hurried.scene.message).toMatch(/very quick/);
    expect(hurried.tap('A1').menu).toEqual(['Squares', 'Three Kings']);
  });

  it('can be turned off', () => {
    expect(squares({ holdMenu: false }).hold('A2').status).toMatchObject({
      phase: 'playing',
      position: '000/111/111',
    });
  });
});

describe('children', () => {
  it('lay a palm on attract mode, and get just the first menu', () => {
    expect(new Player().down(ALL_KEYS).wait(3000).up(ALL_KEYS).menu).toEqual([
      'Squares',
      'Three Kings',
    ]);
  });

  it('lay a palm on a game, and open no menu', () => {
    const player = squares().down(ALL_KEYS).wait(3000);
    expect(player.status.phase).toBe('playing');
    expect(player.up(ALL_KEYS).solve().status.phase).toBe('won');
  });

  it.each(CELL_NAMES)('lay a palm on the hold menu, %s first, and lose no game', (first) => {
    const others = CELL_NAMES.filter((name) => name !== first).join(' ');
    const player = squares()
      .hold('A2')
      .wait(500)
      .down(first)
      .wait(20)
      .down(others)
      .wait(600)
      .up(ALL_KEYS)
      .wait(8000);
    expect(player.status).toMatchObject({ phase: 'playing', position: '111/111/111' });
  });

  it.each([
    ['C1', 'A3'],
    ['C3', 'A1'],
  ])('lean slowly across the hold menu, from %s to %s, and lose no game', (first, second) => {
    const player = squares().hold('A2').wait(500).down(first).wait(600).down(second).wait(8000);
    expect(player.status).toMatchObject({ phase: 'playing', position: '111/111/111' });
  });

  it('jam a key, and its press and the next ones go to the game', () => {
    const player = squares().down('A1').wait(1500);
    expect(player.scene.message).toBe('Let go of the key to use the menu.');
    expect(player.tap('A3 B2 C1 C3').records).toMatchObject([{ result: 'won', presses: 5 }]);
  });

  it('jam a key, and the game comes back by itself for the other eight, holds and all', () => {
    const player = squares().down('A1').wait(9000);
    expect(player.status).toMatchObject({ phase: 'playing', position: '001/001/111' });
    expect(player.hold('C2').status.phase).toBe('menu');
    expect(player.tap('B2 A3 B2 C1 C3').status.phase).toBe('won');
  });

  it('lean on the hint key, and the game goes on', () => {
    const player = new Player({ game: 'kings' });
    for (let repeat = 0; repeat < 2100; repeat++) player.wait(30).ask('hint');
    expect(player.status.phase).toBe('playing');
  });

  it("hit the menu key in a level's countdown, and keep their run", () => {
    const player = new Player({ game: 'squares', mode: 'campaign' }).solve().wait(1500).press('A1');
    expect(player.scene.enabled.menu).toBe(false);
    expect(player.ask('menu').wait(1500).status).toMatchObject({ phase: 'playing', level: 2 });
  });

  it('mash through the win show, and it plays to its end', () => {
    const player = new Player({ game: 'kings' }).press(GREEN_WINS);
    for (let count = 0; count < 28; count++)
      player
        .wait(25)
        .down(CELL_NAMES[count % 9])
        .wait(25)
        .up(CELL_NAMES[count % 9]);
    expect(player.status.phase).toBe('won');
    expect(player.records).toHaveLength(1);
  });
});

describe('initials', () => {
  const asked = (more = {}) => squares(more).solve().send({ type: 'best', round: 1 }).wait(2500);
  const saved = (player) =>
    player.events.filter(({ type }) => type === 'initials').map(({ initials }) => initials);

  it('are entered with the nine keys', () => {
    const player = asked().tap('A1 A1 C2 A3');
    expect(player.scene).toMatchObject({ screen: 'initials', initials: 'CZB' });
    expect(saved(player.tap('B2'))).toEqual(['CZB']);
    expect(player.scene.screen).toBe('round');
  });

  it.each(['ass', 'ZED', '<b>', 'ABCD'])('cannot be %s', (text) => {
    const player = asked({ blockedInitials: ['zed'] }).send({ type: 'initials', text });
    expect([saved(player), player.scene.screen]).toEqual([[], 'initials']);
  });

  it('typed on a screen are what the centre key saves', () => {
    const typed = (text) => asked().send({ type: 'letters', text });
    expect(saved(typed('zoe').tap('B2'))).toEqual(['ZOE']);
    expect(saved(typed('AL').tap('B2'))).toEqual(['AL']);
    expect(saved(typed('J').tap('C2 A3 B2'))).toEqual(['JZA']);
    expect(saved(typed('J').tap('A3 B2'))).toEqual(['JA']);
    expect(saved(typed('<b>').wait(1000).tap('B2'))).toEqual(['AAA']);
    expect(squares().send({ type: 'letters', text: 'ZOE' }).scene.screen).toBe('round');
  });

  it('are kept when their owner walks away, unless untouched or blocked', () => {
    const left = ['ZOE', 'AAA', 'ASS'].map((text) =>
      asked({ abandonAfterMs: 90_000 }).send({ type: 'letters', text }).wait(90_000),
    );
    expect(left.map((player) => [saved(player), player.scene.screen])).toEqual([
      [['ZOE'], 'attract'],
      [[], 'attract'],
      [[], 'attract'],
    ]);
  });

  it('can be skipped', () => {
    const player = asked().wait(1000).tap('B1');
    expect([saved(player), player.wait(9000).scene.screen]).toEqual([[], 'round']);
  });

  it('are not asked for in the middle of the next round', () => {
    expect(
      squares().solve().ask('start').send({ type: 'best', round: 1 }).wait(3000).scene.screen,
    ).toBe('round');
  });
});
