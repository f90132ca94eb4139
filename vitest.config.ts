import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { 'ninelight/game': fileURLToPath(new URL('src/game.ts', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.ts'],
    // Generous, so that a busy machine slows a test and never fails it.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 20 } },
    maxWorkers: 2,
  },
});
