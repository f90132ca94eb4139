import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from 'vitest';
import { pick, randomFor } from '../../src/kit/random.ts';
import { GAMES } from '../../src/games/index.ts';
import { C1, CELLS } from '../../src/grid/cell.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import chase from '../support/plug-in.mjs';
import { FUZZ_SEED } from '../support/property.ts';

/** For each wiring. `npm run fuzz` makes it 6, and then memory is judged too. */
export const HOURS = Number(process.env.SOAK_HOURS ?? 0.2);

export const random = randomFor('soak', FUZZ_SEED);

const FLAKY = {
  ...chase,
  rules: {
    ...chase.rules,
    play(lit, move) {
      if (lit === 2) throw new Error('as it should');
      return chase.rules.play(lit, move);
    },
  },
};

export const MENU = [...Object.values(GAMES), FLAKY];

/** Mostly a good move, so that games get finished. */
export function keysToPress({ game, phase, position, target }) {
  // C1 turns the menu's page, which chance alone seldom does.
  if (phase === 'menu' && random(3) === 0) return [C1];
  const rules = MENU.find(({ id }) => id === game)?.rules;
  // A secret game gives no position.
  const parsed =
    phase === 'playing' && position !== null && random(5) > 0 && rules.parse(position, { target });
  return (parsed?.ok && rules.best?.(parsed.value, [])[0]) || [pick(CELLS, random)];
}

export function heapMb() {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

/** Counts a runtime's events, and keeps each line of its log that `expected` does not match. */
export function keepCount(runtime, expected = /as it should$/) {
  const count = { finished: 0, visitEnded: 0, solved: 0 };
  const seen = new Set();
  const troubles = [];
  runtime.subscribe((event) => {
    if (event.type in count) count[event.type] += 1;
    if (event.type === 'state') seen.add(event.game ?? event.phase);
    if (event.type === 'log' && !expected.test(event.text)) troubles.push(event.text);
  });
  /** Once the runtime is closed. */
  async function expectAllStored() {
    const warn = (text) => troubles.push(text);
    const { gamesPlayed, visits } = await readSummary(runtime.settings.dataDir, { warn });
    expect([gamesPlayed, visits.count]).toEqual([count.finished, count.visitEnded]);
    expect(troubles).toEqual([]);
  }
  return { count, seen, expectAllStored };
}
