import { unescape } from 'node:querystring';
import { MENU_GAMES } from '../../games/index.ts';
import { LETTER_BLOCK } from '../../grid/cell.ts';
import { EFFECT_LEVELS, OPPONENTS, PALETTE_NAMES, SIDES } from '../../grid/choices.ts';
import { DEFAULT_IDLE_S as idle } from '../../grid/choices.ts';
import type { Texts } from '../../grid/text.ts';
import { COLOUR_ORDERS, LEVELS, MAX_LEDS, NO_STRIP, type Wiring } from '../../grid/wiring.ts';
import { DEFAULT_TUNING as tuning, DEFAULT_WIRING as wiring } from '../../grid/wiring.ts';
import { BACKEND_NAMES } from '../../ports/backends.ts';
import { closedDates, dayHours, ownHours, weekHours } from './hours-kinds.ts';
import * as is from './kinds.ts';
import { orNone, type Kind } from './kinds.ts';
import { position, puzzles, type PuzzleTable } from './puzzles.ts';

interface Setting<Value> extends Kind<Value> {
  readonly byDefault: Value;
  readonly about: string;
}

function setting<T>(kind: Kind<T>, byDefault: NoInfer<T>, about: string): Setting<T> {
  return { ...kind, byDefault, about };
}

const secret = <Value>(kind: Kind<Value>): Kind<Value> => ({ ...kind, secret: true });
const seconds = is.wholeNumber(0, 86_400);
const line = is.text('one line of 1 to 80 characters', /^.{1,80}$/u);
const hours = (about: string): Setting<string | null> => setting(orNone(dayHours), null, about);

