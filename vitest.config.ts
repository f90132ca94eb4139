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

/** Files that replace a module, and the soaks, which draw on one seeded generator. */
const isolated = readdirSync(join(ROOT, 'test'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts'))
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter(
    (file) =>
      file.startsWith('test/soak/') ||
      /\bvi\.(mock|doMock)\(/.test(readFileSync(join(ROOT, file), 'utf8')),
  );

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
