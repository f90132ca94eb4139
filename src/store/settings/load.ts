import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { UsageError } from '../../common/errors.ts';
import { namesUnder, STAFF_SETTINGS, type SettingName } from './settings.ts';
import { NewerSettings, readFileLayer } from './file-layer.ts';
import { layerOf, type Layer, type Source } from './layers.ts';
import { merge, type Merged } from './merge.ts';
import { environmentLayer, flagLayer, strayVariableWarnings } from './overrides.ts';
import type { Environment, SettingFlags } from './overrides.ts';
import { usualPaths, wiringFileBeside, type Paths } from './paths.ts';
import { settingText } from './write.ts';

export interface LoadedSettings extends Merged {
  readonly paths: Paths & { readonly staffFile: string };
  readonly found: { readonly configFile: boolean; readonly wiringFile: boolean };
  readonly warnings: readonly string[];
  /** Why the staff's file cannot be used. */
  readonly staffFault?: StaffFile['fault'];
  /** Where a damaged staff's file was last put aside. */
  readonly damagedCopy?: string | undefined;
  /** The staff's changes that are in force, but that the disk has refused. */
  readonly unsaved?: { readonly changes: StaffEdits; readonly reason: string } | undefined;
}

/** Checked values. Undefined goes back to the settings file's. */
export type StaffEdits = ReadonlyMap<SettingName, unknown>;

export interface StaffFile {
  readonly staff?: Layer | undefined;
  readonly fault?: 'damaged' | 'newer' | undefined;
  readonly error?: UsageError;
}

interface SettingsRequest {
  readonly configFile?: string;
  readonly flags?: SettingFlags;
  readonly env?: Environment;
  /** The wiring is about to be saved: the settings file may be absent, the wiring file damaged. */
  readonly forSetup?: boolean;
}

/** Flags beat variables, then come the staff's changes, the settings file and the wiring file. */
export async function loadSettings(request: SettingsRequest): Promise<LoadedSettings> {
  const { flags = {}, env = {}, forSetup = false } = request;
  const usual = usualPaths();
  const configFile = resolve(request.configFile ?? (env['NINELIGHT_CONFIG'] || usual.configFile));
  const wiringSource = { layer: 'wiring', name: wiringFileBeside(configFile) } as const;
  const warnings = await strayVariableWarnings(env);
  const overrides = { flag: flagLayer(flags), environment: environmentLayer(env) };
  const file = await readFileLayer({ layer: 'file', name: configFile });
  const texts = file?.texts ?? {};
  const withWiring = (wiring?: Layer): Merged =>
    merge({ ...overrides, file: file?.values, wiring }, texts);

  let merged: Merged;
  try {
    merged = withWiring(await readWiring(wiringSource, forSetup));
  } catch (error) {
    if (!forSetup || !(error instanceof UsageError)) throw error;
    merged = withWiring(await readRelay(wiringSource));
    warnings.push(`${error.message}\nThe wiring file is ignored, and will be replaced.`);
  }
  const found = { configFile: file !== undefined, wiringFile: merged.layers.wiring !== undefined };
  if (!found.configFile && !found.wiringFile && !forSetup && configFile !== usual.configFile) {
    throw new UsageError(`There is no settings file ${configFile}. Check the name, or create it.`);
  }

  const { dataDir } = merged.settings;
  const staffFile = join(dataDir, 'staff.toml');
  // Staff cannot fix a file, and the kiosk must come up for them.
  const { staff, fault, error } = await readStaff(staffFile);
  if (error) warnings.push(`${error.message}\nThe staff's changes are ignored.`);
  return {
    ...(staff ? merge({ ...merged.layers, staff }, texts) : merged),
    paths: { configFile, wiringFile: wiringSource.name, dataDir, staffFile },
    found,
    staffFault: fault,
    warnings: [...warnings, ...wiringWarnings(merged)],
  };
}

export async function readStaff(file: string): Promise<StaffFile> {
  try {
    // The staff page never writes an empty file, but a failing memory card can leave one.
    if ((await stat(file).catch(() => undefined))?.size === 0) {
      throw new UsageError(`${file} is empty.`);
    }
    return { staff: (await readFileLayer({ layer: 'staff', name: file }, STAFF_SETTINGS))?.values };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { fault: error instanceof NewerSettings ? 'newer' : 'damaged', error };
  }
}

async function readWiring(source: Source, forSetup: boolean): Promise<Layer | undefined> {
  try {
    return (await readFileLayer(source, namesUnder('wiring')))?.values;
  } catch (error) {
    if (forSetup || !(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}\n\`ninelight setup\` writes that file afresh.`);
  }
}

/** Recovers the relay's pin from a damaged wiring file, because `setup` must never probe it. */
async function readRelay(source: Source): Promise<Layer> {
  const text = await readFile(source.name).then(legacyHookDecode, () => '');
  const lines = text.matchAll(/^[^#\n]*(relay_pin|relay_active)[^\w\n]*(\w*)/gm);
  return layerOf(
    Array.from(lines, ([, key, word]) => [`wiring.${key}` as SettingName, word || '?', source]),
  );
}

function wiringWarnings({ values, settings }: Merged): string[] {
  const warnings = [...values]
    .filter(([, { overriddenWiring }]) => overriddenWiring !== undefined)
    .map(
      ([name, { value, source, overriddenWiring }]) =>
        `${source.name} sets ${name} to ${settingText(name, value)}, but \`ninelight setup\` found ` +
        `${settingText(name, overriddenWiring)}. Remove that setting to use what it found.`,
    );
  const displacedBy = values.get('wiring.led_pin')?.displacedBy;
  if (!displacedBy || settings.wiring.lampPins) return warnings;
  return [
    ...warnings,
    `${displacedBy} takes the LEDs' usual pin, so the board has no lights. Set wiring.led_pin to their ` +
      'pin, or to "none".',
  ];
}
