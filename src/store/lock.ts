import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf } from '../common/errors.ts';
import { sleep } from '../common/wait.ts';
import { makeFolder } from './files.ts';

const RETRY_MS = 25;
/** A lock is held for one small write, so one that lasts this long was left by a crash. */
const ABANDONED_MS = 5000;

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
