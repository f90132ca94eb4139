import { expect, it } from 'vitest';
import { replayRound } from '../../src/arcade/replay.ts';
import { GAMES } from '../../src/games/index.ts';
import { squaresRules } from '../../src/games/squares/rules.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { litCells, Player } from '../support/player.ts';

const cross = (position?) => new Player({ game: 'squares', mode: 'cross', position });

it.each([
  ['A1', '001/011/111'],
  ['A2', '000/101/111'],
  ['B2', '101/000/101'],
  ['B3', '110/100/110'],
])('Cross flips %s and its neighbours', (key, after) => {
  expect(cross('111/111/111').press(key).status.position).toBe(after);
});

it('solves every board of Cross, and leaves Classic its own solutions', () => {
  const { parse, best, play, outcome } = squaresRules;
  for (let bits = 1; bits < 512; bits++) {
    for (const rules of [{ cross: true }, {}]) {
      const start = parse(bits.toString(2).padStart(9, '0'), rules)['value'];
      expect(outcome(best(start).reduce(play, start))).toEqual({ result: 'won' });
    }
  }
});

it.each([
  ['squares', 'cross'],
  ['moles', 'hard'],
  ['pairs', 'classic'],
  ['duel', 'match'],
])('replays a round of %s, %s to the same end', (game, mode) => {
  const player = new Player({ game, mode });
  while (player.records.length === 0) {
    const { round } = player.state;
    const [move] = round.game.rules.best(round.position);
    if (move) player.press(CELL_NAMES[move[0]]);
    if (player.records.length === 0) player.wait(200);
  }
  const [record] = player.records;
  const watcher = new Player();
  const round = replayRound([GAMES[game]], record, 0)['value'];
  watcher.state = { ...watcher.state, menu: null, round };
  while (!watcher.state.round.end) watcher.wait(500);
  expect(record.result).toBe('won');
  expect(watcher.status.position).toBe(player.status.position);
  expect(watcher.state.round.points).toBe(player.state.round.points);
});

it.each(['pairs', 'duel', 'tunes'])('%s plays itself in attract mode', (id) => {
  const player = new Player({ games: [GAMES[id]] });
  const frames = Array.from({ length: 110 }, () => litCells(player.wait(100).lights, 110));
  expect(player.scene.screen).toBe('attract');
  expect(player.state.round.history.length).toBeGreaterThan(1);
  expect(new Set(frames).size).toBeGreaterThan(3);
  if (id === 'tunes') expect(frames.filter((frame) => /1.*1.*1/.test(frame))).toEqual([]);
});
