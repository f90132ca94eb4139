import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { codeOf, messageOf } from '../common/errors.ts';
import { warn } from './output.ts';

/** No position or input is nearly this long. */
export const MAX_LINE_LENGTH = 1000;
export const LINE_TOO_LONG = `A line has at most ${MAX_LINE_LENGTH} characters.`;

async function* decode(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let unread: Uint8Array = new Uint8Array();
  for await (const chunk of stream) {
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    // A pipe may deliver the byte order mark in two parts.
    if (!decoder && unread.length < 2) continue;
    decoder ??= new TextDecoder(getBOMEncoding(unread) ?? 'utf-8');
    yield decoder.decode(unread, { stream: true });
    unread = new Uint8Array();
  }
  yield `${(decoder ?? new TextDecoder()).decode(unread)}\n`;
}

/**
 * The lines of a stream, trimmed, without the blank ones. A line past the limit is given as null
 * as soon as it gets there, and the rest of it is dropped, so that no input can fill the memory.
 */
export async function* readLines(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string | null> {
  let pending: string | null = '';
  for await (const text of decode(stream)) {
    for (const [index, part] of text.split(/[\r\n]/).entries()) {
      if (index > 0) {
        if (pending?.trim()) yield pending.trim();
        pending = '';
      }
      if (pending === null) continue;
      pending = pending.length + part.length > MAX_LINE_LENGTH ? null : pending + part;
      if (pending === null) yield null;
    }
  }
}

/** A stdin that cannot be read is an empty one: `nohup` leaves it open for writing only. */
export async function* stdinLines(): AsyncGenerator<string | null> {
  try {
    yield* readLines(process.stdin);
  } catch (error) {
    if (codeOf(error) === 'EBADF' || codeOf(error) === 'ERR_STREAM_PREMATURE_CLOSE') return;
    warn(`ninelight: stdin cannot be read any further: ${messageOf(error)}`);
  }
}
