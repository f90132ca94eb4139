import { constants, createReadStream, type Stats } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Zip, ZipDeflate } from 'fflate';
import { codeOf, Failure, messageOf } from '../common/errors.ts';
import { isGameFile } from '../grid/choices.ts';
import { localDay } from '../common/day.ts';
import { HEADER } from '../scores/line.ts';
import type { StaffHost } from './host.ts';
import type { StaffContext } from './sign-in.ts';

type Host = Pick<StaffHost, 'settings' | 'loaded' | 'games' | 'journal' | 'log'>;

const JOURNAL = 'data/journal.jsonl';
/** The zip format's number for a system whose files have modes. */
const UNIX = 3;
/** Small enough to compress between two frames. */
const CHUNK_BYTES = 16_384;

interface ZipEntry {
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  readonly mode?: number;
}

export interface Download {
  readonly name: string;
  readonly type: string;
  readonly body: AsyncIterable<string | Uint8Array> | Iterable<Uint8Array>;
}

/** Bypasses the adapter, which can send a stream that fails early as if it were complete. */
export async function sendDownload(
  c: StaffContext,
  { name, type, body }: Download,
): Promise<Response> {
  const headers = { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${name}"` };
  await pipeline(body, c.env.outgoing.writeHead(200, headers));
  return RESPONSE_ALREADY_SENT;
}

/** Aborts when the caller has its answer, or has left. */
export function whileWanted({ env: { outgoing } }: StaffContext): AbortSignal {
  const wanted = new AbortController();
  if (outgoing.destroyed) wanted.abort();
  outgoing.once('close', () => wanted.abort());
  return wanted.signal;
}

export function fileName({ settings }: Pick<Host, 'settings'>, ending: string): string {
  return `ninelight-${settings.station}-${ending}`.replace(/[^\w.]+/g, '-');
}

async function* zipOf(entries: ReadonlyMap<string, ZipEntry>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [name, { chunks, mode = 0 }] of entries) {
    const entry = new ZipDeflate(name);
    // A script stays executable.
    Object.assign(entry, { os: UNIX, attrs: (mode & 0o100 ? 0o100755 : 0o100644) * 2 ** 16 });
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
    throw new Failure(
      `No backup was made: ${file} cannot be read (${codeOf(error) ?? messageOf(error)}).`,
    );
  }
}

async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  yield* createReadStream(file, { highWaterMark: CHUNK_BYTES });
}

export async function backup(host: Host): Promise<Download> {
  const { contentsOf } = await import('../store/backup/contents.ts');
  const plugIns = [...host.games.keys()].filter(isGameFile);
  const { texts, files } = await contentsOf(host.loaded, plugIns);
  const entries = new Map<string, ZipEntry>();
  for (const [name, text] of texts) entries.set(name, { chunks: [Buffer.from(text)] });
  for (const [name, file] of files) {
    const stats = await statsOf(file);
    if (stats) entries.set(name, { chunks: chunksOf(file), mode: stats.mode });
  }
  if (host.journal.unsaved() !== '') {
    entries.set(JOURNAL, { chunks: withUnsaved(entries.get(JOURNAL), host) });
  }
  return {
    name: fileName(host, `${localDay(new Date())}-backup.zip`),
    type: 'application/zip',
    body: zipOf(entries),
  };
}

/** On a full disk, this is the one way to rescue the games that wait in memory. */
async function* withUnsaved(
  stored: ZipEntry | undefined,
  { journal }: Host,
): AsyncGenerator<Uint8Array> {
  yield* stored?.chunks ?? [];
  yield Buffer.from(`\n${HEADER}${journal.unsaved()}`);
}
