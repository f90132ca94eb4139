// The checks that are too slow for `npm test`, or that need a compiler. CI runs them.
import { defineConfig } from 'vitest/config';
import usual from '../vitest.config.ts';

export default defineConfig({
  ...usual,
  test: { ...usual.test, include: ['test/**/*.check.ts'], hookTimeout: 300_000 },
});
