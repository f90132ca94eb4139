import { expect, it } from 'vitest';
import { randomFor } from '../../src/kit/random.ts';
import { squares } from '../../src/games/squares/game.ts';
import { solveSquares } from '../../src/games/squares/solver.ts';
import { CELLS, nine } from '../../src/grid/cell.ts';
import { fillText } from '../../src/grid/text.ts';

const stages = squares.modes.flatMap((mode) => mode.stages);
const leftOut = (board) => stages.filter((stage) => !stage.suits(board)).map(({ topic }) => topic);

it.each([...CELLS.map((cell) => [[cell]]), [[0, 4, 7]], [[0, 1, 2, 3, 4, 5, 6, 7]]])(
  'deals Squares that can be won without the keys %j',
  (deadKeys) => {
    for (const stage of stages.filter((one) => one.suits({ deadKeys, colour: true }))) {
      for (let seed = 0; seed < 20; seed++) {
        const presses = solveSquares(stage.deal(randomFor(seed), deadKeys).position);
        expect(presses.length).toBeGreaterThan(0);
        expect(presses.filter((key) => deadKeys.includes(key))).toEqual([]);
      }
    }
  },
);

it('leaves out only what the board cannot do', () => {
  expect(leftOut({ deadKeys: [0], colour: true })).toEqual([]);
  expect(leftOut({ deadKeys: [4], colour: true })).toEqual(['centre']);
  expect(leftOut({ deadKeys: [], colour: false })).toEqual(['target', 'target']);
});

it('has true words for the lesson in all 511 positions', () => {
  const say = (id, values) => fillText(squares.texts[id], values);
  const KINDS = 'corner side corner side centre side corner side corner'.split(' ');
  for (let bits = 1; bits < 512; bits++) {
    const position = {
      cells: nine((cell) => (bits >> cell) & 1),
      target: nine(() => 0),
      states: 2,
    };
    const prompt = (topic) =>
      squares.words.prompt({ mode: 'lesson', topic, position, say } as never);
    const best = squares.rules.best(position as never);
    expect(prompt('centre')).toMatch(new RegExp(`^\\w+ ${KINDS[best[0][0]]} flips`));
    expect(prompt('alone')).toContain(
      ['One more press', 'Two presses'][best.length - 1] ?? `${best.length} presses`,
    );
  }
});
