import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createArcade, nextChangeAt, step } from '../../src/arcade/arcade.ts';
import { arcadeConfig } from '../../src/arcade/config.ts';
import { GAMES } from '../../src/games/index.ts';
import { Attempts, numberOf, streakAt } from '../../src/web/share/daily.ts';
import { readLink, replayLink } from '../../src/web/share/links.ts';
import { gridOf, offersFor } from '../../src/web/share/offers.ts';
import { LinkError, pack } from '../../src/web/share/packed.ts';
import { holds } from '../support/property.ts';

const CONFIG = arcadeConfig({ games: Object.values(GAMES), seed: 1, sessionId: 'test' });
const TODAY = '2026-12-30';

/** The arcade that a link opens, or why it opens none. */
async function open(link, today = TODAY) {
  const linked = await readLink(link, CONFIG);
  if (linked instanceof LinkError) return linked.reason;
  return step(createArcade({ ...CONFIG, ...linked }, 0, today), { type: 'ready' }, 0);
}

const press = (state, cell) => step(state, { type: 'press', cell }, state.now + 700);

function runOut(from) {
  let state = from;
  while (!state.round.end && nextChangeAt(state) < 600_000) {
    state = step(state, { type: 'tick' }, nextChangeAt(state));
  }
  return state;
}

const HOST = { text: (id) => id, gameText: () => '', pageConfig: { title: '' } };

/** The links that Share offers, by the last word of their labels. */
async function shared(state) {
  const offers = await offersFor(HOST, state);
  return Object.fromEntries(offers.map(({ label, link }) => [label.split('_')[1], link]));
}

const STAGES = CONFIG.games.flatMap(({ id, modes }) =>
  modes
    .filter(({ daily }) => !daily)
    .flatMap(({ id: mode, stages }) =>
      stages.map((_, at) => `game=${id}&mode=${mode}${stages[1] ? `&level=${at + 1}` : ''}`),
    ),
);

it('gives any deal, position and finished game a link that opens the same', async () => {
  const keys = fc.array(fc.nat(8), { maxLength: 12, size: 'max' });
  const opponents = fc.constantFrom('human', 'easy');
  let replays = 0;
  const same = async (stage, seed, number, opponent, isRed, cells) => {
    const hasSides = opponent !== 'human' && GAMES[new URLSearchParams(stage).get('game')].reply;
    const against = `opponent=${opponent}${hasSides && isRed ? '&side=red' : ''}`;
    let state = await open(`${stage}&seed=${seed}&round=${number + 1}&${against}`);
    const { start, rules, game } = state.round;
    const again = await open((await shared(state)).start);
    expect(again.round).toEqual(state.round);

    for (const cell of cells) if (!state.round.end) state = press(state, cell);
    if (!state.round.end) {
      const { notation } = state.round;
      const { position: link } = await shared(state);
      const parsed = game.rules.parse(notation, rules).value;
      if (notation === start || game.rules.outcome(parsed, [])) expect(link).toBeUndefined();
      else expect((await open(link)).round.notation).toBe(game.rules.format(parsed));
      if (game.secret) expect(link ?? '').not.toContain('position=');
    }

    const ended = runOut(state);
    const { round } = ended;
    if (!round.end) return;
    const replay = await open((await shared(ended)).replay);
    expect(replay.round).toMatchObject({ start, playedBy: { script: round.log } });
    expect(runOut(replay).round.end.result).toBe(round.end.result);
    replays++;
  };
  const stages = fc.constantFrom(...STAGES);
  const deals = [stages, fc.nat(), fc.nat(50), opponents, fc.boolean()] as const;
  await holds(fc.asyncProperty(...deals, keys, same), 150);
  expect(replays).toBeGreaterThan(50);
});

it('offers no position of a duel while its winning point is shown', async () => {
  const before = await open('game=duel&position=4-0 seed 0');
  // Red's false start gives green the match, which ends once the point has been shown.
  const state = press(before, 2);
  expect(state.round).toMatchObject({ notation: '5-0 seed 0', end: null });
  const links = await shared(state);
  expect(Object.keys(links)).toEqual(['start']);
  expect((await open(links.start)).round.notation).toBe('4-0 seed 0');
});

const TIMED = {
  game: 'squares',
  mode: 'classic',
  rules: { timeLimitMs: 5000 },
  start: '001/001/111',
  moves: [[900, 'A1']],
  durationMs: 5000,
  result: 'lost',
  presses: 1,
  assisted: false,
};

