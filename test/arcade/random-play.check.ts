import fc from 'fast-check';
import { expect, it } from 'vitest';
import { nextChangeAt } from '../../src/arcade/arcade.ts';
import { isRealTime } from '../../src/arcade/round.ts';
import { formatMove } from '../../src/kit/rules.ts';
import { GAMES } from '../../src/games/index.ts';
import { ACTIONS } from '../../src/grid/input.ts';
import { Player } from '../support/player.ts';
import { holds } from '../support/property.ts';

const games = Object.values(GAMES);
const cell = fc.nat(8);
const input = fc.oneof(
  { weight: 10, arbitrary: fc.record({ type: fc.constantFrom('press', 'down', 'up'), cell }) },
  { weight: 6, arbitrary: fc.record({ type: fc.constant('legal move'), choice: fc.nat(12) }) },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom(...ACTIONS, 'tick', 'ready') }) },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('link'), connected: fc.boolean() }) },
  {
    weight: 1,
    arbitrary: fc.constantFrom(
      ...['reset', 'solve', 'restart', 'line', 'activity'].map((type) => ({ type })),
      ...[true, false].map((closed) => ({ type: 'hours', closed })),
      ...[true, false].map((paused) => ({ type: 'pause', paused })),
      ...[[], [0, 4]].map((deadKeys) => ({ type: 'configure', changes: { deadKeys } })),
      { type: 'configure', changes: { puzzle: { staysSolved: true } } },
    ),
  },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('best'), round: fc.nat(3) }) },
  {
    weight: 1,
    arbitrary: fc.record({ type: fc.constant('initials'), text: fc.string({ maxLength: 4 }) }),
  },
);
const pause = fc.oneof(
  { weight: 9, arbitrary: fc.nat(700) },
  { weight: 3, arbitrary: fc.nat(3000) },
  fc.nat(50_000),
);
const script = fc.array(fc.tuple(input, pause), { maxLength: 80, size: 'max' });
const anyMode = fc
  .tuple(
    fc.constantFrom(...games.flatMap(({ id, modes }) => modes.map((mode) => [id, mode.id]))),
    fc.constantFrom('human', 'easy', 'medium', 'perfect'),
  )
  .map(([[game, mode], opponent]) => ({ game, mode, opponent }));
const setUp = fc
  .tuple(
    fc.record({
      seed: fc.nat(),
      holdMenu: fc.boolean(),
      effects: fc.constantFrom('full', 'reduced', 'off'),
    }),
    fc.oneof(
      fc.constant({}),
      { weight: 6, arbitrary: anyMode },
      fc.record({
        game: fc.constant('squares'),
        mode: fc.constantFrom('classic', 'lesson', 'daily'),
      }),
      fc.record({
        game: fc.constant('squares'),
        mode: fc.constant('campaign'),
        level: fc.integer({ min: 1, max: 12 }),
      }),
      fc.record({
        game: fc.constant('kings'),
        opponent: fc.constantFrom('human', 'easy', 'medium', 'perfect'),
        side: fc.constantFrom('green', 'red'),
      }),
    ),
  )
  .map(([common, game]) => ({
    games,
    ...common,
    ...game,
    abandonAfterMs: 40_000,
    dimAfterMs: 45_000,
  }));

/** Random presses seldom finish a game, so some inputs are whole moves, mostly good ones. */
function send(player, next) {
  const { round } = player.state;
  if (next.type !== 'legal move') return player.send(next);
  const moves =
    round &&
    (next.choice > 4
      ? round.game.rules.best?.(round.position, [])
      : round.game.rules.moves(round.position));
  return moves?.length ? player.press(formatMove(moves[next.choice % moves.length])) : player;
}

it('never throws, reaches an illegal position or leaves a text unfilled, whatever happens', () => {
  void holds(
    fc.property(setUp, script, (options, steps) => {
      const player = new Player(options);
      for (const [next, ms] of steps) {
        const { round } = send(player.wait(ms), next).wait(0).state;
        expect(nextChangeAt(player.state)).toBeGreaterThan(player.state.now);
        expect(
          player.lights
            .flat()
            .every((value) => Number.isInteger(value) && value >= 0 && value <= 255),
        ).toBe(true);
        expect(JSON.stringify(player.scene)).not.toMatch(
          /\{\w+\}|"[a-z]+\.[a-z_.]+"|undefined|NaN/,
        );
        if (!round || round.end?.forced || isRealTime(round.game)) continue;
        const { rules } = round.game;
        const replayed = round.history.reduce(
          (position, { move }) => rules.play(position, move),
          round.history[0]?.from ?? round.position,
        );
        expect(rules.parse(rules.format(round.position), round.rules)).toEqual({
          ok: true,
          value: replayed,
        });
      }
      const finished = player.events
        .filter(({ type }) => type === 'finished')
        .map(({ round }) => round);
      expect(player.eventsOf('threw')).toEqual([]);
      expect(new Set(finished).size).toBe(finished.length);
    }),
    60,
  );
});

it('reaches the same state from the same inputs, however often it is ticked', () => {
  void holds(
    fc.property(setUp, script, (options, steps) => {
      const [plain, ticked] = [new Player(options), new Player(options)];
      for (const [next, ms] of steps) {
        send(plain.wait(ms), next);
        send(ticked.wait(ms >> 1).wait(ms - (ms >> 1)), next);
      }
      expect(ticked.wait(0).state).toEqual(plain.wait(0).state);
      expect(ticked.events).toEqual(plain.events);
    }),
  );
});

it('records every game so that it plays back to the same end', () => {
  let replayed = 0;
  void holds(
    fc.property(setUp, script, (options, steps) => {
      const player = new Player(options);
      for (const [next, ms] of steps) send(player.wait(ms), next);
      for (const record of player.records) {
        replayed += 1;
        const viewer = new Player({
          games,
          opening: { replay: JSON.parse(JSON.stringify(record)) },
        }).wait(3_600_000);
        const { end, history, clock, log, points = record.score } = viewer.state.round;
        expect([end.result, end.winner, history.length, clock.ms, log, points]).toEqual([
          record.result,
          record.winner,
          record.presses,
          record.durationMs,
          record.moves,
          record.score,
        ]);
        expect(viewer.records).toEqual([]);
      }
    }),
  );
  expect(replayed).toBeGreaterThan(50);
});

it('records no presses that it cannot play back when staff solve endless play', () => {
  const { records } = new Player({ game: 'tunes', mode: 'free' }).press('A1').ask('solve');
  expect(records).toMatchObject([{ presses: 0, moves: [[0, 'solve']] }]);
});

it('ends a visit that timed out in attract mode while the machine slept', () => {
  const player = new Player({ abandonAfterMs: 90_000 }).ask('mute').wait(3_600_000);
  expect(player.state).toMatchObject({ muted: false, inUse: false });
});
