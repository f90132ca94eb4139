import { describe, expect, it } from 'vitest';
import { echo } from '../../src/games/echo/game.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { PALETTES } from '../../src/kit/palette.ts';
import { Clockwork } from './real-time.ts';

/** Watches one showing, and presses what was lit. */
function repeat(round) {
  const [seen, pressedAt] = [round.flashes.length, round.ms];
  const shown = round.waitForTurn().flashes.slice(seen);
  for (const { cell } of shown) round.wait(300).press(cell);
  return { shown, pressedAt };
}

function reach(score, round = new Clockwork(echo)) {
  while (round.score < score) repeat(round);
  return round;
}

const wrongKey = (round) => (echo.rules.best(round.position)[0][0] + 1) % 9;
const read = (text) => echo.rules.parse(text)['value'];

it('shows one more cell each time, ever faster, and ends at 31', () => {
  const round = new Clockwork(echo);
  const showings = [];
  while (!round.result) showings.push(repeat(round));
  expect([round.result, round.score, showings.length]).toEqual(['won', 31, 31]);
  const cellsOf = ({ shown }) => shown.map(({ cell }) => cell);
  showings.forEach(({ shown, pressedAt }, index) => {
    expect(cellsOf({ shown })).toEqual(cellsOf(showings[30]).slice(0, index + 1));
    expect(shown[0].at - pressedAt).toBeGreaterThanOrEqual(800);
    shown.forEach(({ at, until }, step) => {
      expect(until - at).toBeGreaterThanOrEqual(250);
      expect((shown[step + 1]?.at ?? Infinity) - until).toBeGreaterThanOrEqual(100);
    });
  });
  const litMs = showings.map(({ shown: [{ at, until }] }) => until - at);
  expect(litMs).toEqual(litMs.toSorted((a, b) => b - a));
  expect(litMs[7]).toBeLessThan(litMs[0]);
});

it('deals the same sequence from a seed in every release', () => {
  expect(echo.rules.format(new Clockwork(echo, 7).position)).toMatchInlineSnapshot(
    `"000/000/000 wait 0/1 8924593798768478438459459862819"`,
  );
});

it('ignores a press during a showing, and waits for a hand that presses before it', () => {
  const round = reach(1).wait(500).press(0);
  const pressedAt = round.ms;
  while (round.lit.length === 0) round.step();
  expect(round.ms - pressedAt).toBeGreaterThanOrEqual(800);
  expect(CELLS.map((cell) => echo.rules.play(round.position, [cell]))).toEqual(
    CELLS.map(() => undefined),
  );
  expect(round.result).toBeUndefined();
});

it.each([
  [0, 'lost'],
  [7, 'lost'],
  [8, 'won'],
])('ends at a wrong key after %d as %s, and shows the right one', (score, result) => {
  const round = reach(score).waitForTurn();
  const [[right]] = echo.rules.best(round.position);
  round.press(wrongKey(round));
  expect([round.result, round.score, round.lit]).toEqual([result, score, [right]]);
});

it('ends 5 s after the showing or the latest press', () => {
  const round = reach(2).waitForTurn().wait(4999).press().wait(4999);
  expect(round.result).toBeUndefined();
  expect([round.wait(1).result, round.score]).toEqual(['lost', 2]);
});

it('lights a pressed cell for at most 300 ms', () => {
  const round = reach(2).waitForTurn().press();
  expect([round.lit.length, round.wait(300).lit.length]).toEqual([1, 0]);
});

it('gives each cell a colour and a note of its own', () => {
  for (const palette of Object.values(PALETTES)) {
    const signs = CELLS.map((cell) => {
      const from = read(`000/000/000 repeat 0/2 ${'789456123'[cell]}5`);
      const to = echo.rules.play(from, [cell]);
      return [echo.look(to, palette)[cell], echo.sound({ from, to, move: [cell], atMs: 0 })[0].hz];
    });
    expect(new Set(signs.map(([colour]) => JSON.stringify(colour))).size).toBe(9);
    expect(new Set(signs.map(([, hz]) => hz)).size).toBe(9);
  }
});

it('deals no dead key', () => {
  const { sequence } = new Clockwork(echo, 3, [0, 4, 8]).position;
  expect(new Set(sequence)).toEqual(new Set([1, 2, 3, 5, 6, 7]));
});

describe('a typed sequence', () => {
  it.each(['A1 B2 C3', 'a1,b2,c3', 'A1-B2-C3', '753', ' “7 5 3” '])('reads %s', (text) => {
    expect(read(text).sequence).toEqual([0, 4, 8]);
  });

  it.each([
    ['A1 D4', '"D4" is not a key'],
    ['', 'That is 0 keys'],
    ['5'.repeat(32), 'That is 32 keys'],
    ['000/000/000 repeat 0/4 753', '0/4 does not fit'],
  ])('refuses %s', (text, cause) => {
    expect(echo.rules.parse(text)['error']).toContain(cause);
  });

  it('is won at its end, though shorter than the goal', () => {
    const round = Object.assign(new Clockwork(echo), { position: read('753') });
    expect(reach(3, round).result).toBe('won');
  });
});
