// The checks that are too slow for `npm test`, or that need a compiler: `npm run test:long`.
import { defineConfig } from 'vitest/config';
import { COMMON } from '../vitest.config.ts';

export default defineConfig({
  ...COMMON,
  test: { ...COMMON.test, include: ['test/**/*.check.ts'], hookTimeout: 300_000, maxWorkers: 2 },
});
