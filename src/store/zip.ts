// Writes a zip as its contents come, so that a large one takes little memory.
import { Zip, ZipDeflate } from 'fflate';

/** The zip format's number for a system whose files have modes. */
const UNIX = 3;

export interface ZipEntry {
  readonly chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  readonly mode?: number;
}

export async function* zipOf(entries: ReadonlyMap<string, ZipEntry>): AsyncGenerator<Uint8Array> {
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
