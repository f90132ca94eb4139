import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAX_GAMES } from '../../src/arcade/config.ts';
import {
  DEFAULT_WIRING,
  NO_MATRIX,
  NO_STRIP,
  pinName,
  type Wiring,
} from '../../src/grid/wiring.ts';
import { SETTING_NAMES } from '../../src/store/settings/settings.ts';
import { exampleFile } from '../../src/store/settings/write.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { saveWiring } from '../../src/store/settings/save.ts';
import { scratchFolder } from '../support/scratch.ts';
import { settingsFile } from './settings-file.ts';

const load = (contents, request = {}) =>
  loadSettings({ configFile: settingsFile(contents), ...request });
const settingsOf = async (contents, request = {}) => (await load(contents, request)).settings;

const BUTTONS = 'key_pins = ["D2", "D3", "D4", "D5", "D7", "D8", "D10", "D11", "D12"]';
const LAMPS = 'lamp_pins = ["D5", "D7", "D8", "D10", "D11", "D12", "D13", "A3", "A4"]';

const KEYPAD: Wiring = {
  rowPins: [12, 11, 10, 9],
  columnPins: [8, 7, 5, 4],
  keys: [
    [6, 3, 0, 'start'],
    [7, 4, 1, 'colour'],
    [8, 5, 2, 'hint'],
    [null, null, null, 'undo'],
  ],
  startPin: null,
  colourPin: null,
  ledPin: 19,
  ledCount: 64,
  cellLeds: [[0, 1], [3], [6], [24], [27], [30], [48], [51], [62, 63]],
  colourOrder: 'RGB',
  piezoPin: null,
};

describe('where a value comes from', () => {
  it('takes a flag over the environment over the file over the default', async () => {
    const { settings, values } = await load(
      '[light]\nbrightness = 10\neffects = "off"\npalette = "colour-blind"',
      {
        env: { NINELIGHT_BRIGHTNESS: '20', NINELIGHT_LIGHT_EFFECTS: 'Reduced', NINELIGHT_SIDE: '' },
        flags: { brightness: 30 },
      },
    );
    expect(settings.light).toEqual({ brightness: 30, effects: 'reduced', palette: 'colour-blind' });
    const names = ['light.brightness', 'light.effects', 'light.palette', 'play.side'] as const;
    expect(names.map((name) => values.get(name)?.source.layer)).toEqual([
      'flag',
      'environment',
      'file',
      'default',
    ]);
  });

  it.each([
    ['a port in the file', 'port = "COM3"', {}, 'serial'],
    ['a backend beside that port', 'port = "COM3"\nbackend = "sim"', {}, 'sim'],
    ['--board over that port', 'port = "COM3"', { board: 'sim' }, 'sim'],
    ['--port over a backend in the file', 'backend = "sim"', { port: 'COM3' }, 'serial'],
    ['--port beside firmata in the file', 'backend = "firmata"', { port: 'COM3' }, 'firmata'],
    ['--port with --board firmata', '', { port: 'COM3', board: 'firmata' }, 'firmata'],
    ['a port of "none"', 'port = "none"', {}, 'auto'],
  ])('chooses the backend from %s', async (_, lines, flags, backend) => {
    expect((await settingsOf(`[board]\n${lines}`, { flags })).board.backend).toBe(backend);
  });

  it('refuses --port together with --board sim', async () => {
    await expect(load('', { flags: { port: 'COM3', board: 'sim' } })).rejects.toThrow(/--port/);
  });

  it('reads lists from the environment', async () => {
    const env = {
      NINELIGHT_PLAY_GAMES: 'kings',
      NINELIGHT_WIRING_ROW_PINS: 'd4, d3, d2',
      NINELIGHT_WIRING_KEYS: 'C1,C2,C3/B1,B2,B3/A1,A2,A3',
      NINELIGHT_WIRING_CELL_LEDS: '0+9,1,2,3,4,5,6,7,8',
      NINELIGHT_WIRING_LED_COUNT: '10',
    };
    const { play, wiring } = await settingsOf('', { env });
    expect([play.games, wiring.rowPins, wiring.keys[0], wiring.cellLeds[0]]).toEqual([
      ['kings'],
      [4, 3, 2],
      [6, 7, 8],
      [0, 9],
    ]);
  });

  it('names a bad variable, and warns of a mistyped one', async () => {
    await expect(load('', { env: { NINELIGHT_MUTE: 'loud' } })).rejects.toThrow(/NINELIGHT_MUTE/);
    const { warnings } = await load('', { env: { NINELIGHT_VOLUME: '1', NINELIGHT_DEBUG: '1' } });
    expect(warnings).toEqual([expect.stringMatching(/NINELIGHT_VOLUME .* NINELIGHT_SOUND_VOLUME/)]);
  });

  it("counts a data folder from the file's own folder, or from home", async () => {
    const { paths } = await load('data_dir = "scores"');
    expect(paths.dataDir).toBe(join(dirname(paths.configFile), 'scores'));
    expect((await settingsOf('data_dir = "~/scores"')).dataDir).toBe(join(homedir(), 'scores'));
  });
});

