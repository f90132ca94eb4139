// Adds up the journal's entries, one at a time and in the order stored.
import { dayOf } from '../common/day.ts';
import type { BestScores } from '../grid/record.ts';
import {
  lacksRunnersUp,
  rank,
  rankDaily,
  rankIn,
  setInitials,
  tablesOf,
  type Standings,
} from './best.ts';
import { keyOf, type Entry, type GameEntry, type Subject } from './entry.ts';
import { addVisit, Visits } from './visits.ts';

const RECENT_GAMES = 10;

/** Wins and losses are the person's. Between two people they are Green's. */
export interface OpponentResults {
  readonly game: string;
  readonly opponent: string;
  played: number;
  won: number;
  lost: number;
  drawn: number;
  assisted: number;
}

/** What the entries so far add up to. It has no methods, so that it can be cached. */
export class Tally {
  today = '';
  /** The id by which each hidden game or run was hidden, by its key. */
  readonly hidden = new Map<string, string>();
  /** The keys that were known to be hidden before adding up began. They are never ranked. */
  excluded = new Set<string>();
  /** When the tables were last reset. */
  since: string | null = null;
  readonly gamesByDay = new Map<string, number>();
  readonly gamesById = new Map<string, number>();
  readonly opponents: OpponentResults[] = [];
  /** Oldest first. */
  readonly recent: GameEntry[] = [];
  bestToday: Standings = [];
  bestEver: Standings = [];
  readonly visits = new Visits();
}

/** Adds up entries that are all at hand. `today` is a local date, such as 2026-12-25. */
export function tallyOf(entries: readonly Entry[], today: string): Tally {
  const addUp = (excluded: Iterable<string>): Tally => {
    const tally = Object.assign(new Tally(), { today, excluded: new Set(excluded) });
    for (const entry of entries) addEntry(tally, entry);
    return tally;
  };
  const first = addUp([]);
  return needsRecount(first) ? addUp(first.hidden.keys()) : first;
}

/** True when a table needs games that were not kept. Add up again, with the hidden ones excluded. */
export function needsRecount({ bestToday, bestEver, hidden, excluded }: Tally): boolean {
  const isUnhidden = [...excluded].some((key) => !hidden.has(key));
  return isUnhidden || lacksRunnersUp([...bestToday, ...bestEver], hidden);
}

export function bestScoresOf({ bestToday, bestEver, hidden }: Tally): BestScores {
  return { today: tablesOf(bestToday, hidden), allTime: tablesOf(bestEver, hidden) };
}

/** Where a game, or its run, stands in the tables, counted from 1. */
export function ranksOf(tally: Tally, subject: Subject): { today?: number; allTime?: number } {
  const { bestToday, bestEver, hidden } = tally;
  const key = keyOf(subject);
  return { today: rankIn(bestToday, hidden, key), allTime: rankIn(bestEver, hidden, key) };
}

export function addEntry(tally: Tally, entry: Entry): void {
  if (entry.type === 'game') {
    addGame(tally, entry);
  } else if (entry.type === 'abandoned' && entry.daily && dayOf(entry.at) === tally.today) {
    const asLost = { id: '', result: 'lost', assisted: false, ranking: 'daily' } as const;
    rankDaily(tally.bestToday, { ...entry, ...asLost, type: 'game' });
  } else if (entry.type === 'visit') {
    addVisit(tally.visits, entry);
  } else if (entry.type === 'initials') {
    setInitials(tally.bestToday, keyOf(entry), entry.initials);
    setInitials(tally.bestEver, keyOf(entry), entry.initials);
  } else if (entry.type === 'hide') {
    if (entry.hidden) tally.hidden.set(keyOf(entry), entry.id);
    else tally.hidden.delete(keyOf(entry));
  } else if (entry.type === 'reset') {
    tally.since = entry.at;
    tally.bestToday = [];
    tally.bestEver = [];
    tally.opponents.length = 0;
  }
}

function addGame(tally: Tally, entry: GameEntry): void {
  const { game, opponent } = entry;
  const day = dayOf(entry.at);
  tally.gamesByDay.set(day, (tally.gamesByDay.get(day) ?? 0) + 1);
  tally.gamesById.set(game, (tally.gamesById.get(game) ?? 0) + 1);
  if (tally.recent.push(entry) > RECENT_GAMES) tally.recent.shift();
  const periods = day === tally.today ? [tally.bestToday, tally.bestEver] : [tally.bestEver];
  rank(periods, entry, tally.excluded);
  if (day === tally.today) rankDaily(tally.bestToday, entry);
  if (opponent === undefined) return;

  let results = tally.opponents.find((one) => one.game === game && one.opponent === opponent);
  if (!results) {
    results = { game, opponent, played: 0, won: 0, lost: 0, drawn: 0, assisted: 0 };
    tally.opponents.push(results);
  }
  results.played += 1;
  results[outcomeOf(entry)] += 1;
  if (entry.assisted) results.assisted += 1;
}

/** How a game ended for the person, or for Green between two people. */
function outcomeOf(game: GameEntry): 'won' | 'lost' | 'drawn' {
  if (game.result === 'draw') return 'drawn';
  if (game.winner === undefined) return game.result === 'won' ? 'won' : 'lost';
  const side = game.opponent === 'human' ? 'green' : (game.side ?? 'green');
  return game.winner === side ? 'won' : 'lost';
}
