// A backup is a self-contained settings folder. See docs/formats.md.
import { join } from 'node:path';
import type { LoadedSettings } from '../settings/load.ts';
import { settingsAsToml } from '../settings/write.ts';
import { namedFiles } from './named-files.ts';

/** Not the whole folder: it may hold the settings file, and a stored win would open a lock. */
const DATA_FILES = ['journal.jsonl', 'staff.toml', 'keys.json', 'known-boards.json'];
const ON_EVERY_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1?\]?)$/i;

const HOW_TO_RESTORE = `Ninelight backup, version 1

Unzip it into an empty folder, and start the kiosk with the settings in it:

    ninelight kiosk --config FOLDER/settings.toml

In the folder that \`ninelight config\` shows for the settings, it needs no --config.
A kiosk that runs as a service has a --data-dir of its own: move what is in data/ there.
`;

/** Texts and files are keyed by their names in the zip. */
export interface Contents {
  readonly texts: ReadonlyMap<string, string>;
  /** The paths to copy from. Those of the data and the wiring need not exist. */
  readonly files: ReadonlyMap<string, string>;
}

/** What must be done by hand after a restore. */
function stepsFor({ settings, layers, values }: LoadedSettings): string[] {
  const { staff, mqtt, board, prop, dataDir } = settings;
  const elsewhere = [...values].filter(
    ([name, { source }]) => name !== 'data_dir' && ['flag', 'environment'].includes(source.layer),
  );
  return [
    staff.pin && 'Write staff.pin into settings.toml again.',
    mqtt.password && 'Write mqtt.password into settings.toml again.',
    layers.file?.has('data_dir') &&
      `The data was in ${dataDir}. To keep it outside this folder, move data/ and change data_dir.`,
    board.port &&
      `If the board is not found at ${board.port}, \`ninelight ports\` shows its new board.port.`,
    prop.command.length > 0 && 'Install whatever prop.command needs that is not under files/.',
    ...elsewhere.map(([name, { source }]) => `${name} was set by ${source.name}. Set it again.`),
  ].filter((step) => typeof step === 'string');
}

/** `games` are the files of all the plug-ins that are loaded. */
export async function contentsOf(
  loaded: LoadedSettings,
  games: readonly string[],
): Promise<Contents> {
  const { settings, paths } = loaded;
  const given = new Map(loaded.layers.file);
  const source = { layer: 'file', name: paths.configFile } as const;
  const steps = stepsFor(loaded);
  given.delete('data_dir');
  // The topics must not change with the machine's name.
  if (settings.mqtt.url) given.set('station', { value: settings.station, source });
  if (!ON_EVERY_MACHINE.test(settings.kiosk.host) && given.delete('kiosk.host')) {
    steps.push(`kiosk.host was ${settings.kiosk.host}. Set it to this machine's own address.`);
  }
  const { layer, files, gaps } = await namedFiles(given, paths.configFile, games);
  layer.set('data_dir', { value: 'data', source });
  const list = (heading: string, items: readonly string[]): string =>
    items.length > 0 ? `\n${heading}\n\n${items.map((item) => `- ${item}\n`).join('')}` : '';
  return {
    texts: new Map([
      ['README.txt', HOW_TO_RESTORE + list('Then:', steps) + list('Not in this backup:', gaps)],
      ['settings.toml', settingsAsToml({ ...loaded, layers: { file: layer } })],
    ]),
    files: new Map([
      ['settings.wiring.toml', paths.wiringFile],
      ...DATA_FILES.map((name) => [`data/${name}`, join(paths.dataDir, name)] as const),
      ...files,
    ]),
  };
}
