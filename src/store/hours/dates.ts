// The dates in [hours]: one day or a range, in one year or in every year.
import { parseDay } from '../../common/day.ts';
import { quoted } from '../../common/printable.ts';
import { accept, reject, type Parsed } from '../../kit/rules.ts';
import { plainText } from './spans.ts';

/** Both ends count. Each is `2026-12-25`, or `12-25` for every year. */
export interface Dates {
  readonly first: string;
  readonly last: string;
}

const MAX_LENGTH = 80;
const LEAP_YEAR = 2000;
// prettier-ignore
const MONTHS = [
  'January', 'February', 'March', 'April', 'May', 'June',
  'July', 'August', 'September', 'October', 'November', 'December',
];
const FORMS =
  'Write the year first, "2026-12-25"; for every year the month first, "12-25"; ' +
  'and a range as "2026-12-28 to 2027-01-02".';
const BETWEEN_DATES = /\b(?:to|until|till|through)\b|\.{2,3}|[\p{Pd}−~/]/gu;
const NUMBERS = /^(?:(?<year>\d{4})[\p{Pd}/.]|--)?(?<month>\d\d?)[\p{Pd}/.](?<day>\d\d?)$/u;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|\.)?`;
const MONTH = String.raw`(?<month>[a-z]{3,})\.?`;
const WORDS = [`${DAY} ${MONTH}`, `${MONTH} ${DAY}`].map(
  (order) => new RegExp(String.raw`^${order}(?:,? (?<year>\d{4}))?$`),
);

function isYearlyDay(day: string): boolean {
  return day.length === '12-25'.length;
}

export function isYearly({ first }: Dates): boolean {
  return isYearlyDay(first);
}

/** The text as `2026-12-25` or `12-25`, if it has the shape of a date. That day may not exist. */
function dayIn(typed: string): string | undefined {
  const text = typed.trim();
  const found = [NUMBERS, ...WORDS].map((shape) => shape.exec(text)?.groups).find(Boolean);
  const { year, month = '', day = '' } = found ?? {};
  // Those who write "5.1" or "5/1" differ on which is the month.
  if (!found || (!year && /^\d+[./]\d/.test(text))) return undefined;
  const named = MONTHS.findIndex((name) => name.toLowerCase().startsWith(month)) + 1;
  if (!named && !/\d/.test(month)) return undefined;
  const parts = [String(named || month), day].map((part) => part.padStart(2, '0'));
  return (year ? [year, ...parts] : parts).join('-');
}

function endsIn(text: string): Dates | undefined {
  const only = dayIn(text);
  if (only) return { first: only, last: only };
  for (const { 0: between, index } of text.matchAll(BETWEEN_DATES)) {
    const [first, last] = [text.slice(0, index), text.slice(index + between.length)].map(dayIn);
    if (first && last) return { first, last };
  }
  return undefined;
}

export function parseDates(typed: string): Parsed<Dates> {
  const shown = quoted(typed.trim(), MAX_LENGTH);
  const dates = typed.length > MAX_LENGTH ? undefined : endsIn(plainText(typed));
  if (!dates) return reject(`${shown} is not in a form that is read as dates. ${FORMS}`);
  const { first, last } = dates;
  for (const day of [first, last]) {
    if (parseDay(isYearlyDay(day) ? `${LEAP_YEAR}-${day}` : day)) continue;
    return reject(`There is no such day as ${day}. ${FORMS}`);
  }
  if (isYearlyDay(first) !== isYearlyDay(last)) {
    return reject(`${shown} has a year at one end only. Write it at both ends, or at neither.`);
  }
  if (!isYearly(dates) && last < first) {
    return reject(`${shown} ends before it begins. Write the earlier day first.`);
  }
  return accept(dates);
}

/** A yearly range may run over New Year. */
export function covers(dates: Dates, fullDay: string): boolean {
  const { first, last } = dates;
  const day = isYearly(dates) ? fullDay.slice('2026-'.length) : fullDay;
  return first <= last ? day >= first && day <= last : day >= first || day <= last;
}

export function formatDates(
  { first, last }: Dates,
  format: (day: string) => string = String,
): string {
  return first === last ? format(first) : `${format(first)} to ${format(last)}`;
}

/** With the months' names, so that a day and a month in the wrong order are noticed. */
export function datesInWords(dates: Dates): string {
  const words = formatDates(dates, (date) => {
    const [day, month, year] = date.split('-').reverse();
    return `${Number(day)} ${MONTHS[Number(month) - 1]} ${year ?? ''}`.trim();
  });
  return isYearly(dates) ? `${words}, every year` : words;
}
