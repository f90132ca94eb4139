// Where each day's entries lie in the journal, so that a period is read without the rest.
import { dayOf, localDay } from '../../common/day.ts';
import type { Entry } from '../../scores/entry.ts';
import type { Stretch } from './file.ts';

/** The first and the last day that count. Null is no limit. */
export interface Period {
  readonly from: string | null;
  readonly to: string | null;
}

export function isWithin({ from, to }: Period, time: string): boolean {
  return (from === null || dayOf(time) >= from) && (to === null || dayOf(time) <= to);
}

/** A clock can be wrong, so a day may have several stretches. Only data, since it is cached. */
export class DayIndex {
  readonly days = new Map<string, Stretch[]>();
  /** In the order stored. */
  readonly resets: { readonly at: string; readonly stretch: Stretch }[] = [];
}

/** Notes that an entry lies somewhere in the stretch. `recent` are the games just before it. */
export function addToIndex(
  index: DayIndex,
  entry: Entry,
  stretch: Stretch,
  recent: readonly Entry[],
): void {
  addToDay(index, entry.at, stretch);
  if (entry.type === 'reset') index.resets.push({ at: entry.at, stretch });
  if (entry.type !== 'initials') return;
  // Initials belong with their game or run, though midnight or a jump of the clock came between.
  for (const { at } of recent) addToDay(index, at, stretch);
  const noon = new Date(`${dayOf(entry.at)}T12:00`);
  if (!Number.isNaN(noon.getTime())) addToDay(index, localDay(noon, -1), stretch);
}

function addToDay({ days }: DayIndex, time: string, stretch: Stretch): void {
  const day = dayOf(time);
  const stretches = days.get(day);
  if (!stretches) days.set(day, [stretch]);
  else if (stretches.at(-1)?.end !== stretch.end) join(stretches, stretch);
}

/** Adds a stretch that starts no earlier than the last one. */
function join(stretches: Stretch[], next: Stretch): void {
  const last = stretches.at(-1);
  if (!last || next.start > last.end) stretches.push(next);
  else stretches.splice(-1, 1, { start: last.start, end: Math.max(last.end, next.end) });
}

/** In order, those with the period's entries and with the last reset that affects it. */
export function stretchesOf({ days, resets }: DayIndex, period: Period): Stretch[] {
  const reset = resets.findLast(({ at }) => isWithin({ ...period, from: null }, at));
  const wanted = [...days].flatMap(([day, stretches]) => (isWithin(period, day) ? stretches : []));
  if (reset) wanted.push(reset.stretch);
  const joined: Stretch[] = [];
  for (const stretch of wanted.sort((a, b) => a.start - b.start)) join(joined, stretch);
  return joined;
}
