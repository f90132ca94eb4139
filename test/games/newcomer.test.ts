import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadGames } from '../../src/plugins/games.ts';
import { jsonLines, runCommand } from '../support/command.ts';
import { writeExamples } from '../support/guide.ts';
import { Player } from '../support/player.ts';
import { scratchFolder } from '../support/scratch.ts';

const TOP_ROW = ['A1', 'B1', 'A2', 'B2', 'A3'].map((cell) => `press ${cell}\n`).join('');

async function lastEvent(home, file) {
  const { stdout } = await runCommand(['play', join(home, file), '--json'], {
    home,
    input: TOP_ROW,
  });
  return jsonLines(stdout).at(-1);
}

const WON = { game: 'noughts', winner: 'green', position: 'XXX/OO./...', saved: true };

it("plays the guide's game with one command, from a folder with nothing installed", async () => {
  const home = scratchFolder();
  writeExamples(home);
  expect(await lastEvent(home, 'noughts.mjs')).toMatchObject(WON);
});

it("plays the guide's game in real time to a win", async () => {
  const home = scratchFolder();
  writeExamples(home);
  const file = join(home, 'chase.mjs');
  const player = new Player({ game: (await loadGames([file])).get(file) });
  while (player.scene.cells[1].symbol === ' ') player.wait(100);
  expect(player.press('B2').records).toMatchObject([{ result: 'won', ranking: 'time' }]);
});
