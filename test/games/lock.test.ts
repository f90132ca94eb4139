import { describe, expect, it } from 'vitest';
import { GAMES, MENU_GAMES } from '../../src/games/index.ts';
import { CELL_NAMES, CELLS } from '../../src/grid/cell.ts';
import { randomFor } from '../../src/kit/random.ts';
import { tuneOf } from '../../src/scene/tunes.ts';
import { litCells, Player } from '../support/player.ts';

const { rules } = GAMES.lock;
const lock = (position = 'A1 C3 B2 B2') => new Player({ game: 'lock', position });
const drum = (player, times) => player.tap(Array(times).fill('A2').join(' '));

it('is in no menu by default', () => {
  expect(Object.values(GAMES).filter((game) => !MENU_GAMES.includes(game))).toEqual([GAMES.lock]);
});

describe('a position', () => {
  it.each([
    'A1 C3 B2 B2',
    'a1,c3, b2;b2',
    '“A1–C3–B2–B2”',
    'A1C3B2B2',
    '7355',
    'Ａ１ C3\tB2 B2\r\n',
  ])('may be typed as %j', (text) =>
    expect(rules.format(rules.parse(text)['value'])).toBe('A1 C3 B2 B2'),
  );

  it.each([
    ['', 'That is 0 keys. Write 3 to 12'],
    ['A1 B2', 'That is 2 keys'],
    ['1234567891234', 'That is 13 keys'],
    ['A1 D4 B2', '"D4" is not a key'],
    ['1024', '"0" is not a key'],
  ])('may not be %j', (text, error) => expect(rules.parse(text)['error']).toContain(error));
});

it('opens exactly when the last keys are the sequence, however it overlaps itself', () => {
  const binary = (bits, length) => bits.toString(2).padStart(length, '0');
  for (let code = 0; code < 16; code++) {
    const start = rules.parse(binary(code, 4).replaceAll('0', '2'))['value'];
    for (let presses = 0; presses < 256; presses++) {
      const keys = Array.from(binary(presses, 8), (bit) => (bit === '1' ? 6 : 7));
      const end = keys.reduce((at, key) => rules.play(at, [key as never]) ?? at, start);
      expect(Boolean(rules.outcome(end, []))).toBe(binary(presses, 8).includes(binary(code, 4)));
    }
  }
});

it('looks, sounds and reports the same whatever the sequence and its length', () => {
  const observe = (position) => {
    const player = lock(position);
    return 'A1 C3 B2 A1 A1 C3 B2 C1 '
      .repeat(4)
      .trim()
      .split(' ')
      .map((key) => {
        const { scene, lights, status, state } = player.wait(400).press(key);
        return { scene, lights, status, tune: tuneOf(state.events) };
      });
  };
  expect(observe('A1 C3 B2 B2')).toEqual(observe('A2 A3 B1 B3 C2 A2 A3 B1 B3 C2 A2 A3'));
});

it('gives every key the same note', () => {
  const tunes = CELL_NAMES.map((key) => JSON.stringify(tuneOf(lock().press(key).state.events)));
  expect(new Set(tunes).size).toBe(1);
});

it('rests after 24 quick presses, for longer each time, and counts the rest down', () => {
  const player = lock();
  for (const seconds of [5, 10, 20, 40, 40]) {
    expect(drum(player, 23).scene.message).toBe('Enter the sequence.');
    expect(player.press('A2').scene.message).toBe(`Too many tries. Wait ${seconds} s.`);
    expect(player.press('A1 C3 B2 B2').status.phase).toBe('playing');
    expect(litCells(player.wait(seconds * 500).lights)).toBe('111/110/000');
    expect(player.wait(seconds * 500).scene.announcement).toBe('Enter the sequence.');
  }
  expect(player.tap('A1 C3 B2 B2').scene.message).toBe('The lock is open!');
  expect(player.eventsOf('solved')).toHaveLength(1);
});

it('does not cut off those who come back with the answer', () => {
  expect(drum(lock(), 22).wait(5000).tap('A1 C3 B2 B2').status.phase).toBe('won');
});

it('lets a guesser make about 400 presses in ten minutes', () => {
  const random = randomFor('guess');
  let position = rules.parse('123456789123')['value'];
  for (let ms = 0; ms < 600_000; ms += 100) {
    position = rules.advance(position, ms);
    position = rules.play(position, [CELLS[random(9)]]) ?? position;
  }
  expect(position.presses).toBeGreaterThan(300);
  expect(position.presses).toBeLessThan(420);
});
