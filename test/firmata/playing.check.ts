import { expect, it } from 'vitest';
import { pinName } from '../../src/grid/wiring.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT } from '../support/pty-board.ts';
import { play } from './play.ts';
import { startFirmataPty } from './pty.ts';
import { MEGA_LAMPS } from './rig.ts';

describeWith(NEEDS_SOCAT, "`play --board firmata`, on node-pixel's own firmware", () => {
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
