import { describe, expect, it } from 'vitest';
import { toLedFrame } from '../../src/scene/lights.ts';
import { PALETTES } from '../../src/kit/palette.ts';
import { litCells, Player } from '../support/player.ts';

/** How much light the eye gets from each LED: green counts for most, and blue for least. */
const luminances = ({ lights }) =>
  toLedFrame(lights, 100).map(([red, green, blue]) => 0.21 * red + 0.72 * green + 0.07 * blue);

describe.each(['standard', 'colour-blind'])('in the %s palette', (palette) => {
  const player = (options) => new Player({ palette, effects: 'reduced', ...options });

  it.each(['full', 'reduced', 'off'])(
    'a hint on a lit square is far brighter than the rest, in every colour, with effects %s',
    (effects) => {
      const hinted = player({ game: 'squares', position: '110/110/000', effects }).ask('hint');
      for (const _colour of PALETTES[palette].lit) {
        const [hint, other] = luminances(hinted.ask('colour'));
        expect(hint / other).toBeGreaterThan(2);
        expect(litCells(hinted.lights, 127)).toBe('110/110/000');
      }
    },
  );

  it('a hint never makes a dark cell of the pattern look lit', () => {
    const hinted = player({ game: 'squares', mode: 'campaign', level: 7, position: '000/000/000' });
    const onPattern = [];
    while (!hinted.state.round.end) {
      const { status, lights, scene } = hinted.ask('hint');
      expect(litCells(lights, 127)).toBe(status.position);
      onPattern.push(...scene.cells.filter((c) => c.symbol === 'o' && c.marks.includes('hint')));
      hinted.press(hinted.best());
    }
    expect(onPattern).not.toEqual([]);
  });

  it('the side to move looks the brighter, whichever it is', () => {
    const [secondWaits, firstMoves] = [1, 7].map(
      (cell) => luminances(player({ game: 'kings' }))[cell],
    );
    const replying = luminances(player({ game: 'kings' }).press('C1-B1'));
    expect(firstMoves / secondWaits).toBeGreaterThan(1.5);
    expect(replying[1] / replying[7]).toBeGreaterThan(1.5);
  });

  it.each(['full', 'reduced'])(
    'a loss shows on a board with no dark cell, with effects %s',
    (effects) => {
      const { lights } = player({ game: 'squares', position: '111/111/111', effects }).wait(32_000);
      expect(lights).toEqual(Array(9).fill(PALETTES[palette].bad));
    },
  );
});

it('keeps the last seconds apart from the golden pattern without red against green', () => {
  const options = { mode: 'campaign', level: 7, position: '000/000/000', effects: 'reduced' };
  const { lights, status } = new Player({
    game: 'squares',
    palette: 'colour-blind',
    ...options,
  }).wait(40_000);
  const yellowish = lights.map(([red, , blue]) => [Number(red > blue)]);
  expect([litCells(lights), litCells(yellowish)]).toEqual(['111/111/111', status.target]);
});
