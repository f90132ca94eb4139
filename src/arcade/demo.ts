import { pick, randomFor } from '../kit/random.ts';
import type { Move } from '../kit/rules.ts';
import { withMove } from './changes.ts';
import { firstChoice, isSecretStep, offeredGames } from './config.ts';
import { clearView, dealFor } from './deal.ts';
import { homePage } from './menus.ts';
import { earlierPositions, isRealTime, newRound, type Round } from './round.ts';
import type { ArcadeState } from './state.ts';
import { TIMING } from './timing.ts';

const LONGEST_DEMO = 16;

function withNextDemoMove(state: ArcadeState, round: Round): ArcadeState {
  const wait = isRealTime(round.game) ? TIMING.realTimeDemoMove : TIMING.demoMove;
  // Players would take a lock's demonstration for its code.
  const nextAt = isSecretStep(state.config) ? Infinity : state.now + wait;
  return { ...state, round: { ...round, playedBy: { kind: 'demo', nextAt } } };
}

/** Attract mode: the next game in turn begins to play itself. With none that can, the menu. */
export function startDemo(state: ArcadeState): ArcadeState {
  const { config, demosShown, broken, now } = state;
  const games = offeredGames(config).filter(({ id }) => !broken.includes(id));
  const game = games[demosShown % games.length];
  if (!game) return { ...clearView(state), menu: homePage(state) };
  const choice = { ...firstChoice(config, game), opponent: 'human' } as const;
  // A negative number and no real date, so that it is not dealt a player's board or today's puzzle.
  const number = -1 - demosShown;
  const { position, rules } = dealFor(
    choice,
    config.seed,
    number,
    `demo ${number}`,
    config.deadKeys,
  );
  const { timeLimitMs: _untimed, ...others } = rules ?? {};
  const round = newRound(choice, { position, rules: others }, number, now);
  return withNextDemoMove({ ...clearView(state), demosShown: demosShown + 1 }, round);
}

function demoMove({ config }: ArcadeState, round: Round): Move | undefined {
  const { game, position, history, number } = round;
  const random = randomFor('demo', config.seed, number, history.length);
  const earlier = earlierPositions(round);
  // Unequal players, so that onlookers see how a game is won.
  const strength = history.length % 2 === 0 ? 'perfect' : 'easy';
  if (game.reply) return game.reply(position, strength, random, earlier);
  const moves = game.rules.best?.(position, earlier) ?? game.rules.moves(position);
  if (isRealTime(game)) return moves[0];
  return moves.length > 0 ? pick(moves, random) : undefined;
}

export function stepDemo(state: ArcadeState, round: Round): ArcadeState {
  const realTime = isRealTime(round.game);
  const longEnough = realTime
    ? state.now - round.dealtAt >= TIMING.realTimeDemo
    : round.history.length >= LONGEST_DEMO;
  if (round.end || longEnough) return startDemo(state);
  const move = demoMove(state, round);
  const moved = move && withMove(round, move, state.now);
  return moved || realTime ? withNextDemoMove(state, moved ?? round) : startDemo(state);
}
