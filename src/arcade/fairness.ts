import type { ArcadeConfig } from './config.ts';
import { rankingOf } from './result.ts';
import { dealKey, modeOf, type Round, type Unranked } from './round.ts';
import type { ArcadeState } from './state.ts';

// What keeps a round out of the tables, besides a hint or an undo in it.

/** A venue keeps its tables while a switch or two await repair. */
const MOST_FAULTY_KEYS = 2;
/** Bounds the memory of a visit that never ends. */
const DEALS_REMEMBERED = 1000;

function isDaily(round: Round): boolean {
  return rankingOf(modeOf(round)) === 'daily' && !round.run.chosen;
}

/**
 * Visitors cannot be told apart, and all get the same daily puzzle. They are shown neither a hint
 * nor the solution, since anyone who saw it could then set a best time.
 */
export function hidesAnswer(round: Round | null, { shared }: ArcadeConfig): boolean {
  return shared && round !== null && isDaily(round);
}

/** Where one person plays, leaving today's puzzle uses up their try. */
export function usesUpTry(round: Round, { config, day }: ArcadeState): boolean {
  return !config.shared && isDaily(round) && (round.day ?? day) === day;
}

/** The round's deal, added to a list of them. */
export function withDeal(deals: readonly string[], round: Round): readonly string[] {
  const key = dealKey(round);
  return deals.includes(key) ? deals : [...deals, key].slice(-DEALS_REMEMBERED);
}

export function rememberHint(state: ArcadeState, round: Round): ArcadeState {
  return { ...state, hintedDeals: withDeal(state.hintedDeals, round) };
}

/** Why a round that has just been dealt cannot rank, if it cannot. */
export function unrankedAtDeal(state: ArcadeState, round: Round): Unranked | undefined {
  const { hintedDeals, dailyDeals, config } = state;
  const mode = modeOf(round);
  if (!rankingOf(mode) || round.run.chosen) return undefined;
  if ((round.minimum ?? Infinity) < (mode?.rankedFrom ?? 0)) return 'short';
  if ((round.day ?? state.day) !== state.day) return 'outdated';
  const key = dealKey(round);
  if (hintedDeals.includes(key) || dailyDeals.includes(key)) return 'seen';
  return round.run.eased && config.deadKeys.length > MOST_FAULTY_KEYS ? 'faulty' : undefined;
}

/** Takes the round in progress out of its table. */
export function unrank(state: ArcadeState, unranked: Unranked): ArcadeState {
  const { round } = state;
  if (round?.playedBy.kind !== 'people' || round.end || round.run.unranked) return state;
  return { ...state, round: { ...round, run: { ...round.run, unranked } } };
}
