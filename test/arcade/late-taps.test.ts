import { expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { Player } from '../support/player.ts';

test('Start never answers its own question', () => {
  const player = new Player({ game: 'kings' }).press('C1-B1');
  for (let taps = 0; taps < 3; taps++) player.wait(500).ask('start');
  expect(player.state.round.number).toBe(1);
  expect(player.tap('A3').state.round.number).toBe(2);
});

test("a double tap on Undo takes back one side's move", () => {
  const player = new Player({ game: 'kings' }).press('C1-B1 A1-B2');
  expect(player.ask('undo').wait(150).ask('undo').state.round.history).toHaveLength(1);
  expect(player.wait(500).ask('undo').state.round.history).toHaveLength(0);
});

test('tapping on after Moles signs nothing and starts nothing, until the hands have rested', () => {
  const player = new Player({ game: 'moles', games: [GAMES.moles] });
  while (!player.state.round.end) player.wait(500);
  player.send({ type: 'best', round: 1, rank: 1 });
  for (let laps = 0; laps < 4; laps++) player.tap('A1 C2 B2 A3 B1').wait(500);
  expect(player.eventsOf('initials')).toEqual([]);
  expect(player.state.round.number).toBe(1);
  expect(player.wait(1500).scene.initials).toBe('AAA');
});

test.each([0, 20_000, 90_000])(
  'a campaign left on a won level is asked for initials (%i)',
  (ms) => {
    const player = new Player({ game: 'squares', mode: 'campaign', abandonAfterMs: ms }).solve();
    player.send({ type: 'best', round: 1, rank: 1 });
    expect(player.wait(5000).scene.screen).toBe('round');
    expect(player.wait(10_000).scene.screen).toBe('initials');
    player.wait(1000).tap('A1 B2');
    expect(player.eventsOf('initials')).toMatchObject([{ initials: 'BAA' }]);
    expect(player.tap('C3').status.level).toBe(2);
  },
);
