// The long runs behind `npm run fuzz`. Each has a short form in `npm test` or `npm run test:long`.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const VITEST = [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--testTimeout=1800000'];
const { FUZZ_SCALE = '30', FUZZ_SECONDS = '120', SOAK_HOURS = '6' } = process.env;
const CHECKS = [...VITEST, '--config', 'test/checks.config.ts'];
const SCALES = /import \{.*\b(holds|FUZZ_SCALE)\b.*support\/property/;

const withProperties = (ending: string) =>
  readdirSync(join(ROOT, 'test'), { recursive: true, encoding: 'utf8' })
    .map((file) => join('test', file))
    .filter((file) => file.endsWith(ending))
    .filter((file) => SCALES.test(readFileSync(join(ROOT, file), 'utf8')));

const RUNS = {
  'property tests': [...VITEST, ...withProperties('.test.ts')],
  'long property tests': [...CHECKS, ...withProperties('.check.ts')],
  'firmware under libFuzzer': ['--import', 'tsx', 'firmware/fuzz/run.ts', FUZZ_SECONDS],
  soak: [...CHECKS, 'test/soak'],
};

const env = { ...process.env, FUZZ_SCALE, SOAK_HOURS };
const failed = Object.entries(RUNS)
  .filter(
    ([, args]) =>
      spawnSync(process.execPath, args, { cwd: ROOT, env, stdio: 'inherit' }).status !== 0,
  )
  .map(([name]) => name);
console.log(failed.length === 0 ? 'Nothing was found.' : `Failed: ${failed.join(', ')}.`);
process.exitCode = Math.min(1, failed.length);
