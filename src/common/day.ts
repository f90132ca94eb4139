export const DAY_MS = 86_400_000;

/** `2031-03-09T14:05:00+01:00` */
export function localTime(date: Date): string {
  const offset = -Math.round(date.getTimezoneOffset());
  const clock = new Date(date.getTime() + offset * 60_000).toISOString().slice(0, 19);
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return `${clock}${offset < 0 ? '-' : '+'}${zone}`;
}

export function dayOf(time: string): string {
  return time.slice(0, 10);
}

/** The local day of a moment, or of so many days later, as `2031-03-09`. */
export function localDay(moment: Date, daysLater = 0): string {
  const day = Date.UTC(moment.getFullYear(), moment.getMonth(), moment.getDate() + daysLater);
  return dayOf(new Date(day).toISOString());
}

/** Reads a date with its year first, the one order that means the same everywhere. */
export function parseDay(text: string): string | undefined {
  const [, ...parts] = /^(\d{4})[\p{Pd}/.](\d\d?)[\p{Pd}/.](\d\d?)$/u.exec(text.trim()) ?? [];
  const day = parts.map((part) => part.padStart(2, '0')).join('-');
  // A Date takes 30 February for a day in March.
  return new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}
