import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { guarded } from '../../src/kit/guard.ts';
import { jsonLines, ROOT, runCommand } from '../support/command.ts';
import chase from '../support/plug-in.mjs';
import { scratchFolder } from '../support/scratch.ts';

const CHASE = readFileSync(join(ROOT, 'test/support/plug-in.mjs'), 'utf8');

/** The sample game, which runs `atLoad` as it loads and `atPlay` in each `rules.play`. */
function gameWith({ atLoad = '', atPlay = '' }) {
  const home = scratchFolder();
  const file = join(home, 'game.mjs');
  writeFileSync(
    file,
    `${CHASE.replace('export default', 'const game =')}
    ${atLoad};
    const play = (...args) => { ${atPlay}; return game.rules.play(...args); };
    export default { ...game, rules: { ...game.rules, play } };`,
  );
  const config = join(home, 'settings.toml');
  writeFileSync(config, '[play]\ngames = ["./game.mjs", "squares"]');
  const run = (args, input = '') =>
    runCommand([...args, '--json', '--config', config], { home, input });
  return { file, run, win: () => run(['play', file, '--position', '8'], 'press C3\n') };
}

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

// One test, so that the time limits run out together.
it('stops an endless loop in a call, and ends on one in a timer until the file is saved', async () => {
  const { file, run, win } = gameWith({ atLoad: 'setImmediate(() => { for (;;); })' });
  const waiting = gameWith({ atLoad: 'console.log("waiting"); await new Promise(() => {})' });
  const [inAwait, inCall, inTimer] = await Promise.all([
    waiting.run(['play']),
    gameWith({ atPlay: 'for (;;);' }).win(),
    run(['play']),
  ]);
  expect(inAwait).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/waiting[^]*game\.mjs is left out/),
  });
  expect((await waiting.run(['play'])).stderr).toMatch(/^[^\n]*game\.mjs is left out[^\n]*\n$/);
  expect(inCall).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      /chase failed, and lost its round: .*game\.mjs:27: rules\.play.*no answer in 5 s/,
    ),
  });
  expect(inTimer).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/game\.mjs ran for 6 s.*\n$/),
  });
  expect(await run(['play'])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/game\.mjs is left out/),
  });
  writeFileSync(file, CHASE);
  expect(jsonLines((await win()).stdout).at(-1).phase).toBe('won');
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
