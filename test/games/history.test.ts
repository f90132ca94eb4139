import { expect, it } from 'vitest';
import { pick, randomFor } from '../../src/kit/random.ts';
import { formatMove, parseMove } from '../../src/kit/rules.ts';
import { kings } from '../../src/games/kings/game.ts';
import { keyOf, START } from '../../src/games/kings/position.ts';
import { solveKings } from '../../src/games/kings/solver.ts';

const { rules } = kings;

it('passes over a win that would draw by repetition, which the bare solver still names', () => {
  const played = 'C2-B2 A1-B1 B2-A1 B1-B2 C3-C2 A3-B3 A1-B1 B3-A3 B1-A1 B2-C3 A1-B1 C3-B2';
  const earlier = [START];
  for (const move of played.split(' ')) earlier.push(rules.play(earlier.at(-1), parseMove(move)));
  const position = earlier.pop();
  expect(solveKings(position).best.map(formatMove)).toEqual(['B1-A1']);
  expect(rules.best(position, earlier).map(formatMove)).toEqual(['C2-C3']);
  expect(formatMove(kings.reply(position, 'perfect', randomFor(1), earlier))).toBe('C2-C3');
});

it('gets what its verdict promises, after any shuffling to and fro', () => {
  let changedByHistory = 0;
  for (let seed = 0; seed < 60; seed++) {
    const random = randomFor('shuffle', seed);
    const earlier = [];
    let position = START;
    const make = (move) => {
      earlier.push(position);
      position = rules.play(position, move);
    };
    const goesOn = (move) => !rules.outcome(rules.play(position, move), [...earlier, position]);
    const repeats = (move) => earlier.map(keyOf).includes(keyOf(rules.play(position, move)));
    for (let count = 0; count < 16; count++) {
      const open = rules.moves(position).filter(goesOn);
      if (open.length > 0)
        make(
          pick(count > 3 && open.some(repeats) && random(4) ? open.filter(repeats) : open, random),
        );
    }
    const [mover, verdict] = [position.turn, rules.verdict(position, earlier)];
    changedByHistory += Number(verdict !== rules.verdict(position));
    while (!rules.outcome(position, earlier)) make(pick(rules.best(position, earlier), random));
    const { winner } = rules.outcome(position, earlier);
    expect(winner === undefined ? 'draw' : winner === mover ? 'win' : 'loss').toBe(verdict);
  }
  expect(changedByHistory).toBeGreaterThan(0);
});
