import { readFile, rm, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { addEntry, needsRecount, Tally } from '../../scores/tally.ts';
import { addToIndex, DayIndex } from './day-index.ts';
import { Bookmark, crcOf, readEntries } from './file.ts';

/** Raise it whenever the same journal would add up differently. */
const CACHE_VERSION = 9;
/** About two thousand games. */
const WORTH_CACHING_BYTES = 1024 * 1024;

/** What the file adds up to as far as the bookmark. */
export class FileTally extends Tally {
  readonly bookmark = new Bookmark();
  readonly index = new DayIndex();
}

/** A journal, and what all of it adds up to. */
export interface Reading {
  readonly file: string;
  readonly tally: FileTally;
}

interface TallyRequest {
  readonly today: string;
  /** An earlier tally to carry on from. */
  readonly known?: FileTally;
  readonly signal?: AbortSignal;
  /** Called whenever the disk has given more of the file. */
  readonly onProgress?: () => void;
}

/** Adds up a journal, carrying on from what is known, or from the cache, where that still fits. */
export async function readTally(file: string, request: TallyRequest): Promise<FileTally> {
  const { today, known, signal, onProgress } = request;
  let tally = known ?? (await readCache(file, onProgress)) ?? new FileTally();
  if (tally.today !== today) {
    // Games dated today but added up on another day are missing from today's tables.
    if (tally.gamesByDay.has(today)) tally = new FileTally();
    tally.today = today;
    tally.bestToday = [];
  }
  const { bookmark, hidden } = tally;
  const start = bookmark.offset;
  let range = { start, end: start };
  for await (const batch of readEntries(file, bookmark)) {
    signal?.throwIfAborted();
    onProgress?.();
    range = { start: range.end, end: bookmark.offset };
    for (const { entry } of batch) {
      if (!entry) continue;
      addEntry(tally, entry);
      addToIndex(tally.index, entry, range, tally.recent);
    }
  }
  if (needsRecount(tally)) {
    const empty = new FileTally();
    empty.excluded = new Set(hidden.keys());
    return readTally(file, { ...request, known: empty });
  }
  if (bookmark.offset - start > WORTH_CACHING_BYTES) await writeCache(file, tally);
  return tally;
}

function checksum(cache: Buffer): Buffer {
  return Buffer.from(`${crc32(cache, CACHE_VERSION).toString(16).padStart(8, '0')}\n`);
}

/** Undefined unless both the cache and every byte of the journal that it sums up are unchanged. */
async function readCache(file: string, onProgress?: () => void): Promise<FileTally | undefined> {
  try {
    const bytes = await readFile(`${file}.cache`);
    const start = bytes.indexOf('\n') + 1;
    if (!checksum(bytes.subarray(start)).equals(bytes.subarray(0, start))) return undefined;
    const tally = deserialize(bytes.subarray(start)) as FileTally;
    const { offset, crc } = tally.bookmark;
    return (await crcOf(file, 0, offset, onProgress)) === crc ? tally : undefined;
  } catch {
    return undefined;
  }
}

/** A torn or failed write is harmless, because the checksum then fails. */
async function writeCache(file: string, tally: FileTally): Promise<void> {
  const cache = serialize(tally);
  // Removed first, as it may belong to someone who ran `scores` with sudo.
  await rm(`${file}.cache`, { force: true })
    .then(() => writeFile(`${file}.cache`, [checksum(cache), cache]))
    .catch(() => {});
}
