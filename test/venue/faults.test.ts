import { mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { A1, B2, CELLS } from '../../src/grid/cell.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startExhibit } from './exhibit.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

const pass = (ms) => vi.advanceTimersByTimeAsync(ms);
const faultsIn = (events) => events.filter(({ type }) => type === 'fault');
const toml = '[light]\neffects = "off"';

async function pressAllBut(exhibit, silent: number[], times = 250) {
  for (let turn = 0; turn < times; turn += 1)
    exhibit.tap(...CELLS.filter((cell) => !silent.includes(cell)));
  await pass(1);
}

it('calls a key stuck after 30 s, in the log, the events and health, until it comes up', async () => {
  const { runtime, board, events, log } = await startExhibit({
    toml: `station = "east-hall"\n${toml}`,
  });
  board.setKey(B2, true);
  await pass(29_000);
  expect(runtime.health().faults).toEqual([]);
  await pass(2000);
  const fault = { kind: 'stuck', key: 'B2' };
  expect(runtime.health()).toMatchObject({
    ok: true,
    station: 'east-hall',
    stuck: ['B2'],
    faults: [fault],
  });
  board.setKey(B2, false);
  await pass(1);
  expect(runtime.health()).toMatchObject({ stuck: [], faults: [] });
  expect(faultsIn(events)).toEqual(
    [true, false].map((active) => ({ type: 'fault', ...fault, active })),
  );
  expect(log.filter((line) => line.includes('B2'))).toHaveLength(2);
});

it('finds a key that jammed overnight, and does not take a lost link for its cure', async () => {
  const { runtime, board, events } = await startExhibit({ toml, jammed: [A1] });
  await pass(31_000);
  for (const connected of [false, true]) {
    board.setLink(connected);
    await pass(2000);
    expect(runtime.health().stuck).toEqual(['A1']);
  }
  board.setKey(A1, false);
  await pass(1000);
  expect(faultsIn(events).map(({ active }) => active)).toEqual([true, false]);
});

it('calls a silent row dead, remembers it and the counts, and forgives each key at its next press', async () => {
  const first = await startExhibit({ toml });
  await pressAllBut(first, [0, 1, 2]);
  const dead = ['A1', 'A2', 'A3'].map((key) => ({ kind: 'dead', key }));
  expect(first.runtime.health().faults).toEqual(dead);
  await first.runtime.close();

  const { runtime, tap } = await startExhibit({ toml, home: first.home });
  expect(runtime.health().faults).toEqual(dead);
  tap(A1, B2);
  await pass(1);
  expect(runtime.health()).toMatchObject({
    faults: dead.slice(1),
    presses: { A1: 1, B2: 1 },
    totalPresses: { A1: 1, A2: 0, B2: 251 },
  });
});

it('blames no key for a child who drums on five, nor one that is known to be dead', async () => {
  const exhibit = await startExhibit({ toml: `${toml}\n[board]\ndead_keys = ["B2"]` });
  await pressAllBut(exhibit, [B2]);
  expect(exhibit.runtime.health().faults).toEqual([]);
  const drummed = await startExhibit({ toml });
  await pressAllBut(drummed, [0, 1, 2, 3], 400);
  expect(drummed.runtime.health().faults).toEqual([]);
});

it('has the counts on the disk within a minute, in case the plug is pulled', async () => {
  const { tap, dataDir } = await startExhibit({ toml });
  tap(B2, 'start');
  await pass(60_000);
  vi.useRealTimers();
  await expect
    .poll(() => JSON.parse(readFileSync(join(dataDir, 'keys.json'), 'utf8')))
    .toMatchObject({ version: 1, presses: { B2: 1, start: 1 } });
});

it('saves at exit the counts that the disk refused earlier', async () => {
  const { runtime, tap, log, dataDir } = await startExhibit({ toml });
  const file = join(dataDir, 'keys.json');
  mkdirSync(file, { recursive: true });
  tap(B2);
  await pass(60_000);
  await expect.poll(() => log.join()).toContain('Press counts cannot be saved');
  rmdirSync(file);
  await runtime.close();
  expect(JSON.parse(readFileSync(file, 'utf8')).presses.B2).toBe(1);
});

it.each([
  ['{"version":1,"pres', 'keys.json.damaged', 'is damaged'],
  ['{"version":2}', 'keys.json', 'newer Ninelight'],
])('plays on with a file of counts that holds %s, and keeps it', async (text, keptAs, said) => {
  const home = scratchFolder();
  mkdirSync(join(home, 'data'));
  writeFileSync(join(home, 'data/keys.json'), text);
  const { runtime, tap, log } = await startExhibit({ toml, home });
  tap(B2);
  await runtime.close();
  expect(log).toContainEqual(expect.stringContaining(said));
  expect(readFileSync(join(home, 'data', keptAs), 'utf8')).toBe(text);
});
