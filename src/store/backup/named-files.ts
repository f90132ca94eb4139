// The files that the settings name, and the places that they get in a backup.
import { realpathSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { messageOf } from '../../common/errors.ts';
import { isGameFile } from '../../grid/choices.ts';
import type { Given, Layer } from '../settings/layers.ts';
import { isPuzzleTable } from '../settings/puzzles.ts';
import { settingCalled, type SettingName } from '../settings/settings.ts';
import { isFile, dependenciesOf } from './imports.ts';

interface NamedFiles {
  /** The settings, naming each file by its place in the backup. */
  readonly layer: Map<SettingName, Given>;
  /** Each file's path, by its place. */
  readonly files: ReadonlyMap<string, string>;
  readonly gaps: readonly string[];
}

/** The file that one item of a setting's value names, if it belongs in a backup. */
function pathIn(name: SettingName, item: unknown, configFile: string): string | undefined {
  if (isPuzzleTable(item)) return pathIn(name, item.game, configFile);
  if (typeof item !== 'string') return undefined;
  if (settingCalled(name).isPath?.(item)) return item;
  if (name !== 'prop.command') return undefined;
  // The command runs in the settings' folder. Outside it are the system's programs, and keys.
  const path = resolve(dirname(configFile), item);
  const isOurs = path.startsWith(dirname(configFile) + sep) && !path.includes(`${sep}.ssh${sep}`);
  return isOurs && path !== configFile && isFile(path) ? path : undefined;
}

/** Under `files/` they keep their relative paths, so that imports still find them. */
function zipNamesOf(paths: readonly string[]): Map<string, string> {
  const [first = [], ...others] = paths.map((path) => dirname(path).split(sep));
  const commonDepth = first.findIndex(
    (part, depth) => part === 'node_modules' || others.some((other) => other[depth] !== part),
  );
  const below = (path: string): string[] =>
    path.split(sep).slice(commonDepth < 0 ? first.length : commonDepth);
  // Windows' drives differ in the first part, which has a colon.
  return new Map(paths.map((path) => [path, `files/${below(path).join('/').replace(':', '')}`]));
}

/** The About page's translations and pictures. */
async function besideAbout(given: Layer): Promise<{ files: string[]; gaps: string[] }> {
  const about = given.get('kiosk.about')?.value;
  if (typeof about !== 'string' || !isFile(about)) return { files: [], gaps: [] };
  const { filesOfAbout } = await import('../look/about.ts');
  try {
    const files = filesOfAbout(about);
    const missing = files.filter((path) => !isFile(path));
    return { files: files.filter(isFile), gaps: missing.map((path) => `${path} was missing.`) };
  } catch (error) {
    return { files: [], gaps: [`The About page's pictures and translations: ${messageOf(error)}`] };
  }
}

/** `extra` are games that were named somewhere else, as on the command line. */
export async function namedFiles(
  given: Layer,
  configFile: string,
  extra: readonly string[],
): Promise<NamedFiles> {
  const named = [...given].flatMap(([name, { value }]) =>
    [value].flat().flatMap((item) => pathIn(name, item, configFile) ?? []),
  );
  // Node resolves a module's imports from its real path.
  const real = new Map([...named, ...extra].filter(isFile).map((one) => [one, realpathSync(one)]));
  const modules = [...real.values()].filter(isGameFile);
  const needs = modules.length > 0 ? await dependenciesOf(modules) : { files: [], gaps: [] };
  const about = await besideAbout(given);
  // The settings file has secrets, so it stays out even if a game reads it.
  const secret = isFile(configFile) && realpathSync(configFile);
  const places = zipNamesOf(
    [...real.values(), ...needs.files, ...about.files].filter(
      (path) => realpathSync(path) !== secret,
    ),
  );

  const layer = new Map<SettingName, Given>();
  for (const [name, { value, source }] of given) {
    const items = [value].flat().flatMap((item) => {
      const path = pathIn(name, item, configFile);
      if (path === undefined) return [item];
      const place = places.get(real.get(path) ?? '');
      // Without a step, the restored chain would be easier than the real one.
      if (isPuzzleTable(item)) return [place ? { ...item, game: `./${place}` } : item];
      return place === undefined ? [] : [`./${place}`];
    });
    const isEmptied = items.length === 0 && [value].flat().length > 0;
    if (!isEmptied) layer.set(name, { source, value: Array.isArray(value) ? items : items[0] });
  }
  const missing = named.filter((path) => !real.has(path));
  return {
    layer,
    files: new Map(Array.from(places, ([path, place]) => [place, path])),
    gaps: [
      ...missing.map((path) => `${path} was missing, and is left out of the settings.`),
      ...needs.gaps,
      ...about.gaps,
    ],
  };
}
