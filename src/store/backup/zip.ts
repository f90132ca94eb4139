import { constants, createReadStream, type Stats } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { Zip, ZipDeflate } from 'fflate';
import { codeOf, Failure, reasonOf } from '../../common/errors.ts';
import { HEADER } from '../../scores/line.ts';
import type { Journal } from '../journal/journal.ts';
import type { Contents } from './contents.ts';

const JOURNAL = 'data/journal.jsonl';
/** The zip format's number for a system whose files have modes. */
const UNIX = 3;
const REGULAR_FILE = 0o100000;
/** The settings may have a lock's code, and the PIN is written into them again. */
const PRIVATE = 0o600;
/** Small enough to compress between two frames. */
const CHUNK_BYTES = 16_384;

interface ZipEntry {
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  readonly mode?: number;
}

async function* zipOf(entries: ReadonlyMap<string, ZipEntry>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [name, { chunks, mode = PRIVATE }] of entries) {
    const entry = new ZipDeflate(name);
    // A script stays executable, and a private file private.
    Object.assign(entry, { os: UNIX, attrs: (REGULAR_FILE | PRIVATE | (mode & 0o755)) * 2 ** 16 });
    zip.add(entry);
    for await (const chunk of chunks) {
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** A file that is there but cannot be read must stop the backup before it begins. */
async function statsOf(file: string): Promise<Stats | undefined> {
  try {
    await access(file, constants.R_OK);
    return await stat(file);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw new Failure(`No backup was made: ${file} cannot be read (${reasonOf(error)}).`);
  }
}

async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(file, { highWaterMark: CHUNK_BYTES });
}

/** On a full disk, this is the one way to rescue the games that wait in memory. */
async function* withUnsaved(journal: Journal, stored?: ZipEntry): AsyncGenerator<Uint8Array> {
  yield* stored?.chunks ?? [];
  yield Buffer.from(`\n${HEADER}${journal.unsaved()}`);
}

/** Checks that every file can be read, and then gives the zip as a stream. */
export async function backupZip(
  { texts, files }: Contents,
  journal: Journal,
): Promise<AsyncIterable<Uint8Array>> {
  const entries = new Map<string, ZipEntry>();
  for (const [name, text] of texts) entries.set(name, { chunks: [Buffer.from(text)] });
  for (const [name, file] of files) {
    const stats = await statsOf(file);
    if (stats) entries.set(name, { chunks: chunksOf(file), mode: stats.mode });
  }
  if (journal.unsaved() !== '') {
    entries.set(JOURNAL, { chunks: withUnsaved(journal, entries.get(JOURNAL)) });
  }
  return zipOf(entries);
}