/** Every setting but the texts, by its name in the file. */
// prettier-ignore
const SETTINGS = {
  'data_dir': setting(orNone(is.folder), null, 'The folder for scores and known boards'),
  'station': setting(orNone(line), null, "This board's name among others; without it, the machine's name"),
  'puzzle': setting(puzzles, [], 'A chain of puzzles, in order; only the last is solved'),

  'board.backend': setting(is.choice(BACKEND_NAMES), 'auto', 'What to play on'),
  'board.port': setting(orNone(is.serialPort), null, 'The serial port; it implies the serial backend'),
  'board.current_limit_ma': setting(is.wholeNumber(20, 4000), tuning.currentLimitMa, 'The most that all LEDs together may draw'),
  'board.release_ms': setting(is.wholeNumber(1, 100), tuning.releaseMs, 'How long a switch must stay open to count as let go'),
  'board.fast_link': setting(is.yesOrNo, tuning.fastLink, 'Step up from 57600 baud'),
  'board.dead_keys': setting(is.cells, [], 'Keys that no deal may need'),

  'wiring.row_pins': setting(orNone(is.linePins), wiring.rowPins, 'The key rows, which diode cathodes face'),
  'wiring.column_pins': setting(orNone(is.linePins), wiring.columnPins, 'The key columns'),
  'wiring.keys': setting(orNone(is.keyRows), wiring.keys, 'The key at each crossing, row by row'),
  'wiring.key_pins': setting(orNone(is.cellPins), null, 'Nine buttons to ground, in place of the matrix'),
  'wiring.start_pin': setting(orNone(is.pin), wiring.startPin, 'The Start button'),
  'wiring.colour_pin': setting(orNone(is.pin), wiring.colourPin, 'The Colour button'),
  'wiring.led_pin': setting(orNone(is.pin), wiring.ledPin, "The LED chain's data line"),
  'wiring.led_count': setting(is.wholeNumber(9, MAX_LEDS), wiring.ledCount, 'How many LEDs the chain has'),
  'wiring.cell_leds': setting(is.cellLeds, wiring.cellLeds, 'The LEDs of each cell, counted from 0 along the chain'),
  'wiring.colour_order': setting(is.choice(COLOUR_ORDERS), wiring.colourOrder, 'The order in which the LEDs take their colours'),
  'wiring.lamp_pins': setting(orNone(is.cellPins), null, 'Nine one-colour lamps'),
  'wiring.lamp_active': setting(is.choice(LEVELS), 'high', 'The level that lights a lamp'),
  'wiring.piezo_pin': setting(orNone(is.pin), wiring.piezoPin, 'The piezo'),
  'wiring.relay_pin': setting(orNone(is.pin), null, 'The relay that a win switches on; never D13'),
  'wiring.relay_active': setting(is.choice(LEVELS), 'high', 'The level that switches the relay on'),

  'play.games': setting(is.games, MENU_GAMES.map(({ id }) => id), 'The games that the menu offers'),
  'play.opponent': setting(is.choice(OPPONENTS), 'human', 'The opponent in a game of two sides'),
  'play.side': setting(is.choice(SIDES), 'green', "The person's side against the computer"),
  'play.position': setting(orNone(position), null, 'The position of every deal'),
  'play.time_limit_s': setting(orNone(seconds), null, "A round's seconds, in place of the game's own; 0 is no clock"),
  'play.letter_keys': setting(is.letterKeys, LETTER_BLOCK, "The terminal's keys for A1 to C3; with the default, Y works as Z"),
  'play.hold_menu': setting(is.yesOrNo, true, 'Holding a key opens the menu'),
  'play.abandon_after_s': setting(seconds, idle.abandon, 'Idle seconds before attract mode; 0 is never'),
  'play.dim_after_s': setting(seconds, idle.dim, 'Idle seconds before the board dims; 0 is never'),

  'light.effects': setting(is.choice(EFFECT_LEVELS), 'full', 'How much the lights move'),
  'light.brightness': setting(is.wholeNumber(1, 100), 60, "The LEDs' brightness, in per cent"),
  'light.palette': setting(is.choice(PALETTE_NAMES), 'standard', 'The colours'),

  'sound.mute': setting(is.yesOrNo, false, 'Start without sound'),
  'sound.volume': setting(is.wholeNumber(0, 100), 70, "The kiosk page's volume, in per cent"),
  'sound.lock_volume': setting(is.yesOrNo, false, 'Players can change neither volume nor mute'),

  'kiosk.host': setting(is.host, '127.0.0.1', 'The address to listen on'),
  'kiosk.http_port': setting(is.wholeNumber(0, 65_535), 8080, 'The network port; 0 picks a free one'),
  'kiosk.allowed_hosts': setting(is.hosts, [], 'Further names by which viewers may reach the kiosk'),
  'kiosk.public_url': setting(orNone(is.publicUrl), null, "The page's address at a reverse proxy on this machine"),
  'kiosk.title': setting(line, 'Ninelight', "The page's title"),
  'kiosk.logo': setting(orNone(is.file), null, "An SVG, PNG, JPEG or WebP picture in place of Ninelight's logo"),
  'kiosk.accent': setting(orNone(is.colour), null, "The colour of the page's headings and main button"),
  'kiosk.background': setting(orNone(is.colour), null, "The page's background, from which its other colours follow"),
  'kiosk.about': setting(orNone(is.file), null, 'A Markdown file for the About page; about.de.md is the German of about.md'),
  'kiosk.language': setting(is.language, 'en', 'The language of the texts'),
  'kiosk.languages': setting(is.languages, [], 'The languages from which a visitor may choose'),
  'kiosk.initials': setting(is.yesOrNo, true, 'Ask for initials after a best score'),
  'kiosk.blocked_initials': setting(is.initials, [], 'Initials to refuse, besides the built-in list'),

  'hours.daily': setting(orNone(weekHours), null, 'The opening hours of a day that has none of its own, in local time'),
  'hours.mon': hours("Monday's hours"),
  'hours.tue': hours("Tuesday's hours"),
  'hours.wed': hours("Wednesday's hours"),
  'hours.thu': hours("Thursday's hours"),
  'hours.fri': hours("Friday's hours"),
  'hours.sat': hours("Saturday's hours"),
  'hours.sun': hours("Sunday's hours"),
  'hours.closed_on': setting(closedDates, [], 'Days on which it stays closed; without a year, in every year'),
  'hours.dates': setting(ownHours, [], 'Dates with hours of their own; each may also be a line, as 2026-12-24 = "10:00-14:00"'),
  'hours.open_until': setting(orNone(is.moment), null, 'Open until then, whatever the hours; the staff\'s "open now"'),
  'hours.closed_until': setting(orNone(is.moment), null, 'Closed until then, whatever the hours; the staff\'s "close now"'),

  'staff.pin': setting(secret(orNone(is.staffPin)), null, 'The PIN of the staff page, which is off without one'),

  'prop.pulse_ms': setting(is.wholeNumber(0, 60_000), 3000, 'How long a win switches the relay on; 0 holds it until a reset'),
  'prop.player_hints': setting(is.yesOrNo, false, 'The players of a fixed puzzle have Hint, Undo, Restart and Leave'),
  'prop.command': setting(is.command, [], 'What a win runs, with no shell'),

  'mqtt.url': setting({ ...orNone(is.brokerUrl), sensitive: true }, null, 'The broker'),
  'mqtt.username': setting(is.verbatim, '', 'The name that the broker asks for'),
  'mqtt.password': setting(secret(is.verbatim), '', 'The password that the broker asks for'),
  'mqtt.topic': setting(orNone(is.topic), null, 'What every topic starts with; without it, ninelight/ and the station'),
  'mqtt.commands': setting(is.yesOrNo, false, 'Take commands from the broker'),
};

