import { readFileSync, statSync } from 'node:fs';
import { Failure, messageOf } from '../../common/errors.ts';

const MAX_PICTURE_BYTES = 5 * 1024 * 1024;

/** A picture's format is told by its first bytes, since its name may be wrong. */
const SIGNATURES = [
  ['png', 'image/png', /^\x89PNG/],
  ['jpg', 'image/jpeg', /^\xff\xd8\xff/],
  ['webp', 'image/webp', /^RIFF.{4}WEBP/s],
  ['svg', 'image/svg+xml', /^(\xef\xbb\xbf)?\s*(?=<)(?!.*<html).*<svg[\s>]/s],
] as const;

interface PictureFile {
  readonly extension: string;
  readonly type: string;
  readonly bytes: Buffer;
}

/** Fails with a message that names the setting which led to the file. */
export function readLimited(path: string, maxBytes: number, setting: string): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error('there is no such file. Check its name, and its capitals');
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > maxBytes) throw new Error(`it is over ${maxBytes / 1024} kB. Make it smaller`);
    return readFileSync(path);
  } catch (error) {
    throw new Failure(`${setting}: cannot read ${path}: ${messageOf(error)}.`);
  }
}

export function readPicture(path: string, setting: string): PictureFile {
  const bytes = readLimited(path, MAX_PICTURE_BYTES, setting);
  const head = bytes.toString('latin1', 0, 4096);
  for (const [extension, type, start] of SIGNATURES) {
    if (start.test(head)) return { extension, type, bytes };
  }
  throw new Failure(
    `${setting}: ${path} is not an SVG, PNG, JPEG or WebP picture. Export it as one.`,
  );
}
