import { expect, it } from 'vitest';
import { checkGame } from '../../src/kit/check.ts';
import { GAMES } from '../../src/games/index.ts';

const { squares, moles } = GAMES;
const withRules = (rules, game = squares) => ({ ...game, rules: { ...game.rules, ...rules } });
const withStage = (stage) => ({ ...squares, modes: [{ id: 'one', stages: [stage] }] });
const solved = squares.rules.parse('000/000/000')['value'];
let calls = 0;
const short = (deal, play = (at) => at, more = {}) => ({
  id: 'short',
  deal,
  rules: { play, outcome: () => undefined },
  look: () => Array(9).fill('lit'),
  ...more,
});
const start = () => ({ hits: 0 });
/** Answers each position's first two calls alike, as chance may. */
function luckyTwice() {
  const answers = [1, 1, 2];
  const game = short(start);
  return withRules({ moves: () => [[0]], play: () => ({ hits: answers.shift() }) }, game);
}

it.each(Object.keys(GAMES))('%s keeps the contract, under its own id', (id) => {
  expect([GAMES[id].id, checkGame(GAMES[id])]).toEqual([id, []]);
});

it('takes a position that holds a bigint', () => {
  const deal = (random) => ({
    position: { ...squares.modes[0].stages[0].deal(random).position, big: 1n },
  });
  expect(checkGame(withStage({ deal }))).toEqual([]);
});

it.each([
  [42, 'a game must be an object with id, rules, look, modes'],
  [{ ...squares, id: 'two words' }, 'id must be up to 40 letters'],
  [withRules({ play: undefined }), 'rules.play is missing: it must be a function'],
  [{ ...squares, modes: [] }, 'modes must be a list of one or more'],
  [withStage({}), 'modes[0].stages[0].deal is missing'],
  [{ ...squares, texts: { a: 1 } }, 'texts.a must be text, not 1'],
  [{ ...squares, pieces: { lit: { shape: 'cat' } } }, 'pieces.lit.shape must be one of disc'],
  [withRules({ advance: undefined }, moles), 'rules.nextChange and rules.advance go together'],
  [withRules({ outcome: undefined }), 'rules.outcome is missing'],
  [
    withRules({ hint: () => [] }),
    'rules.hint is unknown, and is never used. The nearest name is rules.best',
  ],
  [{ ...squares, score: () => 1 }, 'The nearest name is rules.score'],
  [
    { ...squares, pieces: { gren: {} } },
    'pieces.gren can never match a look. The nearest name is pieces.green',
  ],
  [{ ...squares, lights: (still) => still.with(5, [0, 300, 0]) }, 'but gave 300 at B3[1]'],
  [{ ...squares, look: () => Array(9).fill({ look: 'lit', label: 7 }) }, 'but gave 7 at A1.label'],
  [{ ...squares, look: () => Array(8).fill('lit') }, 'but gave a list of 8'],
  [{ ...squares, pieces: { lit: { name: 'a.gem' } } }, 'texts has no "a.gem"'],
  [{ ...squares, modes: [squares.modes[0], { ...squares.modes[0] }] }, 'two modes have the id'],
  [withStage({ deal: () => ({ position: solved }) }), 'deal gave a finished game'],
  [withStage({ deal: () => ({ position: calls++ }) }), 'deal must draw on its `random` alone'],
  [{ ...squares, look: () => Array(9).fill('pink') }, 'look must give nine of'],
  [withRules({ moves: () => [4] }), 'rules.moves must give a list of moves'],
  [withRules({ best: () => [[0, 1]] }), 'rules.best gave a move that rules.moves does not list'],
  [withRules({ play: () => undefined }), 'gave no position'],
  [withRules({ play: (at) => Object.assign(at, { calls: calls++ }) }), 'changed the position'],
  [withRules({ score: () => JSON.parse('') }), 'rules.score threw'],
  [withRules({ parse: () => moles.rules.parse('1') }, moles), 'a replay went another way'],
  [withRules({ nextChange: () => 0 }, moles), 'rules.nextChange gave 0, which is not after 0'],
  [short(() => undefined), 'deal must give a position, but gave undefined'],
  [short((random) => random()), 'deal threw: random takes one number'],
  [short((random) => random(1, 9)), 'deal threw: random takes one number'],
  [short(() => ({ seen: [new Set()] })), 'deal must give JSON, but gave a Set at seen[0]'],
  [short(start, (at) => ({ hits: at.hit + 1 })), 'must give JSON, but gave NaN at hits'],
  [short(start, (at) => at.hits > 0 && at), 'gave false. To refuse a move, give undefined'],
  [short(start, (at, key) => (key === 4 ? at : undefined)), 'rules.play refuses every first move'],
  [short(start, (at) => (at.hits ? undefined : { hits: 1 })), 'where no move is left'],
  [luckyTwice(), 'rules.play of A1 gave different answers for the same position'],
  [short(start, undefined, { title: 'Short' }), 'The title is texts["game.short"]'],
  [short(start, undefined, { texts: { 'game.tap.rule1': '' } }), 'the game\'s id is "short"'],
])('names what is wrong with a game: %#', (game, problem) => {
  expect(checkGame(game)[0]).toContain(problem);
});
