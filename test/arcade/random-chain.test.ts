import fc from 'fast-check';
import { expect, it } from 'vitest';
import { progressOf } from '../../src/arcade/chain.ts';
import { isLive } from '../../src/arcade/round.ts';
import { GAMES } from '../../src/games/index.ts';
import { ACTIONS } from '../../src/grid/input.ts';
import { Player } from '../support/player.ts';
import { holds } from '../support/property.ts';

const STEPS = [
  { game: GAMES.lock, position: 'B2 B2 A1 C3', keys: 'B2 B2 A1 C3' },
  { game: GAMES.code, position: 'A1 B2 C3', keys: 'A1 B2 C3' },
  { game: GAMES.squares, position: '110/110/000', timeLimitMs: 20_000, keys: 'A1' },
  { game: GAMES.kings, position: 'RRR/G.G/.G. g', opponent: 'perfect', keys: 'C2-B2' },
  { game: GAMES.tictactoe, position: 'XX./OO./...', opponent: 'perfect', keys: 'A3' },
  { game: GAMES.slide, position: '123/456/.78', keys: 'C2 C3' },
];
const chain = fc.record({
  steps: fc.array(fc.constantFrom(...STEPS), { minLength: 2, maxLength: 4 }),
  staysSolved: fc.boolean(),
});
const input = fc.oneof(
  { weight: 8, arbitrary: fc.constant({ type: 'answer' }) },
  {
    weight: 4,
    arbitrary: fc.record({ type: fc.constantFrom('press', 'down', 'up'), cell: fc.nat(8) }),
  },
  { weight: 2, arbitrary: fc.record({ type: fc.constantFrom(...ACTIONS) }) },
  fc.record({ type: fc.constantFrom('skip', 'solve', 'reset'), staff: fc.constant(true) }),
  fc.record({ type: fc.constant('link'), connected: fc.boolean() }),
  fc.record({ type: fc.constant('hours'), closed: fc.boolean() }),
);
const pause = fc.oneof(fc.nat(500), fc.nat(6000), fc.constant(4000), fc.nat(200_000));
const script = fc.array(fc.tuple(input, pause), { maxLength: 50, size: 'max' });

function send(player, { staff, ...next }) {
  const { steps, step } = { ...player.state.config.puzzle, ...player.state.config };
  if (next.type === 'answer') return player.press(steps[step - 1].keys);
  return (staff ? player.ask('line') : player).send(next);
}

it('opens only when every step has been won in order, and can always be finished', () => {
  let earned = 0;
  void holds(
    fc.property(chain, script, (puzzle, inputs) => {
      const player = new Player({ puzzle, abandonAfterMs: 90_000 });
      let won = 0;
      for (const [next, ms] of inputs) {
        player.events = [];
        send(player.wait(ms), next);
        const before = won;
        for (const { type, record } of player.events) {
          if (type === 'finished' && record.result === 'won' && record.winner !== 'red') won += 1;
        }
        const { step, solved } = progressOf(player.state);
        const opened = player.eventsOf('solved').length;
        if (next.staff) won = solved ? 0 : step - 1;
        else {
          expect(opened).toBe(Number(won > before && won === puzzle.steps.length));
          earned += opened;
          if (opened) won = 0;
          if (!solved) expect(step).toBe(won + 1);
        }
        if (puzzle.steps.some(({ game }) => game === GAMES.lock)) {
          expect(JSON.stringify([player.status, player.scene])).not.toContain(STEPS[0].position);
        }
      }

      for (let cell = 0; cell < 9; cell++) player.send({ type: 'up', cell });
      player.send({ type: 'link', connected: true }).send({ type: 'hours', closed: false });
      player.wait(4000).ask('line').ask('reset').events = [];
      for (const { keys } of puzzle.steps) {
        expect(isLive(player.wait(6000).state.round)).toBe(true);
        player.press(keys);
      }
      expect(player.eventsOf('solved')).toHaveLength(1);
    }),
  );
  expect(earned).toBeGreaterThan(5);
});
