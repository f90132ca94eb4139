import { expect, it } from 'vitest';
import { guarded } from '../../src/kit/guard.ts';
import { jsonLines } from '../support/command.ts';
import chase from '../support/plug-in.mjs';
import { gameWith } from './game-with.ts';

it('sends what a game prints to stderr', async () => {
  const { file, run, win } = gameWith({
    atLoad: 'console.log("loading"); await 0; setImmediate(() => console.log("later"))',
    atPlay: 'process.stdout.write("pressed")',
  });
  const { stdout, stderr } = await win();
  expect(jsonLines(stdout).at(-1).phase).toBe('won');
  expect(stderr).toMatch(/loading[^]*later[^]*pressed/);
  expect(JSON.parse((await run(['solve', file, '4'])).stdout).best).toEqual(['B2']);
});

it.each([
  { atLoad: 'setTimeout(() => { throw new Error("oops"); })' },
  { atPlay: 'Promise.reject("oops")' },
  { atPlay: 'queueMicrotask(() => { throw new Error("oops"); })' },
])('names the game and plays on after %j', async (code) => {
  const { status, stdout, stderr } = await gameWith(code).win();
  expect(stderr).toMatch(/game\.mjs failed in a timer or promise: .*oops/);
  expect([status, jsonLines(stdout).some(({ phase }) => phase === 'won')]).toEqual([0, true]);
});

it.each([
  [{ left: 5 }, (at) => at.left--],
  [{ rows: [[1]] }, (at) => at.rows[0].pop()],
  [new Set([1]), (at) => at.add(2)],
  [{ cells: new Map([[1, { on: true }]]) }, (at) => (at.cells.get(1).on = false)],
  [new Uint8Array(9), (at) => at.fill(1)],
])('refuses a change in place to %o, and that position from then on', (position, play) => {
  const { rules } = guarded({ ...chase, rules: { ...chase.rules, play } });
  expect(() => rules.play(position, [0])).toThrow('rules.play changed the position');
  expect(() => rules.outcome(position, [])).toThrow('changed this position earlier');
});
