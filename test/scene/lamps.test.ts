import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { BLACK, WHITE } from '../../src/grid/colour.ts';
import { lampsOf } from '../../src/scene/lamps.ts';
import { FRAME_MS, worstFlashRate } from '../support/flashes.ts';
import { DRAWN_GAME, GREEN_WINS, litCells, Player } from '../support/player.ts';

const lampFrame = (view) => lampsOf(view).map((on) => (on ? WHITE : BLACK));
const onLamps = (options) => new Player({ colour: false, ...options });
const level = (number) => onLamps({ game: 'squares', mode: 'campaign', level: number });
const film = (player, ms) =>
  Array.from({ length: ms / FRAME_MS }, () => lampFrame(player.wait(FRAME_MS).view()));

/** What someone reads from 2.4 s of the lamps: . dark, # steady, s slow, f fast, h a hint's pair. */
function watch(player) {
  const frames = film(player, 2400);
  const rows = frames[0].map((_, cell) => {
    const runs = frames
      .map((frame) => Number(frame[cell][0] > 0))
      .join('')
      .match(/0+|1+/g);
    if (runs.length === 1) return runs[0][0] === '1' ? '#' : '.';
    const shortest = Math.min(...runs.slice(1, -1).map((run) => run.length * FRAME_MS));
    return shortest < 200 ? 'h' : runs.length > 6 ? 'f' : 's';
  });
  return rows.join('').match(/.../g).join('/');
}

it('tells two sides, a selection and a hint apart', () => {
  const player = onLamps({ game: 'kings' });
  expect(watch(player)).toBe('sss/.../###');
  expect(watch(player.press('C2'))).toBe('sss/.../#f#');
  expect(watch(player.press('B2'))).toBe('sss/.#./#.#');
  expect(watch(player.press('A1'))).toBe('fss/.#./#.#');
  expect(watch(onLamps({ game: 'kings' }).ask('hint'))).toBe('sss/h../h##');
  expect(watch(onLamps({ game: 'kings' }).press('C3').ask('hint'))).toBe('sss/h../h#f');
});

it('tells crosses from noughts, right keys from misplaced ones, and a resting lock', () => {
  expect(watch(onLamps({ game: 'tictactoe' }).press('B2 A1'))).toBe('s../.#./...');
  const code = onLamps({ game: 'code', position: 'A1 B2 C3' });
  expect(watch(code.press('A1 C3 B2'))).toBe('#ss/.../...');
  expect(watch(code.press('A2 A3 B1'))).toBe('.../.#./...');
  const lock = onLamps({ game: 'lock', position: 'A1 A1 A1' });
  expect(watch(lock)).toBe('###/###/###');
  lock.press(Array(24).fill('B2').join(' ')).wait(2500);
  expect(litCells(lampFrame(lock.view()))).toBe('111/110/000');
});

it('shows a third state', () => {
  const player = onLamps({ game: 'squares', mode: 'campaign', level: 11, position: '012/000/210' });
  expect(watch(player)).toBe('.s#/.../#s.');
});

it('leaves a hinted lamp showing what it holds for most of the time', () => {
  const shareLit = (position) => {
    const frames = film(onLamps({ game: 'squares', position }).ask('hint'), 3008);
    return frames.filter((frame) => frame[0][0] > 0).length / frames.length;
  };
  expect(shareLit('110/110/000')).toBeCloseTo(0.8, 1);
  expect(shareLit('001/110/000')).toBeCloseTo(0.2, 1);
});

it('gives a board that has faded no more away than the key just pressed', () => {
  const player = level(10).wait(5000);
  expect([
    litCells(lampFrame(player.view())),
    litCells(lampFrame(player.press('A2').view())),
  ]).toEqual(['000/000/000', '010/000/000']);
});

it("winks a menu's keys", () => {
  const frames = film(onLamps({}).press('A1'), 2000).map((frame) => litCells(frame));
  expect(new Set(frames)).toEqual(new Set(['000/101/000', '000/000/000']));
});

it.each([
  ['a ring for a win', () => onLamps({ game: 'squares' }).solve(), '###/#.#/###'],
  ['a cross for a loss', () => onLamps({ game: 'squares' }).wait(45_000), '#.#/.#./#.#'],
  ['two bars for a draw', () => onLamps({ game: 'kings' }).press(DRAWN_GAME), '###/.../###'],
  [
    "the winner's line",
    () =>
      onLamps({ game: 'kings' }).press(
        'C1-B2 A1-B1 C2-C1 A2-A1 C1-C2 A3-A2 B2-A3 B1-C1 C3-B3 A2-B2 C2-C3',
      ),
    '..#/..#/..#',
  ],
])('ends on %s', (_, play, sign) => {
  expect(watch(play().wait(6000))).toBe(sign);
});

it("shows Echo's right key after a wrong one", () => {
  const player = onLamps({ game: 'echo', position: 'A3 B2' }).wait(2000).press('C1');
  expect(litCells(lampFrame(player.view()))).toBe('001/000/000');
});

const pictures = (player, ms) => new Set(film(player, ms).map((frame) => litCells(frame)));

it('goes dark for a refusal', () => {
  const player = onLamps({ game: 'kings' }).press('B2');
  expect(pictures(player, 576)).toEqual(new Set(['000/000/000']));
  expect(watch(player.wait(50))).toBe('sss/.../###');
});

it('turns the board over once a second in the last ten, also when every lamp is lit', () => {
  const player = onLamps({ game: 'squares', position: '111/111/111' }).wait(18_000);
  expect(pictures(player, 1920)).toEqual(new Set(['111/111/111']));
  expect(film(player, 3008).filter(([[red]]) => red === 0).length).toBeOneOf([18, 19, 20, 21]);
});

it('runs round the edge before an idle game is taken away', () => {
  const player = onLamps({ game: 'squares', mode: 'lesson', level: 4, abandonAfterMs: 90_000 });
  expect(pictures(player.wait(78_000), 1920).size).toBe(1);
  expect(pictures(player.wait(100), 1280).size).toBe(8);
});

it('counts levels past nine by blinking', () => {
  expect(pictures(onLamps({}).tap('A1 B1 A3 B1'), 1008)).toEqual(
    new Set(['111/111/111', '001/111/111']),
  );
});

it.each([130, 260, 470, 610, 760, 910, 1060])(
  'flashes at most three times a second with a hint, the last seconds and a refusal every %i ms',
  (every) => {
    const player = level(11).wait(50_000).ask('hint');
    const frames = Array.from({ length: 560 }, (_, frame) => {
      if (frame % Math.round(every / FRAME_MS) === 0) player.ask('undo');
      return lampFrame(player.wait(FRAME_MS).view());
    });
    expect(worstFlashRate(frames)).toBeLessThanOrEqual(3);
  },
);

it.each([
  ['the idle warning', () => film(onLamps({ game: 'kings', abandonAfterMs: 8000 }), 9600)],
  ['attract mode', () => film(onLamps({ games: Object.values(GAMES) }), 80_000)],
  ['a hint', () => film(onLamps({ game: 'kings' }).press('C1-B1').ask('hint'), 4000)],
  ['a win and its review', () => film(onLamps({ game: 'kings' }).press(GREEN_WINS), 8000)],
  ['a lost round', () => film(onLamps({ game: 'squares' }).wait(29_000), 4000)],
])('flashes at most three times a second in %s', (_, frames) => {
  expect(worstFlashRate(frames())).toBeLessThanOrEqual(3);
});
