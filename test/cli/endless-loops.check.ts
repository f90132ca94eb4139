import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { jsonLines } from '../support/command.ts';
import { CHASE, gameWith } from './game-with.ts';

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
