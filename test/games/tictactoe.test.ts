import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { candidates } from '../../src/games/tictactoe/rules.ts';
import { Player } from '../support/player.ts';

const { rules } = GAMES.tictactoe;
const read = (text) => rules.parse(text)['value'];

/** Every position that can come up when `choices` gives the cells that may be pressed. */
function reachable(choices) {
  const found = new Map([['.../.../...', read('.../.../...')]]);
  for (const marks of found.values()) {
    for (const cell of choices(marks)) {
      const next = rules.play(marks, [cell]);
      found.set(rules.format(next), next);
    }
  }
  return [...found.values()];
}
const anyCell = (marks) => rules.moves(marks).flat();
const winnersAgainst = (strength, side) =>
  new Set(
    reachable((marks) =>
      rules.turn(marks) === side ? candidates(marks, strength) : anyCell(marks),
    ).flatMap((marks) => rules.outcome(marks, [])?.winner ?? []),
  );

it('has the known 5,478 positions, of which 626 are won by X, 316 by O and 16 drawn', () => {
  const ends = reachable(anyCell).map((marks) => rules.outcome(marks, []));
  const count = (winner) => ends.filter((end) => end && end.winner === winner).length;
  expect([ends.length, count('green'), count('red'), count(undefined)]).toEqual([
    5478, 626, 316, 16,
  ]);
});

it('reads those positions, and no others', () => {
  const texts = Array.from({ length: 3 ** 9 }, (_, n) =>
    n.toString(3).padStart(9, '0').replaceAll('1', 'x').replaceAll('2', '.'),
  );
  expect(texts.filter((text) => rules.parse(text).ok)).toHaveLength(5478);
});

it.each(['green', 'red'])('Perfect never loses as %s, and the others can', (side) => {
  expect(winnersAgainst('perfect', side)).toEqual(new Set([side]));
  expect(winnersAgainst('medium', side).size).toBe(2);
  expect(winnersAgainst('easy', side).size).toBe(2);
});

it('has Easy take a win, and Medium also block one', () => {
  for (const strength of ['easy', 'medium', 'perfect'] as const)
    expect(candidates(read('XX./OO./X..'), strength)).toEqual([5]);
  expect(candidates(read('XX./O../...'), 'medium')).toEqual([2]);
  expect(candidates(read('XX./O../...'), 'easy')).toHaveLength(6);
});

it('calls the sides by their pieces, and names the move that lost', () => {
  const player = new Player({ game: 'tictactoe' });
  const scenes = 'A1 B1 A2 B2 A3'.split(' ').map((key) => player.press(key).scene);
  expect(scenes[0].message).toBe('Nought to move');
  expect(scenes[4].message).toBe('Cross wins! Nought went wrong with B1; B2 would have held.');
  expect(JSON.stringify(scenes)).not.toMatch(/Green|Red/);
});

it('marks both lines of a double win', () => {
  expect(rules.outcome(read('XXX/XOO/XOO'), []).line).toEqual([0, 1, 2, 3, 6]);
});
