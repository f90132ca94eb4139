import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createEmulatedBoard } from '../../src/ports/emulated-board.ts';
import { createSimBoard } from '../../src/board/sim.ts';
import { isVirtual } from '../../src/board/board.ts';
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
    const again = other();
    // A simulator keeps a win of its own.
    expect(await run(home, { ...again, line: 'reset' })).toBe(isVirtual(again.board));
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

/** A real board with a relay, which answers when `plugIn` is called. */
function lateBoard() {
  const [listeners, calls] = [new Set<(event) => void>(), []];
  const relay = { hold: () => calls.push('hold'), release() {} };
  const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
  const board = { ...absentBoard(), relay, subscribe };
  function plugIn() {
    board.link = createSimBoard().link;
    for (const listener of listeners) listener({ type: 'link', link: board.link });
  }
  return { board, calls, plugIn };
}

const LOCK = '[[puzzle]]\ngame = "lock"\nposition = "A1 A2 A3"\n';

describe.each(['solve', 'skip'])('a %s before any real board has answered', (line) => {
  const toml = `${HOLDS}\n${LOCK}${LOCK}`;
  const progress = ({ engine: { loop } }) => [loop.state.config.step, loop.state.solved];

  it('reaches no real board after a restart', async () => {
    const home = scratchFolder();
    await run(home, { ...kiosk, toml, board: absentBoard(), line });
    const { runtime } = await startExhibit({ ...kiosk, home, toml });
    expect(progress(runtime)).toEqual([1, false]);
  });

  it('is taken back when one answers', async () => {
    const { board, calls, plugIn } = lateBoard();
    const { runtime } = await startExhibit({ ...kiosk, toml, board });
    runtime.sendLine(line);
    plugIn();
    await runtime.close();
    expect([...progress(runtime), calls]).toEqual([1, false, []]);
  });
});

it('holds the relay again for a board that answers late after a restart', async () => {
  const home = scratchFolder();
  await run(home, { line: 'solve' });
  const { board, calls, plugIn } = lateBoard();
  const { runtime } = await startExhibit({ home, toml: HOLDS, board });
  plugIn();
  expect([runtime.engine.loop.state.solved, calls]).toEqual([true, ['hold']]);
});

it("keeps one real board's win through another's win and reset", async () => {
  const home = scratchFolder();
  await run(home, { ...kiosk, line: 'solve' });
  await run(home, { line: 'solve' });
  await run(home, { line: 'reset' });
  expect(await run(home, kiosk)).toBe(true);
});

it('forgets a held win once pulses are set', async () => {
  const home = scratchFolder();
  await run(home, { line: 'solve' });
  expect(await run(home, { toml: '' })).toBe(false);
  expect(await run(home, {})).toBe(false);
});

describe('a win that the disk refuses', () => {
  async function refusedWin() {
    const home = scratchFolder();
    writeFileSync(join(home, 'data'), '');
    const { runtime } = await startExhibit({ home, toml: HOLDS });
    const isReported = () => runtime.health().problems.join().includes('will undo this win');
    runtime.sendLine('solve');
    await vi.waitUntil(isReported);
    expect(runtime.status.phase).toBe('won');
    rmSync(join(home, 'data'));
    return { home, runtime, isReported };
  }

  it('is a problem until the disk takes it, which is tried every 10 s', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { home, isReported } = await refusedWin();
    vi.advanceTimersByTime(10_000);
    await vi.waitUntil(() => !isReported(), 5000);
    expect(await run(home, {})).toBe(true);
  });

  it('is saved at exit', async () => {
    const { home, runtime } = await refusedWin();
    await runtime.close();
    expect(await run(home, {})).toBe(true);
  });
});

describe("release 1.1's solved.json", () => {
  function homeWith(contents) {
    const home = scratchFolder();
    mkdirSync(join(home, 'data'));
    writeFileSync(join(home, 'data/solved.json'), contents);
    return home;
  }

  it("opens as an editor saves it, and lasts until a real board's reset", async () => {
    const home = homeWith('\uFEFF{\r\n  "version": 1,\r\n  "solved": true\r\n}');
    expect(await run(home, { board: createSimBoard(), line: 'reset' })).toBe(true);
    expect(await run(home, { board: createSimBoard() })).toBe(false);
    expect(await run(home, { line: 'reset' })).toBe(true);
    expect(await run(home, {})).toBe(false);
  });

  it.each(['', 'null', '{"version":1,"solved":"no"}', '{"solved":true}', '{"version":1,"sol'])(
    'opens no lock when it holds %j',
    async (contents) => {
      const { runtime, log } = await startExhibit({ home: homeWith(contents), toml: HOLDS });
      expect(runtime.engine.loop.state.solved).toBe(false);
      await expect.poll(() => log.join()).toMatch(/solved.json is damaged/);
    },
  );

  it('is left alone if a newer version wrote it', async () => {
    const home = homeWith('{"version":2,"solved":true}');
    expect(await run(home, { line: 'reset' })).toBe(false);
    expect(readFileSync(join(home, 'data/solved.json'), 'utf8')).toContain('"version":2');
  });
});
