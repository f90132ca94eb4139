import { describe, expect, it } from 'vitest';
import { nine } from '../../src/grid/cell.ts';
import { lightsOf, toLedFrame } from '../../src/scene/lights.ts';
import { Moment } from '../../src/kit/view.ts';
import { DRAWN_GAME, GREEN_WINS, kingsShown, litCells, Player } from '../support/player.ts';

const squares = (more = {}) => new Player({ game: 'squares', position: '111/111/111', ...more });
const kings = (more = {}) => new Player({ game: 'kings', ...more });
const level = (number, more = {}) =>
  new Player({ game: 'squares', mode: 'campaign', level: number, ...more });
const brightest = (colour) => Math.max(...colour);

describe('with effects off', () => {
  const off = { effects: 'off' };

  it('the LEDs are the bare position, to the last second and after', () => {
    const player = squares(off).press('A2');
    expect([0, 29_000, 5000].map((ms) => litCells(player.wait(ms).lights))).toEqual(
      Array(3).fill('000/111/111'),
    );
    expect(litCells(squares(off).solve().wait(300).lights)).toBe('000/000/000');
  });

  it('a selected king blinks 500 ms off, 500 ms on, at once', () => {
    const player = kings(off).wait(123).press('C1');
    expect([0, 499, 1, 499, 1].map((ms) => kingsShown(player.wait(ms).lights).slice(8))).toEqual([
      '.GG',
      '.GG',
      'GGG',
      'GGG',
      '.GG',
    ]);
  });
});

describe.each(['full', 'reduced'])('with %s effects', (effects) => {
  it('the first frame after a press shows its result', () => {
    expect(litCells(squares({ effects }).press('A2').lights, 127)).toBe('000/111/111');
    expect(litCells(squares({ effects, position: '000/000/111' }).press('A2').lights, 127)).toBe(
      '111/000/111',
    );
  });

  it('time running out shows, and never hides the position', () => {
    const player = squares({ effects, position: '101/010/101' });
    expect(litCells(player.wait(19_999).lights)).toBe('101/010/101');
    expect(litCells(player.wait(1).lights)).toBe('111/111/111');
    for (let ms = 0; ms < 12_000; ms += 50)
      expect(litCells(player.wait(50).lights, 127)).toBe('101/010/101');
  });

  it('the side to move is the brighter', () => {
    const brighter = ({ lights }) =>
      brightest(lights[7]) > brightest(lights[1]) ? 'green' : 'red';
    expect([kings({ effects }), kings({ effects }).press('C1-B1')].map(brighter)).toEqual([
      'green',
      'red',
    ]);
  });

  it("a king's destinations glow, and then the cell that it left", () => {
    const player = kings({ effects }).press('C1').wait(500);
    expect([litCells(player.lights), litCells(player.lights, 127)]).toEqual([
      '111/110/111',
      '111/000/111',
    ]);
    expect(litCells(player.press('B1').wait(300).lights)).toBe('111/100/111');
    expect(litCells(player.wait(1000).lights)).toBe('111/100/011');
  });

  it('a refused key lights up briefly', () => {
    const player = kings({ effects }).press('B2');
    expect([litCells(player.lights), litCells(player.wait(400).lights)]).toEqual([
      '111/010/111',
      '111/000/111',
    ]);
  });

  it('the level reached is that many lit cells, and past nine a second colour', () => {
    expect(litCells(level(4, { effects }).solve().wait(1500).lights)).toBe('111/100/000');
    const { lights } = level(11, { effects }).wait(63_000);
    expect(lights.map((colour) => colour.join() === lights[8].join())).toEqual([
      false,
      false,
      ...Array(7).fill(true),
    ]);
  });

  it('each ending looks different', () => {
    const endings = [
      squares({ effects }).solve(),
      squares({ effects }).press('A2 A2').solve(),
      squares({ effects }).wait(30_000),
      kings({ effects }).press(GREEN_WINS),
      kings({ effects }).press(DRAWN_GAME),
    ];
    expect(new Set(endings.map((player) => player.wait(700).lights.join())).size).toBe(5);
  });

  it("losing to the computer fills the empty cells with the computer's colour", () => {
    const player = kings({
      effects,
      opponent: 'easy',
      side: 'red',
      position: 'RRR/G.G/.G. g',
    }).wait(2000);
    expect([kingsShown(player.lights), litCells(player.lights, 127)]).toEqual([
      'RRR/GGG/GGG',
      '000/111/000',
    ]);
  });

  it('time running out shows behind the hold menu too', () => {
    const player = squares({ effects }).wait(19_000).ask('menu');
    expect([litCells(player.lights), litCells(player.wait(1000).lights)]).toEqual([
      '110/010/111',
      '111/111/111',
    ]);
  });

  it('the mistake is played again after a game of Three Kings', () => {
    const player = kings({ effects }).press(GREEN_WINS);
    expect([1500, 2000, 2000].map((ms) => kingsShown(player.wait(ms).lights))).toEqual([
      'RRR/G../.GG',
      '.RR/GR./.GG',
      'RRR/GGG/...',
    ]);
  });
});

it('hides a board that is to be remembered, from the screens too', () => {
  const player = level(9).wait(3999);
  expect(litCells(player.lights)).toBe(player.status.position);
  player.wait(700);
  expect(litCells(player.lights)).toBe('000/000/000');
  expect(player.scene.cells.map(({ label }) => label.slice(4))).toEqual(Array(9).fill('hidden'));
  expect(player.scene.announcement).not.toMatch(/[A-C][1-3]/);
});

it('shows both the pattern and the position on the LEDs', () => {
  const { lights, status } = level(8);
  expect(litCells(lights, 127)).toBe(status.position);
  expect(litCells(lights.map(([red]) => [red]))).toBe(status.target);
});

it('says truly when the lights next change, so that a still board costs nothing', () => {
  for (const player of [
    new Player(),
    squares().press('A2'),
    kings().press('C1'),
    kings().press(GREEN_WINS),
    level(9),
  ]) {
    for (let count = 0; count < 300; count++) {
      const view = player.wait(97).view();
      const frame = lightsOf(view);
      const later = Math.min(view.moment.nextChangeAt - 1, view.moment.now + 60_000);
      const still = { ...view, moment: new Moment(Math.max(later, view.moment.now)) };
      expect(lightsOf(still)).toEqual(frame);
    }
  }
  const view = kings().view();
  lightsOf(view);
  expect(view.moment.nextChangeAt).toBe(Infinity);
});

it('corrects gamma and applies brightness, and rounds no light down to off', () => {
  const drive = (colour, brightness) =>
    toLedFrame(
      nine(() => colour),
      brightness,
    )[0];
  expect(drive([255, 128, 0], 100)).toEqual([255, 56, 0]);
  expect(drive([255, 128, 0], 50)).toEqual([128, 28, 0]);
  expect([drive([0, 20, 0], 1), drive([0, 0, 0], 100)]).toEqual([
    [0, 1, 0],
    [0, 0, 0],
  ]);
});

it('tells the sides apart by blue, and by name, in the colour-blind palette', () => {
  const { lights, scene } = kings({ palette: 'colour-blind', effects: 'off' });
  expect(lights[6][2] - lights[0][2]).toBe(255);
  expect([scene.cells[6].label, scene.cells[0].label]).toEqual([
    'C1, Blue king',
    'A1, Orange king',
  ]);
});
