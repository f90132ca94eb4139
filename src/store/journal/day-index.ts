// Where each day's entries lie in the journal, so that a period is read without the rest.
import { dayOf, localDay } from '../../common/day.ts';
import type { Entry } from '../../scores/entry.ts';
import type { ByteRange } from './file.ts';

/** The first and the last day that count. Null is no limit. */
export interface Period {
  readonly from: string | null;
  readonly to: string | null;
}

export function isWithin({ from, to }: Period, time: string): boolean {
  return (from === null || dayOf(time) >= from) && (to === null || dayOf(time) <= to);
}

/** A clock can be wrong, so a day may have several ranges. Only data, since it is cached. */
export class DayIndex {
  readonly days = new Map<string, ByteRange[]>();
  /** In the order stored. */
  readonly resets: { readonly at: string; readonly range: ByteRange }[] = [];
}

/** Notes that an entry lies somewhere in the range. `recent` are the games just before it. */
export function addToIndex(
  index: DayIndex,
  entry: Entry,
  range: ByteRange,
  recent: readonly Entry[],
): void {
  addToDay(index, entry.at, range);
  if (entry.type === 'reset') index.resets.push({ at: entry.at, range });
  if (entry.type !== 'initials') return;
  // Initials belong with their game or run, though midnight or a jump of the clock came between.
  for (const { at } of recent) addToDay(index, at, range);
  const noon = new Date(`${dayOf(entry.at)}T12:00`);
  if (!Number.isNaN(noon.getTime())) addToDay(index, localDay(noon, -1), range);
}

function addToDay({ days }: DayIndex, time: string, range: ByteRange): void {
  const day = dayOf(time);
  const ranges = days.get(day);
  if (!ranges) days.set(day, [range]);
  else if (ranges.at(-1)?.end !== range.end) join(ranges, range);
}

/** Adds a range that starts no earlier than the last one. */
function join(ranges: ByteRange[], next: ByteRange): void {
  const last = ranges.at(-1);
  if (!last || next.start > last.end) ranges.push(next);
  else ranges.splice(-1, 1, { start: last.start, end: Math.max(last.end, next.end) });
}

/** In order, those with the period's entries and with the last reset that affects it. */
export function rangesOf({ days, resets }: DayIndex, period: Period): ByteRange[] {
  const reset = resets.findLast(({ at }) => isWithin({ ...period, from: null }, at));
  const wanted = [...days].flatMap(([day, ranges]) => (isWithin(period, day) ? ranges : []));
  if (reset) wanted.push(reset.range);
  const joined: ByteRange[] = [];
  for (const range of wanted.sort((a, b) => a.start - b.start)) join(joined, range);
  return joined;
}
