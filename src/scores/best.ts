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
  /** Higher is better, so a time or a number of turns is negative. */
  readonly merit: number;
  readonly game: GameEntry;
  initials: string | null;
}

/** One game's best few by time, turns or score. Of two that tie, the one stored first is ahead. */
interface Table {
  readonly game: string;
  readonly by: BestTable['by'];
  /** Best first; but a daily table has every try, in the order stored. */
  places: Place[];
}

/** The tables of one period, with their runners-up and hidden places. */
export type Standings = Table[];

/** Undefined for a game that earns no place. */
function meritOf(game: GameEntry, ranking?: Ranking): number | undefined {
  if (game.assisted || game.chosen) return undefined;
  if (ranking === 'time' || ranking === 'daily')
    return game.result === 'won' ? -game.durationMs : undefined;
  if (ranking === 'turns')
    return game.result === 'won' && game.score !== undefined ? -game.score : undefined;
  const total = game.campaign?.assisted ? 0 : game.campaign?.total;
  const score = ranking === 'campaign' ? total : ranking === 'score' ? game.score : 0;
  return score && score > 0 ? score : undefined;
}

/** Enters a game in each period's table where it is good enough. */
export function rank(periods: readonly Standings[], game: GameEntry, excluded: Keys): void {
  const ranking = rankingOf(game);
  const merit = meritOf(game, ranking);
  if (merit === undefined || ranking === 'daily') return;
  const by = ranking === 'time' || ranking === 'turns' ? ranking : 'score';
  const tables = periods.map((standings) => tableIn(standings, game.game, by));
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

/** Enters a try at today's puzzle. One that earns no place still uses up its player's try. */
export function rankDaily(today: Standings, game: GameEntry): void {
  if (game.ranking !== 'daily' || game.chosen) return;
  const merit = meritOf(game, 'daily') ?? -Infinity;
  tableIn(today, game.game, 'daily').places.push({ key: game.id, merit, game, initials: null });
}

function tableIn(standings: Standings, game: string, by: Table['by']): Table {
  const known = standings.find((table) => table.game === game && table.by === by);
  const table = known ?? { game, by, places: [] };
  if (!known) standings.push(table);
  return table;
}

export function setInitials(standings: Standings, key: string, initials: string): void {
  for (const { places } of standings) {
    for (const place of places) if (place.key === key) place.initials = initials || null;
  }
}

/**
 * Each player's first try, best first. Players are told apart by their initials. Tries with none
 * are all one player's, unless visitors take turns.
 */
function firstTries(tries: readonly Place[]): Place[] {
  const firsts = new Map<string, Place>();
  for (const place of tries) {
    const player = place.initials ?? (place.game.shared ? place.key : '');
    if (!firsts.has(player)) firsts.set(player, place);
  }
  return [...firsts.values()]
    .filter(({ merit }) => merit > -Infinity)
    .sort((a, b) => b.merit - a.merit);
}

function shown({ by, places }: Table, hidden: Keys): Place[] {
  const visible = places.filter(({ key }) => !hidden.has(key));
  return (by === 'daily' ? firstTries(visible) : visible).slice(0, TABLE_LENGTH);
}

/** Whether so much is hidden that a game which was not kept may belong in a table. */
export function lacksRunnersUp(standings: Standings, hidden: Keys): boolean {
  const full = standings.filter(
    ({ by, places }) => by !== 'daily' && places.length === PLACES_KEPT,
  );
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
  return { id, at, initials, score: Math.abs(merit), ...(campaign && { level }) };
}

export function tablesOf(standings: Standings, hidden: Keys): BestTables {
  const tables = standings.map((table): BestTable => {
    const places = shown(table, hidden);
    const { game, by } = table;
    return by === 'score' || by === 'turns'
      ? { game, by, rows: places.map(scoreRow) }
      : { game, by, rows: places.map(timeRow) };
  });
  return { tables };
}
