import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { litCells, Player } from '../support/player.ts';

const start = () => new Player({ game: 'tunes', effects: 'off' });
const pitch = ({ state }) => GAMES.tunes.tone(state.round.position);

/** The pitches of the next so many milliseconds, each with its length. */
function listen(player, ms) {
  const heard = [];
  for (let at = 0; at < ms; at += 20) {
    const hz = pitch(player) ?? 0;
    if (heard.at(-1)?.[0] === hz) heard.at(-1)[1] += 20;
    else heard.push([hz, 20]);
    player.wait(20);
  }
  return heard;
}

it('sounds and lights a key for as long as it is down, and opens no menu', () => {
  const player = start().down('C1').wait(2500);
  expect([pitch(player), litCells(player.lights), player.menu]).toEqual([523, '000/000/100', []]);
  expect([pitch(player.up('C1')), litCells(player.lights)]).toEqual([undefined, '000/000/000']);
});

it('lets the briefest tap be heard', () => {
  expect(listen(start().down('A1').up('A1'), 200)).toEqual([
    [880, 180],
    [0, 20],
  ]);
});

it('plays the notes of a chord in turn', () => {
  const player = start().down('C1 C3 B3');
  expect(new Set(listen(player, 480).map(([hz]) => hz))).toEqual(new Set([523, 659, 784]));
  expect(litCells(player.lights)).toBe('000/001/101');
});

it('plays a recording back in its own rhythm, and again after two presses of the centre', () => {
  const player = start().tap('B2').wait(900).down('C1').wait(600).up('C1').wait(200);
  player.down('B3').wait(300).up('B3').wait(700);
  const phrase = [
    [0, 400],
    [523, 600],
    [0, 200],
    [784, 300],
    [0, 500],
  ];
  expect(listen(player.down('B2').up('B2'), 2000)).toEqual(phrase);
  expect(listen(player.tap('B2').wait(100).down('B2').up('B2'), 2000)).toEqual(phrase);
});

it('stops a playback at the centre', () => {
  const player = start().tap('B2 B2').wait(500);
  expect(player.scene.message).toContain('Playing back');
  expect(listen(player.tap('B2'), 1000)).toEqual([[0, 1000]]);
});

it('keeps the last 64 notes of a long recording, and has no result or counters', () => {
  const player = start()
    .tap('B2')
    .tap(`${'C1 '.repeat(70)}A3`);
  expect(player.tap('B2').status.position).toBe(`000/000/000 playing ${'1'.repeat(63)}9`);
  expect([player.records, player.scene.stats]).toEqual([[], []]);
});

it('reads a phrase, and names a key that is no note', () => {
  const { rules } = GAMES.tunes;
  expect(rules.format(rules.parse('c1, C3 6')['value'])).toBe('000/000/000 free 136');
  expect(rules.parse('C1 B2')['error']).toContain('is not a note');
});

it('writes and speaks its notes in the texts in force, cut to three characters', () => {
  const texts = { 'tunes.label.si': 'H', 'tunes.label.la': 'long' };
  const [la, si] = new Player({ game: 'tunes', effects: 'off', texts }).scene.cells;
  expect([la.text, si.text, si.label]).toEqual(['lon', 'H', 'A2, dark, H']);
});
