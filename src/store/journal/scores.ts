// What the commands and the staff page ask of the journal. Unlike `Journal`, these throw.
import { Failure, UsageError } from '../../common/errors.ts';
import { quoted } from '../../common/printable.ts';
import { OPPONENTS } from '../../grid/choices.ts';
import type { BestScores } from '../../grid/record.ts';
import { localDay, localTime, parseDay } from '../../common/day.ts';
import { encodeLine } from '../../scores/line.ts';
import { replayIn } from '../../scores/read-line.ts';
import { addEntry, bestScoresOf, Tally, type OpponentResults } from '../../scores/tally.ts';
import { keyOf, subjectOf } from '../../scores/entry.ts';
import type { Entry, GameEntry, StoredGame } from '../../scores/entry.ts';
import { isWithin, rangesOf, type Period } from './day-index.ts';
import { appendLines, Bookmark, damageIn, journalFile, readEntries, readRange } from './file.ts';
import { readTally, type Reading } from './tally.ts';
import { inOrder, reportOf, type VisitReport } from '../../scores/visits.ts';

const MAX_MATCHES_NAMED = 5;

/** All that `scores` shows. Except for `best`, this is its JSON, so fields may only be added. */
export interface Summary extends Period {
  readonly journal: string;
  /** Every finished game, hidden or not. */
  readonly gamesPlayed: number;
  readonly games: readonly { readonly game: string; readonly played: number }[];
  /** When the best tables and the results were last reset. */
  readonly since: string | null;
  readonly best: BestScores;
  readonly opponents: readonly OpponentResults[];
  /** The days with games, earliest first. */
  readonly days: readonly { readonly day: string; readonly played: number }[];
  /** Newest first. */
  readonly recent: readonly Omit<GameEntry, 'type'>[];
  readonly hidden: readonly string[];
  readonly damagedRecords: number;
  readonly visits: VisitReport;
}

interface Warnings {
  readonly warn: (message: string) => void;
}

interface SummaryRequest extends Warnings {
  /** Disregard what the operator hid or reset. */
  readonly everything?: boolean;
  /** Dates as they were typed. Both days count. */
  readonly from?: string;
  readonly to?: string;
}

interface SummaryOptions extends Pick<SummaryRequest, 'everything'> {
  readonly signal?: AbortSignal;
}

export async function readSummary(dataDir: string, request: SummaryRequest): Promise<Summary> {
  const [file, period] = [journalFile(dataDir), periodOf(request)];
  const tally = await readTally(file, { today: localDay(new Date()) });
  const { warning } = damageIn(file, tally.bookmark);
  if (warning) request.warn(warning);
  return summaryOf({ file, tally }, period, request);
}

/** The period's entries in the order stored, with some of their neighbours. */
async function* entriesNear(
  { file, tally }: Reading,
  period: Period,
  signal?: AbortSignal,
): AsyncGenerator<Entry[]> {
  for (const range of rangesOf(tally.index, period)) {
    for await (const batch of readRange(file, range)) {
      signal?.throwIfAborted();
      yield batch.flatMap(({ entry }) => entry ?? []);
    }
  }
}

export async function* entriesWithin(
  reading: Reading,
  period: Period,
  signal?: AbortSignal,
): AsyncGenerator<Entry[]> {
  for await (const batch of entriesNear(reading, period, signal)) {
    yield batch.filter(({ at }) => isWithin(period, at));
  }
}

async function tallyWithin(
  reading: Reading,
  period: Period,
  { everything, signal }: SummaryOptions,
): Promise<Tally> {
  if (!everything && !period.from && !period.to) return reading.tally;
  const hidden = new Map(everything ? [] : reading.tally.hidden);
  const { today } = reading.tally;
  const tally = Object.assign(new Tally(), { today, hidden, excluded: new Set(hidden.keys()) });
  const counts = ({ type, at }: Entry): boolean => {
    if (type === 'reset') return !everything && isWithin({ ...period, from: null }, at);
    return type === 'initials' || (type !== 'hide' && isWithin(period, at));
  };
  for await (const batch of entriesNear(reading, period, signal)) {
    for (const entry of batch) if (counts(entry)) addEntry(tally, entry);
  }
  return tally;
}

export async function summaryOf(
  reading: Reading,
  period: Period,
  options: SummaryOptions = {},
): Promise<Summary> {
  const { file: journal } = reading;
  const tally = await tallyWithin(reading, period, options);
  const damage = damageIn(journal, reading.tally.bookmark);
  const strength = ({ opponent }: OpponentResults): number =>
    OPPONENTS.findIndex((known) => known === opponent);
  return {
    journal,
    gamesPlayed: [...tally.gamesById.values()].reduce((sum, played) => sum + played, 0),
    games: Array.from(tally.gamesById, ([game, played]) => ({ game, played })),
    since: tally.since,
    best: bestScoresOf(tally),
    opponents: tally.opponents.toSorted((a, b) => strength(a) - strength(b)),
    days: inOrder(tally.gamesByDay).map(([day, played]) => ({ day, played })),
    recent: tally.recent.toReversed().map(({ type: _type, ...game }) => game),
    hidden: [...tally.hidden.values()],
    damagedRecords: damage.count,
    ...period,
    visits: reportOf(tally.visits),
  };
}

