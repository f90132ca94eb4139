import { expect, it } from 'vitest';
import { GREEN_WINS, kingsShown } from '../support/player.ts';
import { describeWith } from '../support/programs.ts';
import { NEEDS_SOCAT } from '../support/pty-board.ts';
import { play } from './play.ts';
import { startFirmataPty } from './pty.ts';
import { MATRIX } from './rig.ts';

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
});