describe('a venue and its props', () => {
  it('are off, and named after the machine, by default', async () => {
    expect(await settingsOf('')).toMatchObject({
      station: hostname(),
      play: { position: null, timeLimitS: null },
      hours: { daily: null, closedOn: [] },
      staff: { pin: null },
      prop: { pulseMs: 3000, command: [] },
      mqtt: { url: null, password: null, topic: `ninelight/${hostname()}`, commands: false },
    });
  });

  it('are read as people type them', async () => {
    const settings = await settingsOf(`station = "Hall #2"
      board.dead_keys = ["b2", "B2"]
      play = { position = "101/010/101", time_limit_s = 0, letter_keys = "aze qsd wxc" }
      kiosk = { language = "DE", languages = ["en", "pt_br", "de-1"] }
      hours = { fri = ["10:00-13:00", "18:00-01:00"], closed_on = [2026-12-25, "2027/1/1"] }
      staff.pin = 4711
      prop.command = ["sleep", 1, " a,b "]
      mqtt.url = "mqtts://ann:p%40ss@broker:8883/"`);
    expect(settings).toMatchObject({
      board: { deadKeys: [4] },
      play: { position: '101/010/101', timeLimitS: 0, letterKeys: 'AZEQSDWXC' },
      kiosk: { language: 'de', languages: ['en', 'pt-BR', 'de'] },
      hours: { fri: '10:00-13:00, 18:00-01:00', closedOn: ['2026-12-25', '2027-01-01'] },
      staff: { pin: '4711' },
      prop: { command: ['sleep', '1', ' a,b '] },
      mqtt: {
        url: 'mqtts://broker:8883',
        username: 'ann',
        password: 'p@ss',
        topic: 'ninelight/Hall -2',
      },
    });
  });

  it("finds a game's file beside the settings file", async () => {
    const { settings, paths } = await load('play.games = ["Kings", "./Noughts.mjs"]');
    expect(settings.play.games).toEqual(['kings', join(dirname(paths.configFile), 'Noughts.mjs')]);
  });
});

describe('a Windows path', () => {
  const lines = ['data_dir = $', 'board.port = $', 'play.games = [$]', 'prop.command = ["a",\n$]'];
  const paths = String.raw`D:\ninelight \tools C:\Users\me D:\x64 C:\Games\ \\.\COM10`.split(' ');

  it.each(lines)('in double quotes gets the advice to use single ones: %j', async (line) => {
    for (const path of paths) {
      await expect(load(line.replace('$', `"${path}"`)), path).rejects.toThrow(/single quotes/);
    }
  });

  it('is taken in single quotes, or with its backslashes doubled', async () => {
    for (const port of [String.raw`'\\.\COM10'`, String.raw`"\\\\.\\COM10"`]) {
      expect((await settingsOf(`board.port = ${port}`)).board.port).toBe(String.raw`\\.\COM10`);
    }
  });
});

describe('a named pin', () => {
  it('displaces the defaults that would have used it', async () => {
    const { settings, warnings } = await load(`[wiring]\n${BUTTONS}\nrelay_pin = "D9"`);
    expect(settings.wiring).toEqual({
      ...DEFAULT_WIRING,
      ...NO_MATRIX,
      keyPins: [2, 3, 4, 5, 7, 8, 10, 11, 12],
      startPin: null,
      colourPin: null,
      piezoPin: null,
      relayPin: 9,
      relayActive: 'high',
    });
    expect(warnings).toEqual([]);
  });

  it('leaves lamps with a strip or without', async () => {
    const lamps = `[wiring]\n${LAMPS}\nlamp_active = "LOW"\n`;
    expect((await settingsOf(lamps)).wiring).toMatchObject({ ledCount: 9, lampActive: 'low' });
    expect((await settingsOf(`${lamps}led_pin = "none"`)).wiring).toMatchObject(NO_STRIP);
  });

  it('earns a warning when it leaves the board without lights', async () => {
    const { warnings } = await load('wiring.start_pin = "D6"');
    expect(warnings).toEqual([expect.stringMatching(/wiring.start_pin .* no lights/)]);
  });

  it("may be any board's with Firmata, also while the simulator stands in", async () => {
    const mega = 'board.backend = "firmata"\nwiring = { start_pin = "D22", colour_pin = "A9" }';
    for (const board of [undefined, 'sim']) {
      const { startPin, colourPin } = (await settingsOf(mega, { flags: { board } })).wiring;
      expect([startPin, colourPin].map(pinName)).toEqual(['D22', 'A9']);
    }
    await expect(load(mega, { flags: { board: 'serial' } })).rejects.toThrow(/D22/);
  });
});

