import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { PinGuard } from '../../src/staff/pin-guard.ts';

// In memory, so that a year of guessing takes a moment.
const disk = vi.hoisted(() => ({ contents: undefined, full: false }));
vi.mock('../../src/store/json-store.ts', () => ({
  JsonStore: class {
    read = () => ({ contents: disk.contents });
    async write(contents) {
      if (disk.full) throw new Error('ENOSPC');
      disk.contents = contents;
    }
  },
}));

const PIN = '8042';
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const SCREEN = { address: '127.0.0.1', local: true };
const phone = (n) => ({ address: `2001:db8::${n}`, local: false });

beforeEach(() => {
  Object.assign(disk, { contents: undefined, full: false });
  vi.useFakeTimers();
});
afterEach(() => void vi.useRealTimers());

async function tryPins(guard, ...tries) {
  const began = Date.now();
  const verdicts = tries.map(async ([typed, from]) => ({
    ...(await guard.check(typed, PIN, from)),
    ms: Date.now() - began,
  }));
  await vi.advanceTimersByTimeAsync(5000);
  return Promise.all(verdicts);
}

const wrong = (times, from) => Array.from({ length: times }, (_, n) => ['0000', from ?? phone(n)]);

it('slows wrong PINs, even sent all at once, and then locks that address for 15 minutes', async () => {
  const guard = new PinGuard('data');
  const verdicts = await tryPins(guard, ...wrong(5, phone(1)), [PIN, phone(1)]);
  expect(verdicts.map(({ kind, ms }) => `${kind} ${ms}`)).toEqual([
    'wrong 0',
    'wrong 500',
    'wrong 1000',
    'wrong 2000',
    'locked 4000',
    'locked 0',
  ]);
  vi.advanceTimersByTime(14 * MINUTE);
  expect(await tryPins(guard, [PIN, phone(1)], [PIN, phone(2)])).toMatchObject([
    { kind: 'locked' },
    { kind: 'right' },
  ]);
  vi.advanceTimersByTime(MINUTE);
  expect(await tryPins(guard, [` ${PIN} `, phone(1)])).toMatchObject([{ kind: 'right' }]);
});

it.each([
  ['one address', phone(1), [15, 30, 60, 120, 240], 'right'],
  ['the screen', SCREEN, [15, 15, 15, 15, 15], 'right'],
])('gives %s its run of lockouts, and lets another phone in', async (_, from, run, other) => {
  const guard = new PinGuard('data');
  const minutes = [];
  while (minutes.length < run.length) {
    const [{ seconds }] = await tryPins(guard, ['0000', from]);
    if (!seconds) continue;
    minutes.push(Math.round(seconds / 60));
    expect(await tryPins(guard, [PIN, phone(2)])).toMatchObject([{ kind: other }]);
    vi.advanceTimersByTime(seconds * 1000);
  }
  expect(minutes).toEqual(run);
});

it("locks the network for many phones, also after a restart, but never the kiosk's screen", async () => {
  const guard = new PinGuard('data');
  await tryPins(guard, ...wrong(20));
  for (const one of [guard, new PinGuard('data')]) {
    expect(await tryPins(one, [PIN, phone(99)], [PIN, SCREEN])).toMatchObject([
      { kind: 'locked' },
      { kind: 'right' },
    ]);
  }
});

it.each([
  ['as fast as it may', { pauseMs: 0 }, 1500],
  ['too slowly to be locked', { pauseMs: 5 * HOUR, burst: 1 }, 1500],
  ['in weekly bursts', { pauseMs: 7 * DAY }, 1500],
  ['across nightly restarts', { pauseMs: 0, restarts: true }, 1500],
  ['across nightly restarts on a full disk', { pauseMs: 0, restarts: true, full: true }, 4500],
])(
  'gives a guesser with new addresses under half of all four-digit PINs in a year, %s',
  async (_, { pauseMs, burst = Infinity, restarts, full }, most) => {
    disk.full = full;
    const start = Date.now();
    let guard = new PinGuard('data');
    let [guesses, address, morning] = [0, 0, start + DAY];
    while (Date.now() < start + 365 * DAY) {
      if (Date.now() >= morning) {
        morning = Date.now() + DAY;
        if (restarts) guard = new PinGuard('data');
        await tryPins(guard, [PIN, SCREEN], [PIN, phone('f:1')]);
      }
      const verdict = await guard.check('0000', PIN, phone((address += 1)));
      if (verdict.kind === 'wrong' || verdict.justNow) guesses += 1;
      if (verdict.kind === 'locked' || guesses % burst === 0) {
        const lockedMs = Math.min((verdict.seconds ?? 0) * 1000, morning - Date.now());
        vi.advanceTimersByTime(Math.max(pauseMs, lockedMs));
      }
    }
    expect(guesses).toBeGreaterThan(1000);
    expect(guesses).toBeLessThan(most);
  },
);
