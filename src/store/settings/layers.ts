// Checks the settings that one place gives, and reads those of a file.
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { UsageError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { dateIn, hoursText, OWN_HOURS, TYPED_HOURS } from './hours-kinds.ts';
import { isPuzzleTable } from './puzzles.ts';
import { isSettingName, settingCalled, SETTING_NAMES, type SettingName } from './settings.ts';
import { PATH_ADVICE, readTomlFile, revealed, type TomlTable } from './toml-file.ts';

export const SETTINGS_VERSION = 1;
export const MAX_PROBLEMS_SHOWN = 10;
const MAX_TEXT_LENGTH = 500;
const MAX_DEPTH = 8;
const HEADINGS = new Set([
  'texts',
  ...SETTING_NAMES.flatMap((name) => name.split('.', 2).slice(0, -1)),
]);

/** Where a value came from. `name` is the flag, the variable or the file's path. */
export interface Source {
  readonly layer: 'flag' | 'environment' | 'staff' | 'file' | 'wiring' | 'default';
  readonly name: string;
}

export interface Given {
  readonly value: unknown;
  readonly source: Source;
}

/** The checked values that one place gives. */
export type Layer = ReadonlyMap<SettingName, Given>;

/** A setting as it was typed, not yet checked. */
type Unchecked = readonly [name: SettingName, given: unknown, source: Source];

/** Throws with all the problems at once, so that they can be fixed together. */
export function refuse(problems: readonly string[]): void {
  if (problems.length === 0) return;
  const lines = problems.slice(0, MAX_PROBLEMS_SHOWN);
  if (problems.length > lines.length) lines.push('There are more problems after these.');
  throw new UsageError(lines.join('\n'));
}

export function layerOf(
  entries: readonly Unchecked[],
  otherProblems: readonly string[] = [],
): Layer {
  const problems = [...otherProblems];
  const layer = new Map<SettingName, Given>();
  for (const [name, given, source] of entries) {
    const { schema, expected, secret, unrepeated, isPath } = settingCalled(name);
    const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
    if (success) {
      const placed = (one: unknown): unknown => {
        if (isPuzzleTable(one)) return { ...one, game: placed(one.game) };
        return typeof one === 'string' && isPath?.(one) ? absolutePath(one, source) : one;
      };
      layer.set(name, {
        value: Array.isArray(output) ? output.map(placed) : placed(output),
        source,
      });
    } else if (issues[0].type === 'raw_transform') {
      problems.push(`${source.name}: ${name}: ${printable(issues[0].message)}`);
    } else {
      const item = issues[0].path?.at(-1);
      const wrong = item ? `and cannot hold ${shown(item.value)}` : `not ${shown(given)}`;
      const unseen = typeof given === 'string' && /<U\+\w+>/.exec(revealed(given))?.[0];
      const detail = secret || unrepeated ? unseen && `and holds the invisible ${unseen}` : wrong;
      problems.push(`${source.name}: ${name} must be ${expected}${detail ? `, ${detail}` : ''}.`);
    }
  }
  refuse(problems);
  return layer;
}

/** A path in a file is counted from that file's folder. No shell has expanded its `~`. */
function absolutePath(path: string, source: Source): string {
  const base = source.layer === 'file' ? dirname(source.name) : '.';
  return resolve(base, path.replace(/^~(?=$|[\\/])/, homedir));
}

/** A value as the user gave it, short enough for a message, and without a URL's password. */
function shown(given: unknown, depth = 0): string {
  if (typeof given === 'string')
    return quoted(revealed(given.replace(/^([^:]*:).*@/s, '$1…@')), 60);
  if (given instanceof Date) return 'a date';
  if (!Array.isArray(given)) return isTable(given) ? 'a table' : String(given);
  if (depth > 1) return '[…]';
  const items = given.slice(0, 12).map((item) => shown(item, depth + 1));
  return `[${items.join(', ')}${given.length > items.length ? ', …' : ''}]`;
}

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

function isTable(value: unknown): value is TomlTable {
  return typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date);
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

/** The candidate most like a mistyped name. A name under the wrong heading finds its right one. */
export async function nearest(name: string, candidates: readonly string[]): Promise<string> {
  const { distance } = await import('fastest-levenshtein');
  const typed = name.slice(0, 100).toLowerCase();
  const lastPart = (dotted: string): string => dotted.slice(dotted.lastIndexOf('.') + 1);
  const cost = (candidate: string): number =>
    distance(typed, candidate) + 4 * distance(lastPart(typed), lastPart(candidate));
  return candidates.reduce((best, next) =>
    cost(next.toLowerCase()) < cost(best.toLowerCase()) ? next : best,
  );
}
