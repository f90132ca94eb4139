const BEST = ['period', 'rank', 'id', 'at', 'initials'];
const VISITS = [
  'count',
  'medianS',
  'rounds',
  'finished',
  'roundsPerVisit',
  'shareFinished',
  'withWait',
];

/** Scripts may count on these orders: add new columns at the end of a table. */
// prettier-ignore
export const CSV_COLUMNS = {
  'summary': [
    'table', ...BEST, 'durationMs', 'presses', 'minimum', 'score', 'level',
    'game', 'opponent', 'played', 'won', 'drawn', 'lost', 'assisted', 'day',
  ],
  'times': [...BEST, 'durationMs', 'presses', 'minimum'],
  'campaigns': [...BEST, 'score', 'level'],
  'best': ['game', ...BEST, 'score', 'durationMs'],
  'daily': ['game', ...BEST, 'durationMs', 'presses', 'minimum'],
  'opponents': ['game', 'opponent', 'played', 'won', 'drawn', 'lost', 'assisted'],
  'days': ['day', 'played'],
  'games': [
    'id', 'at', 'game', 'mode', 'level', 'result', 'winner', 'opponent', 'side', 'durationMs',
    'presses', 'minimum', 'score', 'assisted', 'campaignRun', 'campaignTotal',
  ],
  'abandoned': ['at', 'game', 'mode', 'level', 'durationMs', 'presses'],
  'visits': ['day', ...VISITS],
  'visits-by-hour': ['hour', ...VISITS],
  'visits-by-game': ['game', ...VISITS],
};

export type CsvTable = keyof typeof CSV_COLUMNS;
export const CSV_TABLES = Object.keys(CSV_COLUMNS) as readonly CsvTable[];

/** The tables that the staff page offers, with their titles. */
export const REPORT_TABLES: readonly (readonly [CsvTable, string])[] = [
  ['visits', 'Visits by day'],
  ['visits-by-hour', 'By hour'],
  ['visits-by-game', 'By game'],
  ['games', 'Finished rounds'],
  ['abandoned', 'Abandoned rounds'],
  ['summary', 'Best scores'],
];
