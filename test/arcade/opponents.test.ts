import { describe, expect, it } from 'vitest';
import { candidates, kings } from '../../src/games/kings/game.ts';
import { randomFor } from '../../src/kit/random.ts';
import {
  afterLegal,
  isFinished,
  keyOf,
  legalMoves,
  START,
} from '../../src/games/kings/position.ts';
import { valueOf } from '../../src/games/kings/solver.ts';
import { reachablePositions } from '../support/kings.ts';

const open = reachablePositions().filter((position) => !isFinished(position));
const children = (position, moves = legalMoves(position)) =>
  moves.map((move) => afterLegal(position, move));
const chosen = (position, strength) => children(position, candidates(position, strength) as never);

/** A plain search, apart from the solver: can the mover force a win within `plies`? */
const searched = new Map();
function canWin(position, plies) {
  if (plies < 1) return false;
  const key = `${keyOf(position)}/${plies}`;
  if (!searched.has(key))
    searched.set(
      key,
      children(position).some((next) => mustLose(next, plies - 1)),
    );
  return searched.get(key);
}
const mustLose = (position, plies) => children(position).every((next) => canWin(next, plies - 1));

function winner(strengths, random) {
  const earlier = [];
  let position = START;
  while (!kings.rules.outcome(position, earlier)) {
    earlier.push(position);
    position = afterLegal(position, kings.reply(position, strengths[position.turn], random));
  }
  return strengths[kings.rules.outcome(position, earlier).winner];
}

/** 200 games, taking turns to be Green: the wins of each. */
function match(one, other) {
  const winners = Array.from({ length: 200 }, (_, game) =>
    winner(
      game % 2 ? { green: one, red: other } : { green: other, red: one },
      randomFor('match', game),
    ),
  );
  return [one, other].map((strength) => winners.filter((name) => name === strength).length);
}

describe('Perfect', () => {
  it.each(['green', 'red'])('never loses as %s, whatever either side chooses', (side) => {
    const seen = new Map([[keyOf(START), START]]);
    for (const position of seen.values()) {
      for (const next of position.turn === side ? chosen(position, 'perfect') : children(position))
        seen.set(keyOf(next), next);
    }
    const losers = [...seen.values()].filter(isFinished).map(({ turn }) => turn);
    expect(new Set(losers)).toEqual(new Set([side === 'green' ? 'red' : 'green']));
  });

  it('wins by the shortest way from every won position', () => {
    const won = open
      .map(
        (position) =>
          [position, [1, 3, 5, 7, 9, 11, 13, 15].find((plies) => canWin(position, plies))] as const,
      )
      .filter(([, plies]) => plies);
    expect(won).toHaveLength(1620);
    expect(
      won.filter(
        ([position, plies]) =>
          !chosen(position, 'perfect').every((next) => mustLose(next, plies - 1)),
      ),
    ).toEqual([]);
  });

  it('leaves the most ways to go wrong in every drawn position', () => {
    const traps = (position) => children(position).filter((next) => canWin(next, 11)).length;
    for (const position of open.filter((candidate) => valueOf(candidate).outcome === 'draw')) {
      const most = Math.max(
        ...children(position)
          .filter((next) => !canWin(next, 11))
          .map(traps),
      );
      expect(new Set(chosen(position, 'perfect').map(traps))).toEqual(new Set([most]));
    }
  });
});

describe('Easy', () => {
  it('always takes a win in one, and otherwise may play anything', () => {
    for (const position of open) {
      const wins = children(position).filter(isFinished);
      expect(chosen(position, 'easy')).toEqual(wins.length > 0 ? wins : children(position));
    }
  });
});

it('orders the three by strength in seeded matches', () => {
  const [mediumWins, easyWins] = match('medium', 'easy');
  const [overMedium, mediumUpsets] = match('perfect', 'medium');
  const [overEasy, easyUpsets] = match('perfect', 'easy');
  expect(mediumWins).toBeGreaterThan(5 * easyWins);
  expect(overMedium).toBeGreaterThan(50);
  expect(overEasy).toBeGreaterThan(overMedium);
  expect([mediumUpsets, easyUpsets]).toEqual([0, 0]);
});
