import type { BestScore, BestTables, BestTime, Ranking } from '../grid/record.ts';
import { keyOf, subjectOf, type GameEntry } from './entry.ts';

/** The game whose tables are plain `times` and `campaigns`, from when it alone had any. */
export const FIRST_RANKED_GAME = 'squares'; // oxlint-disable-line ninelight/name-no-game

const TABLE_LENGTH = 10;
/** With runners-up, so that hiding a place seldom means reading the journal again. */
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

/** The tables of one period. */
export type Best = Table[];

/** Release 1.0 did not write down what a game competes for. */
function rankingOf({ ranking, game, mode, campaign }: GameEntry): Ranking | undefined {
  if (ranking || game !== FIRST_RANKED_GAME) return ranking;
  return campaign ? 'campaign' : mode === 'classic' ? 'time' : undefined;
}

/** Undefined for a game that earns no place. */
function meritOf(game: GameEntry, ranking?: Ranking): number | undefined {
  if (game.assisted || game.chosen) return undefined;
  if (ranking === 'time') return game.result === 'won' ? -game.durationMs : undefined;
  const total = game.campaign?.assisted ? 0 : game.campaign?.total;
  const score = ranking === 'campaign' ? total : ranking === 'score' ? game.score : 0;
  return score && score > 0 ? score : undefined;
}

/** Enters a game in each period's table where it is good enough. */
export function rank(periods: readonly Best[], game: GameEntry, excluded: Keys): void {
  const ranking = rankingOf(game);
  const merit = meritOf(game, ranking);
  if (merit === undefined) return;
  const tables = periods.map((best) => tableIn(best, game.game, ranking === 'time'));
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

function tableIn(best: Best, game: string, byTime: boolean): Table {
  const known = best.find((table) => table.game === game && table.byTime === byTime);
  const table = known ?? { game, byTime, places: [] };
  if (!known) best.push(table);
  return table;
}

export function sign(best: Best, key: string, initials: string): void {
  for (const { places } of best) {
    for (const place of places) if (place.key === key) place.initials = initials || null;
  }
}

function shown({ places }: Table, hidden: Keys): Place[] {
  return places.filter(({ key }) => !hidden.has(key)).slice(0, TABLE_LENGTH);
}

/** Whether so much is hidden that a game which was not kept may belong in a table. */
export function lacksRunnersUp(best: Best, hidden: Keys): boolean {
  const full = best.filter(({ places }) => places.length === PLACES_KEPT);
  return full.some((table) => shown(table, hidden).length < TABLE_LENGTH);
}

/** Counted from 1. */
export function rankIn(best: Best, hidden: Keys, key: string): number | undefined {
  return best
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

export function tablesOf(best: Best, hidden: Keys): Required<BestTables> {
  const byGame = <Row>(byTime: boolean, row: (place: Place) => Row): Record<string, Row[]> =>
    Object.fromEntries(
      best
        .filter((table) => table.byTime === byTime)
        .map((table) => [table.game, shown(table, hidden).map(row)]),
    );
  const [games, gameTimes] = [byGame(false, scoreRow), byGame(true, timeRow)];
  const campaigns = games[FIRST_RANKED_GAME]?.map((row) => ({ ...row, level: row.level ?? 1 }));
  return {
    tables: best.map((table) =>
      table.byTime
        ? { game: table.game, by: 'time', rows: shown(table, hidden).map(timeRow) }
        : { game: table.game, by: 'score', rows: shown(table, hidden).map(scoreRow) },
    ),
    times: gameTimes[FIRST_RANKED_GAME] ?? [],
    campaigns: campaigns ?? [],
    games,
    gameTimes,
  };
}
