import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parseCell } from '../../src/grid/cell.ts';
import { startCommand } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Starts `ninelight play` on a board from `startFirmataPty`. */
export function play(board, args, wiring = '') {
  const config = join(scratchFolder(), 'settings.toml');
  // On a busy machine, a short press must not be stretched into a hold.
  writeFileSync(config, `[play]\nhold_menu = false\n[wiring]\n${wiring}`);
  const flags = ['--board', 'firmata', '--port', board.path, '--config', config];
  const game = startCommand(['play', ...args, ...flags, '--effects', 'off', '--json']);
  const state = () => game.events().findLast(({ type }) => type === 'state');
  /**
   * Held until the board has answered it, however busy the machine is. It does not bounce, since a
   * busy machine could stretch a bounce into a second press. parts.test.ts bounces in virtual time.
   */
  async function press(name, answered) {
    const before = String(answered());
    board.chip.setKey(parseCell(name), true);
    await expect.poll(() => String(answered())).not.toBe(before);
    await new Promise((done) => board.chip.after(10, done));
    board.chip.setKey(parseCell(name), false);
    await new Promise((done) => board.chip.after(100, done));
  }
  return { ...game, state, press };
}
