import { mkdir, open, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf } from '../common/errors.ts';
import { sleep } from '../common/wait.ts';

const RETRY_MS = 25;
/** A lock is held for one small write, so one that lasts this long was left by a crash. */
const ABANDONED_MS = 5000;

/** Atomic, so that a power cut leaves the old file or the new. */
export async function replaceFile(file: string, contents: string | Buffer): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await makeFolder(dirname(file));
  await writeFileAtomic(file, contents);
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

/** Runs `job` while no other program runs one for the same file. */
export async function withLock<T>(file: string, job: () => Promise<T>): Promise<T> {
  const lock = `${file}.lock`;
  const release = (): Promise<void> => rm(lock, { recursive: true, force: true });
  await makeFolder(dirname(file));
  // The wait is counted here, because the lock's own date may be from a wrong clock.
  for (let waitedMs = RETRY_MS; !(await acquire(lock)); waitedMs += RETRY_MS) {
    await (waitedMs % ABANDONED_MS === 0 ? release() : sleep(RETRY_MS));
  }
  try {
    return await job();
  } finally {
    await release();
  }
}

async function acquire(lock: string): Promise<boolean> {
  try {
    await mkdir(lock);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}
