import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { checkGame } from '../../src/kit/check.ts';
import { documentedTables } from '../../src/scores/documented.ts';
import { encodeLine, gameEntry } from '../../src/scores/line.ts';
import { decodeLine } from '../../src/scores/read-line.ts';
import { bestScoresOf, tallyOf } from '../../src/scores/tally.ts';
import { Player } from '../support/player.ts';

const DAY = '2026-03-14';

it('ranks the win in the fewest turns first, and no loss', () => {
  const player = new Player({ game: 'pairs', position: '123/401/234' });
  const [won] = player.press('A1 B3 A2 C1 A3 C2 B1 C3').records;
  const entries = [{ score: 9 }, { score: 5 }, { score: 1, result: 'lost' }, { score: 30 }].map(
    (changes, id) => {
      const record = { ...won, chosen: undefined, ...changes };
      const entry = gameEntry(record, { id: `${id}`, at: `${DAY}T12:00:00+00:00` });
      return decodeLine(encodeLine(entry).trim()).entry;
    },
  );
  const { turns, games } = documentedTables(bestScoresOf(tallyOf(entries, DAY)).allTime);
  expect([turns.pairs.map(({ score }) => score), games]).toEqual([[5, 9, 30], {}]);
});

it('finds a game that is ranked by turns and does not count them', () => {
  const game = { ...GAMES.pairs, rules: { ...GAMES.pairs.rules, score: undefined } };
  expect(checkGame(game)).toEqual([expect.stringContaining('rules.score is missing')]);
});