export function periodOf(request: Pick<SummaryRequest, 'from' | 'to'>): Period {
  const [from, to] = [dayNamed(request.from), dayNamed(request.to)];
  if (from === null || to === null || from <= to) return { from, to };
  throw new UsageError(`The first day, ${from}, is after the last, ${to}. Swap them.`);
}

function dayNamed(typed: string | undefined): string | null {
  if (typed === undefined) return null;
  const daysAgo = ['today', 'yesterday'].indexOf(typed.trim().toLowerCase());
  const day = daysAgo < 0 ? parseDay(typed) : localDay(new Date(), -daysAgo);
  if (day) return day;
  throw new UsageError(
    `${quoted(typed)} is not a date. Write the year, month and day, as in 2026-12-25, or today or yesterday.`,
  );
}

/** The game with this id or the start of one, or the one stored `last`. */
async function findGameEntry(
  dataDir: string,
  reference: string,
  { warn }: Warnings,
): Promise<{ entry: GameEntry; line: string }> {
  const [file, bookmark] = [journalFile(dataDir), new Bookmark()];
  const wanted = reference.trim().toLowerCase();
  const matches = new Map<string, { entry: GameEntry; line: string }>();
  for await (const batch of readEntries(file, bookmark)) {
    for (const { entry, line } of batch) {
      if (entry?.type !== 'game' || wanted === '' || matches.size >= MAX_MATCHES_NAMED) continue;
      if (wanted === 'last') matches.set(wanted, { entry, line });
      else if (entry.id.startsWith(wanted)) matches.set(entry.id, { entry, line });
    }
  }
  const { warning } = damageIn(file, bookmark);
  if (warning) warn(warning);
  const [match] = matches.values();
  if (!match && wanted === 'last') throw new Failure(`${file} has no games yet. Play one first.`);
  if (!match || matches.size > 1) {
    throw new UsageError(
      match
        ? `${quoted(reference)} starts several ids, such as ${[...matches.keys()].join(', ')}. Type more of it.`
        : `No game has the id ${quoted(reference)}. \`ninelight scores\` lists games with their ids.`,
    );
  }
  return match;
}

/** That game with its moves. */
export async function findStoredGame(
  dataDir: string,
  reference: string,
  warnings: Warnings,
): Promise<StoredGame> {
  const { entry, line } = await findGameEntry(dataDir, reference, warnings);
  const replay = replayIn(line);
  if (!replay) {
    throw new Failure(
      line.includes('"replay":')
        ? `The moves of game ${entry.id} in ${journalFile(dataDir)} cannot be read.`
        : `Game ${entry.id} has no replay: it was over 1 MB, too long to store. Its result still counts.`,
    );
  }
  const { type: _type, ...outcome } = entry;
  return { ...outcome, ...replay };
}

// Each edit reads the whole journal first, which refuses a newer format before it is written to.

/** Takes a game, or its campaign run, off the best tables, or puts it back. */
export async function setHidden(
  dataDir: string,
  reference: string,
  hidden: boolean,
  warnings: Warnings,
): Promise<GameEntry> {
  const { entry: game } = await findGameEntry(dataDir, reference, warnings);
  const line = encodeLine({ type: 'hide', ...subjectOf(game), at: localTime(new Date()), hidden });
  await appendLines(journalFile(dataDir), line);
  return game;
}

/** Empties the best tables and the results. Returns the time of the reset. */
export async function resetTables(dataDir: string, warnings: Warnings): Promise<string> {
  const { journal } = await readSummary(dataDir, warnings);
  const at = localTime(new Date());
  await appendLines(journal, encodeLine({ type: 'reset', at }));
  return at;
}

export type NamedGame = GameEntry & { readonly initials: string | undefined };

/** The games with these ids and their players' initials, which a tally does not keep once hidden. */
export async function readGames(dataDir: string, ids: ReadonlySet<string>): Promise<NamedGame[]> {
  const games: GameEntry[] = [];
  const initials = new Map<string, string>();
  for await (const batch of readEntries(journalFile(dataDir))) {
    for (const { entry } of batch) {
      if (entry?.type === 'game' && ids.has(entry.id)) games.push(entry);
      // A run's initials may have been given at another of its games.
      if (entry?.type === 'initials' && (entry.run !== undefined || ids.has(entry.id))) {
        initials.set(keyOf(entry), entry.initials);
      }
    }
  }
  return games.map((game) => ({ ...game, initials: initials.get(keyOf(subjectOf(game))) }));
}
