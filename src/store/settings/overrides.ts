// The settings that flags and environment variables give.
import { UsageError } from '../../common/errors.ts';
import { BACKENDS, type BackendName } from '../../ports/backends.ts';
import { layerOf, nearest, type Layer } from './layers.ts';
import { SETTING_NAMES, type SettingName } from './settings.ts';

/** The settings that have a flag, by the flag's name in camelCase. */
const FLAGS = {
  dataDir: 'data_dir',
  board: 'board.backend',
  port: 'board.port',
  opponent: 'play.opponent',
  side: 'play.side',
  effects: 'light.effects',
  brightness: 'light.brightness',
  palette: 'light.palette',
  mute: 'sound.mute',
  host: 'kiosk.host',
  httpPort: 'kiosk.http_port',
} as const satisfies Record<string, SettingName>;

/** Flags as commander gives them. One that is undefined was not given. */
export type SettingFlags = { readonly [Flag in keyof typeof FLAGS]?: string | number | boolean };

export type Environment = Readonly<Record<string, string | undefined>>;

const FLAG_KEYS = Object.keys(FLAGS) as readonly (keyof typeof FLAGS)[];
const PREFIX = 'NINELIGHT_';
const OTHER_VARIABLES = ['NINELIGHT_CONFIG', 'NINELIGHT_DEBUG'];

const spelling = (flag: string): string => flag.replace(/[A-Z]/g, '-$&').toLowerCase();
const variableFor = (name: string): string => PREFIX + name.replace(/[.-]/g, '_').toUpperCase();

/** Of two variables for one setting, the later here wins: the one with the setting's full name. */
const VARIABLES: ReadonlyMap<string, SettingName> = new Map([
  ...FLAG_KEYS.map((flag) => [variableFor(spelling(flag)), FLAGS[flag]] as const),
  ...SETTING_NAMES.map((name) => [variableFor(name), name] as const),
]);

export function flagLayer(flags: SettingFlags): Layer {
  const given = FLAG_KEYS.filter((flag) => flags[flag] !== undefined);
  const layer = layerOf(
    given.map((flag) => [FLAGS[flag], flags[flag], { layer: 'flag', name: `--${spelling(flag)}` }]),
  );
  const backend = layer.get('board.backend')?.value as BackendName | undefined;
  if (layer.get('board.port')?.value && backend && BACKENDS[backend].hardware !== 'required') {
    throw new UsageError(`--port means a serial board. Leave out --port or --board ${backend}.`);
  }
  return layer;
}

/** An empty variable counts as unset. */
export function environmentLayer(env: Environment): Layer {
  const set = [...VARIABLES].filter(([variable]) => env[variable]);
  return layerOf(
    set.map(([name, setting]) => [setting, env[name], { layer: 'environment', name }]),
  );
}

/** A stray variable may be another program's or a later release's, so it only earns a warning. */
export function strayVariableWarnings(env: Environment): Promise<string[]> {
  const known = [...VARIABLES.keys(), ...OTHER_VARIABLES];
  const strays = Object.keys(env).filter(
    (name) => name.startsWith(PREFIX) && !known.includes(name),
  );
  return Promise.all(
    strays.map(async (name) => {
      const match = known.find((one) => one.endsWith(name.slice(PREFIX.length - 1)));
      return `${name} is no setting, and is ignored. The nearest is ${match ?? (await nearest(name, known))}.`;
    }),
  );
}