describe('a file as editors save it', () => {
  const clean = '[kiosk]\ntitle = "Café ☕"\n[light]\neffects = "off"\n[sound]\nmute = true\n';
  const wide = (text: string) => Buffer.from(text, 'utf16le');

  it.each([
    ['a byte-order mark', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['UTF-16 from Notepad', wide(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)],
    ['big-endian UTF-16', wide(`\uFEFF${clean}`).swap16()],
    ['full-width letters', clean.replace('off', 'ｏｆｆ')],
    ['values in capitals', clean.replace('off', 'OFF').replace('true', 'True')],
    [
      'a comment in an old code page',
      Buffer.concat([Buffer.from('# \xE9\n', 'latin1'), Buffer.from(clean)]),
    ],
  ])('reads %s like a clean file', async (_, contents) => {
    const { kiosk, light, sound } = await settingsOf(contents);
    expect([kiosk.title, light.effects, sound.mute]).toEqual(['Café ☕', 'off', true]);
  });

  it.each([
    ['little-endian', wide(clean)],
    ['big-endian', wide(clean).swap16()],
    ['ASCII-only', wide('# A comment\n[light]\nbrightness = 5\n')],
  ])('names the cause for %s UTF-16 without a mark', async (_, contents) => {
    await expect(settingsOf(contents)).rejects.toThrow(/not UTF-8. Save the file as UTF-8/);
  });

  it('reads pins and keys in lower case', async () => {
    const { wiring } = await settingsOf('[wiring]\nled_pin = "a5"\ncolour_order = "rgb"');
    expect(wiring).toEqual({ ...DEFAULT_WIRING, ledPin: 19, colourOrder: 'RGB' });
  });
});

describe('a mistake in the file', () => {
  it.each([
    ['[light]\nbrigthness = 5', /"light.brigthness".*nearest is light.brightness/],
    ['brightness = 5', /brightness under \[light\]/],
    ['[wiring]\ncolor_order = "RGB"', /nearest is wiring.colour_order/],
    ['[lihgt]', /unknown setting "lihgt"/],
    ['board = "sim"', /board is a table/],
    ['[light]\nbrightness = 101', /light.brightness must be a whole number from 1 to 100, not 101/],
    ['[light]\nbrightness = 0.5', /not 0.5/],
    ['[light]\neffects = "some"', /one of "full", "reduced", "off", not "some"/],
    ['[light]\neffects = off', /line 2[^]*in quotes/],
    ['[board]\nport = COM3', /in quotes: port = "COM3"/],
    ['[light]\neffects = “off”', /straight quotes/],
    ['data_dir = "C:\\Users\\me"', /single quotes/],
    ['```toml\n[light]\n```', /Delete the lines of ```/],
    ['[light]\n[light]', /line 2/],
    ['[board]\nport = 8080', /board.port must be a serial port/],
    ['[kiosk]\nhost = "localhost:8080"', /without a port/],
    ['[kiosk]\ntitle = "\\u001b[2J"', /kiosk.title must be one line/],
    ['[play]\ngames = []', /one or more of/],
    ['[wiring]\nled_pin = "D1"', /"D2" to "D13"/],
    ['[wiring]\nled_pin = "D3"', /Pin D3 is used by both wiring.row_pins .* wiring.led_pin/],
    ['[wiring]\nled_pin = "D9"\npiezo_pin = "D9"', /set wiring.piezo_pin to "none"/],
    ['[wiring]\nrelay_pin = "D12"\nled_pin = "D12"', /D12 is used by both wiring.relay_pin/],
    ['[wiring]\nrelay_pin = "D13"', /cannot be D13: the bootloader/],
    ['[wiring]\nled_pin = "D22"', /names D22.*backend = "firmata"/],
    ['[wiring]\nkey_pins = ["D2", "D3"]', /nine pins/],
    ['[wiring]\nlamp_pins = "D2,D3,D4,D5,X6,D7,D8,D9,D10"', /cannot hold "X6"/],
    [`[wiring]\n${BUTTONS}\nrow_pins = ["A3", "A4", "A5"]`, /single buttons.*matrix. Remove one/],
    ['[wiring]\nrow_pins = "none"', /only where wiring.key_pins/],
    ['[wiring]\nrow_pins = [D2, D3, D4]', /Put words in quotes/],
    ['[play]\nletter_keys = "qweasdzxq"', /nine different/],
    ['[board]\ndead_keys = ["D4"]', /"A1" to "C3", and cannot hold "D4"/],
    ['[hours]\nmon = "9-5"', /hours.mon: "9-5" could mean/],
    ['[hours]\ndaily = 10:00-17:00', /in quotes: daily = "10:00-17:00"/],
    ['[hours]\nmonday = "closed"', /nearest is hours.mon /],
    ['[hours]\nclosed_on = ["01/02/2026"]', /"01\/02\/2026" is not in a form.*year first/],
    ['[hours]\nclosed_on = ["2026-02-30"]', /no such day as 2026-02-30/],
    ['[kiosk]\nstation = "east"', /station, above the first table/],
    ['[staff]\npin = "12"', /4 to 12 digits/],
    ['[prop]\ncommand = "aplay fanfare.wav"', /a list of a program and its arguments/],
    ['[mqtt]\nurl = "http://broker"', /mqtt:\/\/HOST/],
    ['[mqtt]\ntopic = "a/#"', /without \+ or #/],
    ['[light]\n\u00A0brightness = 40', /line 2, column 1: <U\+00A0> is a non-breaking space/],
    ['[light]\n\uFEFFbrightness = 40', /line 2, column 1: .*byte-order mark[^]*<U\+FEFF>bright/],
    ['[light]\nbrightness =\u200B 40', /line 2, column 13: <U\+200B>/],
    ['[kiosk]\ntitle = "a\u00A0b"\u2003', /line 2, column 14: <U\+2003>/],
    ['[light]\neffects = "o\u200Bff"', /not "o<U\+200B>ff"/],
    ['[light]\n"effects\u00A0" = "off"', /unknown setting "light.effects<U\+00A0>"/],
    ['data_dir = "scores\u200B"', /not "scores<U\+200B>"/],
    ['[wiring]\nrow_pins = ["D2", "D2", "D3"]', /lists D2 twice/],
    ['[wiring]\nrow_pins = ["D2", "D3", "D4", "D5"]', /must have 4 rows of 3 keys/],
    ['[wiring]\nkeys = "A1,A1,A3/B1,B2,B3/C1,C2,C3"', /A1 is repeated, A2 is missing/],
    ['[wiring]\ncell_leds = [1, 2, 3, 4, 5, 6, 7, 8, 9]', /uses LED 9.*counted from 0/],
    ['[wiring]\ncell_leds = [0, 0, 2, 3, 4, 5, 6, 7, 8]', /lists LED 0 twice/],
    ['version = 2\n[future]\nthing = 1', /newer Ninelight/],
  ])('is named with the file: %j', async (contents, message) => {
    const error = await load(contents).catch((thrown) => thrown);
    expect(error.exitCode).toBe(2);
    expect(error.message).toMatch(message);
    expect(error.message).toContain('cafe.toml');
  });

  it('is listed together with the others', async () => {
    const contents = '[light]\nbrightnes = 1\neffects = 2\n[sound]\nvolume = -1';
    await expect(load(contents)).rejects.toThrow(/brightnes.*\n.*effects.*\n.*volume/);
  });

  it('does not guess at a title in an old code page', async () => {
    const contents = Buffer.from('[kiosk]\ntitle = "#1 Caf\xE9"', 'latin1');
    await expect(load(contents)).rejects.toThrow(/line 2.*UTF-8/);
  });

  it('refuses a huge file, a folder, and a named file that is not there', async () => {
    const folder = scratchFolder();
    await expect(load('#'.repeat(300_000))).rejects.toThrow(/over 256 KB/);
    await expect(loadSettings({ configFile: folder })).rejects.toThrow(/is a folder/);
    await expect(loadSettings({ configFile: join(folder, 'x') })).rejects.toThrow(
      /no settings file/,
    );
  });
});

describe('the wiring that setup saves', () => {
  it('comes back as saved, and leaves the settings file as it was', async () => {
    const { paths } = await load('# mine\r\n');
    await saveWiring(paths, KEYPAD);
    expect((await loadSettings(paths)).settings.wiring).toEqual(KEYPAD);
    expect(readFileSync(paths.configFile, 'utf8')).toBe('# mine\r\n');
    expect(readdirSync(dirname(paths.configFile))).toEqual(['cafe.toml', 'cafe.wiring.toml']);
  });

  it("holds buttons, lamps, a relay and another board's pins", async () => {
    const { paths } = await load('');
    const wiring = {
      ...DEFAULT_WIRING,
      ...NO_MATRIX,
      ...NO_STRIP,
      keyPins: [22, 23, 24, 25, 26, 27, 28, 29, 30],
      lampPins: [31, 32, 33, 34, 35, 36, 37, 38, 6],
      lampActive: 'low',
      relayPin: 12,
      relayActive: 'low',
    };
    await saveWiring(paths, wiring);
    const { settings } = await loadSettings(paths);
    expect([settings.wiring, settings.board.backend]).toEqual([wiring, 'firmata']);
  });

  it('gives way between a matrix and buttons', async () => {
    const { paths } = await load('wiring.key_pins = "D2,D3,D4,D5,D10,D11,D12,A0,A1"');
    await saveWiring(paths, DEFAULT_WIRING);
    expect((await loadSettings(paths)).settings.wiring).toMatchObject({ rowPins: [], startPin: 7 });
  });

  it.each(['utf8', 'utf16le'])(
    'damaged in %s, tells setup where the relay is',
    async (encoding) => {
      const { paths } = await load('');
      const forSetup = (text) => {
        writeFileSync(paths.wiringFile, `\uFEFF[wiring\n${text}`, encoding);
        return loadSettings({ ...paths, forSetup: true });
      };
      const { settings } = await forSetup('relay_pin = "D12"\nrelay_active = "low"');
      expect(settings.wiring).toMatchObject({ relayPin: 12, relayActive: 'low' });
      await expect(forSetup('relay_pin = "')).rejects.toThrow(/relay_pin must be/);
    },
  );

  it('needs no settings file, nor its folder', async () => {
    const configFile = join(scratchFolder(), 'new', 'wiring.toml');
    await saveWiring((await loadSettings({ configFile, forSetup: true })).paths, KEYPAD);
    expect((await loadSettings({ configFile })).settings.wiring).toEqual(KEYPAD);
    expect(existsSync(configFile)).toBe(false);
  });

  it('gives way to the settings file, with a warning only where they differ', async () => {
    const { paths } = await load('[wiring]\ncolour_order = "BGR"\nled_count = 9');
    await saveWiring(paths, DEFAULT_WIRING);
    const { settings, warnings } = await loadSettings(paths);
    expect(settings.wiring.colourOrder).toBe('BGR');
    expect(warnings).toEqual([expect.stringMatching(/cafe.toml sets wiring.colour_order.*"GRB"/)]);
  });

  it('when damaged, stops every command but setup', async () => {
    const { paths } = await load('');
    writeFileSync(paths.wiringFile, '[wiring\n');
    await expect(loadSettings(paths)).rejects.toThrow(/cafe.wiring.toml[^]*ninelight setup/);
    expect((await loadSettings({ ...paths, forSetup: true })).warnings).toHaveLength(1);
  });

  it('is not saved when it could not be loaded again', async () => {
    const { paths } = await load('');
    await expect(saveWiring(paths, { ...KEYPAD, ledPin: 12 })).rejects.toThrow(/D12/);
    expect(existsSync(paths.wiringFile)).toBe(false);
  });
});

it('has an example whose every line may be switched on, and gives the defaults', async () => {
  const { settings, values } = await load(exampleFile().replace(/^#(?=\w)/gm, ''));
  expect(settings).toEqual(await settingsOf(''));
  expect([...values.values()].filter(({ source }) => source.layer !== 'file')).toEqual([]);
});

it('takes as many games as the menu holds', async () => {
  const games = (count) =>
    `play.games = "${Array.from({ length: count }, (_, at) => `g${at}`).join()}"`;
  expect((await settingsOf(games(MAX_GAMES))).play.games).toHaveLength(MAX_GAMES);
  await expect(load(games(MAX_GAMES + 1))).rejects.toThrow(`the menu holds ${MAX_GAMES}`);
});

it('documents every setting', () => {
  const page = readFileSync(new URL('../../docs/settings.md', import.meta.url), 'utf8');
  expect(SETTING_NAMES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
