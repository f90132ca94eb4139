import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { answerTo, startOf } from '../../src/games/code/rules.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { pick, randomFor } from '../../src/kit/random.ts';
import { tuneOf } from '../../src/scene/tunes.ts';
import { litCells, Player } from '../support/player.ts';

const { rules, modes } = GAMES.code;
const codes = (length) =>
  length === 0
    ? [[]]
    : codes(length - 1).flatMap((start) =>
        CELLS.filter((key) => !start.includes(key)).map((key) => [...start, key]),
      );
const game = (position = 'A1 B2 C3') => new Player({ game: 'code', position });
const MISSES = Array(8).fill('A2 A3 B1').join(' ');

it.each([
  ['A1 C3 A2', '1 right, 1 misplaced', '*o       '],
  ['C3 A1 B2', '0 right, 3 misplaced', 'ooo      '],
  ['A1 B2 C1', '2 right, 0 misplaced', '**       '],
  ['A2 A3 B1', '0 right, 0 misplaced', '    x    '],
])('answers %s with %s', (guess, words, symbols) => {
  const { scene } = game().press(guess);
  expect(scene.cells.map(({ symbol }) => symbol).join('')).toBe(symbols);
  expect(scene.panel.map(({ text }) => text)).toEqual([`${guess}: ${words}`]);
  expect(scene.announcement).toBe(`${words}. Guess 2 of 8: press 3 keys.`);
});

it('counts an answer out on the lights, and then leaves ruled-out keys dark', () => {
  const player = game().press('A1 C3 A2');
  const frames = [0, 240, 240].map((ms) => litCells(player.wait(ms).lights));
  expect(frames).toEqual(['110/000/001', '100/000/000', '110/000/000']);
  expect(litCells(player.press('A2 A3 B1 A1').lights)).toBe('100/011/111');
});

it('numbers the keys of a guess, and takes one back at its second press', () => {
  const labels = ({ scene }) => scene.cells.map(({ text }) => text ?? '.').join('');
  const player = game().press('C3 A2');
  expect(labels(player)).toBe('.2......1');
  expect(labels(player.press('C3'))).toBe('.1.......');
});

it('shows no difference between two codes that give the same answers', () => {
  const observe = (position) => {
    const player = game(position);
    return `A1 A2 A3 ${MISSES.slice(9)}`.split(' ').map((key) => {
      const { scene, lights, status, state } = player.wait(900).press(key);
      return { scene, lights, status, tune: tuneOf(state.events) };
    });
  };
  expect(observe('A1 B2 C3')).toEqual(observe('A1 C1 B3'));
});

it('tells a dealt code after a loss, and never a chosen one', () => {
  expect(game('A1 B2 C3 dealt').press(MISSES).scene.message).toContain('It was A1 B2 C3.');
  expect(game().press(MISSES).scene.message).toBe('No guesses left.');
});

it('leads from three keys to four, and adds the scores', () => {
  const player = new Player({ game: 'code' });
  const crack = () => player.press(GAMES.code.solve(player.state.round.position).words.slice(6));
  crack().wait(2000).press('B2');
  expect(crack().records.map(({ score }) => score)).toEqual([600, 800]);
  expect(player.records[1].campaign.total).toBe(1400);
});

it('suggests exactly the keys of the guesses that fit every answer', () => {
  const random = randomFor('fits');
  const all = codes(3);
  for (let round = 0; round < 40; round++) {
    const [code, ...guesses] = [0, 1, 2].map(() => pick(all, random)) as never[];
    const fits = (other) =>
      guesses.every(
        (guess) => JSON.stringify(answerTo(guess, other)) === JSON.stringify(answerTo(guess, code)),
      );
    const firstKeys = new Set(all.filter(fits).map(([first]) => first));
    expect(rules.best({ ...startOf(code, true), guesses }).flat()).toEqual([...firstKeys]);
  }
});

it('has every code of three cracked in time by a player who heeds each answer', () => {
  const random = randomFor('heeds');
  const lost = codes(3).filter((code) => {
    let position: unknown = startOf(code, true);
    while (!rules.outcome(position, []))
      position = rules.play(position, pick(rules.best(position), random));
    return rules.outcome(position, []).result === 'lost';
  });
  expect(lost).toEqual([]);
});

it('deals no dead key', () => {
  for (let seed = 0; seed < 50; seed++) {
    const { code } = modes[0].stages[1].deal(randomFor(seed), [0, 4, 8]).position as never;
    expect(new Set([...(code as []), 0, 4, 8]).size).toBe(7);
  }
});

it.each(['A1 B2 C3', 'A1 B2 C3 A2 dealt', 'A1 B2 C3 dealt after A2 A3 B1, C1'])(
  'writes %j as it read it',
  (text) => expect(rules.format(rules.parse(text.toLowerCase())['value'])).toBe(text),
);

it.each([
  ['A1 B2', 'A code has 3 or 4 keys, not 2'],
  ['A1 B2 A1', 'A1 comes twice'],
  ['A1 B2 D1', '"D1" is not a key'],
  ['753 after 753 1', 'after the end'],
])('refuses %j', (text, error) => expect(rules.parse(text)['error']).toContain(error));

it('keeps room for every guess from the start, so that the board stays put on a phone', () => {
  const { panel, panelRows } = new Player({ game: 'code' }).scene;
  expect([panel.length, panelRows]).toEqual([0, 8]);
});

it('changes the colour of the keys of a guess with Colour', () => {
  const player = game().press('A2');
  const before = player.scene.cells[1].colour;
  expect(player.ask('colour').scene.cells[1].colour).not.toEqual(before);
});
