// Reads the settings file, the wiring file or the staff's file.
import * as v from 'valibot';
import { UsageError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { dateIn, hoursText, OWN_HOURS, TYPED_HOURS } from './hours-kinds.ts';
import { layerOf, MAX_PROBLEMS_SHOWN, nearest, SETTINGS_VERSION, shown } from './layers.ts';
import type { Layer, Source, Unchecked } from './layers.ts';
import { isSettingName, settingCalled, SETTING_NAMES, type SettingName } from './settings.ts';
import { isTable, PATH_ADVICE, readTomlFile, revealed, type TomlTable } from './toml-file.ts';

const MAX_TEXT_LENGTH = 500;
const MAX_DEPTH = 8;
const HEADINGS = new Set([
  'texts',
  ...SETTING_NAMES.flatMap((name) => name.split('.', 2).slice(0, -1)),
]);

/** Reads the file that `source` names, which may hold only `allowed`. Undefined if it is absent. */
export async function readFileLayer(
  source: Source,
  allowed: readonly SettingName[] = SETTING_NAMES,
): Promise<{ values: Layer; texts: Record<string, string> } | undefined> {
  const toml = await readTomlFile(source.name);
  if (!toml) return undefined;
  const { version = SETTINGS_VERSION, ...table } = toml.table;
  checkVersion(version, source.name);
  const entries: Unchecked[] = [];
  const texts = new Map<string, string>();
  const dates: string[] = [];
  const problems: string[] = [];
  const complain = (problem: string): unknown => problems.push(`${source.name}: ${problem}`);
  for (const [name, given] of leavesOf(table)) {
    const date = allowed.includes('hours.dates') && dateIn(name);
    if (date) {
      if (v.is(TYPED_HOURS, given)) dates.push(date + OWN_HOURS + hoursText(given));
      else
        complain(`${quoted(date, 80)} needs hours in quotes, such as "10:00-14:00" or "closed".`);
    } else if (isSettingName(name) && allowed.includes(name)) {
      if (settingCalled(name).isPath && [given].flat().some((one) => isMisread(one, toml.text))) {
        complain(`in ${name}, a backslash between double quotes is an escape. ${PATH_ADVICE}`);
      } else entries.push([name, given, source]);
    } else if (name.startsWith('texts.') && source.layer === 'file') {
      if (isText(given)) texts.set(name.slice('texts.'.length), given);
      else complain(badText(name, given));
    } else if (problems.length <= MAX_PROBLEMS_SHOWN) {
      complain(await unknownName(name, allowed));
    }
  }
  if (dates.length > 0) {
    const listed = entries.findIndex(([name]) => name === 'hours.dates');
    const others = listed < 0 ? [] : entries.splice(listed, 1).flatMap(([, given]) => given);
    entries.push(['hours.dates', [...others, ...dates], source]);
  }
  return { values: layerOf(entries, problems), texts: Object.fromEntries(texts) };
}

export class NewerSettings extends UsageError {}

function checkVersion(version: unknown, file: string): void {
  if (version === SETTINGS_VERSION || version === String(SETTINGS_VERSION)) return;
  if (typeof version === 'number' && version > SETTINGS_VERSION) {
    throw new NewerSettings(
      `${file} is of version ${version}, for a newer Ninelight. Upgrade Ninelight to use it.`,
    );
  }
  throw new UsageError(`${file}: version must be ${SETTINGS_VERSION}, not ${shown(version)}.`);
}

/** Every value with its dotted name. An empty table counts as a value unless it is one of ours. */
function leavesOf(table: TomlTable, path: readonly string[] = []): [string, unknown][] {
  return Object.entries(table).flatMap(([key, value]): [string, unknown][] => {
    const name = [...path, key].join('.');
    if (!isTable(value) || isSettingName(name) || path.length > MAX_DEPTH) return [[name, value]];
    const leaves = leavesOf(value, [...path, key]);
    return leaves.length > 0 || HEADINGS.has(path[0] ?? key) ? leaves : [[name, value]];
  });
}

/** "D:\new" and "D:\x64" are valid TOML. A control character or escaped ASCII gives them away. */
function isMisread(path: unknown, toml: string): boolean {
  if (typeof path !== 'string') return false;
  const isAsTyped = toml.includes(path) || toml.includes(JSON.stringify(path));
  return /\p{Cc}/u.test(path) || (/^[ -~]*$/.test(path) && !isAsTyped);
}

function isText(given: unknown): given is string {
  return typeof given === 'string' && given.length <= MAX_TEXT_LENGTH && printable(given) === given;
}

function badText(name: string, given: unknown): string {
  const rule = `one line of up to ${MAX_TEXT_LENGTH} characters, in quotes`;
  return `${quoted(name, 80)} must be ${rule}${typeof given === 'string' ? `, not ${shown(given)}` : ''}.`;
}

async function unknownName(name: string, allowed: readonly SettingName[]): Promise<string> {
  if (HEADINGS.has(name)) return `${name} is a table. Write [${name}], and its settings below it.`;
  const match = await nearest(name, allowed);
  const [table, key] = match.split('.');
  const place = key ? `${key} under [${table}]` : `${table}, above the first table`;
  // A PIN may have been typed where its name belongs.
  const typed = revealed(name.replace(/\d{4,}/g, '…'));
  return `unknown setting ${quoted(typed, 80)}. The nearest is ${match} (${place}).`;
}
