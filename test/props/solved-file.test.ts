import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createEmulatedBoard } from '../../src/ports/emulated-board.ts';
import { createSimBoard } from '../../src/board/sim.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startExhibit } from '../venue/exhibit.ts';

const HOLDS = 'prop.pulse_ms = 0';

/** One run of a program on the folder. Gives whether it started solved. */
async function run(home, { line = '', ...options }) {
  const { runtime } = await startExhibit({ home, toml: HOLDS, ...options });
  const startedSolved = runtime.engine.loop.state.solved;
  if (line) runtime.sendLine(line);
  await new Promise(setImmediate);
  await runtime.close();
  return startedSolved;
}

function absentBoard() {
  const link = { status: 'disconnected', reason: 'No board.' };
  return { ...createSimBoard(), simulated: false, link };
}

const kiosk = { kiosk: true };
const WITHOUT_A_BOARD = {
  'play on the simulator': () => ({ board: createSimBoard() }),
  'play on the emulated chip': () => ({ board: createEmulatedBoard() }),
  'play that finds no board': () => ({ board: absentBoard() }),
  'a kiosk on the simulator': () => ({ board: createSimBoard(), kiosk: true }),
};

describe.each(Object.entries(WITHOUT_A_BOARD))('%s', (_, other) => {
  it('neither solves nor resets the real kiosk', async () => {
    const home = scratchFolder();
    await run(home, { ...other(), line: 'solve' });
    expect(await run(home, { ...kiosk, line: 'solve' })).toBe(false);
    expect(await run(home, { ...other(), line: 'reset' })).toBe(false);
    await run(home, { ...other(), line: 'solve' });
    await run(home, { ...other(), toml: 'prop.pulse_ms = 3000' });
    expect(await run(home, kiosk)).toBe(true);
  });
});

it('does not start the kiosk solved after a win on a second real board', async () => {
  const home = scratchFolder();
  await run(home, { line: 'solve' });
  expect(await run(home, {})).toBe(true);
  expect(await run(home, kiosk)).toBe(false);
});

it('keeps the win of a kiosk that is a screen alone', async () => {
  const home = scratchFolder();
  const screen = WITHOUT_A_BOARD['a kiosk on the simulator'];
  await run(home, { ...screen(), line: 'solve' });
  expect(await run(home, { ...screen(), line: 'reset' })).toBe(true);
  expect(await run(home, screen())).toBe(false);
});

it('keeps a reset that is sent while the board is away', async () => {
  const home = scratchFolder();
  await run(home, { line: 'solve' });
  expect(await run(home, { board: absentBoard(), line: 'reset' })).toBe(true);
  expect(await run(home, {})).toBe(false);
});

it("keeps a simulator's presses out of the real board's counts", async () => {
  const real = await startExhibit();
  real.tap(0);
  await real.runtime.close();
  const counts = () => readFileSync(join(real.dataDir, 'keys.json'), 'utf8');
  const before = counts();
  const board = createSimBoard();
  const { runtime } = await startExhibit({ home: real.home, board });
  board.setKey(0, true);
  await runtime.close();
  expect(counts()).toBe(before);
});
