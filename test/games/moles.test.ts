import { expect, it } from 'vitest';
import { randomFor } from '../../src/kit/random.ts';
import { moles } from '../../src/games/moles/game.ts';
import { molesRules } from '../../src/games/moles/rules.ts';
import { Clockwork } from './real-time.ts';

const SEEDS = Array.from({ length: 15 }, (_, seed) => seed);

function hit(count, round = new Clockwork(moles)) {
  while (round.score < count) round.waitForTurn().press();
  return round;
}

it.each([[[]], [[4]], [[0, 2, 4, 6, 8]]])('keeps its figures with the dead keys %j', (dead) => {
  for (const seed of SEEDS) {
    const round = new Clockwork(moles, seed, dead).wait(60_000);
    const { flashes } = round;
    expect([round.ms, round.result, round.score]).toEqual([30_000, 'lost', 0]);
    expect(flashes.length).toBeGreaterThanOrEqual(40);
    expect(Math.min(...flashes.map(({ at, until }) => until - at))).toBeGreaterThanOrEqual(600);
    expect(Math.max(...flashes.map(({ beside }) => beside + 1))).toBe(3);
    expect(flashes.filter(({ cell }) => dead.includes(cell))).toEqual([]);
    const between = (from, to) => flashes.filter(({ at }) => at >= from && at < to).length;
    expect(between(20_000, 30_000)).toBeGreaterThan(between(0, 10_000));
  }
});

it('deals the same moles from a seed in every release, however it is played', () => {
  const arrivals = ({ flashes }) =>
    flashes
      .slice(0, 6)
      .map(({ cell, at }) => `${cell}@${at}`)
      .join(' ');
  const watched = arrivals(new Clockwork(moles, 7).wait(30_000));
  expect(watched).toMatchInlineSnapshot(`"6@600 4@1448 7@2356 0@3004 1@3595 6@4163"`);
  expect(arrivals(hit(6, new Clockwork(moles, 7)))).toBe(watched);
});

it('scores a hit and puts the mole out, and charges a miss down to 0', () => {
  const round = hit(2);
  expect(round.lit).toEqual([]);
  expect([0, 1, 2].map(() => round.press(4).score)).toEqual([1, 0, 0]);
});

it('judges a press by its own millisecond', () => {
  const [{ cell, at, until }] = new Clockwork(moles).wait(5000).flashes;
  const scoreAt = (ms) => new Clockwork(moles).wait(ms).press(cell).score;
  expect([at - 1, at, until - 1, until].map(scoreAt)).toEqual([0, 1, 1, 0]);
});

it('is won by 20 points at the end, and not by 19', () => {
  expect([19, 20].map((count) => hit(count).wait(30_000).result)).toEqual(['lost', 'won']);
});

it('does not pay for mashing', () => {
  const scores = SEEDS.slice(0, 10).map((seed) => {
    const [round, random] = [new Clockwork(moles, seed), randomFor('mash', seed)];
    while (!round.wait(100).result) round.press(random(9));
    return round.score;
  });
  expect(Math.max(...scores)).toBeLessThan(5);
});

it('reads a seed, and all that it writes', () => {
  const { parse, format } = molesRules;
  const whole = '010/000/001 score 7 seed 42 without B2 C1';
  expect(format(parse(whole)['value'])).toBe(whole);
  expect(format(parse(' 42 ')['value'])).toBe('000/000/000 score 0 seed 42');
  expect(parse('many')['error']).toContain('Write a seed');
});

const hard = { ...moles, modes: [moles.modes[1]] };

it('charges three points for a trap, which is never a best move', () => {
  const { parse, play, best, format } = molesRules;
  const position = parse('010/000/00x score 5 seed 1', { hard: true })['value'];
  expect(best(position)).toEqual([[1]]);
  expect([position, play(position, [8])].map(format)).toEqual([
    '010/000/00x score 5 seed 1',
    '010/000/000 score 2 seed 1',
  ]);
});

it('tells quick players from slow and careless ones in the hard mode', () => {
  const meanScore = (reactionMs, careless = false) => {
    const scores = SEEDS.slice(0, 8).map((seed) => {
      const round = new Clockwork(hard, seed);
      for (const { at, cell, trap } of round.position.moles)
        if (careless || !trap) round.wait(at + reactionMs - round.ms).press(cell);
      return round.score;
    });
    return scores.reduce((sum, score) => sum + score) / scores.length;
  };
  expect(meanScore(400)).toBeGreaterThan(40);
  expect(meanScore(550)).toBeLessThan(meanScore(400) - 10);
  expect(meanScore(400, true)).toBeLessThan(10);
});
