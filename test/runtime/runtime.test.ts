import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { savedWiring } from '../../src/runtime/library.ts';
import { jsonLines } from '../support/command.ts';
import { litCells } from '../support/player.ts';
import chase from '../support/plug-in.mjs';
import { openRuntime } from '../support/runtime.ts';
import { scratchFolder } from '../support/scratch.ts';

const ONE_PRESS = { play: 'squares', position: '110/110/000' };
const STILL = '[light]\neffects = "off"\n';
const wait = (ms) => vi.advanceTimersByTimeAsync(ms);
const stored = (home) => jsonLines(readFileSync(join(home, 'journal.jsonl'), 'utf8')).slice(1);
const names = (events) => events.map(({ phase, type }) => phase ?? type);

function tap(board, key) {
  board.setKey(key, true);
  board.setKey(key, false);
}

function watch(runtime) {
  const seen = { scene: undefined, language: undefined, texts: undefined };
  runtime.addDisplay({
    showScene: (scene) => (seen.scene = scene),
    showTexts: (language, texts) => Object.assign(seen, { language, texts }),
    close: async () => {},
  });
  return seen;
}

afterEach(() => void vi.useRealTimers());

describe('the stream of events', () => {
  it('tells of a win before the disk has it, and of the last state after', async () => {
    const { board, events, log, home } = await openRuntime(ONE_PRESS);
    tap(board, 0);
    await expect.poll(() => names(events)).toEqual(['board', 'playing', 'solved', 'won']);
    expect(stored(home)).toContainEqual(expect.objectContaining({ id: events.at(-1).id }));
    expect(log.at(-1)).toMatch(/^game squares won saved=true id=/);
  });

  it('outlives a listener that throws', async () => {
    const { runtime, events, log } = await openRuntime(ONE_PRESS);
    runtime.subscribe(() => {
      throw new Error('oops');
    });
    runtime.sendLine('solve');
    await expect.poll(() => events.at(-1)).toMatchObject({ phase: 'won', assisted: true });
    expect(log).toContain('A listener failed: oops');
  });

  it('carries reset, and refuses quit and nonsense from outside', async () => {
    const { runtime, events } = await openRuntime(ONE_PRESS);
    expect(['reset', 'quit', 'dance'].map((line) => runtime.sendLine(line))).toEqual([
      undefined,
      expect.stringMatching(/quit/),
      expect.stringMatching(/"dance" is not an input/),
    ]);
    await expect.poll(() => names(events)).toContain('reset');
  });

  it("logs the board's warnings", async () => {
    let warn;
    const board = Object.assign(createSimBoard(), { onWarning: (listener) => (warn = listener) });
    const { log } = await openRuntime({ board });
    warn('Sound is off.');
    await expect.poll(() => log).toContain('Sound is off.');
  });
});

it.each(['play', 'format', 'look'])(
  "loses only the round when a plug-in's %s throws",
  async (member) => {
    const failing = (work) => (lit, move) => {
      if (lit === (member === 'play' ? 7 : 8)) throw new Error('out of cheese');
      return work(lit, move);
    };
    const game =
      member === 'look'
        ? { ...chase, look: failing(chase.look) }
        : { ...chase, rules: { ...chase.rules, [member]: failing(chase.rules[member]) } };
    const { runtime, board, log } = await openRuntime({ play: game, position: '7' });
    const seen = watch(runtime);
    tap(board, 7);
    await expect.poll(() => seen.scene?.screen).toBe('menu');
    await expect
      .poll(() => log.filter((line) => line.includes('cheese')))
      .toEqual([
        expect.stringMatching(`^The game chase failed, .*${member} threw: out of cheese$`),
      ]);
    runtime.sendLine('press B3');
    runtime.sendLine('start');
    expect(runtime.status.game).not.toBe('chase');
  },
);

it('stores a visit and the round that was left, also when it is stopped in the middle', async () => {
  const { runtime, board, home } = await openRuntime({ play: 'kings' });
  for (const key of [6, 3]) tap(board, key);
  await runtime.close();
  expect(stored(home).map(({ type }) => type)).toEqual(['abandoned', 'visit']);
  expect(litCells(board.lights)).toBe('000/000/000');
});

it('keeps the initials that were being typed when it was stopped', async () => {
  const settings = '[kiosk]\nhttp_port = 0';
  const { runtime, board, home } = await openRuntime({
    settings,
    kiosk: true,
    play: 'squares',
    seed: 4,
  });
  const seen = watch(runtime);
  const { rules } = GAMES.squares;
  const parsed = rules.parse(runtime.status.position);
  for (const [key] of rules.best(parsed['value'])) tap(board, key);
  await expect.poll(() => seen.scene?.screen).toBe('initials');
  runtime.send({ type: 'letters', text: 'ZOE' });
  await runtime.close();
  expect(stored(home)).toContainEqual(expect.objectContaining({ initials: 'ZOE' }));
});

