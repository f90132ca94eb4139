import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { Player } from '../support/player.ts';

const CODE = 'B2 B2 A1 C3';
const lock = { game: GAMES.lock, position: CODE };
const squares = { game: GAMES.squares, position: '110/110/000', timeLimitMs: 20_000 };
const kings = { game: GAMES.kings, position: 'RRR/G.G/.G. g', opponent: 'perfect' };
const room = (steps = [lock, squares, kings], puzzle = {}, config = {}) =>
  new Player({ puzzle: { steps, ...puzzle }, abandonAfterMs: 90_000, ...config });
const story = (player) =>
  player.eventsOf('step', 'solved', 'reset').map(({ type, step }) => step ?? type);
const staff = (player, type) => player.ask('line').ask(type);

describe('a chain', () => {
  it('is solved by its last step alone, and then begins again', () => {
    const player = room().tap(CODE).wait(4000).tap('A1').wait(4000);
    expect(story(player)).toEqual([1, 2, 3]);
    expect(player.status).toMatchObject({ game: 'kings', step: 3, of: 3 });
    expect(story(player.tap('C2-B2'))).toEqual([1, 2, 3, 'solved']);
    expect(player.wait(4000).tap(CODE).status).toMatchObject({ phase: 'won', step: 1 });
  });

  it('deals a lost step again', () => {
    const player = room().tap(CODE).wait(60_000);
    expect(player.status).toMatchObject({ phase: 'lost', step: 2 });
    player.wait(200_000).tap('C3').wait(2000);
    expect(player.status).toMatchObject({ phase: 'playing', position: squares.position, step: 2 });
    expect(story(player)).toEqual([1, 2]);
  });

  it('waits as it was left, with its clue, and still ends the visit', () => {
    const player = room([{ ...squares, timeLimitMs: 0 }, lock])
      .tap('C3')
      .wait(2000)
      .tap('C3');
    const { position } = player.send({ type: 'clue', text: 'Look up' }).status;
    expect(player.wait(85_000).scene.warning).toBeNull();
    expect(player.wait(900_000).status).toMatchObject({ phase: 'playing', position });
    expect(player.scene.clue).toBe('Look up');
    expect(player.eventsOf('visitEnded', 'abandoned')).toMatchObject([{ type: 'visitEnded' }]);
  });

  it('takes skip for one step, solve for all, and reset for the first', () => {
    const player = staff(room(undefined, { staysSolved: true }), 'reset');
    player.send({ type: 'clue', text: 'Look up' });
    expect(staff(player, 'skip').wait(4000).scene.clue).toBeNull();
    expect(staff(player, 'solve').wait(9000).status).toMatchObject({ phase: 'won', step: 3 });
    expect(story(staff(player, 'reset'))).toEqual(['reset', 1, 2, 'solved', 'reset', 1]);
  });

  it('cannot be paused by a dialog', () => {
    const player = room([squares], {}, { game: 'squares' });
    expect(player.send({ type: 'cover', covered: true }).wait(20_000).status.phase).toBe('lost');
  });

  it('asks for a code once, though its game has two levels', () => {
    const player = room([{ game: GAMES.code, position: 'A1 B2 C3' }]);
    expect(story(player.tap('A1 B2 C3'))).toEqual([1, 'solved']);
  });
});

describe('a lock', () => {
  it('counts the key that wakes it, however quickly the next follows', () => {
    const player = room([{ ...lock, timeLimitMs: 60_000 }]);
    for (const key of CODE.split(' ')) player.down(key).wait(60).up(key).wait(60);
    expect(story(player)).toEqual([1, 'solved']);
  });

  it('goes on waiting when its time runs out and it is dealt again', () => {
    const player = room([{ ...lock, timeLimitMs: 4000 }]);
    const drum = (ms) => {
      for (let at = 0; at < ms; at += 100) player.down('A2').wait(50).up('A2').wait(50);
      return player.state.round.position.presses;
    };
    const counts = Array.from({ length: 6 }, () => [drum(4000), player.wait(3000)][0]);
    expect(player.state.round.number).toBeGreaterThan(3);
    // The third wait, of 20 s, begins after 72 presses.
    expect(counts.at(-1)).toBe(72);
    expect(story(player.wait(40_000).tap(CODE))).toEqual([1, 'solved']);
  });

  it('shows no demonstration', () => {
    const player = room([lock]);
    const { cells } = player.scene;
    for (let n = 0; n < 50; n++) expect(player.wait(300).scene.cells).toEqual(cells);
  });

  it('does not forget its wrong presses when it is left', () => {
    const player = room([lock]).tap('A2 A2 A2').wait(900_000);
    expect(player.state.round.position.presses).toBe(3);
  });
});
