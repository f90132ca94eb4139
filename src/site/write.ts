// Writes the site, and never over a file that it did not write. See docs/formats.md.
import { createHash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { codeOf, Failure, reasonOf, UsageError } from '../common/errors.ts';
import type { Files } from '../kiosk/bundles.ts';
import { replaceFile } from '../store/files.ts';
import { INDEX, SINGLE_FILE_MARK } from './site.ts';

const LIST_FILE = '.ninelight-site.json';
const FORMAT = { format: 'ninelight-site', version: 1 } as const;
const LIST = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    format: v.literal(FORMAT.format),
    version: v.literal(FORMAT.version),
    files: v.record(v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)), v.string()),
  }),
);

export function isSingleFile(out: string): boolean {
  return /\.html?$/i.test(out);
}

/** Git on Windows changes the line ends of a site that is kept in a repository. */
function hashOf(bytes: Buffer): string {
  const content = bytes.toString('latin1').replaceAll('\r\n', '\n');
  return createHash('sha256').update(content, 'latin1').digest('hex');
}

function readIfThere(file: string): Promise<Buffer | undefined> {
  return readFile(file).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    return undefined;
  });
}

function notOurs(file: string): UsageError {
  return new UsageError(
    `${file} was not written by \`ninelight web\`, or has been changed since. ` +
      'Nothing was written. Move it away, or give --out another name.',
  );
}

async function writeFolder(folder: string, files: Files): Promise<void> {
  const listFile = join(folder, LIST_FILE);
  const listed = await readIfThere(listFile);
  const list = v.safeParse(LIST, String(listed));
  if (listed && !list.success) throw notOurs(listFile);
  const before = list.success ? list.output.files : {};
  const hashes = Object.fromEntries([...files].map(([name, bytes]) => [name, hashOf(bytes)]));
  const stale: string[] = [];
  for (const name of Object.keys({ ...before, ...hashes })) {
    const found = await readIfThere(join(folder, name));
    if (!found) continue;
    const isOurs = [before[name], hashes[name]].includes(hashOf(found));
    if (files.has(name) && !isOurs) throw notOurs(join(folder, name));
    if (!files.has(name) && isOurs) stale.push(name);
  }
  // The page comes last, so that a folder which is being served is whole at every moment.
  for (const [name, bytes] of files) await replaceFile(join(folder, name), bytes);
  await replaceFile(listFile, `${JSON.stringify({ ...FORMAT, files: hashes }, null, 2)}\n`);
  for (const name of stale) await rm(join(folder, name));
}

async function writeSingleFile(file: string, files: Files): Promise<void> {
  const found = await readIfThere(file);
  if (found && !found.includes(SINGLE_FILE_MARK)) throw notOurs(file);
  await replaceFile(file, files.get(INDEX) ?? '');
}

export async function writeSite(out: string, files: Files): Promise<void> {
  await (isSingleFile(out) ? writeSingleFile : writeFolder)(out, files).catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    throw new Failure(
      `${out} cannot be written (${reasonOf(error)}). ` +
        'Give --out a folder that you may write to, or a file name that ends in .html.',
    );
  });
}
