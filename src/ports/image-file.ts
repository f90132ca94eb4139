import { readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseImage } from '../board/image.ts';
import { codeOf, messageOf, UsageError } from '../common/errors.ts';

/** The built firmware. This code is equally deep in src/ and in dist/. */
export const SHIPPED_IMAGE_PATH = fileURLToPath(
  new URL('../../firmware/ninelight.hex', import.meta.url),
);

/** Several times what a full ATmega328P takes as Intel HEX. */
const MAX_FILE_BYTES = 1024 * 1024;

/** Reads an Intel HEX file, by default the shipped firmware. */
export function readImage(path: string = SHIPPED_IMAGE_PATH): Uint8Array {
  return parseImage(readText(path), path);
}

function readText(path: string): string {
  let problem: string;
  try {
    const file = statSync(path);
    if (file.isFile() && file.size <= MAX_FILE_BYTES) return readFileSync(path, 'utf8');
    problem = file.isFile() ? 'it is far too large for an ATmega328P' : 'it is not a file';
  } catch (error) {
    problem = codeOf(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
  }
  const fix =
    path === SHIPPED_IMAGE_PATH ? 'Install Ninelight again.' : 'Name a .hex file built for an Uno.';
  throw new UsageError(`Cannot read the image ${path}: ${problem}. ${fix}`);
}
