import { afterAll, vi } from 'vitest';

// The next test file runs in the same process. Vitest itself restores only the spies.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});