it('gives a round or a message for any text', async () => {
  const names = 'game mode level seed round position opponent side daily replay hidden __proto__';
  const words = ['squares', 'kings', 'campaign', 'daily', '3', '-1', '110/001/010', TODAY, '1.'];
  const value = fc.oneof(fc.constantFrom(...words), fc.string(), fc.json());
  const field = fc.tuple(fc.constantFrom(...names.split(' ')), value).map((pair) => pair.join('='));
  const game = fc.constantFrom(...Object.keys(GAMES)).map((id) => `game=${id}`);
  const fields = fc
    .tuple(game, fc.array(field, { maxLength: 2 }))
    .map((all) => all.flat().join('&'));
  const altered = fc
    .tuple(fc.constantFrom(...Object.keys(TIMED), 'level', 'side'), fc.jsonValue())
    .map(([name, wrong]) => replayLink({ ...TIMED, [name]: wrong }));
  const opens = async (link) => {
    const state = await open(await link);
    if (typeof state === 'string') expect(['damaged', 'game', 'long', 'newer']).toContain(state);
    else expect(state.round).not.toBeNull();
  };
  const links = fc.oneof(fc.string({ unit: 'binary' }), field, fields, altered);
  await holds(fc.asyncProperty(links, opens), 600);
});

it('refuses a replay that is cut short anywhere', async () => {
  const link = await replayLink(TIMED);
  expect((await open(`${link}).`)).round.playedBy.kind).toBe('replay');
  for (let end = 0; end < link.length; end++)
    expect(await open(link.slice(0, end))).toBe('damaged');
});

it.each([
  ['game=chess', 'game'],
  ['game=<b>call+us</b>', 'damaged'],
  ['game=squares&level=99', 'damaged'],
  ['game=squares&position=1', 'damaged'],
  ['daily=2026-02-30', 'damaged'],
  ['replay=2.abc', 'newer'],
  [`game=squares&position=${'1'.repeat(8000)}`, 'long'],
])('refuses link %#', async (link, reason) => expect(await open(link)).toBe(reason));

it('refuses a short link that unpacks to a long one', async () => {
  expect(await open(`replay=${await pack('x'.repeat(1e6))}`)).toBe('long');
});

it('opens a replay of version 1', async () => {
  const { round } = await open(
    'replay=1.eJwdzbEOwjAMBNB_udkSzsBANnb4gqpD1BgUKWkgTuhQ9d-RO9xy0rvb8Q5F4KHfEZooCKVGK5YcVNMCQhtZFH5HT0UeqaT-VPgrMx8E7aF1eDC7i8U5d278jEzTjZlwd5hnQhwt9FRX02ffREc2vNUVhE8TVWOOYN_aJcK_QlY5_j5INHkA',
  );
  expect(round).toMatchObject({ start: TIMED.start, playedBy: { script: TIMED.moves } });
});

it('deals the puzzle of the day that a link names, whatever the date', async () => {
  const { round } = await open('game=Squares&amp;mode=daily');
  for (const today of ['2026-12-29', TODAY, '2027-03-01']) {
    const linked = (await open(`daily=${TODAY}.`, today)).round;
    expect(linked.start).toBe(round.start);
    expect(linked.run.unranked).toBe(today === TODAY ? undefined : 'outdated');
  }
  expect(['2025-12-31', '2026-01-01', TODAY].map(numberOf)).toEqual(['2025-12-31', '#1', '#364']);
});

it('keeps a streak of first attempts that were won in time and with no hint', async () => {
  const values = new Map();
  const attempts = new Attempts({
    store: { values, set: (name, value) => values.set(name, value) },
  });
  async function play(day, how, today = day) {
    let state = await open(`daily=${day}`, today);
    attempts.follow(state, { round: null });
    const send = (input) => {
      const before = state;
      attempts.follow((state = step(state, input, state.now + 700)), before);
    };
    if (how === 'hint') send({ type: 'hint' });
    while (how !== 'leave' && !state.round.end) {
      send({ type: 'press', cell: GAMES.squares.rules.best(state.round.position, [])[0][0] });
    }
    return streakAt(values, { game: GAMES.squares, day: today });
  }
  expect(await play('2026-02-28', 'win')).toBe(1);
  expect(await play('2026-03-01', 'win')).toBe(2);
  expect(await play('2026-03-01', 'leave')).toBe(2);
  expect(streakAt(values, { game: GAMES.squares, day: '2026-03-02' })).toBe(2);
  expect(await play('2026-03-02', 'win', '2026-03-03')).toBe(0);
  expect(await play('2026-03-03', 'win')).toBe(1);
  expect(await play('2026-03-04', 'leave')).toBe(0);
  expect(await play('2026-03-04', 'win')).toBe(0);
  expect(await play('2026-03-05', 'hint')).toBe(0);
  await play('2026-03-07', 'win', '2026-03-06');
  await play('2026-03-08', 'win', '2026-03-06');
  const streakOn = (day) => streakAt(values, { game: GAMES.squares, day });
  expect(['2026-03-07', '2026-03-08'].map(streakOn)).toEqual([1, 0]);
});

it('draws a square for each move, up to twenty', () => {
  expect(gridOf('+-++++?')).toEqual(['🟩⬛🟩🟩🟩', '🟩🟦']);
  expect(gridOf('-'.repeat(23)).slice(3)).toEqual(['⬛⬛⬛⬛⬛', '+3']);
});
