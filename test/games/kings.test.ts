import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { afterLegal, isFinished, legalMoves, START } from '../../src/games/kings/position.ts';
import { kingsRules } from '../../src/games/kings/rules.ts';
import { solveKings, valueOf } from '../../src/games/kings/solver.ts';
import { formatMove, parseMove } from '../../src/kit/rules.ts';
import { squaresRules } from '../../src/games/squares/rules.ts';
import { reachablePositions } from '../support/kings.ts';
import { holds } from '../support/property.ts';

const read = (text) => kingsRules.parse(text)['value'];
const positions = reachablePositions();
const open = positions.filter((position) => !isFinished(position));

function sequences(position, length) {
  if (length === 0) return 1;
  return legalMoves(position).reduce(
    (sum, move) => sum + sequences(afterLegal(position, move), length - 1),
    0,
  );
}

describe('moves', () => {
  it('come to the known counts for lengths 1 to 8', () => {
    expect([1, 2, 3, 4, 5, 6, 7, 8].map((length) => sequences(START, length))).toEqual([
      5, 14, 60, 266, 1044, 3864, 15048, 59048,
    ]);
  });

  it('reach 3,120 positions, 228 finished and none blocked', () => {
    expect([positions.length, positions.length - open.length]).toEqual([3120, 228]);
    expect(open.filter((position) => legalMoves(position).length === 0)).toEqual([]);
  });

  it.each(['C2-B1', 'C1-C2', 'A1-B1', 'C1-A1', 'B2-B1', 'C1'])(
    'do not include %s at the start',
    (move) => {
      expect(kingsRules.play(START, parseMove(move))).toBeUndefined();
    },
  );
});

describe('the end', () => {
  it.each([
    'RRR/GGG/... r',
    'GRR/GR./G.. r',
    'RGR/RG./.G. r',
    'RRG/R.G/..G r',
    'GRR/RG./..G r',
    'RRG/RG./G.. r',
  ])('is a win for Green in %s', (text) => {
    expect(kingsRules.outcome(read(text), [])).toMatchObject({ result: 'won', winner: 'green' });
  });

  it.each(['GGG/.../RRR r', 'GGG/.../RRR g', 'RRR/.../GGG r'])('has not come in %s', (text) => {
    expect(kingsRules.outcome(read(text), [])).toBeUndefined();
  });

  it('is a draw the third time, and only with the same side to move', () => {
    const other = read('RRR/.../GGG r');
    expect(kingsRules.outcome(START, [START, other, other])).toBeUndefined();
    expect(kingsRules.outcome(START, [START, other, START])).toEqual({ result: 'draw' });
  });
});

describe('the solver', () => {
  it('finds 1,620 wins, 492 losses and 780 draws', () => {
    const count = (outcome) =>
      open.filter((position) => valueOf(position).outcome === outcome).length;
    expect(['win', 'loss', 'draw'].map(count)).toEqual([1620, 492, 780]);
  });

  it('finds that the longest forced win is 11 plies', () => {
    const wins = open
      .map((position) => valueOf(position))
      .filter(({ outcome }) => outcome === 'win');
    expect(Math.max(...wins.map(({ plies }) => plies))).toBe(11);
  });

  it('finds the start a draw, lost by taking the centre from a corner', () => {
    const { best, ...value } = solveKings(START);
    expect(value).toEqual({ outcome: 'draw', plies: null });
    expect(best.map(formatMove)).toEqual(['C1-B1', 'C2-B2', 'C3-B3']);
    for (const move of ['C1-B2', 'C3-B2'])
      expect(valueOf(afterLegal(START, parseMove(move))).outcome).toBe('win');
  });

  it('calls a finished game a loss in 0 plies', () => {
    expect(solveKings(read('RRR/GGG/... r'))).toEqual({ outcome: 'loss', plies: 0, best: [] });
  });

  it('lists just the moves that keep outcome and length, in every position', () => {
    for (const position of open) {
      const { outcome, plies, best } = solveKings(position);
      const kept = {
        outcome: { win: 'loss', loss: 'win', draw: 'draw' }[outcome],
        plies: plies && plies - 1,
      };
      const keeping = legalMoves(position).filter((move) => {
        const next = valueOf(afterLegal(position, move));
        return next.outcome === kept.outcome && next.plies === kept.plies;
      });
      expect(best.map(formatMove)).toEqual(keeping.map(formatMove).sort());
    }
  });
});

describe('a typed position', () => {
  it.each([
    'rrr/.../ggg G',
    'RRR ... GGG g',
    'RRR,...,GGG,g',
    'RRR, ..., GGG green',
    'RRR/…/GGG g',
    'RRR/---/GGG/g',
    'RRR...GGG g',
    'R R R / . . . / G G G g',
  ])('reads %j', (text) => expect(read(text)).toEqual(START));

  it.each([
    ['RRR/.../GGG', /side to move is missing/],
    ['RRR/.../GGG x', /side to move is g or r, not "x"/],
    ['RR./.../GGG g', /Red needs three kings, and has 2/],
    ['RRR/G../GGG g', /Green needs three kings, and has 4/],
    ['RRR/GGG/... g', /Green is to move but already has a line, B1 B2 B3.*make Red/],
    ['G.R/G.R/G.R r', /Red is to move.*Green has one too/],
    ['RRR/.K./GGG g', /B2 cannot be "K"/],
    ['RRR/../GGG g', /Row B/],
    ['RRR/GGG g', /3 rows/],
  ])('says what is wrong with %j', (text, message) => {
    expect(kingsRules.parse(text)['error']).toMatch(message);
  });

  it('is accepted exactly when play can reach it', () => {
    const accepted = Array.from({ length: 3 ** 9 }, (_, index) =>
      index.toString(3).padStart(9, '0'),
    )
      .map((digits) => digits.replace(/./g, (digit) => '.RG'[digit]))
      .flatMap((cells) => [read(`${cells} g`), read(`${cells} r`)])
      .filter(Boolean);
    expect(accepted.map(kingsRules.format).sort()).toEqual(positions.map(kingsRules.format).sort());
  });

  it('however damaged, is read so that it writes back, or refused in one printable line', () => {
    const damaged = fc
      .tuple(
        fc.constantFrom('RRR/.../GGG g', '101/010/101', ''),
        fc.nat(13),
        fc.nat(3),
        fc.string({ unit: 'binary', maxLength: 4 }),
      )
      .map(([text, at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut));
    void holds(
      fc.property(damaged, fc.constantFrom(kingsRules, squaresRules), (text, rules) => {
        const parsed = rules.parse(text);
        if (parsed.ok) expect(rules.parse(rules.format(parsed.value as never))).toEqual(parsed);
        else expect(parsed['error']).toMatch(/^\P{Cc}+$/u);
      }),
      2000,
    );
  });
});
