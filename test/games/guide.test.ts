import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MEMBERS } from '../../src/kit/check-shape.ts';
import { findingsOf } from '../../src/kit/check.ts';
import { completeGame } from '../../src/kit/complete.ts';
import { flashFindings } from '../../src/scene/check-flashing.ts';
import { EXAMPLES, writeExamples } from '../support/guide.ts';
import { scratchFolder } from '../support/scratch.ts';

it("has a correct example of every member in the author's guide", async () => {
  const folder = scratchFolder();
  writeExamples(folder);
  const shown = [];
  for (const { file } of EXAMPLES.filter(({ code }) => code.includes('\nexport default'))) {
    const { default: game } = await import(join(folder, file));
    const findings = [
      ...findingsOf(game, { hasTime: () => false }),
      ...flashFindings(completeGame(game)),
    ];
    expect([file, findings]).toEqual([file, []]);
    shown.push(...Object.keys(game), ...Object.keys(game.rules).map((name) => `rules.${name}`));
  }
  expect(MEMBERS.filter((member) => !shown.includes(member))).toEqual([]);
});
