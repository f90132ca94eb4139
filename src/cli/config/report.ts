import { printable } from '../../common/printable.ts';
import { SETTING_NAMES, type SettingName } from '../../store/settings/settings.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import type { InForce } from '../../store/settings/merge.ts';
import {
  assignment,
  settingText,
  textAssignment,
  underHeadings,
  fileValue,
} from '../../store/settings/write.ts';
import { hoursInWords } from '../../venue/calendar.ts';

const SOURCE_COLUMN = 36;

/** Valid TOML, so that any line can be pasted into the settings file. */
export function reportLines({ paths, found, values, layers, settings }: LoadedSettings): string[] {
  const texts = Object.entries(settings.texts).map((text) =>
    withComment(textAssignment(text), 'settings file'),
  );
  const understood = hoursInWords(settings.hours).map(({ days, hours }) => `#   ${days}: ${hours}`);
  return [
    `# Settings file: ${paths.configFile}${found.configFile ? '' : ' (not there; see --example)'}`,
    `# Wiring file:   ${paths.wiringFile}${found.wiringFile ? '' : ' (not there; setup saves it)'}`,
    ...(layers.staff?.size ? [`# Staff's file:  ${paths.staffFile} (delete it to go back)`] : []),
    '',
    ...underHeadings(SETTING_NAMES, (name) => {
      const inForce = values.get(name);
      if (!inForce) return [];
      const line = withComment(assignment(name, inForce.value), origin(name, inForce));
      return name === 'hours.daily' ? ['# Understood as:', ...understood, line] : [line];
    }),
    ...(texts.length > 0 ? ['', '[texts]', ...texts] : []),
  ].map(printable);
}

function withComment(line: string, comment: string): string {
  return `${line.padEnd(SOURCE_COLUMN)}  # ${comment}`;
}

function origin(name: SettingName, inForce: InForce): string {
  const { value, source, withoutStaff, overriddenWiring, displacedBy } = inForce;
  if (displacedBy) return `displaced by ${displacedBy}`;
  const place = {
    flag: `flag ${source.name}`,
    environment: `environment ${source.name}`,
    staff: `staff page, overriding ${settingText(name, withoutStaff)}`,
    file: 'settings file',
    wiring: 'wiring file',
    default: 'default',
  }[source.layer];
  if (name === 'mqtt.url' && typeof value === 'string' && new URL(value).password) {
    return `${place}, with a password that is not shown`;
  }
  if (overriddenWiring === undefined) return place;
  return `${place}, overriding ${settingText(name, overriddenWiring)} in the wiring file`;
}

export function reportJson({ paths, found, values, settings }: LoadedSettings): object {
  const entries = Array.from(values, ([name, inForce]) => {
    const { value, source, withoutStaff, overriddenWiring, displacedBy } = inForce;
    const json = (one: unknown): unknown =>
      one === null || one === undefined ? one : fileValue(name, one);
    const report = {
      value: json(value),
      source: source.layer,
      from: source.layer === 'default' ? null : source.name,
      overriddenWiring: json(overriddenWiring),
      withoutStaff: source.layer === 'staff' ? json(withoutStaff) : undefined,
      displacedBy,
    };
    return [name, report];
  });
  return {
    paths,
    found,
    settings: Object.fromEntries(entries),
    texts: settings.texts,
    hours: hoursInWords(settings.hours),
  };
}
