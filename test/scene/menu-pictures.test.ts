import { expect, it } from 'vitest';
import { MENU_GAMES } from '../../src/games/index.ts';
import { Player } from '../support/player.ts';

// The manual's picture is drawn from the real menus. After changing one: npx vitest run test/scene -u

const KEY = 84;
const PANEL = 3 * KEY + 36;

const inRound = () =>
  new Player({ game: 'squares', position: '101/010/101' }).press('A1').ask('menu');
const MENUS = [
  ['1. Game', new Player({ games: MENU_GAMES }).press('A1')],
  ['2. Squares', new Player().press('A1 B1')],
  ['3. Campaign', new Player().press('A1 B1 A3')],
  ['During a game: hold a key', inRound()],
  ['2. Three Kings', new Player().press('A1 B3')],
  ['3. Side', new Player().press('A1 B3 A1')],
  ['Restart', inRound().press('C1')],
  ['Leave', inRound().press('C3')],
  [
    'Initials, on a kiosk',
    inRound().press('B2').wait(400).solve().send({ type: 'best', round: 1 }).wait(3000),
  ],
] as const;

function key({ colour, caption }, cell) {
  const [x, y] = [(cell % 3) * KEY, 26 + Math.floor(cell / 3) * KEY];
  const ink = 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 130 ? '#000' : '#fff';
  const lines = caption.length > 9 ? caption.split(/ (.*)/, 2) : [caption];
  return [
    `<rect x="${x}" y="${y}" width="${KEY - 6}" height="${KEY - 6}" rx="10" fill="${caption ? `rgb(${colour})` : '#232733'}"/>`,
    ...lines
      .filter(Boolean)
      .map(
        (line, row) =>
          `<text x="${x + KEY / 2 - 3}" y="${y + 52 + 16 * row - 8 * lines.length}" fill="${ink}">${line}</text>`,
      ),
  ];
}

it("the manual's picture shows the menus as they are", async () => {
  const panels = MENUS.flatMap(([title, { scene }], index) => [
    `<g transform="translate(${21 + (index % 3) * PANEL} ${14 + Math.floor(index / 3) * (PANEL + 8)})">`,
    `<text x="${1.5 * KEY - 3}" y="15" fill="#fff" font-size="16">${title}</text>`,
    ...scene.cells.flatMap(key),
    '</g>',
  ]);
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${3 * PANEL}" height="${3 * PANEL + 34}" font-family="sans-serif" font-size="13" font-weight="bold" text-anchor="middle">`,
    '<rect width="100%" height="100%" rx="12" fill="#0e1016"/>',
    ...panels,
    '</svg>\n',
  ];
  await expect(svg.join('\n')).toMatchFileSnapshot('../../docs/images/menus.svg');
});
