import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Listeners } from '../../src/common/listeners.ts';
import { connectGranted } from '../../src/web/board/button.tsx';
import { Player } from '../support/player.ts';

vi.mock('../../src/web/board/dialog.tsx', () => ({}));

it("does not spend the day's attempt on a board that is plugged in", async () => {
  vi.stubGlobal('navigator', { serial: { getPorts: async () => [{}], addEventListener() {} } });
  onTestFinished(() => void vi.unstubAllGlobals());
  const [steps, useGranted] = [new Listeners<[unknown]>(), vi.fn()];
  const player = new Player({ game: 'squares', mode: 'daily' });
  const connected = connectGranted({
    store: { values: new Map([['board', {}]]) },
    load: async () => ({ sessionOf: () => ({ useGranted }) }),
    engine: { loop: player },
    onStep: steps.add,
  } as never);
  await nextTurn();
  steps.emit(player.solve().state);
  await nextTurn();
  expect(useGranted).not.toHaveBeenCalled();
  steps.emit(new Player({ game: 'squares' }).state);
  await connected;
  expect(useGranted).toHaveBeenCalledOnce();
});
