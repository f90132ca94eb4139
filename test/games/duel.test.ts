import { expect, it } from 'vitest';
import { randomFor } from '../../src/kit/random.ts';
import { GAMES } from '../../src/games/index.ts';
import { lampsOf } from '../../src/scene/lamps.ts';
import { litCells, Player } from '../support/player.ts';
import { Clockwork } from './real-time.ts';

const start = (position = '1 lit B2') => new Player({ game: 'duel', position, effects: 'off' });
const scores = ({ status }) => status.position.slice(0, 3);

it.each([
  ['1 lit B2', 'B1', '1-0', '000/110/000', 'Left scores, in 250 ms.'],
  ['1 lit B2', 'B3', '0-1', '000/011/000', 'Right scores, in 250 ms.'],
  ['1 lit B2', 'A1', '0-1', '011/000/000', 'Wrong row! Right scores.'],
  ['1', 'C3', '1-0', '000/000/110', 'False start! Left scores.'],
  ['1 lit B2', 'B2', '0-0', '000/010/000', 'Now!'],
  ['1 lit B2', 'B1 B3', '0-0', '000/101/000', 'Both at once! No point.'],
  ['1', 'A1 C3', '0-0', '000/000/101', 'Both at once! No point.'],
  ['1 lit B2', 'B1 A3', '1-0', '000/110/000', 'Left scores, in 250 ms.'],
  ['1 lit B2', 'B1 C1', '1-0', '000/110/000', 'Left scores, in 250 ms.'],
])('from %s, %s makes it %s', (position, keys, score, lit, message) => {
  const player = start(position).wait(250).press(keys);
  expect([scores(player), litCells(player.lights), player.scene.message]).toEqual([
    score,
    lit,
    message,
  ]);
});

it("does not take the slower player's press for a false start, and then shows the score", () => {
  const player = start('2-1 seed 1 lit B2').press('B1').wait(1).press('B3').wait(800).press('B3');
  expect([scores(player), litCells(player.wait(600).lights)]).toEqual(['3-1', '100/100/101']);
});

it('is won by the fifth point, and is never solved', () => {
  const player = start('4-3 seed 1 lit A2').press('A1').wait(1300);
  expect(player.records).toMatchObject([{ result: 'won', winner: 'green' }]);
  expect(player.scene.message).toContain('Left wins, 5 to 3!');
  expect(player.eventsOf('solved')).toEqual([]);
});

it('gives signals in every row, at times that cannot be learnt', () => {
  const { flashes } = new Clockwork(GAMES.duel).wait(200_000);
  const waits = flashes.slice(1).map(({ at }, index) => at - flashes[index].until);
  expect(new Set(flashes.map(({ cell }) => cell))).toEqual(new Set([1, 4, 7]));
  expect(Math.min(...waits)).toBeGreaterThanOrEqual(1000);
  expect(Math.max(...waits) - Math.min(...waits)).toBeGreaterThan(2000);
});

it('goes to the quicker player most of the time, and never to one who mashes', () => {
  const leftWins = (playPoint) =>
    Array.from({ length: 40 }, (_, seed) => {
      const [round, random] = [new Clockwork(GAMES.duel, seed), randomFor('hands', seed)];
      while (!round.result) playPoint(round, random).step();
      return Number(round.position.scores.green === 5);
    }).reduce((sum, won) => sum + won);
  const race = (lead) => (round, random) => {
    const [left, right] = [400 - lead + random(200), 400 + random(200)];
    const { signal } = round.waitForTurn().position;
    return round.wait(Math.min(left, right)).press(left < right ? signal - 1 : signal + 1);
  };
  expect(leftWins(race(50))).toBeGreaterThan(30);
  expect(leftWins((round, random) => round.wait(200).press(3 * random(3)))).toBe(0);
});

it.each([
  ['3-3', [false, false]],
  ['4-3', [true, false]],
  ['3-4', [false, true]],
])('blinks only the lamps of a side with four points, at %s', (score, blinks) => {
  const player = start(`${score} seed 1`);
  const [first, later] = [lampsOf(player.view()), lampsOf(player.wait(950).view())];
  expect([first[0], first[2]]).toEqual([true, true]);
  expect([!later[0], !later[2]]).toEqual(blinks);
});