it('puts changed settings in force at once', async () => {
  const { runtime, board } = await openRuntime({ ...ONE_PRESS, settings: STILL });
  const seen = watch(runtime);
  const before = Math.max(...board.lights[0]);
  const changes = { 'light.brightness': 30, 'sound.mute': true, 'kiosk.language': 'de' };
  await runtime.live.save(changes);
  await expect.poll(() => Math.max(...board.lights[0]) / before).toBeCloseTo(0.5, 1);
  await expect.poll(() => seen).toMatchObject({ language: 'de', scene: { muted: true } });
});

it("shows a visitor's language, with only the operator's names of games, until they have left", async () => {
  vi.useFakeTimers();
  const settings = '[texts]\n"game.kings" = "Kronen"\n"game.kings.rule1" = "Zieh!"';
  const { runtime } = await openRuntime({ settings, play: 'kings' });
  const seen = watch(runtime);
  runtime.engine.setLanguage('fr');
  await vi.waitUntil(() => seen.language === 'fr', { timeout: 30_000 });
  await wait(10);
  expect(seen.scene.title).toBe('Kronen');
  expect(seen.scene.rules[0]).toMatch(/roi/i);
  await wait(91_000);
  expect([seen.language, seen.scene.screen]).toEqual(['en', 'attract']);
});

it('deals round a key for as long as it has a fault', async () => {
  const { runtime, log } = await openRuntime({ play: 'squares', seed: 1 });
  const { rules } = GAMES.squares;
  const needsB2 = () =>
    Array.from({ length: 20 }).some(() => {
      runtime.sendLine('start');
      return rules.best(rules.parse(runtime.status.position)['value']).flat().includes(4);
    });
  runtime.emit({ type: 'fault', kind: 'stuck', key: 'B2', active: true });
  expect(needsB2()).toBe(false);
  runtime.emit({ type: 'fault', kind: 'stuck', key: 'B2', active: false });
  expect(needsB2()).toBe(true);
  await expect.poll(() => log.slice(-2)).toEqual(['key B2 is stuck', 'key B2 works again']);
});

it('is dark and draws nothing while closed', async () => {
  vi.useFakeTimers({ now: new Date(2026, 5, 1, 3) });
  const { runtime, board, events } = await openRuntime({
    settings: '[hours]\ndaily = "04:00-05:00"',
  });
  const show = vi.spyOn(board, 'show');
  tap(board, 4);
  await wait(59 * 60_000);
  expect([names(events), litCells(board.lights), show.mock.calls.length]).toEqual([
    ['board', 'closed'],
    '000/000/000',
    0,
  ]);
  await wait(61_000);
  expect(runtime.status.phase).toBe('attract');
});

it('lends the board, with the clock stopped, and paints it again afterwards', async () => {
  vi.useFakeTimers();
  const { runtime, board } = await openRuntime({ ...ONE_PRESS, settings: STILL });
  const giveBack = runtime.engine.loop.lendBoard();
  board.show(CELLS.map(() => [9, 9, 9]) as never);
  tap(board, 0);
  await wait(60_000);
  expect(litCells(board.lights)).toBe('111/111/111');
  giveBack();
  expect([runtime.status.phase, litCells(board.lights)]).toEqual(['playing', '110/110/000']);
});

it('keeps a round, and then its ending, through a night of suspension', async () => {
  vi.useFakeTimers();
  const { runtime, board } = await openRuntime({ ...ONE_PRESS, settings: STILL });
  async function suspendForANight() {
    const resume = runtime.engine.loop.suspend();
    await wait(8 * 3_600_000);
    resume();
    resume();
  }
  await suspendForANight();
  await wait(29_000);
  expect(runtime.status.phase).toBe('playing');
  tap(board, 0);
  await suspendForANight();
  await wait(80_000);
  expect(runtime.status.phase).toBe('won');
  await wait(40_000);
  expect(runtime.status.phase).toBe('attract');
});

it('tells a board of lamps which to light', async () => {
  const board = Object.assign(createSimBoard(), { lighting: 'lamps' as const });
  const show = vi.spyOn(board, 'show');
  await openRuntime({ ...ONE_PRESS, board, settings: STILL });
  expect(show.mock.lastCall[1].map(Number).join('')).toBe('110110000');
});

it('loses no press that comes faster than the emulated switches work, and says so', async () => {
  const settings = '[board]\nbackend = "emulated"\n[play]\ntime_limit_s = 0\nhold_menu = false';
  const { runtime, events, log } = await openRuntime({ ...ONE_PRESS, settings, board: undefined });
  await expect.poll(() => runtime.status.phase).toBe('playing');
  for (let press = 0; press < 200; press++) runtime.send({ type: 'press', cell: 8 });
  await expect.poll(() => names(events).filter((name) => name === 'playing')).toHaveLength(201);
  expect(log.filter((line) => line.includes('faster'))).toHaveLength(1);
});

it('gives a library the wiring that setup saved', async () => {
  const home = scratchFolder();
  writeFileSync(join(home, 'mine.wiring.toml'), 'version = 1\n[wiring]\nled_pin = "D11"');
  expect((await savedWiring(join(home, 'mine.toml'))).wiring.ledPin).toBe(11);
});

it('refuses a play.position that no game can deal', async () => {
  await expect(openRuntime({ settings: '[play]\nposition = "10/01"' })).rejects.toThrow(
    /play\.position[^]*Squares: A position has 3 rows/,
  );
});
