import { unwatchFile, watchFile } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { oneAtATime } from '../common/wait.ts';
import { dependenciesOf } from '../store/backup/imports.ts';

/** Polling sees an editor's save by renaming, and works on shared and network folders too. */
const POLL_MS = 150;

const { cache: commonJsCache } = createRequire(import.meta.url);

/**
 * Calls `onChange` when one of these modules is saved, or a file that it imports or reads beside
 * itself. Calls never overlap. `onChange` must report its own errors.
 */
export async function watchModules(
  modules: readonly string[],
  onChange: () => Promise<void>,
): Promise<{ close(): void }> {
  const watched = new Set<string>();
  const inTurn = oneAtATime();
  let [isDue, isClosed] = [false, false];

  function changed(): void {
    if (isDue) return;
    isDue = true;
    void inTurn(async () => {
      isDue = false;
      if (isClosed) return;
      // An import with a new URL runs an ES module again, but CommonJS is cached by its path.
      for (const path of watched) delete commonJsCache[path];
      await onChange().then(follow);
    }).catch(() => undefined);
  }

  function watch(paths: readonly string[]): void {
    for (const path of watched) {
      if (!paths.includes(path) && watched.delete(path)) unwatchFile(path, changed);
    }
    for (const path of paths) {
      if (!watched.has(path)) watchFile(path, { interval: POLL_MS, persistent: false }, changed);
      watched.add(path);
    }
  }

  async function follow(): Promise<void> {
    const { files, gaps } = await dependenciesOf(modules);
    const own = [...modules, ...files.filter((file) => !file.includes('node_modules'))];
    // An import that is missing shows as a change to its folder when it is written.
    if (!isClosed) watch(gaps.length > 0 ? [...own, ...own.map(dirname)] : own);
  }

  watch(modules);
  await inTurn(follow);
  return {
    close() {
      isClosed = true;
      watch([]);
    },
  };
}
