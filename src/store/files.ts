import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf } from '../common/errors.ts';

/** Atomic, so that a power cut leaves the old file or the new. */
export async function replaceFile(file: string, text: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await makeFolder(dirname(file));
  await writeFileAtomic(file, text);
}

/** With the folders above it. Node's `recursive` would leave the new names unsynced. */
export async function makeFolder(folder: string, mayLackParent = true): Promise<void> {
  try {
    await mkdir(folder);
    await syncFolder(dirname(folder));
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return;
    if (codeOf(error) !== 'ENOENT' || !mayLackParent || dirname(folder) === folder) throw error;
    await makeFolder(dirname(folder));
    await makeFolder(folder, false);
  }
}

/** A new name is only safe once its folder is synced. */
export async function syncFolder(folder: string): Promise<void> {
  try {
    const handle = await open(folder, 'r');
    await handle.sync().finally(() => handle.close());
  } catch {
    // Windows and some file systems cannot sync a folder, and do not need to.
  }
}
