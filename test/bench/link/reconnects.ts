import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { getHeapSnapshot } from 'node:v8';
import { openSerialBoard } from '../../../src/board/serial/board.ts';
import { loadLibraries } from '../../../src/board/libraries.ts';
import { REOPEN_MS } from '../../../src/board/driver.ts';
import { nine } from '../../../src/grid/cell.ts';
import { sameFrame } from '../../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../../src/grid/wiring.ts';
import { FakeChip } from '../../support/fake-chip.ts';

const WARM_UP = 200;

/** All that is alive, but for compiled code and its tables, which grow as V8 optimises. */
async function liveKb() {
  const { snapshot, nodes } = (await json(getHeapSnapshot())) as {
    snapshot: { meta: { node_fields: string[]; node_types: string[][] } };
    nodes: number[];
  };
  const fields = snapshot.meta.node_fields;
  const [size, code] = [fields.indexOf('self_size'), snapshot.meta.node_types[0].indexOf('code')];
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    if (nodes[at] !== code) bytes += nodes[at + size];
  }
  return bytes / 1024;
}

async function until(condition: () => boolean) {
  const deadline = performance.now() + 10_000;
  while (!condition()) {
    if (performance.now() > deadline) throw new Error('The board did not come back.');
    await sleep(1);
  }
}

const listenersOf = (emitter) =>
  emitter.eventNames().reduce((sum, name) => sum + emitter.listenerCount(name), 0);

async function census(chip: FakeChip) {
  await sleep(50);
  const boards = (await loadLibraries()).five.Board.cache;
  const emitters = [process, ...boards.flatMap((board) => [board, board.io])];
  return {
    handles: process.getActiveResourcesInfo().length,
    listeners: emitters.reduce((sum, emitter) => sum + listenersOf(emitter), chip.listeners),
    heapKb: await liveKb(),
  };
}

/** What the process holds before and after many unplugs, each ending in repainted LEDs. */
export async function reconnect(count: number) {
  const { setTimeout } = globalThis;
  // The pause before the port is opened again would make this take ten minutes.
  Object.assign(globalThis, {
    setTimeout: (run, ms) => setTimeout(run, ms === REOPEN_MS ? 1 : ms),
  });
  const chip = new FakeChip();
  const { connector } = chip;
  const board = openSerialBoard({ connector, wiring: DEFAULT_WIRING, tuning: DEFAULT_TUNING });

  async function cycle(times: number) {
    for (let index = 0; index < times; index++) {
      const frame = nine((cell) => [cell, index % 200, 1] as const);
      chip.unplug();
      board.show(frame);
      chip.plugIn(`port${index}`);
      await until(() => sameFrame(chip.lights, frame));
      chip.press(4);
    }
    return census(chip);
  }

  try {
    // The first snapshot loads the code that takes it.
    await cycle(1);
    return { before: await cycle(WARM_UP), after: await cycle(count) };
  } finally {
    await board.close();
    Object.assign(globalThis, { setTimeout });
  }
}
