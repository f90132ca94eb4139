import { onTestFinished, vi } from 'vitest';
import type { BoardEvent } from '../../src/board/board.ts';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { nine } from '../../src/grid/cell.ts';
import { sameFrame } from '../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { Emulator } from '../../src/ports/emulator.ts';
import { FakeChip, type FakeChipOptions } from '../support/fake-chip.ts';

/** A dim frame whose nine cells all differ from each other, and from the next picture's. */
export const picture = (number = 0) =>
  nine((cell) => [number % 64, 10 + cell, (number >> 6) % 64] as const);

export function useVirtualTime() {
  if (vi.isFakeTimers()) return;
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

/** Virtual time, in which an emulated chip keeps step with the host's timers. */
export function clockFor(chip) {
  const pass = async (ms) => {
    if (chip instanceof FakeChip) return vi.advanceTimersByTimeAsync(ms);
    for (let left = ms; left > 0; left--) {
      chip.run(1);
      await vi.advanceTimersByTimeAsync(1);
    }
  };
  /** Gives the milliseconds until the condition held. */
  const until = async (condition, limitMs = 20_000) => {
    for (let ms = 0; ms <= limitMs; ms++) {
      if (condition()) return ms;
      await pass(1);
    }
    throw new Error(`Still not so after ${limitMs} ms: ${condition}`);
  };
  const settled = async <T>(promise: Promise<T>) => {
    let done = false;
    promise.finally(() => (done = true)).catch(() => {});
    await until(() => done);
    return promise;
  };
  return { pass, until, settled };
}

/** The real driver on this chip. Close it before the test's time is made real again. */
export function drive(chip, { wiring = DEFAULT_WIRING, tuning = {}, connector = chip.connector }) {
  const board = openSerialBoard({ connector, wiring, tuning: { ...DEFAULT_TUNING, ...tuning } });
  const events: BoardEvent[] = [];
  board.subscribe((event) => events.push(event));
  const clock = clockFor(chip);
  const isConnected = () => board.link.status === 'connected';
  return {
    ...clock,
    chip,
    board,
    events,
    isConnected,
    connected: () => clock.until(isConnected),
    lost: () => clock.until(() => !isConnected()),
    showing: (frame) => clock.until(() => sameFrame(chip.lights, frame)),
    /** Key events, as `4 down`. */
    keys: () =>
      events.flatMap((event) =>
        event.type === 'key' ? `${event.key} ${event.down ? 'down' : 'up'}` : [],
      ),
    statuses: () => events.flatMap((event) => (event.type === 'link' ? event.link.status : [])),
    reason: () => (board.link.status === 'disconnected' ? board.link.reason : undefined),
    close: () => clock.settled(board.close()),
  };
}

type Options = FakeChipOptions & { tuning?: object; connector?: object };

function start(makeChip, options) {
  useVirtualTime();
  const rig = drive(makeChip(), options);
  onTestFinished(rig.close);
  return rig;
}

export const onFakeChip = (options: Options = {}) => start(() => new FakeChip(options), options);

export const onRealImage = (options: Options & { bootloader?: Uint8Array } = {}) =>
  start(() => new Emulator(options), options);

/** Connects, and waits until `picture()` is on the LEDs and acknowledged. */
export async function playing(rig: ReturnType<typeof drive>) {
  rig.board.show(picture());
  await rig.connected();
  await rig.showing(picture());
  await rig.pass(10);
  rig.events.length = 0;
  return rig;
}

/** Replaces, or with null drops, the byte at this place in one direction. */
export function damageOnce(chip, direction, place, replace: (byte: number) => number | null) {
  let seen = 0;
  chip.tamper((byte, way) => (way === direction && seen++ === place ? replace(byte) : byte));
}
