import type { ArcadeInput } from '../arcade/state.ts';
import { messageOf } from '../common/errors.ts';
import { DAY_MS, localDay } from '../common/day.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import type { StaffChanges } from '../store/settings/save.ts';
import type { Settings } from '../store/settings/settings.ts';
import { calendarOf } from './calendar.ts';
import type { LiveSettings } from './live-settings.ts';

type Hours = Settings['hours'];

/** Timers follow the monotonic clock, so the wall clock is read this often in case it jumps. */
const CLOCK_CHECK_MS = 5000;
const DAYS_AHEAD = 400;
const OPEN_NOW_MS = 4 * 3_600_000;
/** A clock that is put back by less than this is only being synchronised. */
const CLOCK_SLACK_MS = 60_000;
const UNTIL_REOPENED = '9999-12-31T00:00:00.000Z';

/** Times are milliseconds on the wall clock. */
interface Interval {
  readonly from: number;
  readonly to: number;
}

interface OpenStatus {
  readonly open: boolean;
  /** When that changes; null if it does not change within `DAYS_AHEAD`. */
  readonly until: Date | null;
}

/** The open periods in order, from yesterday's on. `Date` takes care of summer time. */
function timetable(hours: Hours, now: Date): readonly Interval[] {
  const hoursOn = calendarOf(hours);
  const periods: Interval[] = [];
  for (let ahead = -1; ahead <= DAYS_AHEAD; ahead += 1) {
    const at = (minutes: number): number =>
      new Date(now.getFullYear(), now.getMonth(), now.getDate() + ahead, 0, minutes).getTime();
    const spans = hoursOn(localDay(now, ahead));
    periods.push(...spans.map(({ from, to }) => ({ from: at(from), to: at(to) })));
  }
  return periods;
}

function timeOf(text: string | null): number {
  return text === null ? -Infinity : Date.parse(text);
}

export function openingAt(hours: Hours, moment: Date): OpenStatus {
  const now = moment.getTime();
  const periods = [{ from: now, to: timeOf(hours.openUntil) }, ...timetable(hours, moment)]
    .map(({ from, to }) => ({ from: Math.max(from, now, timeOf(hours.closedUntil)), to }))
    .filter(({ from, to }) => from < to);
  const [next] = periods;
  if (!next) return { open: false, until: null };
  if (next.from > now) return { open: false, until: new Date(next.from) };
  const end = periods.reduce((end, { from, to }) => (from <= end ? Math.max(end, to) : end), now);
  const isWithinHorizon = end < now + (DAYS_AHEAD - 1) * DAY_MS;
  return { open: true, until: isWithinHorizon ? new Date(end) : null };
}

type Override = Pick<Hours, 'openUntil' | 'closedUntil'>;
const NO_OVERRIDE: Override = { openUntil: null, closedUntil: null };

/** "Open now": back to the hours if they say open, and otherwise for a while, never all night. */
export function openedNow(hours: Hours, now: Date): Override {
  if (openingAt({ ...hours, ...NO_OVERRIDE }, now).open) return NO_OVERRIDE;
  return { ...NO_OVERRIDE, openUntil: new Date(now.getTime() + OPEN_NOW_MS).toISOString() };
}

/** When the hours alone next open after being closed. Null if they never do. */
function nextReopening(hours: Hours, now: Date): Date | null {
  const usual = { ...hours, ...NO_OVERRIDE };
  const { open, until } = openingAt(usual, now);
  return open ? until && openingAt(usual, until).until : until;
}

/** "Close now": until the hours next open, or where they never close, until "open now". */
export function closedNow(hours: Hours, now: Date): Override {
  if (!openingAt({ ...hours, ...NO_OVERRIDE }, now).open) return NO_OVERRIDE;
  const reopens = nextReopening(hours, now);
  return { ...NO_OVERRIDE, closedUntil: reopens?.toISOString() ?? UNTIL_REOPENED };
}

/**
 * After the clock is put back, "Open now" or "Close now" would last too long. These changes end
 * it no later than if it were pressed at this moment.
 */
function clampOverrides({ settings: { hours }, values }: LoadedSettings, now: Date): StaffChanges {
  const ends = [
    ['hours.open_until', hours.openUntil, now.getTime() + OPEN_NOW_MS],
    ['hours.closed_until', hours.closedUntil, nextReopening(hours, now)?.getTime() ?? Infinity],
  ] as const;
  return Object.fromEntries(
    ends
      // The settings file may name any time.
      .filter(([name]) => values.get(name)?.source.layer === 'staff')
      .filter(([, end, latest]) => timeOf(end) > latest + CLOCK_SLACK_MS)
      .map(([name, , latest]) => [name, new Date(latest).toISOString()]),
  );
}

function isAlwaysOpen({ closedOn, dates, ...lines }: Hours): boolean {
  return (
    closedOn.length + dates.length === 0 && Object.values(lines).every((line) => line === null)
  );
}

/** Opens and closes the arcade by the hours in force. */
export function keepHours(
  live: Pick<LiveSettings, 'loaded' | 'save' | 'onChange'>,
  send: (input: ArcadeInput) => void,
  log: (text: string) => void,
): { close(): void } {
  let timer: NodeJS.Timeout | undefined;

  function update(): void {
    clearTimeout(timer);
    const { hours } = live.loaded.settings;
    if (isAlwaysOpen(hours)) return send({ type: 'hours', closed: false });
    const now = new Date();
    const changes = clampOverrides(live.loaded, now);
    if (Object.keys(changes).length > 0) {
      live
        .save(changes, 'a change of the clock or the hours')
        .catch((error: unknown) => log(messageOf(error)));
    }
    const { open, until } = openingAt(hours, now);
    const opens = open ? null : until;
    const inAnotherYear = opens ? opens.getFullYear() !== now.getFullYear() : undefined;
    send({ type: 'hours', closed: !open, opensAt: opens?.getTime(), inAnotherYear });
    // At midnight too, so that the year is left out once it has begun.
    const midnight = new Date(now).setHours(24, 0, 0, 0);
    updateAfter({ from: now.getTime(), to: Math.min(until?.getTime() ?? Infinity, midnight) });
  }

  function updateAfter(period: Interval): void {
    const now = Date.now();
    if (now < period.from || now >= period.to) return update();
    timer = setTimeout(
      () => updateAfter({ ...period, from: now }),
      Math.min(CLOCK_CHECK_MS, period.to - now),
    );
  }

  const unsubscribe = live.onChange(update);
  update();
  return {
    close() {
      unsubscribe();
      clearTimeout(timer);
    },
  };
}
