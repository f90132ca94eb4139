// One day's opening hours, as people type them.
import { messageOf, UsageError } from '../../common/errors.ts';
import { quoted } from '../../common/printable.ts';
import { accept, reject, type Parsed } from '../../kit/rules.ts';

/** Minutes on the local clock from the day's midnight. An end past 1440 is on the next day. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** One day's opening hours. With none, the day is closed. */
export type Spans = readonly Span[];

/** From this hour on, a 24-hour time has no leading zero to mark it as one. */
const TEN = 10 * 60;
const NOON = 12 * 60;
const DAY = 24 * 60;
export const ALL_DAY: Spans = [{ from: 0, to: DAY }];

export const MAX_LENGTH = 200;
/** A pattern for a weekday's English name, whole or cut short. */
export const WEEKDAY = String.raw`\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon?|tu(?:es?)?|we(?:ds?)?|th(?:u|urs?)?|fri?|sat?|sun?)\b\.?`;
const EXAMPLE = 'Write hours like "10:00-17:00", "9am-1pm, 2pm-5pm" or "closed".';
const BLANK =
  'Empty hours could mean closed, or not set. Write "closed", or "none" to leave them unset.';
const BETWEEN_SPANS = /[,;&/、]|\band\b/;
const BETWEEN_TIMES = /[\p{Pd}−~]+|\b(?:to|until|till)\b/u;
const TIME = /^(\d{1,2})(?:[:.h]?(\d\d))?(?::00)?h?(?:([ap])\.?m?\.?)?$/;
const NOON_OR_MIDNIGHT = /^(?:12(?:[:.]00)?)?(?:(noon|midday)|midnight)$/;
const ALWAYS = /^(?:open|(?:open )?(?:all day|24 ?(?:h|hrs|hours)|24\/7)|always open)$/;

interface Time {
  readonly minutes: number;
  /** False for "5" and "5:30", which may be am or pm; true for "05:30" and "5pm". */
  readonly isExplicit: boolean;
  readonly twelveHour: boolean;
}

function parseTime(typed: string): Time {
  const word = typed.replace(/\s/g, '');
  const clock = word.replace(NOON_OR_MIDNIGHT, (_, noon) => (noon ? '12pm' : '12am'));
  const [, digits, minute = '00', half] = TIME.exec(clock) ?? [];
  const hour = Number(digits);
  const minutes = (half ? hour % 12 : hour) * 60 + Number(minute) + (half === 'p' ? NOON : 0);
  if (!digits || Number(minute) > 59 || minutes > DAY || (half && (hour < 1 || hour > 12))) {
    throw new UsageError(`${quoted(typed.trim())} is not a time of day. ${EXAMPLE}`);
  }
  const twelveHour = half !== undefined;
  return { minutes, twelveHour, isExplicit: twelveHour || hour > 12 || digits.startsWith('0') };
}

function spanBetween(from: number, to: number): Span {
  return { from: from % DAY, to: to > from % DAY ? to : to + DAY };
}

/** The alternative reading of a span with a time that could be in the afternoon. */
function otherReading(start: Time, end: Time, before?: Span): Span | undefined {
  const from = start.minutes;
  const to = end.minutes;
  // "9-5" and "9am-5"; but "18:00-1:00" can only run overnight.
  const isOvernight = from > NOON + 59 && !start.twelveHour && to >= TEN;
  if (!end.isExplicit && !isOvernight && to <= from && to + NOON > from)
    return spanBetween(from, to + NOON);
  if (start.isExplicit) return undefined;
  // "1-5pm"
  if (end.twelveHour && from + NOON < spanBetween(from, to).to) return spanBetween(from + NOON, to);
  // "2-5", and the "6-9" of "10-12, 6-9".
  const isEarly = from < 6 * 60 || (from < TEN && before !== undefined && to <= before.from);
  return !end.isExplicit && isEarly && to <= NOON ? spanBetween(from + NOON, to + NOON) : undefined;
}

function parseSpan(typed: string, before?: Span): Span {
  const [first = '', second = '', ...more] = typed.split(BETWEEN_TIMES);
  const shown = quoted(typed.trim());
  const word = /^ ?(?!noon|midday|midnight)(\p{L}+)/u.exec(typed)?.[1];
  if (word) {
    throw new UsageError(`${quoted(word)} is neither a time nor a weekday in English. ${EXAMPLE}`);
  }
  if (more.length > 0) throw new UsageError(`${shown} needs a comma between spans. ${EXAMPLE}`);
  if (first.trim() === '' || second.trim() === '') {
    throw new UsageError(`${shown} needs an opening and a closing time. ${EXAMPLE}`);
  }
  const [start, end] = [parseTime(first), parseTime(second)];
  const span = spanBetween(start.minutes, end.minutes);
  const other = otherReading(start, end, before);
  // In "8am-12pm, 1-5pm", one in the morning would overlap the span before.
  const overlaps = before && span.from < before.to && span.to > before.from;
  if (other && overlaps && other.from >= before.to) return other;
  if (other) {
    const readings = `"${formatSpans([other])}" or "${formatSpans([span])}"`;
    throw new UsageError(`${shown} could mean ${readings}. Write one of those, or add am and pm.`);
  }
  if (span.to - span.from === DAY && span.from !== 0) {
    throw new UsageError(`${shown} closes when it opens. Write "00:00-24:00" or "closed".`);
  }
  return span;
}

/** Pasted text brings full-width digits, no-break spaces and invisible marks. */
export function plainText(typed: string): string {
  return typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

export function parseSpans(typed: string): Parsed<Spans> {
  if (typed.length > MAX_LENGTH)
    return reject(`A day's hours may take ${MAX_LENGTH} characters at most.`);
  const text = plainText(typed);
  if (text === '') return reject(BLANK);
  if (/^(closed( all day)?|off)$/.test(text)) return accept([]);
  if (ALWAYS.test(text)) return accept(ALL_DAY);
  if (new RegExp(WEEKDAY).test(text)) {
    return reject("One day's hours cannot name weekdays. Write those in hours.daily.");
  }
  try {
    const spans: Span[] = [];
    for (const part of text.replace(/^open |[,;]$/g, '').split(BETWEEN_SPANS)) {
      spans.push(parseSpan(part, spans.at(-1)));
    }
    return accept(spans.sort((a, b) => a.from - b.from));
  } catch (error) {
    return reject(messageOf(error));
  }
}

function formatTime(minutes: number): string {
  const parts = [Math.floor(minutes / 60), minutes % 60];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

function halfOf(minutes: number): string {
  return minutes < NOON ? 'am' : 'pm';
}

function formatSpan({ from, to }: Span): string {
  const ends = [from, to > DAY ? to - DAY : to];
  // "12:00-10:00" would be refused, as it may mean ten at night.
  const isAmbiguous = to > DAY && ends.every((time) => time >= TEN && time < NOON + 60);
  return ends.map((time) => formatTime(time) + (isAmbiguous ? halfOf(time) : '')).join('-');
}

export function formatSpans(spans: Spans): string {
  return spans.map(formatSpan).join(', ') || 'closed';
}
