import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { reportLines } from '../../src/cli/config/report.ts';
import { formatSpans } from '../../src/store/hours/spans.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { changeSettings } from '../../src/store/settings/save.ts';
import { settingsAsToml } from '../../src/store/settings/write.ts';
import { calendarOf, hoursInWords } from '../../src/venue/calendar.ts';

function load(toml: string) {
  const home = mkdtempSync(join(tmpdir(), 'ninelight-hours-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const configFile = join(home, 'settings.toml');
  writeFileSync(configFile, toml);
  return loadSettings({ configFile, env: { NINELIGHT_DATA_DIR: home } });
}

const inWords = ({ settings }) =>
  hoursInWords(settings.hours)
    .map(({ days, hours }) => `${days}: ${hours}`)
    .join(' | ')
    .replace('Monday to Sunday: 00:00-24:00 | ', '');

test.each([
  ['daily = "12:00 noon - 5 p.m."', 'Monday to Sunday: 12:00-17:00'],
  ['daily = "Open 24 hours"', 'Monday to Sunday: 00:00-24:00'],
  ['daily = "8AM–12PM, 1–5PM"', 'Monday to Sunday: 08:00-12:00, 13:00-17:00'],
  ['daily = "Tu-Su 10:00-17:00"', 'Monday: closed | Tuesday to Sunday: 10:00-17:00'],
  ['daily = "Mo-Su 10-17; Mo off"', 'Monday: closed | Tuesday to Sunday: 10:00-17:00'],
  [
    'daily = "Mon to Fri: 9 a.m.-5 p.m., Sat & Sun 10-12, 13-16"',
    'Monday to Friday: 09:00-17:00 | Saturday to Sunday: 10:00-12:00, 13:00-16:00',
  ],
  [
    'daily = "Sa-Tu 10-17"\ntue = "closed"',
    'Monday: 10:00-17:00 | Tuesday to Friday: closed | Saturday to Sunday: 10:00-17:00',
  ],
  ['closed_on = ["12-25"]', '25 December, every year: closed'],
  ['closed_on = "Dec 25, 2026, 1st May"', '25 December 2026: closed | 1 May, every year: closed'],
  ...[' to ', ' – ', '-', '..', '/'].map((between) => [
    `closed_on = ["2026-12-24${between}2027-01-02"]`,
    '24 December 2026 to 2 January 2027: closed',
  ]),
  ['2026-12-24 = "10:00-14:00"', '24 December 2026: 10:00-14:00'],
  ['12-24 = ["10-12", "13-14"]', '24 December, every year: 10:00-12:00, 13:00-14:00'],
  [
    '2026-12-24 = []\ndates = ["2026-12-31 = 10-14"]',
    '31 December 2026: 10:00-14:00 | 24 December 2026: closed',
  ],
])('%j is understood as %s, also from a backup and from `config`', async (lines, words) => {
  const loaded = await load(`[hours]\n${lines}`);
  expect(inWords(loaded)).toBe(words);
  expect(inWords(await load(settingsAsToml(loaded)))).toBe(words);
  const report = reportLines(loaded).join('\n');
  expect(report).toContain(`#   ${words.split(' | ').at(-1)}\n`);
  expect(inWords(await load(/\[hours\][^]*?\n\n/.exec(report)[0]))).toBe(words);
});

test.each([
  ['closed_on = ["25-12"]', /no such day as 25-12.*month first/],
  ['closed_on = ["5/1"]', /"5\/1" is not in a form/],
  ['closed_on = ["2027-01-02 to 2026-12-24"]', /ends before it begins/],
  ['closed_on = ["2026-12-24 to 01-02"]', /year at one end only/],
  ['2026-12-24 = "9-5"', /2026-12-24: "9-5" could mean/],
  ['2026-12-24 = ""', /2026-12-24 has no hours/],
  ['2026-12-24 = false', /needs hours in quotes/],
  ['2026-12-24 = "10-14"\n"24 Dec 2026" = "closed"', /given hours twice/],
  ['mon = "Tu-Su 10:00-17:00"', /cannot name weekdays.*hours\.daily/],
  ['daily = "Di-So 10-17"', /"di" is neither a time nor a weekday in English/],
  ['daily = "10-17 Tu-Su"', /Days must come before/],
  ['daily = "Tu-Su"', /has no hours after it/],
  ['daily = "Mo-Fr 9-12, We 14-17"', /Wednesday is named twice/],
  ['daily = "Tu-Su 10-17; PH off"', /when holidays are/],
])('%j is refused with its cause', async (lines, cause) => {
  await expect(load(`[hours]\n${lines}`)).rejects.toThrow(cause);
});

test('where dates overlap, one full date wins, and then a closure', async () => {
  const { settings } = await load(`[hours]
    daily = "10-17"
    closed_on = ["12-25 to 01-02", "2027-12-01 to 2027-12-24", 2026-07-07]
    "06-01 to 08-31" = "Tu-Su 09:00-20:00"
    12-24 = "10-14"
    2026-12-28 = "11-15"
    2026-07-07 = "11-15"`);
  const expected = {
    '2026-07-06': 'closed',
    '2026-07-07': 'closed',
    '2026-07-08': '09:00-20:00',
    '2026-12-24': '10:00-14:00',
    '2026-12-25': 'closed',
    '2026-12-28': '11:00-15:00',
    '2027-01-02': 'closed',
    '2027-01-03': '10:00-17:00',
    '2027-12-24': 'closed',
  };
  const hoursOn = calendarOf(settings.hours);
  const found = Object.keys(expected).map((day) => [day, formatSpans(hoursOn(day))]);
  expect(Object.fromEntries(found)).toEqual(expected);
});

test('the staff type several dates with their hours in one field', async () => {
  const typed = { 'hours.dates': '2026-12-24 = 08-10, 11-14, 12-31 = closed' };
  expect(inWords(await changeSettings(await load(''), typed))).toBe(
    '24 December 2026: 08:00-10:00, 11:00-14:00 | 31 December, every year: closed',
  );
});
