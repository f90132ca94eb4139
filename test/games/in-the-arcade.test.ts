import { describe, expect, it } from 'vitest';
import { randomFor } from '../../src/kit/random.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { toLedFrame } from '../../src/scene/lights.ts';
import { FRAME_MS, worstFlashRate } from '../support/flashes.ts';
import { litCells, Player } from '../support/player.ts';

const rightKey = ({ state: { round } }) =>
  CELL_NAMES[round.game.rules.best(round.position)[0]?.[0]];

/** Frames of a round in which `choose` may press a key every so many frames. */
function film(player, ms, every, choose) {
  return Array.from({ length: ms / FRAME_MS }, (_, frame) => {
    const key = frame % every === 0 && !player.state.round.end && choose(player);
    if (key) player.press(key);
    return toLedFrame(player.wait(FRAME_MS).lights, 100);
  });
}

describe.each(['full', 'reduced', 'off'])('with %s effects', (effects) => {
  const random = randomFor('mash');
  it.each([
    [
      'Echo, played fast to a wrong key',
      'echo',
      56_000,
      9,
      (player) =>
        player.state.round.position.length < 10 ? rightKey(player) : rightKey(player) && 'B2',
    ],
    ['Sliding Tiles, solved fast', 'slide', 6000, 15, rightKey],
    ['Code Breaker, cracked fast', 'code', 8000, 15, rightKey],
    ['Noughts and Crosses, played fast', 'tictactoe', 5000, 15, rightKey],
    [
      'Lock, drummed and then opened',
      'lock',
      12_000,
      11,
      (player) => (player.state.now < 5000 ? 'B2' : rightKey(player)),
    ],
    ['Moles, hit at once', 'moles', 34_000, 9, rightKey],
    ['Moles, mashed', 'moles', 34_000, 5, () => CELL_NAMES[random(9)]],
    ['Moles, with one key mashed', 'moles', 34_000, 14, () => 'B2'],
  ])('no cell flashes over three times a second in %s', (_, game, ms, every, choose) => {
    const player = new Player({ game, effects });
    expect(worstFlashRate(film(player, ms, every, choose))).toBeLessThanOrEqual(3);
    expect(player.state.round.end).not.toBeNull();
  });
});

it.each(['echo', 'moles'])('%s lights only what is in play, with effects off', (game) => {
  const player = new Player({ game, effects: 'off' });
  film(player, 16_000, 20, () => {
    expect(litCells(player.lights)).toBe(player.status.position.slice(0, 11));
    return rightKey(player);
  });
});

it('can be played by what a screen reader says', () => {
  const player = new Player({ game: 'echo' });
  let heard = [];
  while (player.state.round.position.length <= 8) {
    const { announcement } = player.wait(50).scene;
    if (/^[A-C]\d/.test(announcement)) heard = announcement.split(', ');
    if (announcement === 'Your turn.')
      for (const key of heard.splice(0)) player.wait(300).press(key);
    expect(player.status.phase).toBe('playing');
  }
  expect(player.wait(20_000).records).toMatchObject([{ result: 'won', score: 8 }]);
});

it('shows a screen the miss that cost a point, and the key that ended Echo', () => {
  const moles = new Player({ game: 'moles', position: '010/000/000 score 3 seed 1' });
  expect(
    moles
      .press('A2 A1')
      .scene.cells.map(({ marks }) => marks.join())
      .join(),
  ).toBe('refused,,,,,,,,');
  const echo = new Player({ game: 'echo', position: 'A3 B2' }).wait(2000).press('C1');
  expect(echo.scene.cells[6].marks).toEqual(['last']);
});
