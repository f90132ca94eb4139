// Appends to the journal, and reads it in bounded memory from wherever the last reading stopped.
import { createReadStream } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { codeOf, Failure, messageOf } from '../../common/errors.ts';
import { makeFolder, syncFolder } from '../files.ts';
import { ENTRY_START, HEADER, JOURNAL_VERSION, MAX_LINE_BYTES } from '../../scores/line.ts';
import { decodeLine, salvageLine, type DecodedEntry } from '../../scores/read-line.ts';

const NEWLINE = 0x0a;
const ANCHOR_BYTES = 512;
const TORN_WAIT_MS = 20;
const MAX_LINES_NAMED = 5;

const FULL = 'the disk is full. Free some space';
const FORBIDDEN = 'permission is denied. Make that folder writable';
const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: FULL,
  EROFS: 'the disk is read-only. Mount it for writing',
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
};

export class NewerJournal extends Failure {}

export class WriteFailure extends Failure {
  /** How many bytes of the lines reached the file before the failure. */
  readonly written: number;

  constructor(message: string, written: number) {
    super(message);
    this.written = written;
  }
}

export function journalFile(dataDir: string): string {
  return join(dataDir, 'journal.jsonl');
}

/**
 * Appends whole lines, and resolves once they would survive a power cut. They go in one write to
 * a file in append mode, which the system keeps apart from another program's, so there is no
 * lock to be left behind. The file is opened anew each time, in case it was moved or restored.
 */
export async function appendLines(file: string, lines: string): Promise<void> {
  let written = 0;
  try {
    await makeFolder(dirname(file));
    const handle = await open(file, 'a+');
    try {
      written = await write(handle, lines);
      if (written < Buffer.byteLength(lines)) throw Object.assign(new Error(), { code: 'ENOSPC' });
      await handle.datasync();
    } finally {
      await handle.close();
    }
    await syncFolder(dirname(file));
  } catch (error) {
    const cause = CAUSES[codeOf(error) ?? ''] ?? `${messageOf(error)}. Check that folder`;
    throw new WriteFailure(`Cannot write ${file}: ${cause}, or use another --data-dir.`, written);
  }
}

/** Starts a new file with the header, and ends a torn line. Returns how much of `lines` it wrote. */
async function write(handle: FileHandle, lines: string): Promise<number> {
  const { size } = await handle.stat();
  const [last] = (await handle.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1))).buffer;
  const start = size === 0 ? HEADER : last === NEWLINE ? '' : '\n';
  const { bytesWritten } = await handle.write(Buffer.from(start + lines));
  return Math.max(0, bytesWritten - start.length);
}

/** How far a reading has come, and what damage it met. */
export class Bookmark {
  offset = 0;
  line = 1;
  /** The CRC-32 of all before the offset. */
  crc = 0;
  /** The bytes just before the offset, by which a replaced file is noticed. */
  anchor = Buffer.alloc(0);
  /** The length of an unfinished last line: torn, or being written at this moment. */
  tornBytes = 0;
  damaged = 0;
  /** The numbers of the first few damaged lines, and of the latest. */
  readonly damagedLines: number[] = [];
}

/** The entries after the bookmark, in batches small enough never to hold up a key press. */
export async function* readEntries(
  file: string,
  at = new Bookmark(),
): AsyncGenerator<DecodedEntry[]> {
  const knownTorn = at.tornBytes;
  yield* readToEnd(file, at);
  if (at.tornBytes === 0 || at.tornBytes === knownTorn) return;
  // Another program may be in the middle of that line, which is no damage.
  await setTimeout(TORN_WAIT_MS);
  yield* readToEnd(file, at);
}

