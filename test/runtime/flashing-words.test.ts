import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { createSimBoard } from '../../src/board/sim.ts';
import { startArcade } from '../../src/engine/start-arcade.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const block = ({ ms }) => (Math.floor(ms / 50) % 2 ? '███' : '.');

/** Its prompt, first label and panel strobe. Its last label counts presses. */
const strobe = {
  id: 'strobe',
  deal: () => ({ ms: 0, presses: 0 }),
  rules: {
    play: (position) => ({ ...position, presses: position.presses + 1 }),
    outcome: () => undefined,
    nextChange: ({ ms }) => (Math.floor(ms / 50) + 1) * 50,
    advance: (position, ms) => ({ ...position, ms }),
  },
  look: (position) => [
    { look: 'lit', label: block(position) },
    ...Array(7).fill('dark'),
    { look: 'lit', label: String(position.presses) },
  ],
  panel: ({ position }) => [block(position)],
  words: { prompt: ({ position }) => block(position) },
};

function play() {
  const board = createSimBoard();
  const arcade = startArcade({ board, play: strobe as never, effects: 'off' });
  const shown = [];
  arcade.addDisplay({
    showScene: (scene) => shown.push({ at: Date.now(), scene }),
    close: async () => {},
  });
  onTestFinished(() => arcade.stop());
  return { arcade, shown };
}

it.each([
  ['prompt', (scene) => scene.message],
  ['label', (scene) => scene.cells[0].text],
  ['panel', (scene) => scene.panel[0]?.text],
])('holds a strobing %s to three flashes a second', async (_, read) => {
  const { shown } = play();
  await vi.advanceTimersByTimeAsync(6000);
  const changes = shown.filter(
    ({ scene }, index) => index > 0 && read(scene) !== read(shown[index - 1].scene),
  );
  expect(changes.length).toBeGreaterThan(12);
  for (const [index, { at }] of changes.slice(6).entries())
    expect(at - changes[index].at).toBeGreaterThanOrEqual(1000);
});

it('never makes the answer to a press wait', async () => {
  const { arcade, shown } = play();
  await vi.advanceTimersByTimeAsync(4000);
  for (let presses = 1; presses <= 8; presses += 1) {
    arcade.send({ type: 'press', cell: presses as never });
    await vi.advanceTimersByTimeAsync(40);
    expect(shown.at(-1).scene.cells[8].text).toBe(String(presses));
  }
});
