import { readFile, rm, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { dayOf } from '../../common/day.ts';
import { lacksRunnersUp, rank, sign, type Best } from '../../scores/best.ts';
import { keyOf, type Entry, type GameEntry } from '../../scores/entry.ts';
import { Bookmark, crcOf, readEntries } from './file.ts';
import { addVisit, Visits } from '../../scores/visits.ts';

const RECENT_GAMES = 10;
/** Raise it whenever the same journal would add up differently. */
const CACHE_VERSION = 5;
/** About two thousand games. */
const WORTH_CACHING_BYTES = 1024 * 1024;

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

/** What the journal adds up to as far as the bookmark. Data alone, so that it can be cached. */
export class Tally {
  readonly bookmark = new Bookmark();
  today = '';
  /** The id by which each hidden game or run was hidden, by its key. */
  readonly hidden = new Map<string, string>();
  /** What was known to be hidden before the first game, and so was never ranked. */
  excluded = new Set<string>();
  /** When the tables were last started afresh. */
  since: string | null = null;
  readonly gamesByDay = new Map<string, number>();
  readonly gamesById = new Map<string, number>();
  readonly opponents: OpponentResults[] = [];
  /** Oldest first. */
  readonly recent: GameEntry[] = [];
  bestToday: Best = [];
  bestEver: Best = [];
  readonly visits = new Visits();
}

export interface TallyRequest {
  readonly today: string;
  /** An earlier tally to carry on from. */
  readonly known?: Tally;
  /** Which entries count, if not all. Such a tally is never cached. */
  readonly only?: (entry: Entry) => boolean;
  readonly signal?: AbortSignal;
}

/** Adds up a journal, carrying on from what is known, or from the cache, where that still fits. */
export async function readTally(file: string, request: TallyRequest): Promise<Tally> {
  const { today, known, only, signal } = request;
  let tally = known ?? (only ? undefined : await readCache(file)) ?? new Tally();
  if (tally.today !== today) {
    // Games of this day that were counted on another were not ranked as today's.
    if (tally.gamesByDay.has(today)) tally = new Tally();
    tally.today = today;
    tally.bestToday = [];
  }
  const { bookmark, hidden, excluded } = tally;
  const start = bookmark.offset;
  for await (const batch of readEntries(file, bookmark)) {
    signal?.throwIfAborted();
    for (const { entry } of batch) if (entry && only?.(entry) !== false) add(tally, entry);
  }
  const isUnhidden = [...excluded].some((key) => !hidden.has(key));
  if (isUnhidden || lacksRunnersUp([...tally.bestToday, ...tally.bestEver], hidden)) {
    // The tables call for games that were not kept.
    const afresh = new Tally();
    afresh.excluded = new Set(hidden.keys());
    return readTally(file, { ...request, known: afresh });
  }
  if (!only && bookmark.offset - start > WORTH_CACHING_BYTES) await writeCache(file, tally);
  return tally;
}

function add(tally: Tally, entry: Entry): void {
  if (entry.type === 'game') {
    addGame(tally, entry);
  } else if (entry.type === 'visit') {
    addVisit(tally.visits, entry);
  } else if (entry.type === 'initials') {
    sign(tally.bestToday, keyOf(entry), entry.initials);
    sign(tally.bestEver, keyOf(entry), entry.initials);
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

function checksum(cache: Buffer): Buffer {
  return Buffer.from(`${crc32(cache, CACHE_VERSION).toString(16).padStart(8, '0')}\n`);
}

/** Undefined unless both the cache and every byte of the journal that it sums up are unchanged. */
async function readCache(file: string): Promise<Tally | undefined> {
  try {
    const bytes = await readFile(`${file}.cache`);
    const start = bytes.indexOf('\n') + 1;
    if (!checksum(bytes.subarray(start)).equals(bytes.subarray(0, start))) return undefined;
    const tally = deserialize(bytes.subarray(start)) as Tally;
    return (await crcOf(file, 0, tally.bookmark.offset)) === tally.bookmark.crc ? tally : undefined;
  } catch {
    return undefined;
  }
}

/** Its checksum makes a torn or failed write harmless, so none is guarded against or reported. */
async function writeCache(file: string, tally: Tally): Promise<void> {
  const cache = serialize(tally);
  // Removed first, as it may belong to someone who ran `scores` with sudo.
  await rm(`${file}.cache`, { force: true })
    .then(() => writeFile(`${file}.cache`, [checksum(cache), cache]))
    .catch(() => {});
}
