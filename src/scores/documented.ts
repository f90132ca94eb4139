// The best tables under the names that the JSON, the CSV and the kiosk's socket are documented with.
import type { BestScore, BestScores, BestTable, BestTables, BestTime } from '../grid/record.ts';

/** The game whose tables are plain `times` and `campaigns`. */
const OWN_NAMES = 'squares'; // oxlint-disable-line ninelight/name-no-game

export interface DocumentedTables {
  readonly times: readonly BestTime[];
  readonly campaigns: readonly BestScore[];
  /** Every other game's scores, by its id. */
  readonly games: Readonly<Record<string, readonly BestScore[]>>;
  /** Every other game's times, by its id. */
  readonly gameTimes: Readonly<Record<string, readonly BestTime[]>>;
  /** The wins in the fewest turns, by their game's id, once there are any. */
  readonly turns?: Readonly<Record<string, readonly BestScore[]>>;
  /** The daily puzzle's times, by its game's id, once it has been played today. */
  readonly daily?: Readonly<Record<string, readonly BestTime[]>>;
}

export function documentedTables({ tables }: BestTables): DocumentedTables {
  const entry = <Table extends BestTable>({ game, rows }: Table): [string, Table['rows']] => [
    game,
    rows,
  ];
  const timed = tables.flatMap((table) =>
    table.by === 'time' || table.by === 'daily' ? [table] : [],
  );
  const byTime = Object.fromEntries(timed.filter(({ by }) => by === 'time').map(entry));
  const daily = timed.filter(({ by }) => by === 'daily').map(entry);
  const counted = tables.flatMap((table) =>
    table.by === 'score' || table.by === 'turns' ? [table] : [],
  );
  const byScore = Object.fromEntries(counted.filter(({ by }) => by === 'score').map(entry));
  const turns = counted.filter(({ by }) => by === 'turns').map(entry);
  const { [OWN_NAMES]: times = [], ...gameTimes } = byTime;
  const { [OWN_NAMES]: campaigns = [], ...games } = byScore;
  return {
    times,
    campaigns,
    games,
    gameTimes,
    ...(turns.length > 0 && { turns: Object.fromEntries(turns) }),
    ...(daily.length > 0 && { daily: Object.fromEntries(daily) }),
  };
}

/** For the socket: the page reads `tables`, and other programs the documented names. */
export function withDocumentedTables({
  today,
  allTime,
}: BestScores): Record<keyof BestScores, BestTables & DocumentedTables> {
  return {
    today: { ...today, ...documentedTables(today) },
    allTime: { ...allTime, ...documentedTables(allTime) },
  };
}
