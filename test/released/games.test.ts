// Version 1.1 played each of its games and modes to games-1.1/journal.jsonl, and added it up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { withDocumentedTables } from '../../src/scores/documented.ts';
import { decodeLine, replayIn } from '../../src/scores/read-line.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { Player } from '../support/player.ts';

const read = (path) => readFileSync(join(import.meta.dirname, path), 'utf8');

it('adds up every game of version 1.1 as it did', async () => {
  const folder = join(import.meta.dirname, 'games-1.1');
  const summary = await readSummary(folder, { warn: expect.unreachable });
  expect({ ...summary, best: withDocumentedTables(summary.best) }).toMatchObject(
    JSON.parse(read('games-1.1/scores.json')),
  );
});

it.each(['stored', 'stored-1.1/data', 'games-1.1'])(
  'plays every game in %s back to the end that it had',
  (folder) => {
    const lines = read(`${folder}/journal.jsonl`).split('\n');
    for (const line of lines.filter((one) => one.includes('"type":"game"'))) {
      const replay = { ...decodeLine(line).entry, ...replayIn(line) };
      // This plug-in's file was not kept.
      if (replay.game === 'noughts') continue;
      const viewer = new Player({ games: Object.values(GAMES), opening: { replay } });
      const { end, history, log, points = replay.score } = viewer.wait(3_600_000).state.round;
      expect([end.result, end.winner, history.length, log, points], line).toEqual([
        replay.result,
        replay.winner,
        replay.presses,
        replay.moves,
        replay.score,
      ]);
    }
  },
);
