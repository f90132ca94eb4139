// Which hours each date has, by the settings alone.
import type { Parsed } from '../kit/rules.ts';
import { covers, datesInWords, isYearly, parseDates, type Dates } from '../store/hours/dates.ts';
import { OWN_HOURS } from '../store/settings/hours-kinds.ts';
import { ALL_DAY, formatSpans, parseSpans, type Spans } from '../store/hours/spans.ts';
import type { Settings } from '../store/settings/settings.ts';
import { DAY_NAMES, parseWeek, type Week } from '../store/hours/week.ts';

type Hours = Settings['hours'];

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

interface Exception {
  readonly dates: Dates;
  readonly week: readonly Spans[];
}

/** The settings were checked when they were read. */
function read<Value>(
  parse: (text: string) => Parsed<Value>,
  text?: string | null,
): Value | undefined {
  const parsed = text ? parse(text) : undefined;
  return parsed?.ok ? parsed.value : undefined;
}

/** Unnamed days are closed if any day is named as open. */
function completed(week: Week, otherwise: readonly Spans[] = []): readonly Spans[] {
  const namesOpenDays = week.some((spans) => spans?.length);
  return week.map((spans, day) => spans ?? (namesOpenDays ? [] : (otherwise[day] ?? ALL_DAY)));
}

/** Each weekday's usual hours, from Monday. */
export function weekOf(hours: Hours): readonly Spans[] {
  const daily = read(parseWeek, hours.daily);
  return completed(WEEKDAYS.map((name, day) => read(parseSpans, hours[name]) ?? daily?.[day]));
}

/** Strongest first: one full date, then closures, then yearly days, ranges and yearly ranges. */
function exceptionsOf(hours: Hours): Exception[] {
  const usual = weekOf(hours);
  const closures = hours.closedOn.map((dates) => [dates, 'closed']);
  const own = hours.dates.map((item) => item.split(OWN_HOURS));
  const ranked = [...closures, ...own].flatMap(([days, text], index) => {
    const [dates, week] = [read(parseDates, days), read(parseWeek, text)];
    if (!dates || !week) return [];
    const breadth = (dates.first === dates.last ? 0 : 2) + (isYearly(dates) ? 1 : 0);
    const rank = index < closures.length ? Math.min(breadth, 1) : breadth;
    return { dates, week: completed(week, usual), rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank);
}

/** Gives the hours of a day such as 2026-12-24. */
export function calendarOf(hours: Hours): (day: string) => Spans {
  const [usual, exceptions] = [weekOf(hours), exceptionsOf(hours)];
  return (day) => {
    const week = exceptions.find(({ dates }) => covers(dates, day))?.week ?? usual;
    return week[(new Date(day).getUTCDay() + 6) % 7] ?? [];
  };
}

export interface HoursLine {
  readonly days: string;
  readonly hours: string;
}

/** Neighbouring days with the same hours share a line. */
function weekInWords(week: readonly Spans[]): HoursLine[] {
  const texts = week.map(formatSpans);
  return texts.flatMap((hours, first) => {
    if (hours === texts[first - 1]) return [];
    const next = texts.findIndex((other, day) => day > first && other !== hours);
    const ends = new Set([DAY_NAMES[first], DAY_NAMES.at(next < 0 ? -1 : next - 1)]);
    return { days: [...ends].join(' to '), hours };
  });
}

/** How the hours were understood: the week, then the dates. Of two dates, the earlier line wins. */
export function hoursInWords(hours: Hours): HoursLine[] {
  const exceptions = exceptionsOf(hours).flatMap(({ dates, week }) =>
    weekInWords(week).map((line, _, { length }) => ({
      ...line,
      days: datesInWords(dates) + (length > 1 ? `, ${line.days}` : ''),
    })),
  );
  return [...weekInWords(weekOf(hours)), ...exceptions];
}
