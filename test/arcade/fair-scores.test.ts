import { describe, expect, test } from 'vitest';
import { GAMES } from '../../src/games/index.ts';
import { COVER_MS } from '../../src/grid/input.ts';
import { tableOf } from '../../src/grid/record.ts';
import { formatSeconds } from '../../src/grid/text.ts';
import { encodeLine, gameEntry } from '../../src/scores/line.ts';
import { decodeLine } from '../../src/scores/read-line.ts';
import { bestScoresOf, tallyOf } from '../../src/scores/tally.ts';
import { open } from '../store/open.ts';
import { Player } from '../support/player.ts';

const DAY = '2026-03-14';
const at = `${DAY}T12:00:00+00:00`;
const stored = (record, id) => decodeLine(encodeLine(gameEntry(record, { id, at })).trim()).entry;
const signed = (id, initials) => ({ type: 'initials', id, at, initials });
const idsIn = (entries, ranking, period = 'today', day = DAY) =>
  tableOf(bestScoresOf(tallyOf(entries, day))[period], 'squares', ranking).map(({ id }) => id);
const daily = (more = {}) => new Player({ game: 'squares', mode: 'daily', ...more });

test('only boards of four presses or more rank, and the screen says so', () => {
  const minimums = new Set();
  for (let seed = 1; seed <= 40; seed++) {
    const player = new Player({ game: 'squares', seed });
    const isShort = player.state.round.minimum < 4;
    minimums.add(player.state.round.minimum);
    expect(player.scene.message.includes('4 presses or more')).toBe(isShort);
    expect(player.solve().scene.message.includes('4 presses or more')).toBe(isShort);
    const [record] = player.records;
    expect(idsIn([stored(record, 'a')], 'time')).toEqual(isShort ? [] : ['a']);
    // As earlier releases stored it.
    for (const ranking of ['time', undefined])
      expect(idsIn([stored({ ...record, ranking }, 'a')], 'time')).toEqual(['a']);
  }
  expect([...minimums]).toEqual(expect.arrayContaining([3, 4]));
});

test('a board that a player took a hint on does not rank when it is dealt again', () => {
  const [classic] = GAMES.squares.modes;
  const { position } = daily().state.round;
  const game = {
    ...GAMES.squares,
    modes: [{ ...classic, stages: [{ deal: () => ({ position }) }] }],
  };
  const again = (player) => player.wait(500).ask('start').solve().records.at(-1).ranking;
  expect(again(new Player({ game, games: [game] }))).toBe('time');
  expect(again(new Player({ game, games: [game] }).ask('hint'))).toBe('none');
});

describe('the daily puzzle', () => {
  const won = (id, ms, more) => stored(daily(more).wait(ms).solve().records[0], id);

  test('has a table for today alone', () => {
    const entries = [won('a', 9000)];
    expect(idsIn(entries, 'daily')).toEqual(['a']);
    expect(idsIn(entries, 'time')).toEqual([]);
    expect(idsIn(entries, 'daily', 'allTime')).toEqual([]);
    expect(idsIn(entries, 'daily', 'today', '2026-03-15')).toEqual([]);
  });

  test('does not rank a second try in a visit, even if the first was given up', () => {
    const player = daily().wait(9000).ask('start');
    expect(player.scene.message).toContain('does not rank');
    expect(player.solve().records[0].ranking).toBe('none');
  });

  test('counts a try that was left, also after a restart', async () => {
    const { journal } = await open();
    const { events } = daily().ask('hint').ask('start').state;
    journal.abandon(events.find(({ type }) => type === 'abandoned').record);
    const second = await journal.append(daily().solve().records[0]);
    expect(journal.rankOf(second).today).toBeUndefined();
  });

  test.each([true, false])('gives its answer away unless visitors share it: %s', (shared) => {
    const player = daily({ shared }).ask('hint');
    expect(player.state.round.assisted).toBe(!shared);
    expect(player.scene.offered.includes('hint')).toBe(!shared);
    expect(player.ask('menu').scene.cells.some(({ caption }) => caption === 'Hint')).toBe(!shared);
    const { message } = daily({ shared }).wait(60_000).scene;
    expect(/[ABC][123] [ABC][123]/.test(message)).toBe(!shared);
  });

  test("keeps one player's first try, won or lost", () => {
    expect(idsIn([won('a', 9000), won('b', 2000)], 'daily')).toEqual(['a']);
    const lost = stored(daily().wait(60_000).records[0], 'a');
    expect(idsIn([lost, won('b', 2000)], 'daily')).toEqual([]);
  });

  test('ranks visitors apart, and the first try of the same initials', () => {
    const tries = [9000, 5000, 2000].map((ms, index) => won('abc'[index], ms, { shared: true }));
    expect(idsIn(tries, 'daily')).toEqual(['c', 'b', 'a']);
    expect(idsIn([...tries, signed('a', 'ANN'), signed('c', 'ANN')], 'daily')).toEqual(['b', 'a']);
  });

  test("is not in the next day's table when it ends after midnight", () => {
    const player = daily().send({ type: 'date', day: '2026-03-15' });
    expect(player.solve().records[0].ranking).toBe('none');
  });
});

