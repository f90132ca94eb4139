import { appendFileSync, mkdirSync } from 'node:fs';
import type { GameRecord } from '../../src/grid/record.ts';
import { localTime } from '../../src/common/day.ts';
import { newId } from '../../src/scores/entry.ts';
import { encodeLine, gameEntry, HEADER } from '../../src/scores/line.ts';
import { journalFile } from '../../src/store/journal/file.ts';

export function classic(durationMs: number, changes = {}): GameRecord {
  return {
    game: 'squares',
    mode: 'classic',
    rules: { timeLimitMs: 30_000 },
    start: '110/110/000',
    moves: [[durationMs, 'A1']],
    result: 'won',
    durationMs,
    presses: 1,
    minimum: 1,
    assisted: false,
    ...changes,
  };
}

export function campaignLevel(run: string, level: number, total: number, changes = {}) {
  const campaign = { run, total, assisted: false };
  return classic(4000, { mode: 'campaign', level, score: 100, campaign, ...changes });
}

export function kings(opponent: string, changes = {}) {
  return classic(41_000, {
    game: 'kings',
    mode: 'match',
    rules: {},
    start: 'RRR/.../GGG g',
    minimum: undefined,
    winner: 'green',
    opponent,
    side: opponent === 'human' ? undefined : 'green',
    ...changes,
  });
}

export function scored(game: string, score: number, changes = {}) {
  return classic(30_000, {
    game,
    mode: 'round',
    ranking: 'score',
    result: 'lost',
    score,
    ...changes,
  });
}

function moves(count: number, move: string) {
  return Array.from({ length: count }, (_, index) => [1371 * (index + 1), move]);
}

/** A third each of Classic with 12 presses, campaign levels with 8, and Three Kings with 24 moves. */
function typicalGame(index: number) {
  const spread = (index * 7919) % 25_000;
  if (index % 3 === 0) return classic(3000 + spread, { moves: moves(12, 'B2'), presses: 12 });
  if (index % 3 === 1) return kings('medium', { moves: moves(24, 'C1-B1'), presses: 24 });
  const run = `00000000-0000-4000-8000-${String(Math.floor(index / 15)).padStart(12, '0')}`;
  return campaignLevel(run, 1 + (index % 5), spread, { moves: moves(8, 'A3'), presses: 8 });
}

/** Writes a venue's journal: 200 games a day up to now, five to a visit, one in a thousand hidden. */
export function writeLongJournal(dataDir: string, count: number) {
  mkdirSync(dataDir, { recursive: true });
  let text = HEADER;
  for (let index = 0; index < count; index += 1) {
    const stamp = { id: newId(), at: localTime(new Date(Date.now() - (count - index) * 432_000)) };
    text += encodeLine(gameEntry(typicalGame(index), stamp));
    if (index % 5 === 4) {
      const games = [{ game: 'squares', rounds: 6, finished: 5 }];
      text += encodeLine({
        type: 'visit',
        at: stamp.at,
        durationMs: (index * 7919) % 900_000,
        games,
      });
    }
    if (index % 1000 === 999) text += encodeLine({ type: 'hide', ...stamp, hidden: true });
    if (text.length > 1e6 || index === count - 1) {
      appendFileSync(journalFile(dataDir), text);
      text = '';
    }
  }
}
