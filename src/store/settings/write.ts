// Writes TOML line by line, because no library writes the comments that these files have.
import { SETTING_NAMES, settingCalled, type SettingName } from './settings.ts';
import { isPuzzleTable } from './puzzles.ts';
import { SETTINGS_VERSION, type Layer } from './layers.ts';
import type { Merged } from './merge.ts';

/** A value as a file has it. Secrets are left out here, so that no output can have them. */
export function fileValue(name: SettingName, value: unknown): unknown {
  const { format } = settingCalled(name);
  if (value === null) return 'none';
  if (Array.isArray(value)) return value.map((item) => fileValue(name, item));
  if (isWithheld(name, value)) return '(hidden)';
  if (name === 'mqtt.url') return Object.assign(new URL(value as string), { password: '' }).href;
  return format ? format(value as never) : value;
}

function isWithheld(name: SettingName, value: unknown): boolean {
  return settingCalled(name).secret === true && Boolean(value);
}

/** JSON's strings, numbers and arrays are TOML's too, for text without control characters. */
function tomlValue(value: unknown): string {
  if (isPuzzleTable(value)) {
    const pairs = Object.entries(value).map(([key, item]) => `${key} = ${tomlValue(item)}`);
    return `{ ${pairs.join(', ')} }`;
  }
  return Array.isArray(value) ? `[${value.map(tomlValue).join(', ')}]` : JSON.stringify(value);
}

export function settingText(name: SettingName, value: unknown): string {
  return tomlValue(fileValue(name, value));
}

/** `brightness = 60` */
export function assignment(name: SettingName, value: unknown): string {
  const key = name.slice(name.indexOf('.') + 1);
  return isWithheld(name, value)
    ? `# ${key} is set, and not shown`
    : `${key} = ${settingText(name, value)}`;
}

/** The id is quoted whole, because one id may be the start of another. */
export function textAssignment([id, text]: readonly [string, string]): string {
  return `${tomlValue(id)} = ${tomlValue(text)}`;
}

/** The lines for each setting, under the headings of their tables. */
export function underHeadings(
  names: readonly SettingName[],
  linesFor: (name: SettingName) => readonly string[],
): string[] {
  const tableOf = (name = ''): string => name.slice(0, Math.max(0, name.indexOf('.')));
  return names.flatMap((name, index) => [
    ...(tableOf(name) === tableOf(names[index - 1]) ? [] : ['', `[${tableOf(name)}]`]),
    ...linesFor(name),
  ]);
}

export function fileText(comment: string, layer: Layer): string {
  const names = SETTING_NAMES.filter((name) => layer.has(name));
  const lines = underHeadings(names, (name) => [assignment(name, layer.get(name)?.value)]);
  return [`# ${comment}`, `version = ${SETTINGS_VERSION}`, ...lines, ''].join('\n');
}

/** What the settings file says, for a backup. */
export function settingsAsToml({ layers, settings }: Merged): string {
  const comment = "A copy of the settings, without the staff's PIN or the MQTT password.";
  const texts = Object.entries(settings.texts).map(textAssignment);
  return [
    fileText(comment, layers.file ?? new Map()),
    ...(texts.length > 0 ? ['[texts]', ...texts, ''] : []),
  ].join('\n');
}

/** A settings file that changes nothing: defaults written out would override the saved wiring. */
export function exampleFile(): string {
  return [
    '# Ninelight settings. `ninelight config` shows where this file belongs.',
    '# To change a setting, remove the # before its name. The values shown are the defaults.',
    `version = ${SETTINGS_VERSION}`,
    ...underHeadings(SETTING_NAMES, (name) => {
      const { about, expected, byDefault } = settingCalled(name);
      return ['', `# ${about}.`, `# It is ${expected}.`, `#${assignment(name, byDefault)}`];
    }),
    '',
    '[texts]',
    '',
    '# `ninelight config --texts` prints every text that can be replaced.',
  ].join('\n');
}
