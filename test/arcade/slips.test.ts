import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { GREEN_WINS, Player } from '../support/player.ts';

const classic = (more = {}) => new Player({ game: 'squares', position: '110/110/000', ...more });
const campaign = (level, more = {}) =>
  new Player({ game: 'squares', mode: 'campaign', level, ...more });
const kings = (more = {}) => new Player({ game: 'kings', ...more });
const best = (player, more = {}) =>
  player.send({ type: 'best', round: player.state.round.number, ...more });
const signed = (player) => player.eventsOf('initials').map(({ initials }) => initials);
const twice = (player, key) => player.wait(500).press(key).wait(200).press(key);

describe('what the screen says is true', () => {
  it('Start answers no question, and begins no game for two unasked', () => {
    const modes = new Player().tap('A1 B1');
    expect(modes.scene.enabled.start).toBe(false);
    expect(modes.ask('start').menu).toContain('Lesson');
    const attract = new Player({ games: [GAMES.kings] }).ask('start');
    expect(attract.wait(500).ask('start').menu).toContain('Two players');
    expect(new Player({ games: [GAMES.kings] }).ask('restart').status.phase).toBe('playing');
  });

  it.each([
    ['a key', {}, (player) => player.press('B2')],
    ['Start', {}, (player) => player.ask('start')],
    ['a key with no effects', { effects: 'off' }, (player) => player.press('B2')],
  ])('the rule of the fading board comes before its clock, after %s', (_, options, goOn) => {
    const player = goOn(campaign(8, options).solve().wait(1500)).wait(4000);
    expect(player.status).toMatchObject({ phase: 'countdown', level: 9 });
    expect(player.scene.message).toMatch(/fades/);
    expect(player.wait(1000).ask('hint').scene.message).toMatch(/fades.*Hint: press/);
  });

  it('a hold on the last press of a level opens the menu, and a tap there loses', () => {
    const nearly = () => campaign(6).press('A1 A1 A1');
    expect(nearly().hold('A1').tap('B2').status.phase).toBe('playing');
    expect(nearly().tap('A1').status.phase).toBe('lost');
    expect(nearly().down('A1').down('A2').records).toMatchObject([{ presses: 4 }]);
  });

  it('the stopped clock shows the seconds that are scored', () => {
    const player = classic().wait(5500).solve();
    expect([player.scene.clock.seconds, player.status.score]).toEqual([24, 740]);
  });

  it('the replay of a mistake is labelled, and comes before the invitation', () => {
    const player = kings().press(GREEN_WINS).wait(1500);
    expect(player.scene).toMatchObject({
      prompting: false,
      message: expect.stringMatching(/Replay/),
    });
    expect(player.scene.cells.flatMap(({ marks }) => marks)).toEqual(['mistake', 'mistake']);
    const { message, watcherMessage } = player.wait(4000).scene;
    expect(message).toBe(`${watcherMessage} Press any key to play again.`);
    expect(message).not.toMatch(/Replay/);
  });

  it('a hint goes when another piece is selected', () => {
    const hinted = () => kings({ position: 'RRR/G.G/.G. g' }).ask('hint');
    expect(hinted().press('C2').scene.message).toBe('Hint: move C2 to B2.');
    expect(hinted().press('B1').scene.message).not.toMatch(/Hint/);
  });

  it('attract mode shows only the tables and buttons of the games on offer', () => {
    expect(new Player({ games: [GAMES.kings] }).scene).toMatchObject({
      tables: [],
      offered: ['start', 'hint', 'undo', 'menu', 'mute'],
      watcherMessage: '',
    });
  });

  it('the end of the lesson says what to try next', () => {
    const player = new Player({ game: 'squares', mode: 'lesson', level: 4 }).solve();
    expect(player.scene.message).toMatch(/last lesson. Try Classic next/);
  });

  it('sixth place is told its rank, and initials that were not stored say so', () => {
    const player = best(classic().solve(), { rank: 6, today: true }).wait(2500);
    expect(player.scene.subtitle).toBe('Number 6 today!');
    expect(player.tap('B2').ask('unsaved').scene.message).toMatch(/could not be saved/);
  });
});

