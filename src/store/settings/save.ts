// The two files that the program writes: what `setup` learnt, and what the staff changed.
import { randomUUID } from 'node:crypto';
import { rename } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { wiringFileText } from '../../board/wiring-file.ts';
import { Failure, reasonOf, UsageError } from '../../common/errors.ts';
import type { Wiring } from '../../grid/wiring.ts';
import { localDay } from '../../common/day.ts';
import { replaceFile, withLock } from '../files.ts';
import { layerOf, throwProblems } from './layers.ts';
import { readStaff, type LoadedSettings, type StaffEdits, type StaffFile } from './load.ts';
import { merge } from './merge.ts';
import type { Paths } from './paths.ts';
import { STAFF_SETTINGS, type SettingName } from './settings.ts';
import { wiringProblems, wiringValues } from './wiring.ts';
import { fileText, fileValue } from './write.ts';

const STAFF_COMMENT =
  'Written by the staff page. It overrides the settings file; delete it to go back.';

/** Replaces the wiring file. A wiring that would not load again is refused. */
export async function saveWiring(paths: Pick<Paths, 'wiringFile'>, wiring: Wiring): Promise<void> {
  const source = { layer: 'wiring', name: 'The wiring to save' } as const;
  // Throws if a value is of the wrong kind.
  layerOf(
    Array.from(wiringValues(wiring), ([name, value]) => [name, fileValue(name, value), source]),
  );
  throwProblems(wiringProblems(wiring, String));
  await replaceFile(paths.wiringFile, wiringFileText(wiring)).catch((error: unknown) => {
    throw new Failure(
      `Cannot save ${paths.wiringFile} (${reasonOf(error)}). ` +
        'Make that folder writable, or name a settings file elsewhere with --config.',
    );
  });
}

/** Values as typed, by their names in the file. Undefined goes back to the file's value. */
export type StaffChanges = Readonly<Partial<Record<SettingName, unknown>>>;

/**
 * Checks the staff's changes, all or none, and adds them to what their file holds now. What the
 * disk refuses is in force all the same, and is `unsaved` until a later call succeeds.
 */
export async function changeSettings(
  loaded: LoadedSettings,
  typed: StaffChanges,
): Promise<LoadedSettings> {
  const { staffFile } = loaded.paths;
  const changes = new Map([...(loaded.unsaved?.changes ?? []), ...checked(loaded, typed)]);
  try {
    return await withLock(staffFile, () => saveStaff(loaded, changes));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return reloadStaff({ ...loaded, unsaved: { changes, reason: reasonOf(error) } });
  }
}

/** With what the staff's file holds now. The same object if that makes no difference. */
export async function reloadStaff(loaded: LoadedSettings): Promise<LoadedSettings> {
  return withStaff(loaded, await readStaff(loaded.paths.staffFile), loaded.unsaved?.changes);
}

async function saveStaff(loaded: LoadedSettings, changes: StaffEdits): Promise<LoadedSettings> {
  const { staffFile } = loaded.paths;
  const file = await readStaff(staffFile);
  if (file.fault === 'newer') throw new Failure('staff.toml is from a newer Ninelight');
  const changed = withStaff(loaded, file, changes);
  const copy =
    file.fault && `${staffFile}.damaged-${localDay(new Date())}-${randomUUID().slice(0, 8)}`;
  if (copy) await rename(staffFile, copy);
  try {
    await replaceFile(staffFile, fileText(STAFF_COMMENT, changed.layers.staff ?? new Map()));
  } catch (error) {
    if (copy) await rename(copy, staffFile);
    throw error;
  }
  const damagedCopy = copy ?? loaded.damagedCopy;
  return { ...changed, staffFault: undefined, unsaved: undefined, damagedCopy };
}

/** If the file cannot be used, the staff's current values stay in force. */
function withStaff(loaded: LoadedSettings, file: StaffFile, changes?: StaffEdits): LoadedSettings {
  const source = { layer: 'staff', name: loaded.paths.staffFile } as const;
  const staff = new Map(file.fault ? loaded.layers.staff : file.staff);
  for (const [name, value] of changes ?? []) {
    if (value === undefined) staff.delete(name);
    else staff.set(name, { value, source });
  }
  const isSame = isDeepStrictEqual(staff, loaded.layers.staff ?? new Map());
  if (isSame && file.fault === loaded.staffFault) return loaded;
  const merged = merge({ ...loaded.layers, staff }, loaded.settings.texts);
  return { ...loaded, ...merged, staffFault: file.fault };
}

function checked(loaded: LoadedSettings, changes: StaffChanges): StaffEdits {
  const entries = Object.entries(changes) as [SettingName, unknown][];
  const stray = entries.find(([name]) => !STAFF_SETTINGS.includes(name));
  if (stray) throw new UsageError(`Staff cannot change ${stray[0]}.`);
  const typed = layerOf(
    entries
      .filter(([, given]) => given !== undefined)
      .map(([name, given]) => [name, given, { layer: 'staff', name: 'Not changed' }]),
  );

  const edits = new Map<SettingName, unknown>();
  for (const [name] of entries) {
    const value = typed.get(name)?.value;
    // A value that is the settings file's own goes on following that file.
    const isUsual = isDeepStrictEqual(value, loaded.values.get(name)?.withoutStaff);
    edits.set(name, isUsual ? undefined : value);
  }
  const merged = withStaff(loaded, { staff: loaded.layers.staff }, edits);
  for (const [name, { value }] of typed) {
    const inForce = merged.values.get(name);
    if (!inForce || isDeepStrictEqual(inForce.value, value)) continue;
    throw new UsageError(
      inForce.source.layer === 'flag' || inForce.source.layer === 'environment'
        ? `${name} is fixed by ${inForce.source.name}. Start Ninelight without that to change it here.`
        : 'Only the built-in games and those in the settings file can be offered.',
    );
  }
  return edits;
}
