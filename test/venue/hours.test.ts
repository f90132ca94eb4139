import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { closedNow, keepHours, openedNow, openingAt } from '../../src/venue/hours.ts';
import { WEEKDAYS } from '../../src/venue/calendar.ts';

const NONE = {
  ...Object.fromEntries(['daily', ...WEEKDAYS].map((day) => [day, null])),
  closedOn: [],
  dates: [],
  openUntil: null,
  closedUntil: null,
};
const MUSEUM = {
  ...NONE,
  daily: '10:00-17:00',
  fri: '10:00-13:00, 18:00-01:00',
  mon: 'closed',
  closedOn: ['2026-12-26'],
};
const HOUR = 3_600_000;

// Summer time begins on Sunday 29 March 2026 at 02:00, and ends on Sunday 25 October at 03:00.
beforeEach(() => void vi.stubEnv('TZ', 'Europe/Berlin'));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

const opening = (open, until) => ({ open, until: until && new Date(until) });

describe('the hours', () => {
  it.each([
    ['2026-12-22T09:59:59', false, '2026-12-22T10:00'],
    ['2026-12-22T10:00', true, '2026-12-22T17:00'],
    ['2026-12-22T17:00', false, '2026-12-23T10:00'],
    ['2026-12-25T14:00', false, '2026-12-25T18:00'],
    // Friday's evening runs into a day that is closed.
    ['2026-12-26T00:30', true, '2026-12-26T01:00'],
    ['2026-12-26T01:00', false, '2026-12-27T10:00'],
    ['2026-12-27T17:00', false, '2026-12-29T10:00'],
    ['2026-03-28T17:00+01:00', false, '2026-03-29T10:00+02:00'],
    ['2026-10-24T17:00+02:00', false, '2026-10-25T10:00+01:00'],
  ])('at %s, open is %s until %s', (now, open, until) => {
    expect(openingAt(MUSEUM, new Date(now))).toEqual(opening(open, until));
  });

  it('close once in the hour that comes twice, and do close in the hour that is skipped', () => {
    const club = { ...NONE, sat: '20:00-02:30' };
    const at = (time) => openingAt(club, new Date(time));
    expect(at('2026-10-25T02:15+02:00')).toEqual(opening(true, '2026-10-25T02:30+02:00'));
    expect(at('2026-10-25T02:15+01:00')).toEqual(opening(false, '2026-10-31T20:00'));
    expect(at('2026-03-29T01:00+01:00')).toEqual(opening(true, '2026-03-29T03:30+02:00'));
  });

  it('join spans that touch, and see no end where there is none', () => {
    const now = new Date('2026-12-22T12:00');
    const holiday = { ...NONE, closedOn: ['2026-12-25'] };
    expect(openingAt(holiday, now)).toEqual(opening(true, '2026-12-25T00:00'));
    expect(openingAt(NONE, now)).toEqual(opening(true, null));
    expect(openingAt({ ...NONE, daily: 'closed' }, now)).toEqual(opening(false, null));
  });

  it('without daily, close the other days if some have hours, and else leave them open', () => {
    const tuesday = new Date('2026-12-22T12:00');
    expect(openingAt({ ...NONE, sat: '10:00-17:00' }, tuesday).open).toBe(false);
    expect(openingAt({ ...NONE, mon: 'closed' }, tuesday).open).toBe(true);
  });

  it.each([
    ['open', MUSEUM, '2026-12-22T18:00', true, '2026-12-22T22:00'],
    ['open', MUSEUM, '2026-12-22T09:00', true, '2026-12-22T17:00'],
    [
      'open',
      { ...MUSEUM, closedUntil: '2027-01-01T00:00Z' },
      '2026-12-22T16:00',
      true,
      '2026-12-22T17:00',
    ],
    ['close', MUSEUM, '2026-12-22T12:00', false, '2026-12-23T10:00'],
    ['close', MUSEUM, '2026-12-25T12:00', false, '2026-12-25T18:00'],
    [
      'close',
      { ...MUSEUM, openUntil: '2026-12-22T23:00Z' },
      '2026-12-22T19:00',
      false,
      '2026-12-23T10:00',
    ],
    ['close', NONE, '2026-12-22T12:00', false, null],
  ])('give way to "%s now" for a while (%#)', (button, hours, time, open, until) => {
    const now = new Date(time);
    const byHand = (button === 'open' ? openedNow : closedNow)(hours, now);
    expect(openingAt({ ...hours, ...byHand }, now)).toEqual(opening(open, until));
  });
});

describe('a running kiosk', () => {
  function run(hours, now: string) {
    vi.useFakeTimers({ now: new Date(now) });
    const live = {
      loaded: { settings: { hours }, values: new Map() },
      onChange: vi.fn((_listener) => () => {}),
    };
    const send = vi.fn();
    const part = keepHours(live as never, send, vi.fn());
    onTestFinished(() => part.close());
    const closed = () => {
      const { closed, opensAt } = send.mock.lastCall[0];
      return closed ? { opensAt: new Date(opensAt) } : null;
    };
    return { live, closed, send };
  }

  it('closes and opens on the minute', () => {
    const { closed } = run(MUSEUM, '2026-12-22T16:59:58');
    vi.advanceTimersByTime(1999);
    expect(closed()).toBeNull();
    vi.advanceTimersByTime(1);
    expect(closed()).toEqual({ opensAt: new Date('2026-12-23T10:00') });
    vi.advanceTimersByTime(17 * HOUR);
    expect(closed()).toBeNull();
  });

  it('asks for the year until that of the reopening has begun', () => {
    const { send } = run({ ...MUSEUM, closedOn: ['12-24 to 01-02'] }, '2026-12-31T23:59');
    const opensAt = new Date('2027-01-03T10:00').getTime();
    expect(send.mock.lastCall[0]).toMatchObject({ opensAt, inAnotherYear: true });
    vi.advanceTimersByTime(60_000);
    expect(send.mock.lastCall[0]).toMatchObject({ opensAt, inAnotherYear: false });
  });

  it('follows a clock that jumps either way within five seconds', () => {
    const { closed } = run(MUSEUM, '2026-12-22T03:00');
    vi.setSystemTime(new Date('2026-12-24T12:00'));
    vi.advanceTimersByTime(5000);
    expect(closed()).toBeNull();
    vi.setSystemTime(new Date('2026-12-24T08:00'));
    vi.advanceTimersByTime(5000);
    expect(closed()).toEqual({ opensAt: new Date('2026-12-24T10:00') });
  });

  it('keeps no timer without hours, and takes up new ones at once', () => {
    const { live, closed } = run(NONE, '2026-12-22T03:00');
    expect([closed(), vi.getTimerCount()]).toEqual([null, 0]);
    live.loaded.settings = { hours: MUSEUM };
    live.onChange.mock.lastCall[0]();
    expect(closed()).toEqual({ opensAt: new Date('2026-12-22T10:00') });
  });
});
