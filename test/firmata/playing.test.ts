import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parseCell } from '../../src/grid/cell.ts';
import { pinName } from '../../src/grid/wiring.ts';
import { startCommand } from '../support/command.ts';
import { GREEN_WINS, kingsShown } from '../support/player.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT } from '../support/pty-board.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startFirmataPty } from './pty.ts';
import { MATRIX, MEGA_LAMPS } from './rig.ts';

function play(board, args, wiring = '') {
  const config = join(scratchFolder(), 'settings.toml');
  // On a busy machine, a short press must not be stretched into a hold.
  writeFileSync(config, `[play]\nhold_menu = false\n[wiring]\n${wiring}`);
  const flags = ['--board', 'firmata', '--port', board.path, '--config', config];
  const game = startCommand(['play', ...args, ...flags, '--effects', 'off', '--json']);
  const state = () => game.events().findLast(({ type }) => type === 'state');
  /** Held until the board has answered it, however busy the machine is. */
  async function press(name, answered) {
    const before = String(answered());
    board.chip.setKey(parseCell(name), true, 3);
    await expect.poll(() => String(answered())).not.toBe(before);
    await new Promise((done) => board.chip.after(10, done));
    board.chip.setKey(parseCell(name), false, 3);
    await new Promise((done) => board.chip.after(100, done));
  }
  return { ...game, state, press };
}

describeWith(NEEDS_SOCAT, "`play --board firmata`, on node-pixel's own firmware", () => {
  it('plays Three Kings to its end on an Uno with a matrix and a strip', async () => {
    const board = await startFirmataPty({ wiring: MATRIX, diodes: false });
    const game = play(board, ['kings']);
    const shown = ['RRR/.../GGG', 'RRR/G../.GG', '.RR/GR./.GG', '.RR/GRG/.G.', 'RRR/G.G/.G.'];
    for (const [index, move] of GREEN_WINS.split(' ').entries()) {
      await expect.poll(() => kingsShown(board.chip.lights)).toBe(shown[index]);
      for (const key of move.split('-')) await game.press(key, () => board.chip.lights);
    }
    await expect.poll(game.state).toMatchObject({ phase: 'won', winner: 'green', saved: true });
    expect(game.output.stderr.match(/sound is off/g)).toHaveLength(1);
    game.child.kill();
    expect((await game.finished).status).toBe(0);
    await expect.poll(() => kingsShown(board.chip.lights)).toBe('.../.../...');
  });

  it('plays Squares on a Mega with buttons and lamps, through an unplugging', async () => {
    const wiring = MEGA_LAMPS;
    const board = await startFirmataPty({ wiring, model: 'mega' });
    const list = (pins) => JSON.stringify(pins.map(pinName));
    const game = play(
      board,
      ['squares', '--position', '111/111/111'],
      `key_pins = ${list(wiring.keyPins)}\nlamp_pins = ${list(wiring.lampPins)}\n` +
        'led_pin = "none"',
    );
    const lit = () => board.chip.lamps.map(Number).join('');
    const shown = ['111111111', '001001111', '010010111', '000101101', '000011011'];
    for (const [index, key] of ['A1', 'A3', 'B2', 'C1', 'C3'].entries()) {
      if (key === 'B2') {
        await board.unplug();
        await expect.poll(game.state).toMatchObject({ phase: 'paused', position: '010/010/111' });
        await board.plugIn();
      }
      await expect.poll(game.state).toMatchObject({ phase: 'playing' });
      await expect.poll(lit).toBe(shown[index]);
      await game.press(key, () => game.state().position);
    }
    await expect.poll(game.state).toMatchObject({ phase: 'won', saved: true });
  });
});
