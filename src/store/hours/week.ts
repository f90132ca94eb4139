// Hours that name their weekdays, as on a door or in OpenStreetMap: "Tu-Fr 10-17; Sa, Su 10-18".
import { quoted } from '../../common/printable.ts';
import { accept, reject, type Parsed } from '../../kit/rules.ts';
import { MAX_LENGTH, parseSpans, plainText, WEEKDAY, type Spans } from './spans.ts';

/** From Monday. A day that is not named is undefined. */
export type Week = readonly (Spans | undefined)[];

// prettier-ignore
export const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const TO = String.raw` ?(?:[\p{Pd}−~]|to|through) ?`;
const RANGE = `(${WEEKDAY})(?:${TO}(${WEEKDAY}))?`;
const RANGES = new RegExp(RANGE, 'gu');
const DAYS = new RegExp(`${RANGE}(?: ?(?:[,&/]|and) ?${RANGE})*`, 'gu');
const EXAMPLE = 'Write "Tu-Fr 10:00-17:00; Sa-Su 10:00-18:00".';

function dayNumber(word: string): number {
  return DAY_NAMES.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 2)));
}

/** A range may pass Sunday, as "Sa-Tu" does. */
function daysIn(list: string): number[] {
  return [...list.matchAll(RANGES)].flatMap(([, first = '', last = first]) => {
    const length = ((dayNumber(last) - dayNumber(first) + 7) % 7) + 1;
    return Array.from({ length }, (_, later) => (dayNumber(first) + later) % 7);
  });
}

/** Hours that name no weekday are those of all seven. */
export function parseWeek(typed: string): Parsed<Week> {
  const text = typed.length > MAX_LENGTH ? '' : plainText(typed);
  if (/\b[ps]h\b|holiday/.test(text)) {
    return reject(
      'Ninelight does not know when holidays are. Write their dates in hours.closed_on.',
    );
  }
  const lists = [...text.matchAll(DAYS)];
  if (lists.length === 0) {
    const spans = parseSpans(typed);
    return spans.ok ? accept(DAY_NAMES.map(() => spans.value)) : spans;
  }
  if (lists[0]?.index !== 0) return reject(`Days must come before their hours. ${EXAMPLE}`);
  const week: (Spans | undefined)[] = DAY_NAMES.map(() => undefined);
  for (const [number, { 0: list, index }] of lists.entries()) {
    const hours = text
      .slice(index + list.length, lists[number + 1]?.index)
      .replace(/^[: ]+|[,;. ]+$/g, '');
    if (hours === '') return reject(`${quoted(list)} has no hours after it. ${EXAMPLE}`);
    const spans = parseSpans(hours);
    if (!spans.ok) return spans;
    // After a semicolon, hours replace the earlier ones. After a comma, they might add to them.
    const replaces = spans.value.length === 0 || text.slice(0, index).trimEnd().endsWith(';');
    const twice = daysIn(list).find((day) => week[day] && !replaces);
    if (twice !== undefined) {
      return reject(`${DAY_NAMES[twice]} is named twice. Write all its hours after a semicolon.`);
    }
    for (const day of daysIn(list)) week[day] = spans.value;
  }
  return accept(week);
}
