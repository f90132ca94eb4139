import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const ROOT = fileURLToPath(new URL('.', import.meta.url));

/** What the tests and the long checks have in common. */
export const COMMON = defineConfig({
  resolve: { alias: { 'ninelight/game': join(ROOT, 'src/game.ts') } },
  test: {
    // Generous, so that a busy machine slows a test and never fails it.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 20 } },
    // One more than a small machine has cores, since many tests wait in real time.
    maxWorkers: 3,
  },
});

/** A file that replaces a module needs a process of its own. */
const isolated = readdirSync(join(ROOT, 'test'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts'))
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => /\bvi\.(mock|doMock)\(/.test(readFileSync(join(ROOT, file), 'utf8')));

// Loading the source takes longer than most files' tests, so the others share a worker's modules.
export default defineConfig({
  ...COMMON,
  test: {
    ...COMMON.test,
    projects: [
      { extends: true, test: { name: 'isolated', include: isolated } },
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: isolated,
          isolate: false,
          setupFiles: ['test/support/between-files.ts'],
        },
      },
    ],
  },
});
