// The kinds of value in [hours]. A mistake is reported in its parser's own words.
import * as v from 'valibot';
import { accept, reject, type Parsed } from '../../kit/rules.ts';
import { formatDates, parseDates } from '../hours/dates.ts';
import { parseSpans } from '../hours/spans.ts';
import { parseWeek } from '../hours/week.ts';
import type { Kind } from './kinds.ts';

const MAX_DATES = 1000;
/** Between the dates and their hours, in an item of `hours.dates`. */
export const OWN_HOURS = ' = ';

function readBy<Given, Value>(
  read: (given: Given) => Parsed<Value>,
): v.RawTransformAction<Given, Value> {
  return v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const parsed = read(dataset.value);
    if (parsed.ok) return parsed.value;
    addIssue({ message: parsed.error });
    return NEVER;
  });
}

/** A list of spans as one text, in which an empty list is "closed". */
export function hoursText(given: string | string[]): string {
  const text = [given].flat().join(', ').replace(/\s+/g, ' ').trim();
  return text === '' && Array.isArray(given) ? 'closed' : text;
}

export const TYPED_HOURS = v.union([v.string(), v.array(v.string())]);

/** Kept as typed. */
function hours(parse: (text: string) => Parsed<unknown>): Kind<string> {
  const check = (text: string): Parsed<string> => {
    const parsed = parse(text);
    return parsed.ok ? accept(text) : parsed;
  };
  return {
    expected: 'opening hours in quotes, such as "10:00-17:00" or "closed"',
    blankIsAmbiguous: true,
    schema: v.pipe(TYPED_HOURS, v.transform(hoursText), readBy(check)),
  };
}

export const dayHours = hours(parseSpans);
export const weekHours = hours(parseWeek);

/** A list may also come as one text, as from the staff's form. Repeated items are dropped. */
function listOf(
  expected: string,
  separator: RegExp,
  read: (item: string) => Parsed<string>,
): Kind<readonly string[]> {
  // TOML's bare dates count too.
  const item = v.union([
    v.string(),
    v.pipe(
      v.date(),
      v.transform((day) => day.toISOString()),
    ),
  ]);
  const itemsOf = (given: unknown): unknown[] =>
    typeof given === 'string' ? given.split(separator).filter((one) => one.trim()) : [given].flat();
  const schema = v.pipe(
    v.unknown(),
    v.transform(itemsOf),
    v.maxLength(MAX_DATES),
    v.array(v.pipe(item, readBy(read))),
    v.transform((items) => [...new Set(items)]),
  );
  return { expected: `a list of up to ${MAX_DATES} ${expected}`, schema };
}

export const closedDates = listOf(
  'dates or ranges, such as ["12-25", "2026-12-28 to 2027-01-02"]',
  // The comma of "Dec 25, 2026" is part of the date.
  /[;\n]|,(?! ?\d{4}(?![\p{Pd}/.]\d))/u,
  (typed) => {
    const dates = parseDates(typed);
    return dates.ok ? accept(formatDates(dates.value)) : dates;
  },
);

function readOwnHours(typed: string): Parsed<string> {
  const [days = '', ...rest] = typed.split('=');
  if (rest.length !== 1) return reject('Write a date and its hours as 2026-12-24 = 10:00-14:00.');
  const dates = parseDates(days);
  if (!dates.ok) return dates;
  const [shown, text] = [
    formatDates(dates.value),
    hoursText(rest.join('')).replace(/^"(.*)"$/, '$1'),
  ];
  if (/^(none)?$/i.test(text)) return reject(`${shown} has no hours. Write some, or "closed".`);
  const week = parseWeek(text);
  return week.ok ? accept(shown + OWN_HOURS + text) : reject(`${shown}: ${week.error}`);
}

function eachDateOnce(items: readonly string[]): Parsed<readonly string[]> {
  const dates = items.map((item) => item.split(OWN_HOURS)[0]);
  const twice = dates.find((one, index) => dates.indexOf(one) < index);
  return twice ? reject(`${twice} is given hours twice. Write them once.`) : accept(items);
}

const ownHoursList = listOf(
  'dates with their hours, such as ["2026-12-24 = 10:00-14:00"]',
  /[,;\n](?=[^,;\n=]*=)/,
  readOwnHours,
);
export const ownHours: Kind<readonly string[]> = {
  ...ownHoursList,
  schema: v.pipe(ownHoursList.schema, readBy(eachDateOnce)),
};

/** Whether a name in a file is a date under [hours], which is short for an item of `hours.dates`. */
export function dateIn(name: string): string | undefined {
  return /^hours\.(.*\d.*)$/.exec(name)?.[1];
}
