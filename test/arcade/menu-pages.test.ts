import { expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { lampsOf } from '../../src/scene/lamps.ts';
import { Player } from '../support/player.ts';

const many = (count) =>
  Array.from({ length: count }, (_, index) => ({
    ...GAMES.squares,
    id: `game${index + 1}`,
    modes: [GAMES.squares.modes[0]],
    texts: { [`game.game${index + 1}`]: `Game ${index + 1}` },
  }));
const keyOf = (player, caption) =>
  CELL_NAMES[player.scene.cells.findIndex((cell) => cell.caption === caption)];
const choose = (player, caption) => player.tap(keyOf(player, caption));

test('the first eight of forty games keep their keys, and C1 turns the pages in a ring', () => {
  const player = new Player({ games: many(40) }).tap('B2');
  const keys = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => keyOf(player, `Game ${number}`));
  expect(keys.join(' ')).toBe('B1 B3 A2 C2 A1 A3 C3 B2');
  const colours = [1, 2, 3, 4, 5].map((page) => {
    expect(player.scene.subtitle).toBe(`Page ${page} of 5`);
    const colour = String(player.lights[6]);
    player.tap('C1');
    return colour;
  });
  expect(new Set(colours).size).toBe(5);
  expect(player.scene.subtitle).toBe('Page 1 of 5');
  expect(player.tap('C1 C1 C1 C1 B2').status.game).toBe('game40');
});

test.each([[[]], [[6]], [[0, 6, 8]]])('with dead keys %j, working keys reach all', (deadKeys) => {
  const player = new Player({ games: many(40), deadKeys, showsScores: true }).tap('B2');
  const seen = new Set();
  for (let turns = 0; turns < 12; turns++) {
    for (const [cell, { caption }] of player.scene.cells.entries())
      if (!deadKeys.includes(cell) && /^(Game|Best)/.test(caption)) seen.add(caption);
    choose(player, player.menu.includes('More games') ? 'More games' : 'Back');
  }
  expect(seen.size).toBe(41);
});

test('on lamps, the key that turns the pages blinks the number of the page', () => {
  const player = new Player({ games: many(24), colour: false }).tap('B2 C1 C1');
  const steps = Array.from({ length: 10 }, () => Number(lampsOf(player.wait(250).view())[6]));
  expect(steps.join('')).toBe('0101010000');
});

test("Back from a game's modes returns to the game's page", () => {
  const player = new Player({ games: [...many(8), GAMES.squares] }).tap('B2 C1 B1 C1');
  expect(player.scene.subtitle).toBe('Page 2 of 2');
});

test('the menu leads to each table, where a screen can show them', () => {
  const games = [GAMES.squares, GAMES.kings, GAMES.moles];
  expect(new Player({ games }).tap('B2').menu).not.toContain('Best scores');
  const player = choose(new Player({ games, showsScores: true }).tap('B2'), 'Best scores');
  const shown = [1, 2, 3, 4, 5].map(() => {
    const { game, tables, showsScores, subtitle } = player.scene;
    expect(subtitle).toBe(tables[0].title);
    choose(player, 'Next table');
    return showsScores && `${game} ${tables.map(({ ranking }) => ranking).join()}`;
  });
  expect(shown.join()).toBe('squares time,squares campaign,squares daily,moles score,squares time');
  expect(choose(player, 'Back').scene.title).toBe('Choose a game');
  const alone = new Player({ games: [GAMES.squares], showsScores: true }).tap('B2');
  expect(alone.menu).toContain('Best scores');
});
