import { onTestFinished } from 'vitest';
import { createEmulatedBoard } from '../../src/ports/emulated-board.ts';
import { openSerialBoard } from '../../src/board/serial/board.ts';
import { openSerialPort } from '../../src/ports/port.ts';
import { createSimBoard } from '../../src/board/sim.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { startPtyBoard } from '../support/pty-board.ts';

const BOUNCE_MS = 3;

/** The far side of a board that has a chip: its switches, its outputs and its plug. */
function outsideOf(chip, plug) {
  return {
    setKey: (key, down) => chip.keys.set(key, down),
    lights: () => chip.lights,
    toneHz: () => chip.piezo.hz,
    /** Waits on the board's own clock, which a busy machine slows too. */
    wait: (ms) => new Promise<void>((done) => chip.after(ms, done)),
    unplug: () => plug.unplug(),
    plugIn: () => plug.plugIn(),
  };
}

export async function startSim() {
  let time = 0;
  const board = createSimBoard({ now: () => time });
  return {
    board,
    setKey: (key, down) => board.setKey(key, down),
    lights: () => board.lights,
    toneHz: () => board.toneHz,
    wait: async (ms) => void (time += ms),
  };
}

export async function startEmulated() {
  const board = createEmulatedBoard({ bounceMs: BOUNCE_MS });
  onTestFinished(() => board.close());
  return {
    ...outsideOf(board.chip, board.chip),
    board,
    setKey: (key, down) => board.setKey(key, down),
    lights: () => board.lights,
    toneHz: () => board.toneHz,
  };
}

export async function startSerial() {
  const pty = await startPtyBoard({ bounceMs: BOUNCE_MS });
  const board = openSerialBoard({
    connector: { open: () => openSerialPort(pty.path) },
    wiring: DEFAULT_WIRING,
    tuning: DEFAULT_TUNING,
  });
  onTestFinished(() => board.close());
  return { ...outsideOf(pty.chip, pty), board };
}
