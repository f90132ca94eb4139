import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { GAMES } from '../../games/index.ts';
import type { Texts } from '../../grid/text.ts';
import { BACKENDS, type Backend, type BackendName } from '../../ports/backends.ts';
import { LAYERS, throwProblems, type Given, type Layer, type Source } from './layers.ts';
import { usualPaths } from './paths.ts';
import { SETTING_NAMES, settingCalled, settingsFrom } from './settings.ts';
import type { Lookup, SettingName, Settings } from './settings.ts';
import { displacements, settingWithUnsupportedPin, wiringProblems } from './wiring.ts';

type Layers = Readonly<Partial<Record<Source['layer'], Layer>>>;

export interface InForce extends Given {
  /** What it would be without the staff's change. */
  readonly withoutStaff: unknown;
  /** What `setup` learnt, when a higher layer says otherwise. */
  readonly overriddenWiring?: unknown;
  /** The setting that has taken this one's pin or its place. */
  readonly displacedBy?: SettingName;
}

export interface Merged {
  readonly settings: Settings;
  /** Every setting by its name in the file, with where its value came from. */
  readonly values: ReadonlyMap<SettingName, InForce>;
  readonly layers: Layers;
}

export function merge(layers: Layers, texts: Texts): Merged {
  const values = new Map(SETTING_NAMES.map((name) => [name, inForce(name, layers)]));
  const of = (name: SettingName): InForce => values.get(name) as InForce;
  const get = ((name) => of(name).value) as Lookup;
  const amend = (name: SettingName, change: Partial<InForce>): unknown =>
    values.set(name, { ...of(name), ...change });
  const describe = (name: SettingName): string => `${name} (${of(name).source.name})`;
  const priority = (name: SettingName): number =>
    get(name) === null ? 0 : LAYERS.indexOf(of(name).source.layer);

  const station = get('station') ?? hostname();
  const backends = backendsIn(layers);
  amend('data_dir', { value: get('data_dir') ?? usualPaths().dataDir });
  amend('station', { value: station });
  amend('mqtt.topic', {
    value: get('mqtt.topic') ?? `ninelight/${station.replace(/[+#/]/g, '-')}`,
  });
  amend('board.backend', backends[0] ?? {});
  for (const [name, displacedBy] of displacements(get, priority, describe)) {
    amend(name, { value: null, displacedBy });
  }

  const settings = settingsFrom(get, texts);
  if (settings.puzzles.length > 0 && settings.play.position !== null) {
    throwProblems([
      `${describe('play.position')} is the short form of a single [[puzzle]]. Remove one of the two.`,
    ]);
  }
  // The simulator may stand in for a Firmata board whose pins must stay valid.
  const anyPin = backends.map(backendOf).find((one) => !one.ignoresWiring)?.anyChip === true;
  throwProblems(wiringProblems(settings.wiring, describe, anyPin));
  return { settings, values, layers };
}

function inForce(name: SettingName, layers: Layers): InForce {
  const source = { layer: 'default', name: 'default' } as const;
  const byDefault: Given = { value: settingCalled(name).byDefault, source };
  const givens = LAYERS.flatMap((layer) => layers[layer]?.get(name) ?? []);
  const usual = givens.findLast((given) => given.source.layer !== 'staff') ?? byDefault;
  let given = givens.at(-1) ?? byDefault;
  if (name === 'play.games' && given !== usual) {
    // A plug-in is code, so only the operator can add one.
    const known = [...(usual.value as string[]), ...Object.keys(GAMES)];
    const value = [...new Set((given.value as string[]).flatMap((game) => sameGame(game, known)))];
    given = value.length > 0 ? { ...given, value } : usual;
  }
  const learnt = layers.wiring?.get(name)?.value;
  const overriddenWiring = isDeepStrictEqual(learnt, given.value) ? undefined : learnt;
  return { ...given, withoutStaff: usual.value, overriddenWiring };
}

/** A file that has moved, as in a restored backup, is the one whose path ends most like its own. */
function sameGame(game: string, known: readonly string[]): string[] {
  const backwards = (path: string): string[] => path.split(/[\\/]/).reverse();
  let alike = [...known];
  for (const [depth, part] of backwards(game).entries()) {
    if (depth > 0 && alike.length < 2) break;
    alike = alike.filter((one) => backwards(one)[depth] === part);
  }
  return alike;
}

function backendOf({ value }: Given): Backend {
  return BACKENDS[value as BackendName];
}

/** What each layer names or implies, strongest first. A port means the serial backend by default. */
function backendsIn(layers: Layers): Given[] {
  // Only `setup --board firmata` can have learnt a pin that our firmware lacks.
  const unsupported = settingWithUnsupportedPin((name) => layers.wiring?.get(name)?.value);
  const learnt = unsupported && layers.wiring?.get(unsupported);
  const backends: Given[] = learnt ? [{ ...learnt, value: 'firmata' }] : [];
  for (const layer of LAYERS.map((name) => layers[name])) {
    const [named, port] = [layer?.get('board.backend'), layer?.get('board.port')];
    const isImplied = port?.value && !(backends[0] && backendOf(backends[0]).anyChip);
    if (named) backends.unshift(named);
    else if (isImplied) backends.unshift({ ...port, value: 'serial' });
  }
  return backends;
}