describe('a double tap is one choice', () => {
  it('on Campaign, Lesson, Back and the next level', () => {
    expect(twice(new Player().tap('A1 B1'), 'A3').menu).toContain('Level 1');
    expect(twice(new Player().tap('A1 B1'), 'A1').state.round.log).toEqual([]);
    expect(twice(new Player().tap('A1 B1 A3'), 'C1').menu).toContain('Lesson');
    const lesson = new Player({ game: 'squares', mode: 'lesson' }).solve().wait(1500);
    expect(twice(lesson, 'B2').state.round).toMatchObject({ level: 2, log: [] });
  });

  it("on the menu's Undo", () => {
    expect(twice(classic().press('C3').ask('menu'), 'A3').status.position).toBe('110/110/000');
  });

  it('on Start, however long the drumming', () => {
    const player = kings().press('C1-B1');
    for (let taps = 0; taps < 5; taps++) player.wait(250).ask('start');
    expect(player.menu).toEqual(['Yes, restart', 'Carry on']);
  });

  it('after a win, and on Skip', () => {
    const player = twice(best(classic().solve()).wait(1100), 'B2');
    expect([player.scene.screen, signed(player)]).toEqual(['initials', []]);
    expect(twice(player, 'B1').status.phase).toBe('won');
    const typed = best(classic().solve()).wait(3000).send({ type: 'initials', text: '' });
    expect(typed.wait(200).press('C3').status.phase).toBe('won');
  });

  it('but is two presses in play, and from a script', () => {
    expect(twice(classic(), 'C3').state.round.log).toHaveLength(2);
    const script = new Player().press('A1 B1').ask('line').press('A3').ask('line').press('A3');
    expect(script.status.level).toBe(7);
  });
});

describe('input lines', () => {
  it('meet no question and no briefing, and skip initials only with start', () => {
    expect(campaign(1).solve().ask('line').ask('menu').menu).toContain('Squares');
    const next = campaign(8, { effects: 'off' }).solve().wait(1500).ask('line').press('A1');
    expect(next.status).toMatchObject({ phase: 'playing', level: 9 });
    const won = () => best(classic().solve()).wait(1500).ask('line');
    expect(won().press('A1').scene.screen).toBe('initials');
    expect(won().ask('restart').status.phase).toBe('playing');
  });

  it('leave the next person guarded', () => {
    const player = new Player({ games: [GAMES.kings] }).ask('line').ask('reset').ask('start');
    expect(player.menu).toContain('Two players');
  });
});

