import { expect, it } from 'vitest';
import { totalAtStake } from '../../src/arcade/result.ts';
import { bestMove, isLive, isRealTime } from '../../src/arcade/round.ts';
import { pageOf } from '../../src/arcade/state.ts';
import { pick, randomFor } from '../../src/kit/random.ts';
import { formatMove } from '../../src/kit/rules.ts';
import { GAMES } from '../../src/games/index.ts';
import { CELL_NAMES } from '../../src/grid/cell.ts';
import { Player } from '../support/player.ts';
import { FUZZ_SCALE, FUZZ_SEED } from '../support/property.ts';

const PAUSES = [0, 120, 250, 500, 500, 700, 1100, 1600, 2600, 9000];

/** Long enough since their last tap for the next to be a choice of its own. */
function calm(player) {
  const later = player.fork().wait(400);
  return later.state.initials ? later.wait(1000) : later;
}

const inPlay = ({ state }) => isLive(state.round) && !state.menu;

function deedOf({ state, scene }, random) {
  const key = pick(CELL_NAMES, random);
  const lit = CELL_NAMES.filter((_, cell) => scene.cells[cell].caption);
  const best = inPlay({ state }) && bestMove(state.round);
  const roll = random(20);
  if (roll < 13 && best) return { name: 'move', do: (one) => one.press(formatMove(best)) };
  if (roll < 15) {
    const aimed = roll < 13 && lit.length > 0 ? pick(lit, random) : key;
    return { name: 'key', do: (one) => one.down(aimed).wait(60).up(aimed) };
  }
  if (roll < 16) return { name: 'hold', do: (one) => one.hold(key) };
  const name = pick(['start', 'start', 'menu', 'menu', 'undo', 'hint', 'mute', 'colour'], random);
  return { name, do: (one) => one.ask(name) };
}

function checkTheScreenIsTrue(player) {
  const { scene } = calm(player);
  const pageAfter = (deed) => pageOf(deed(calm(player)).state);
  if (scene.prompting) expect(pageAfter((one) => one.press('C3'))).not.toBe(scene.page);
  if (scene.enabled.start) expect(pageAfter((one) => one.ask('start'))).not.toBe(scene.page);
  if (scene.enabled.menu) expect(pageAfter((one) => one.ask('menu'))).not.toBe(scene.page);
  if (scene.holdOpensMenu) {
    const held = calm(player).down('A2').wait(1000);
    const timePassed = calm(player).wait(1000).state.round.end;
    if (!timePassed && held.records[0]?.result !== 'won') expect(held.status.phase).toBe('menu');
  }
  expect(JSON.stringify(scene)).not.toMatch(/\{\w+[,}]|"[a-z]+\.[a-z_.]+"|undefined|NaN/);
}

function checkADoubleTapIsOneChoice(player, deed) {
  const once = deed.do(calm(player));
  const isChoice =
    ['start', 'menu'].includes(deed.name) || (deed.name === 'key' && !inPlay(calm(player)));
  if (!isChoice || pageOf(once.state) === pageOf(calm(player).state)) return;
  const twice = deed.do(once.fork().wait(150));
  once.wait(twice.state.now - once.state.now);
  const outcome = ({ state, status }) => [pageOf(state), status, state.initials];
  expect(outcome(twice)).toEqual(outcome(once));
}

function checkNothingEarnedIsLost(before, after) {
  const { round, awaitingInitials, initials, menu } = before.state;
  const runGoesOn = round && after.state.round?.run.firstRound === round.run.firstRound;
  if (awaitingInitials && !after.state.awaitingInitials)
    expect(after.scene.screen).toBe('initials');
  if (round && totalAtStake(round) > 0 && !runGoesOn) expect(before.scene.message).toMatch(/total/);
  if (isLive(round) && round.game.rules.turn && round.history.length > 0 && !runGoesOn) {
    expect(['restart', 'leave']).toContain(menu?.name);
  }
  const skipped = after.eventsOf('note').some(({ cell }) => CELL_NAMES[cell] === 'B1');
  if (initials && initials.letters !== 'AAA' && !after.state.initials && !skipped) {
    expect(after.eventsOf('initials')).toMatchObject([{ initials: initials.letters }]);
  }
}

function checkEverythingIsHeard(before, after) {
  const [was, is] = [before.state.round, after.state.round];
  if (!inPlay(after) || isRealTime(is.game)) return;
  const happened =
    was?.number !== is.number || was.position !== is.position || after.cues.includes('refusal');
  if (!happened) return;
  expect(after.scene.announcementId).not.toBe(before.scene.announcementId);
  expect(after.scene.announcement).not.toBe('');
}

function checkTheNextVisitorStartsAfresh(player) {
  const { state, scene } = player.fork().wait(160_000);
  expect([scene.screen, scene.muted, state.colourChanges]).toEqual(['attract', false, 0]);
}

it(
  'a careless visitor is never misled and loses nothing, on every screen of every game',
  () => {
    const seen = new Set();
    const ids = Object.keys(GAMES);
    for (let visit = 0; visit < 20 * FUZZ_SCALE; visit++) {
      const random = randomFor(FUZZ_SEED, visit);
      // Chance alone would not lead to every game.
      const opening =
        visit % 5 === 0
          ? { game: 'squares', mode: 'campaign', level: 1 + random(11) }
          : { game: ids[visit - Math.ceil(visit / 5)] };
      let player = new Player({
        games: Object.values(GAMES),
        seed: visit,
        abandonAfterMs: 90_000,
        ...opening,
      });
      for (let deeds = 0; deeds < 80; deeds++) {
        const before = player.fork().wait(pick(PAUSES, random));
        const deed = deedOf(before, random);
        checkTheScreenIsTrue(before);
        checkADoubleTapIsOneChoice(before, deed);
        player = deed.do(before.fork());
        checkNothingEarnedIsLost(before, player);
        checkEverythingIsHeard(before, player);
        for (const { round, record } of [
          ...before.eventsOf('finished'),
          ...player.eventsOf('finished'),
        ]) {
          if (record.ranking) player.send({ type: 'best', round, rank: 1 + random(10) });
        }
        const { screen, game, page } = player.scene;
        seen.add(screen === 'menu' ? page.split(' ')[0] : `${screen} ${game}`);
      }
      checkTheNextVisitorStartsAfresh(player);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...'games modes levels opponents sides round restart leave'.split(' '),
        ...ids.map((game) => `round ${game}`),
        ...['squares', 'echo', 'moles'].map((game) => `initials ${game}`),
      ]),
    );
  },
  60_000 * FUZZ_SCALE,
);
