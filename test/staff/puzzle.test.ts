import { expect, it } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { A1, A2, A3, B2, B3, C1, CELLS } from '../../src/grid/cell.ts';
import { openStaff } from './staff-client.ts';

async function open(toml = '', options = {}) {
  const sim = createSimBoard();
  const relay = { pulse: async () => board.link === sim.link, hold() {}, release() {} };
  const board = { ...sim, simulated: false, relay };
  const staff = await openStaff({ toml, board, ...options });
  async function press(action) {
    await staff.post('', { action });
    const [, role, text] = /class="notice" role="(\w+)">([^<]*)/.exec(await staff.read(''));
    return `${role}: ${text.trim()}`;
  }
  const plug = (isIn) =>
    (board.link = isIn ? sim.link : { status: 'disconnected', reason: 'Unplugged.' });
  return { ...staff, press, plug };
}

it('says whether Solve switched the relay, and shows a missed pulse until the next', async () => {
  const { press, plug, runtime } = await open();
  plug(false);
  expect(await press('solve')).toMatch(/^alert: .*relay did not switch.*not connected/);
  plug(true);
  expect(runtime.health().problems).toEqual([expect.stringMatching(/relay stayed off/)]);
  expect(await press('solve')).toBe('status: Solved. The board switched the relay.');
  expect(runtime.health().problems).toEqual([]);
});

it('says that a held relay waits for the board', async () => {
  const { press, plug, read } = await open('prop.pulse_ms = 0');
  plug(false);
  expect(await press('solve')).toMatch(/^alert: .*relay is off.*comes on when the board is back/);
  plug(true);
  expect(await read('')).toContain('The relay stays on.');
  expect(await press('solve')).toBe('alert: It was solved already.');
  expect(await press('reset')).toBe('status: Reset.');
});

it('says so when there is no relay', async () => {
  const { press } = await open('', { board: createSimBoard() });
  expect(await press('solve')).toBe('status: Solved. No relay is set up here.');
});

it('gives a hint to those who are playing, and names it', async () => {
  const { press, read, runtime } = await open('play.position = "110/110/000"', { play: 'squares' });
  await expect.poll(() => runtime.status.phase, { timeout: 8000 }).toBe('playing');
  expect(await read('')).toContain('value="hint"');
  expect(await press('hint')).toBe('status: The hint is A1.');
});

it('says that there is no hint when nobody is playing', async () => {
  const { press } = await open();
  expect(await press('hint')).toMatch(/^alert: No hint was given/);
});

async function openLock() {
  const toml = 'light.effects = "off"\n[[puzzle]]\ngame = "lock"\nposition = "C1 A2 B3 B3"';
  const staff = await openStaff({ toml });
  await expect.poll(() => staff.runtime.status.phase).toBe('playing');
  const repeat = (times, ...keys) => staff.tap(...Array(times).fill(keys).flat());
  return { ...staff, repeat };
}

it('tells staff, and nobody else, of a dead key in a lock, until it is pressed', async () => {
  const { repeat, read, runtime, events, log } = await openLock();
  repeat(15, C1, B3, B3);
  expect(await read('/desk')).not.toContain('may be dead');
  repeat(1, C1, B3, B3);
  expect(await read('/desk')).toContain('Key A2 may be dead');
  expect(await read('')).not.toContain('No faults.');
  repeat(150, ...CELLS.filter((cell) => cell !== A2));
  expect(await read('/desk')).toContain('Key A2 may be dead');
  expect(runtime.health()).toMatchObject({ faults: [], problems: [] });
  expect(JSON.stringify([runtime.health(), events, log])).not.toMatch(/\bA2\b/);
  repeat(1, A2);
  expect(await read('')).not.toContain('may be dead');
});

it("accuses no key of a lock's code while the players try another code", async () => {
  const { repeat, read } = await openLock();
  repeat(20, A1, B2, A3, B3);
  expect(await read('')).toContain('No faults.');
});