export type SettingName = keyof typeof SETTINGS;
type ValueOf<Name extends SettingName> = (typeof SETTINGS)[Name]['byDefault'];
export type Lookup = <Name extends SettingName>(name: Name) => ValueOf<Name>;

export const SETTING_NAMES = Object.keys(SETTINGS) as readonly SettingName[];

export function namesUnder(table: string): SettingName[] {
  return SETTING_NAMES.filter((name) => name.startsWith(`${table}.`));
}

/** What the staff page may change. */
export const STAFF_SETTINGS: readonly SettingName[] = [
  'board.dead_keys',
  'play.games',
  'light.brightness',
  'sound.mute',
  'sound.volume',
  'kiosk.language',
  'kiosk.languages',
  ...namesUnder('hours'),
];

export function isSettingName(name: string): name is SettingName {
  return Object.hasOwn(SETTINGS, name);
}

export function settingCalled(name: SettingName): Setting<unknown> {
  return SETTINGS[name];
}

type CamelCase<Name extends string> = Name extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelCase<Tail>>}`
  : Name;

/** A table of the settings, in which `hold_menu` is `holdMenu`. */
type Section<Heading extends string> = {
  readonly [
    Name in SettingName as Name extends `${Heading}.${infer Key}` ? CamelCase<Key> : never
  ]: ValueOf<Name>;
};

/** The values in force. */
export interface Settings {
  readonly dataDir: string;
  readonly station: string;
  readonly puzzles: readonly PuzzleTable[];
  readonly board: Section<'board'>;
  readonly wiring: Wiring;
  readonly play: Section<'play'>;
  readonly light: Section<'light'>;
  readonly sound: Section<'sound'>;
  readonly kiosk: Section<'kiosk'>;
  readonly hours: Section<'hours'>;
  readonly staff: Section<'staff'>;
  readonly prop: Section<'prop'>;
  readonly mqtt: {
    /** Safe to show: a name and password that were written into it are in the next two. */
    readonly url: string | null;
    readonly username: string | null;
    readonly password: string | null;
    readonly topic: string;
    readonly commands: boolean;
  };
  /** Replacements for built-in texts, by id. */
  readonly texts: Texts;
}

function propertyName(name: SettingName): string {
  return name.replace(/^\w+\./, '').replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function settingsFrom(get: Lookup, texts: Texts): Settings {
  const table = <Heading extends string>(heading: Heading): Section<Heading> => {
    const members = namesUnder(heading).map((name) => [propertyName(name), get(name)]);
    return Object.fromEntries(members) as Section<Heading>;
  };
  const { url, username, password, topic, commands } = table('mqtt');
  const broker = url === null ? null : new URL(url);
  return {
    dataDir: get('data_dir') ?? '',
    station: get('station') ?? '',
    puzzles: get('puzzle'),
    board: table('board'),
    wiring: wiringFrom(table('wiring')),
    play: table('play'),
    light: table('light'),
    sound: table('sound'),
    kiosk: table('kiosk'),
    hours: table('hours'),
    staff: table('staff'),
    prop: table('prop'),
    mqtt: {
      url: broker && `${broker.protocol}//${broker.host}`,
      username: username || unescape(broker?.username ?? '') || null,
      password: password || unescape(broker?.password ?? '') || null,
      topic: topic ?? '',
      commands,
    },
    texts,
  };
}

function wiringFrom(table: Section<'wiring'>): Wiring {
  const { keyPins, lampPins, lampActive, relayPin, relayActive, ...rest } = table;
  return {
    ...rest,
    rowPins: table.rowPins ?? [],
    columnPins: table.columnPins ?? [],
    keys: table.keys ?? [],
    ...(keyPins && { keyPins }),
    ...(table.ledPin === null && { ...NO_STRIP, ledPin: wiring.ledPin }),
    ...(lampPins && { lampPins, lampActive }),
    ...(relayPin !== null && { relayPin, relayActive }),
  } as Wiring;
}
