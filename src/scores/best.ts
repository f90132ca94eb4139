import type { BestScore, BestTable, BestTables, BestTime, Ranking } from '../grid/record.ts';
import { keyOf, rankingOf, subjectOf, type GameEntry } from './entry.ts';

const TABLE_LENGTH = 10;
/** Runners-up are kept, so that hiding a place seldom means adding up all entries again. */
const PLACES_KEPT = 30;

/** The keys of games and runs. */
type Keys = Pick<ReadonlySet<string>, 'has'>;

interface Place {
  /** The game, or its campaign run, which has one place however many levels it took. */
  readonly key: string;
  /** Higher is better, so a time is negative. */
  readonly merit: number;
  readonly game: GameEntry;
  initials: string | null;
}

/** One game's best few by time, or by score. Of two that tie, the one stored first is ahead. */
interface Table {
  readonly game: string;
  readonly byTime: boolean;
  places: Place[];
}

/** The tables of one period, with their runners-up and hidden places. */
export type Standings = Table[];

/** Undefined for a game that earns no place. */
function meritOf(game: GameEntry, ranking?: Ranking): number | undefined {
  if (game.assisted || game.chosen) return undefined;
  if (ranking === 'time') return game.result === 'won' ? -game.durationMs : undefined;
  const total = game.campaign?.assisted ? 0 : game.campaign?.total;
  const score = ranking === 'campaign' ? total : ranking === 'score' ? game.score : 0;
  return score && score > 0 ? score : undefined;
}

/** Enters a game in each period's table where it is good enough. */
export function rank(periods: readonly Standings[], game: GameEntry, excluded: Keys): void {
  const ranking = rankingOf(game);
  const merit = meritOf(game, ranking);
  if (merit === undefined) return;
  const tables = periods.map((standings) => tableIn(standings, game.game, ranking === 'time'));
  for (const table of tables) {
    if (merit <= (table.places[PLACES_KEPT - 1]?.merit ?? -Infinity)) continue;
    const key = keyOf(subjectOf(game));
    const placeIn = ({ places }: Table): Place | undefined => places.find((one) => one.key === key);
    if (excluded.has(key) || merit <= (placeIn(table)?.merit ?? -Infinity)) continue;
    // A run that goes on to a higher total keeps its initials.
    const initials = tables.map(placeIn).find(Boolean)?.initials ?? null;
    const others = table.places.filter((place) => place.key !== key);
    const ahead = others.findLastIndex((place) => place.merit >= merit) + 1;
    table.places = others.toSpliced(ahead, 0, { key, merit, game, initials }).slice(0, PLACES_KEPT);
  }
}

function tableIn(standings: Standings, game: string, byTime: boolean): Table {
  const known = standings.find((table) => table.game === game && table.byTime === byTime);
  const table = known ?? { game, byTime, places: [] };
  if (!known) standings.push(table);
  return table;
}

export function setInitials(standings: Standings, key: string, initials: string): void {
  for (const { places } of standings) {
    for (const place of places) if (place.key === key) place.initials = initials || null;
  }
}

function shown({ places }: Table, hidden: Keys): Place[] {
  return places.filter(({ key }) => !hidden.has(key)).slice(0, TABLE_LENGTH);
}

/** Whether so much is hidden that a game which was not kept may belong in a table. */
export function lacksRunnersUp(standings: Standings, hidden: Keys): boolean {
  const full = standings.filter(({ places }) => places.length === PLACES_KEPT);
  return full.some((table) => shown(table, hidden).length < TABLE_LENGTH);
}

/** Counted from 1. */
export function rankIn(standings: Standings, hidden: Keys, key: string): number | undefined {
  return standings
    .map((table) => shown(table, hidden).findIndex((place) => place.key === key) + 1)
    .find((position) => position > 0);
}

function timeRow({ game, initials }: Place): BestTime {
  const { id, at, durationMs, presses, minimum = presses } = game;
  return { id, at, initials, durationMs, presses, minimum };
}

function scoreRow({ game: { id, at, campaign, level }, initials, merit }: Place): BestScore {
  return { id, at, initials, score: merit, ...(campaign && { level }) };
}

export function tablesOf(standings: Standings, hidden: Keys): BestTables {
  const tables = standings.map((table): BestTable => {
    const places = shown(table, hidden);
    return table.byTime
      ? { game: table.game, by: 'time', rows: places.map(timeRow) }
      : { game: table.game, by: 'score', rows: places.map(scoreRow) };
  });
  return { tables };
}
