import { crc32 } from 'node:zlib';
import { expect, it } from 'vitest';
import { tableOf } from '../../src/grid/record.ts';
import { encodeLine, gameEntry } from '../../src/scores/line.ts';
import { decodeLine } from '../../src/scores/read-line.ts';
import { bestScoresOf, tallyOf } from '../../src/scores/tally.ts';
import { classic } from './records.ts';

const at = '2031-03-09T14:05:00+01:00';

it('ranks entries without a file, even when more are hidden than it keeps', () => {
  const games = Array.from({ length: 50 }, (_, n) => gameEntry(classic(n), { id: `g${n}`, at }));
  const hides = games
    .slice(0, 35)
    .map(({ id }) => ({ type: 'hide' as const, id, at, hidden: true }));
  const { today } = bestScoresOf(tallyOf([...games, ...hides], '2031-03-09'));
  expect(tableOf(today, 'squares', 'time').map(({ id }) => id)).toEqual(
    games.slice(35, 45).map(({ id }) => id),
  );
});

it("writes the checksum that zlib gives, for any player's letters", () => {
  const entry = { type: 'initials' as const, id: 'g1', at, initials: 'É字😀' };
  const line = encodeLine(entry).trimEnd();
  expect(decodeLine(line, crc32)?.entry).toEqual(entry);
  expect(decodeLine(line)?.entry).toEqual(entry);
});
