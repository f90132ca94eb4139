import { expect, it } from 'vitest';
import { pick, randomFor } from '../../src/kit/random.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { litCells, Player } from '../support/player.ts';
import { Clockwork } from './real-time.ts';

const start = (options = {}) =>
  new Player({ game: 'pairs', position: '123/401/234', effects: 'off', ...options });
const shown = (player) => litCells(player.lights);

it('keeps a pair up, and turns others back after a moment or at the next press', () => {
  const player = start().press('A1 B3 A2 A3');
  expect(shown(player.wait(1099))).toBe('111/001/000');
  expect(shown(player.fork().press('C3'))).toBe('100/001/001');
  expect(shown(player.wait(1))).toBe('100/001/000');
});

it('takes no turn for a card that is already up', () => {
  expect(start().press('A1 A1 B3 B3 A1').state.round.position).toMatchObject({
    turns: 1,
    turned: [],
  });
});

it.each([
  ['', 4, '4 turns, and you forgot nothing'],
  ['A1 A2 ', 5, '5 turns, and you forgot nothing'],
  ['A1 A2 A3 A2 ', 6, '6 turns!'],
])('counts and ranks the turns: %s', (misses, score, words) => {
  const player = start().press(`${misses}A1 B3 A2 C1 A3 C2 B1 C3`);
  expect(player.records).toMatchObject([{ result: 'won', ranking: 'turns', score }]);
  expect(player.scene.stats).toEqual([{ id: 'turns', label: 'Turns', value: `${score}` }]);
  expect(player.scene.message).toContain(words);
});

it('shows two deals alike until a card is turned', () => {
  const [one, other] = [start(), start({ position: '043/214/321' })];
  expect([one.scene, one.status]).toEqual([other.scene, other.status]);
});

it.each(['standard', 'colour-blind'])('has a colour and a shape for each card: %s', (palette) => {
  const faces = ['A1', 'A2', 'A3', 'B1', 'B2'].map(
    (key, cell) => start({ palette }).press(key).scene.cells[cell],
  );
  expect(new Set(faces.map(({ shape }) => shape)).size).toBe(5);
  expect(new Set(faces.map(({ colour }) => colour.join())).size).toBe(5);
});

it('says each card to a screen reader', () => {
  const player = start();
  expect(['A1', 'B3', 'B2', 'A2'].map((key) => player.press(key).scene.announcement)).toEqual([
    'A1, disc.',
    'B3, disc. A pair!',
    'B2, star, the odd one.',
    'A2, crown. No pair. Remember them.',
  ]);
});

it('rewards memory: the better it is, the fewer the turns', () => {
  const meanTurns = (skill) => {
    let turns = 0;
    for (let seed = 0; seed < 40; seed++) {
      const [round, random] = [new Clockwork(GAMES.pairs, seed), randomFor('memory', seed)];
      while (!round.waitForTurn().result)
        round.press(
          pick(
            GAMES.pairs.rules[random(100) < skill ? 'best' : 'moves'](round.position),
            random,
          )[0],
        );
      if (skill === 100) expect(round.position.forgot).toBe(false);
      turns += round.position.turns;
    }
    return turns / 40;
  };
  const [perfect, fair, none] = [100, 60, 0].map(meanTurns);
  expect(perfect).toBeLessThan(8);
  expect(fair).toBeGreaterThan(perfect + 1);
  expect(none).toBeGreaterThan(2 * perfect);
});

it.each(CELL_NAMES.map((_, cell) => cell))('puts the odd one under the dead key %i', (dead) => {
  expect(new Clockwork(GAMES.pairs, dead, [dead]).position.cards[dead]).toBe(0);
});

it('reads what it writes, and says what is wrong with a pack', () => {
  const { rules } = GAMES.pairs;
  const whole = '123/401/234 turns 3 up A1 A2 B3';
  expect(rules.format(rules.parse(whole.toLowerCase())['value'])).toBe(whole);
  expect(rules.parse('111/401/234')['error']).toContain('not four pairs');
  expect(rules.parse('123/4x1/234')['error']).toContain('B2 cannot be');
});
