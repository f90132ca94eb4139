import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { randomFor } from '../../src/kit/random.ts';
import { Player } from '../support/player.ts';

const { slide } = GAMES;
const { rules } = slide;
const read = (text) => rules.parse(text)['value'];
const key = (tiles) => tiles.join('');

/** Every board up to 20 moves from the goal, by a breadth-first search that shares no code with the game. */
const DISTANCES = new Map([['123456780', 0]]);
for (const [board, distance] of DISTANCES) {
  if (distance === 20) break;
  for (const from of ['13', '024', '15', '046', '1357', '248', '37', '468', '57'][
    board.indexOf('0')
  ]) {
    const tile = board[Number(from)];
    const next = board.replace(tile, '_').replace('0', tile).replace('_', '0');
    if (!DISTANCES.has(next)) DISTANCES.set(next, distance + 1);
  }
}

it('deals every stage at its stated distance, with variety', () => {
  const deals = slide.modes.flatMap(({ stages }) =>
    stages.map((stage) =>
      Array.from({ length: 40 }, (_, seed) => key(stage.deal(randomFor(seed)).position)),
    ),
  );
  const distances = deals.map((boards) => [...new Set(boards.map((one) => DISTANCES.get(one)))]);
  expect(distances).toEqual([[10], [3], [5], [8], [12], [16], [20]]);
  expect(new Set(deals[0]).size).toBeGreaterThan(30);
});

it('has the exact minimum and all the best moves, near the goal and for a sample beyond', () => {
  const boards = [...DISTANCES].filter(
    ([, distance], index) => distance <= 10 || index % 150 === 0,
  );
  for (const [board, distance] of boards) {
    const tiles = read(board);
    const closer = (move) => DISTANCES.get(key(rules.play(tiles, move))) === distance - 1;
    expect([rules.minimum(tiles), rules.best(tiles)]).toEqual([
      distance,
      rules.moves(tiles).filter(closer),
    ]);
  }
});

it('solves one of the two hardest boards in 31 moves', () => {
  const { words } = slide.solve(read('867/254/3.1'));
  const { records } = new Player({ game: 'slide', position: '867/254/3.1' }).press(words.slice(6));
  expect(records).toMatchObject([{ result: 'won', presses: 31, minimum: 31 }]);
});

it.each([
  ['213/456/78.', 'Swap any two tiles'],
  ['113/456/78.', 'Tile 2 is missing'],
  ['123/456/788', 'The gap is missing'],
  ['123/456/789', 'C3 cannot be "9"'],
])('refuses %j', (text, error) => expect(rules.parse(text)['error']).toContain(error));

it.each(['standard', 'colour-blind'])('numbers eight colours and shows the goal: %s', (palette) => {
  const { scene } = new Player({ game: 'slide', position: '123/4.5/786', palette });
  const faces = (cells) =>
    Object.fromEntries(cells.map(({ text = '.', colour }) => [text, colour]));
  expect(scene.cells.map(({ text = '.' }) => text).join('')).toBe('1234.5786');
  expect(new Set(scene.cells.map(({ colour }) => colour.join())).size).toBe(9);
  expect(faces(scene.panel[0].board.cells)).toEqual(faces(scene.cells));
});

it('tells a screen reader the board, each move and why a tile cannot slide', () => {
  const player = new Player({ game: 'slide', position: '123/4.5/786' });
  expect(player.scene.announcement).toContain('1, 2, 3; 4, gap, 5; 7, 8, 6');
  expect(player.press('B3').scene.announcement).toBe('5 to B2. The gap is at B3.');
  expect(player.press('A1').scene.announcement).toBe('Only a tile next to the gap can slide.');
});

it('is left off a board with no colour', () => {
  const games = [slide, GAMES.code, GAMES.tictactoe];
  expect(new Player({ games, colour: false }).tap('A1').menu).not.toContain('Sliding Tiles');
  expect(new Player({ games }).tap('A1').menu).toContain('Sliding Tiles');
});
