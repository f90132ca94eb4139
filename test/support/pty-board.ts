import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { Emulator, type EmulatorOptions } from '../../src/ports/emulator.ts';
import type { Key } from '../../src/grid/input.ts';
import { scratchFolder } from './scratch.ts';

/** For `describeWith`. */
export const NEEDS_SOCAT = { socat: 'socat' };

/**
 * An emulated chip, running in real time, on the far side of a pseudo-terminal. It is gone when
 * the test ends. As with any pseudo-terminal, there is no DTR, and every speed is the right one.
 */
export async function startPtyBoard({
  plugged = true,
  ...options
}: EmulatorOptions & { plugged?: boolean } = {}) {
  const folder = scratchFolder();
  const chip = new Emulator({ ...options, autoReset: false }).pace();
  let cut = async () => {};

  const board = {
    chip,
    /** For `--port`. */
    path: join(folder, 'ttyNINE0'),
    /** Powers the chip and makes its port appear, under a new name if one is given. */
    async plugIn(name?: string) {
      await board.unplug();
      if (name) board.path = join(folder, name);
      chip.plugIn();
      cut = joinToTerminal(chip, board.path);
      while (!existsSync(board.path)) await sleep(5);
    },
    async unplug() {
      chip.unplug();
      await cut();
    },
    /** Presses and lets go, timed by the chip's clock so that a busy machine changes nothing. */
    press: (key: Key, holdMs = 30) =>
      new Promise<void>((done) => {
        chip.keys.tap(key, holdMs);
        chip.after(holdMs + 30, done);
      }),
  };

  onTestFinished(async () => {
    await board.unplug();
    chip.stop();
  });
  await (plugged ? board.plugIn() : board.unplug());
  return board;
}

/** Returns the function that removes the terminal. */
export function joinToTerminal(chip: Emulator, path: string) {
  const socat = spawn('socat', ['STDIO', `PTY,link=${path},rawer`], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(socat, 'close');
  const port = chip.openPort('any');
  socat.stdout.on('data', (bytes) => port.write(bytes));
  socat.stdin.on('error', () => {});
  port.onData((bytes) => socat.stdin.write(bytes));
  return async () => {
    socat.kill();
    await ended;
  };
}
