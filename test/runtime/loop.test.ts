import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { createSimBoard } from '../../src/board/sim.ts';
import { startArcade } from '../../src/engine/start-arcade.ts';
import { statusOf } from '../../src/arcade/status.ts';
import { Loop, newConfig } from '../../src/engine/loop.ts';
import { createStyle } from '../../src/scene/style.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { litCells } from '../support/player.ts';
import chase from '../support/plug-in.mjs';

const choice = {
  game: GAMES.squares,
  mode: 'classic',
  level: 1,
  opponent: 'human',
  side: 'green',
} as const;
const STILL = { effects: 'off', palette: 'standard', texts: {} } as const;
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);
/** The drive of a light that looks half as bright as a full one. */
const HALF_BRIGHT = 56;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function onChip(chip, { fastLink = true, optional = false }) {
  return openSerialBoard({
    optional,
    connector: chip.connector,
    wiring: DEFAULT_WIRING,
    tuning: { ...DEFAULT_TUNING, fastLink },
  });
}

function play(board, options = {}) {
  const arcade = startArcade({ board, play: GAMES.squares, position: '101/010/101', ...options });
  onTestFinished(() => arcade.stop());
  return arcade;
}

/** Libraries load in real time, so this gives them as many turns as they need. */
async function until(condition) {
  while (!condition()) await wait(20);
}

it('gives the board its frame and note within the key event', () => {
  const board = createSimBoard();
  play(board);
  board.setKey(1, true);
  expect([litCells(board.lights, HALF_BRIGHT), board.toneHz]).toEqual(['010/010/101', 1319]);
});

it('falls silent when muted, in the middle of a tune too', () => {
  const board = createSimBoard();
  const arcade = play(board);
  expect(board.toneHz).toBeGreaterThan(0);
  arcade.send({ type: 'mute' });
  board.setKey(1, true);
  expect(board.toneHz).toBe(0);
});

it("acts on the board's Start and Colour buttons", async () => {
  const board = createSimBoard();
  const arcade = play(board, { effects: 'off' });
  const [colour] = board.lights;
  board.setKey('colour', true);
  expect(board.lights[0]).not.toEqual(colour);
  await wait(31_000 + 2000);
  board.setKey('start', true);
  expect(arcade.status.phase).toBe('playing');
});

it('tells a simulator by what it is, and not by its name', async () => {
  const real = { ...createSimBoard(), simulated: false };
  const shown = [];
  for (const board of [createSimBoard(), real])
    play(board).addDisplay({
      showScene: (scene) => shown.push(scene.board),
      close: async () => {},
    });
  await wait(1);
  expect([real.link['name'], shown]).toEqual(['sim', ['none', 'connected']]);
});

it.each([
  [true, 60],
  [false, 30],
])('animates, with fast link %s, at %i frames a second', async (fastLink, rate) => {
  const board = onChip(new FakeChip(), { fastLink });
  const arcade = play(board);
  await until(() => board.link.status === 'connected');
  let frames = 0;
  arcade.addDisplay({ showScene() {}, showFrame: () => (frames += 1), close: async () => {} });
  await wait(21_000);
  frames = 0;
  await wait(5000);
  // A frame that equals the last, at the turn of a pulse, is not sent.
  expect(frames / 5).toBeGreaterThan(rate * 0.88);
  expect(frames / 5).toBeLessThanOrEqual(rate);
});

it('animates attract mode at 20 frames a second, since it runs all day', async () => {
  const times = [];
  play(createSimBoard(), { play: undefined, seed: 1 }).addDisplay({
    showScene() {},
    showFrame: () => void times.push(performance.now()),
    close: async () => {},
  });
  await wait(30_000);
  const inASecond = (start) => times.filter((at) => at >= start && at < start + 1000).length;
  expect(Math.max(...times.map(inASecond))).toBeGreaterThanOrEqual(19);
  expect(Math.max(...times.map(inASecond))).toBeLessThanOrEqual(23);
});

it('tells a display of each second, and of nothing else while nothing changes', async () => {
  const seconds = [];
  play(createSimBoard()).addDisplay({
    showScene: ({ clock }) => void seconds.push(clock.seconds),
    close: async () => {},
  });
  await wait(3500);
  expect(seconds).toEqual([30, 29, 28, 27]);
});

it('plays at once on auto, and pauses only when a board that joined is lost', async () => {
  const chip = new FakeChip({ plugged: false });
  const board = onChip(chip, { optional: true });
  const arcade = new Loop({
    board,
    boardOptional: true,
    config: newConfig(board, {
      games: [GAMES.squares],
      opening: { choice, position: '101/010/101' },
    }),
    appearance: {
      style: createStyle([GAMES.squares], STILL),
      brightness: 100,
      language: 'en',
      texts: {},
    },
  });
  onTestFinished(() => arcade.stop());
  arcade.start();
  await wait(2000);
  arcade.send({ type: 'press', cell: 1 });
  chip.plugIn();
  await until(() => board.link.status === 'connected');
  await wait(50);
  expect(litCells(chip.lights)).toBe('010/010/101');

  chip.unplug();
  await wait(10);
  expect(statusOf(arcade.state).phase).toBe('paused');
  arcade.send({ type: 'press', cell: 1 });
  await wait(3000);
  expect(statusOf(arcade.state).phase).toBe('playing');
});

it('warns of a game that throws, having no log', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const game = { ...chase, rules: { ...chase.rules, play: () => JSON.parse('no') } };
  play(createSimBoard(), { play: game, position: '4' }).send({ type: 'press', cell: 4 });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/chase failed.*rules\.play/)]]);
});