/** Both ends are offsets that a bookmark has had, so no entry is cut. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

export function readRange(file: string, { start, end }: ByteRange): AsyncGenerator<DecodedEntry[]> {
  return readToEnd(file, Object.assign(new Bookmark(), { offset: start }), end);
}

async function* readToEnd(
  file: string,
  at: Bookmark,
  end?: number,
): AsyncGenerator<DecodedEntry[]> {
  let held = Buffer.alloc(0);
  const take = (length: number): DecodedEntry[] => {
    const bytes = held.subarray(0, length);
    held = held.subarray(length);
    at.offset += length;
    at.crc = extendCrc(at.crc, bytes);
    at.anchor = Buffer.concat([at.anchor, bytes.subarray(-ANCHOR_BYTES)]).subarray(-ANCHOR_BYTES);
    return decode(bytes.toString(), file, at);
  };
  for await (const chunk of chunksOf(file, at.offset, end)) {
    held = Buffer.concat([held, chunk]);
    yield take(usableLength(held));
  }
  // A last line that lacks only its line feed counts. A torn one is read again next time.
  yield take(finishedLength(held));
  at.tornBytes = held.length;
}

function decode(text: string, file: string, at: Bookmark): DecodedEntry[] {
  const found: DecodedEntry[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) at.line += 1;
    const whole = decodeLine(line.endsWith('\r') ? line.slice(0, -1) : line, crc32);
    if (whole) found.push(whole);
    else found.push(...decodeNonEntry(line, file, at));
  }
  return found;
}

/** A header, a blank line or damage. */
function decodeNonEntry(line: string, file: string, at: Bookmark): readonly DecodedEntry[] {
  const { version, isDamaged, entries } = salvageLine(line);
  if (version > JOURNAL_VERSION) {
    throw new NewerJournal(
      `${file} is in format ${version} from line ${at.line}, and this Ninelight knows only format ` +
        `${JOURNAL_VERSION}. It was left as it is. Upgrade Ninelight, or use another --data-dir.`,
    );
  }
  if (isDamaged && at.damagedLines.at(-1) !== at.line) {
    at.damaged += 1;
    at.damagedLines.splice(MAX_LINES_NAMED, 1, at.line);
  }
  return entries;
}

/** The length of the whole lines. An overlong line is used too, up to where an entry may start. */
function usableLength(bytes: Buffer): number {
  const lines = bytes.lastIndexOf(NEWLINE) + 1;
  if (bytes.length - lines <= MAX_LINE_BYTES) return lines;
  const start = bytes.lastIndexOf(ENTRY_START);
  return bytes.length - start <= MAX_LINE_BYTES ? start : bytes.length - ENTRY_START.length;
}

/** How much of a line without its line feed is complete: a header, or up to its last valid entry. */
function finishedLength(tail: Buffer): number {
  const { version, isDamaged, entries } = salvageLine(tail.toString());
  const last = entries.at(-1)?.line;
  if (version > JOURNAL_VERSION || !isDamaged) return tail.length;
  return last === undefined ? 0 : tail.lastIndexOf(last) + Buffer.byteLength(last);
}

/** How many records a reading skipped, and the warning for them if there were any. */
export function damageIn(file: string, at: Bookmark): { count: number; warning?: string } {
  const count = at.damaged + (at.tornBytes > 0 && at.damagedLines.at(-1) !== at.line ? 1 : 0);
  if (count === 0) return { count };
  const lines = [...at.damagedLines, at.line].slice(0, Math.min(count, MAX_LINES_NAMED));
  const places = `${lines.join(', ')}${count > lines.length ? ', …' : ''}`;
  const what = count === 1 ? `a damaged record (line` : `${count} damaged records (lines`;
  const warning = `${file}: skipped ${what} ${places}). The rest was read, and nothing was erased.`;
  return { count, warning };
}

/** False when the bytes just before the bookmark have changed, as after a restore. */
export async function isAnchored(file: string, { offset, anchor }: Bookmark): Promise<boolean> {
  return (await crcOf(file, offset - anchor.length, offset)) === extendCrc(0, anchor);
}

export async function crcOf(
  file: string,
  start: number,
  end: number,
  onProgress?: () => void,
): Promise<number> {
  let crc = 0;
  for await (const chunk of chunksOf(file, start, end)) {
    crc = extendCrc(crc, chunk);
    onProgress?.();
  }
  return crc;
}

/** zlib resets the CRC when it is given no bytes. */
function extendCrc(crc: number, bytes: Buffer): number {
  return bytes.length > 0 ? crc32(bytes, crc) : crc;
}

/** A missing file counts as empty. */
async function* chunksOf(file: string, start: number, end = Infinity): AsyncGenerator<Buffer> {
  try {
    if (start < end) yield* createReadStream(file, { start, end: end - 1 });
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    throw new Failure(
      `Cannot read ${file} (${codeOf(error)}). ` +
        'Check the folder and its permissions, or use another --data-dir.',
    );
  }
}
