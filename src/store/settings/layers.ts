// A layer is the settings that one place gives: the flags, the environment or a file.
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { UsageError } from '../../common/errors.ts';
import { printable, quoted } from '../../common/printable.ts';
import { isPuzzleTable } from './puzzles.ts';
import { settingCalled, type SettingName } from './settings.ts';
import { isTable, revealed } from './toml-file.ts';

export const SETTINGS_VERSION = 1;
export const MAX_PROBLEMS_SHOWN = 10;

/** Weakest first. */
export const LAYERS = ['default', 'wiring', 'file', 'staff', 'environment', 'flag'] as const;

/** Where a value came from. `name` is the flag, the variable or the file's path. */
export interface Source {
  readonly layer: (typeof LAYERS)[number];
  readonly name: string;
}

export interface Given {
  readonly value: unknown;
  readonly source: Source;
}

/** Its values have been checked. */
export type Layer = ReadonlyMap<SettingName, Given>;

/** A setting as it was typed, not yet checked. */
export type Unchecked = readonly [name: SettingName, given: unknown, source: Source];

/** Throws with all the problems at once, so that they can be fixed together. */
export function throwProblems(problems: readonly string[]): void {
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
    const { schema, expected, secret, sensitive, isPath } = settingCalled(name);
    const { success, output, issues } = v.safeParse(schema, given, { abortEarly: true });
    if (success) {
      const withAbsolutePaths = (one: unknown): unknown => {
        if (isPuzzleTable(one)) return { ...one, game: withAbsolutePaths(one.game) };
        return typeof one === 'string' && isPath?.(one) ? absolutePath(one, source) : one;
      };
      layer.set(name, {
        value: Array.isArray(output) ? output.map(withAbsolutePaths) : withAbsolutePaths(output),
        source,
      });
    } else if (issues[0].type === 'raw_transform') {
      problems.push(`${source.name}: ${name}: ${printable(issues[0].message)}`);
    } else {
      const item = issues[0].path?.at(-1);
      const wrong = item ? `and cannot hold ${shown(item.value)}` : `not ${shown(given)}`;
      const invisible = typeof given === 'string' && /<U\+\w+>/.exec(revealed(given))?.[0];
      const detail =
        secret || sensitive ? invisible && `and holds the invisible ${invisible}` : wrong;
      problems.push(`${source.name}: ${name} must be ${expected}${detail ? `, ${detail}` : ''}.`);
    }
  }
  throwProblems(problems);
  return layer;
}

/** A path in a file is counted from that file's folder. No shell has expanded its `~`. */
function absolutePath(path: string, source: Source): string {
  const base = source.layer === 'file' ? dirname(source.name) : '.';
  return resolve(base, path.replace(/^~(?=$|[\\/])/, homedir));
}

/** A value as the user gave it, short enough for a message, and without a URL's password. */
export function shown(given: unknown, depth = 0): string {
  if (typeof given === 'string')
    return quoted(revealed(given.replace(/^([^:]*:).*@/s, '$1…@')), 60);
  if (given instanceof Date) return 'a date';
  if (!Array.isArray(given)) return isTable(given) ? 'a table' : String(given);
  if (depth > 1) return '[…]';
  const items = given.slice(0, 12).map((item) => shown(item, depth + 1));
  return `[${items.join(', ')}${given.length > items.length ? ', …' : ''}]`;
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
