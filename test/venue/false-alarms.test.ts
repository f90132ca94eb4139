import { expect, it } from 'vitest';
import { pick, randomFor } from '../../src/kit/random.ts';
import { GAMES, MENU_GAMES } from '../../src/games/index.ts';
import { CELLS } from '../../src/grid/cell.ts';
import { DeadKeyDetector, SILENCE_LIMIT } from '../../src/venue/dead-keys.ts';
import { FUZZ_SCALE } from '../support/property.ts';

// `FUZZ_SCALE=80 npx vitest run false-alarms` prints the figures of docs/faults.md.
const ROUNDS = 60 * FUZZ_SCALE;
/** How many moves in a hundred are the best one; the rest are any legal move. */
const SKILLS = [30, 70, 90, 97, 100];

/** The keys that a modelled visitor presses in a round. Menus, which would only help, are left out. */
function round(game, random, deadKeys = [], skills = SKILLS) {
  const { rules } = game;
  const skill = pick(skills, random);
  const opponent = pick(['human', 'easy', 'medium', 'perfect'], random);
  const stages = pick(game.modes, random).stages;
  const suited = stages.filter(
    (stage) => stage.suits?.({ deadKeys, colour: true }) ?? deadKeys.length === 0,
  );
  if (suited.length === 0) return [];
  let { position } = pick(suited, random).deal(random, deadKeys);
  const [earlier, keys] = [[], []];
  const maxPresses = rules.advance && !game.endless && !game.secret ? Infinity : 10 + random(50);
  while (!rules.outcome(position, earlier) && keys.length < maxPresses) {
    const best = rules.best(position, earlier);
    if (rules.advance && best.length === 0) {
      position = rules.advance(position, rules.nextChange(position));
      continue;
    }
    const computer = opponent !== 'human' && rules.turn?.(position) === 'red';
    const choices = random(100) < skill ? best : rules.moves(position);
    const move = computer ? game.reply(position, opponent, random, earlier) : pick(choices, random);
    if (!computer) keys.push(...move);
    if (!rules.advance) earlier.push(position);
    position = rules.play(position, move);
    position = rules.release?.(position, move[0]) ?? position;
  }
  return keys;
}

const usedBy = (game) => game.keys?.(game.modes[0].stages[0].deal(randomFor(0)).position) ?? CELLS;

it.each(MENU_GAMES)('a venue with only $id has no false alarm, and finds a dead key', (game) => {
  const random = randomFor('visits', game.id);
  const used = usedBy(game);
  const sound = new DeadKeyDetector();
  let broken = { key: used[0], detector: new DeadKeyDetector(), rounds: 0 };
  const foundAfter: number[] = [];
  let [longest, alarms] = [0, 0];
  for (let played = 0; played < ROUNDS; played += 1) {
    const keys = round(game, random);
    for (const key of keys) {
      alarms += sound.press(key, [], used).length;
      longest = Math.max(longest, ...sound.counts);
    }
    sound.endRound();

    broken.rounds += 1;
    const heard = keys.filter((key) => key !== broken.key);
    if (heard.some((key) => broken.detector.press(key, [], used).includes(broken.key))) {
      foundAfter.push(broken.rounds);
      broken = {
        key: used[foundAfter.length % used.length],
        detector: new DeadKeyDetector(),
        rounds: 0,
      };
    } else broken.detector.endRound();
  }
  const median = foundAfter.sort((a, b) => a - b)[foundAfter.length >> 1];
  if (FUZZ_SCALE > 1) console.log(game.id, JSON.stringify({ ROUNDS, alarms, longest, median }));
  expect(longest).toBeLessThan(SILENCE_LIMIT);
  expect(median).toBeLessThan(50);
});

it.each([GAMES.duel, GAMES.tunes])(
  'players of $id who never press a wrong key raise no false alarm',
  (game) => {
    const [random, detector] = [randomFor('experts'), new DeadKeyDetector()];
    const alarms = Array.from({ length: ROUNDS }, () => {
      detector.endRound();
      const keys = round(game, random, [], [100]);
      return keys.flatMap((key) => detector.press(key, [], usedBy(game)));
    });
    expect(alarms.flat()).toEqual([]);
  },
);

it.each(['squares', 'echo', 'moles'])(
  'a key that %s deals around is still pressed, and so cleared',
  (id) => {
    const random = randomFor('after a repair', id);
    const rounds = Array.from({ length: ROUNDS / 2 }, (_, n) => CELLS[n % 9]);
    const share =
      rounds.filter((key) => round(GAMES[id], random, [key]).includes(key)).length / rounds.length;
    if (FUZZ_SCALE > 1) console.log(id, { share });
    expect(share).toBeGreaterThan(0.02);
  },
);