describe('nothing earned is lost by accident', () => {
  it.each(['start', 'menu'])(
    '%s after a best time asks for initials, and then keeps them',
    (key) => {
      const player = best(classic().solve()).wait(100).ask(key);
      expect(player.scene.screen).toBe('initials');
      player.send({ type: 'letters', text: 'ZOE' }, 500).ask(key);
      expect([signed(player), player.status.phase]).toEqual([
        ['ZOE'],
        key === 'start' ? 'playing' : 'menu',
      ]);
    },
  );

  it('the end of the program keeps the letters', () => {
    const player = best(classic().solve()).wait(2500).send({ type: 'letters', text: 'ZOE' });
    expect(signed(player.ask('stop'))).toEqual(['ZOE']);
  });

  it.each(['B1', 'B2'])('%s does not end initials that have only just opened', (key) => {
    const player = best(classic().solve())
      .wait(2500 + 700)
      .send({ type: 'press', cell: CELL_NAMES.indexOf(key) });
    expect(player.wait(200).ask('start').scene.screen).toBe('initials');
    expect(player.wait(1000).tap(key).scene.screen).toBe('round');
  });

  it('Menu on a won level asks first, and the run is signed as it is left', () => {
    const player = best(campaign(1).solve()).wait(5000).ask('menu');
    expect(player.scene.message).toMatch(/^Leave the campaign\? .* at a total of 800/);
    expect(player.tap('A1').scene).toMatchObject({ screen: 'initials', title: 'Squares' });
    expect(player.tap('A1 B2').menu).toEqual(['Squares', 'Three Kings']);
    expect(player.eventsOf('initials')).toEqual([{ type: 'initials', round: 1, initials: 'BAA' }]);
  });

  it('a restart signs the run before the next begins', () => {
    const player = best(campaign(1).solve()).ask('start').wait(500).ask('start');
    expect(player.scene.message).toMatch(/total of 800, and the next begins at 0/);
    expect(player.tap('A3').scene.screen).toBe('initials');
    expect(player.wait(1000).tap('B2').state.round).toMatchObject({ level: 2, run: { total: 0 } });
    expect(signed(player)).toEqual(['AAA']);
  });

  it('a refused press leaves the total at stake on the screen', () => {
    const player = campaign(1).solve().ask('start').wait(500).hold('A2').tap('C3');
    expect(player.down('A1').scene.message).toMatch(/very quick.*total of 800/);
  });

  it('a loss says that it takes the total', () => {
    expect(campaign(1).solve().ask('start').wait(30_000).scene.message).toMatch(/total of 800/);
  });

  it('an idle game warns on the screen and the board, and moving about keeps it and its menu', () => {
    const player = kings({ abandonAfterMs: 90_000 }).wait(79_000);
    const lights = player.lights;
    expect(player.scene.warning).toBeNull();
    expect(player.wait(2000).scene.warning).toMatch(/Still there/);
    expect(player.lights).not.toEqual(lights);
    expect(player.ask('activity').scene.warning).toBeNull();
    expect(player.ask('menu').wait(7000).ask('activity').wait(7000).status.phase).toBe('menu');
  });
});

describe('the next visitor starts afresh', () => {
  it('after a Mute in attract mode', () => {
    const player = new Player({ abandonAfterMs: 90_000 }).wait(200_000).ask('mute').wait(89_000);
    expect(player.scene).toMatchObject({ muted: true, visitor: 0 });
    expect(player.wait(1000).scene).toMatchObject({ muted: false, visitor: 1 });
  });

  it('in the first colour, 90 s after the last press of a timed round', () => {
    const player = classic({ abandonAfterMs: 90_000 }).ask('colour').wait(90_000);
    expect([player.status.phase, player.state.colourChanges]).toEqual(['attract', 0]);
  });
});

describe('everything can be heard', () => {
  const heard = (player, act) => {
    const before = player.scene.announcementId;
    const { announcementId, announcement } = act(player).scene;
    return announcementId === before ? null : announcement;
  };

  it('and nothing twice', () => {
    const player = kings().press('C1-B1 A1');
    expect(heard(player, () => player.press('A1'))).toBeNull();
    expect(heard(player, () => player.ask('menu').wait(500).ask('menu'))).toBeNull();
    expect(player.scene.announcement).toBe('');
  });

  it('both moves of an undo, each refusal and a new game', () => {
    const player = kings({ opponent: 'perfect' }).press('C1-B1').wait(500);
    expect(heard(player, () => player.ask('undo'))).toBe('Took back A3-B3. Took back C1-B1.');
    expect([1, 2].map(() => heard(player, () => player.wait(400).ask('undo')))).toEqual(
      Array(2).fill('There is nothing to take back.'),
    );
    expect(heard(player, () => player.ask('start'))).toBe('New round.');
  });
});

it('"Wait for the computer" goes when the computer has moved', () => {
  const player = kings({ opponent: 'perfect' }).press('C1 B1 C2');
  expect(player.scene.message).toMatch(/^Wait/);
  expect(player.wait(500).scene.message).toBe('Green, choose a king.');
});
