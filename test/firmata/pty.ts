import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { joinToTerminal } from '../support/pty-board.ts';
import { scratchFolder } from '../support/scratch.ts';
import { FirmataChip } from './firmata-chip.ts';

/** node-pixel's firmware, running in real time until the test ends. */
export function pacedChip(options) {
  const chip = new FirmataChip(options).pace();
  onTestFinished(() => chip.stop());
  return chip;
}

/** The same, on the far side of a pseudo-terminal. */
export async function startFirmataPty(options) {
  const chip = pacedChip(options);
  const path = join(scratchFolder(), 'ttySTOCK');
  let cut;
  async function appear() {
    cut = joinToTerminal(chip as never, path);
    while (!existsSync(path)) await sleep(5);
  }
  onTestFinished(() => cut());
  await appear();
  return {
    chip,
    path,
    async unplug() {
      chip.unplug();
      await cut();
    },
    async plugIn() {
      chip.plugIn();
      await appear();
    },
  };
}