describe('after a loss', () => {
  test('Squares names its solution and plays it, and that board then solves nothing', () => {
    const player = daily().press('A1').wait(60_000);
    const [, keys] = /The solution: ([^.]+)\./.exec(player.scene.message);
    expect(daily().press('A1').press(keys).status.phase).toBe('won');
    const marked = keys.split(' ').map((_, index) => {
      const { cells } = player.wait(index === 0 ? 4100 : 1200).scene;
      return cells.find(({ marks }) => marks.includes('hint')).label.slice(0, 2);
    });
    expect(marked.join(' ')).toBe(keys);
    expect(player.ask('start').solve().eventsOf('solved')).toEqual([]);
  });

  test.each([false, true])('a fixed puzzle does not (player hints: %s)', (playerHints) => {
    const puzzle = { position: '110/001/010', playerHints };
    const { scene, status } = new Player({ game: 'squares', puzzle }).wait(34_500);
    expect(status.phase).toBe('lost');
    expect(scene.message).not.toContain('solution');
    expect(scene.cells.flatMap(({ marks }) => marks)).toEqual([]);
  });

  test.each([false, true])('a mistake is told only with player hints (%s)', (playerHints) => {
    const puzzle = { position: 'GRR/.../RGG g', playerHints };
    const start = () => new Player({ game: 'kings', opponent: 'perfect', puzzle });
    const lost = ['A1-B1', 'A1-B2', 'C2-B2', 'C3-B2', 'C3-B3']
      .map((move) => start().press(move).wait(2500))
      .find(({ status }) => status.winner === 'red');
    expect(lost.scene.message.includes('would have won')).toBe(playerHints);
    expect(lost.scene.cells.some(({ marks }) => marks.includes('mistake'))).toBe(playerHints);
  });
});

describe('faulty keys', () => {
  const allButB2 = [0, 1, 2, 3, 5, 6, 7, 8];

  test.each(['classic', 'campaign'])('open nothing by easing %s', (mode) => {
    const player = new Player({ game: 'squares', mode, deadKeys: allButB2 }).solve();
    expect(player.status.phase).toBe('won');
    expect(player.eventsOf('solved')).toEqual([]);
    expect(player.records[0].ranking).toBe('none');
  });

  test('leave a fixed puzzle that does not need them as it is', () => {
    const puzzle = { position: '010/111/010' };
    const player = new Player({ game: 'squares', puzzle, deadKeys: allButB2 }).solve();
    expect(player.eventsOf('solved')).toHaveLength(1);
  });
});

test("a screen's dialog pauses a round, but not for ever, and a paused time does not rank", () => {
  const player = daily().wait(1000).send({ type: 'cover', covered: true });
  expect(player.fork().send({ type: 'cover', covered: false }).status.phase).toBe('playing');
  expect(player.wait(COVER_MS - 1).status.phase).toBe('paused');
  expect(player.wait(501).solve().records[0]).toMatchObject({ durationMs: 1500, ranking: 'none' });
});

test('a time is written with two decimals', () => {
  expect([formatSeconds(1586), formatSeconds(2000, 'de')]).toEqual(['1.59', '2,00']);
  expect(daily().wait(1586).solve().scene.message).toContain('1.59 s');
});
