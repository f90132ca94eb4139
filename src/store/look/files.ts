import { readFileSync, statSync } from 'node:fs';
import { Failure, messageOf } from '../../common/errors.ts';

const MOST_PICTURE_BYTES = 5 * 1024 * 1024;

/** A picture's kind is told by its first bytes, since its name may be wrong. */
const KINDS = [
  { extension: 'png', type: 'image/png', start: /^\x89PNG/ },
  { extension: 'jpg', type: 'image/jpeg', start: /^\xff\xd8\xff/ },
  { extension: 'webp', type: 'image/webp', start: /^RIFF.{4}WEBP/s },
  {
    extension: 'svg',
    type: 'image/svg+xml',
    start: /^(\xef\xbb\xbf)?\s*(?=<)(?!.*<html).*<svg[\s>]/s,
  },
];

export interface PictureFile {
  readonly extension: string;
  readonly type: string;
  readonly bytes: Buffer;
}

/** Fails with a message that names the setting which led to the file. */
export function readLimited(path: string, mostBytes: number, setting: string): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Error('there is no such file. Check its name, and its capitals');
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > mostBytes)
      throw new Error(`it is over ${mostBytes / 1024} kB. Make it smaller`);
    return readFileSync(path);
  } catch (error) {
    throw new Failure(`${setting}: cannot read ${path}: ${messageOf(error)}.`);
  }
}

export function readPicture(path: string, setting: string): PictureFile {
  const bytes = readLimited(path, MOST_PICTURE_BYTES, setting);
  const head = bytes.toString('latin1', 0, 4096);
  const kind = KINDS.find(({ start }) => start.test(head));
  if (kind) return { extension: kind.extension, type: kind.type, bytes };
  throw new Failure(
    `${setting}: ${path} is not an SVG, PNG, JPEG or WebP picture. Export it as one.`,
  );
}
