// Whole files in the forms that editors and copying give them. Each reads like the clean one.
import 'fake-indexeddb/auto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { readSummary } from '../../src/store/journal/scores.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { DeviceJournal } from '../../src/web/journal.ts';
import { Store } from '../../src/web/store.ts';
import { importJournal } from '../../src/web/transfer.ts';
import { scratchFolder } from '../support/scratch.ts';
import { settingsFile } from './settings-file.ts';

// A real one would stay open after the test.
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage() {}
  },
);

const SETTINGS = `data_dir = "."
station = "Café east"
[kiosk]
public_url = "https://hall.example/east/"
accent = "#c8102e"
languages = ["de", "en"]
[hours]
daily = "10:00-17:00"
2027-03-04 = "10:00-21:00"
[staff]
pin = "08042471"
[prop]
player_hints = true
[mqtt]
url = "mqtt://127.0.0.1:1883"
password = "two # words"
commands = true
[[puzzle]]
game = "lock"
position = "C2 A3 B1 B1"
[[puzzle]]
game = "kings"
position = "RRR/G.G/.G. g"
opponent = "perfect"
time_limit_s = 90
`;
const STAFF = `version = 1
[light]
brightness = 33
[hours]
closed_on = ["2027-12-25"]
closed_until = "2027-01-05T10:00:00+01:00"
`;
const JOURNAL = readFileSync(
  new URL('../released/games-1.1/journal.jsonl', import.meta.url),
  'utf8',
);

const ANY_TEXT = {
  'Windows line ends and a byte-order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'two kinds of line end': (text) => text.replace(/\n(.*\n)/g, '\r\n$1'),
  'no last line end': (text) => text.trimEnd(),
  'blank lines': (text) => text.replaceAll('\n', '\n  \n\n'),
};
const TOML = {
  ...ANY_TEXT,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'old Mac line ends': (text) => text.replaceAll('\n', '\r'),
  'comments after values': (text) => text.replaceAll('\n', '  # "a note\n'),
  'single quotes': (text) => text.replaceAll('"', "'"),
  'numbers and truths in quotes': (text) => text.replace(/= (\d+|true)$/gm, '= "$1"'),
  'words in capitals': (text) =>
    text.replace(/\b(lock|kings|perfect|true|de|c8102e)\b/g, (word) => word.toUpperCase()),
  'a space between date and time': (text) => text.replace('05T10', '05 10'),
};

it.each(Object.entries(TOML))('reads the settings and staff.toml with %s', async (_, saved) => {
  const folder = scratchFolder();
  async function load(form) {
    writeFileSync(join(folder, 'staff.toml'), form(STAFF));
    const { settings, warnings } = await loadSettings({
      configFile: settingsFile(form(SETTINGS), folder),
    });
    return { settings, warnings };
  }
  const clean = await load(String);
  expect(clean).toMatchObject({
    settings: {
      light: { brightness: 33 },
      hours: { closedUntil: '2027-01-05T10:00:00+01:00' },
      mqtt: { password: 'two # words', commands: true },
      puzzles: [{ game: 'lock' }, { opponent: 'perfect', time_limit_s: 90 }],
    },
    warnings: [],
  });
  expect(await load(saved)).toEqual(clean);
});

/** What the command and a browser each make of a journal. */
async function readBoth(text) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'journal.jsonl'), text);
  const { best, gamesPlayed, damagedRecords } = await readSummary(folder, { warn() {} });
  const store = await Store.open(folder);
  const said = await importJournal(store, new Blob([text]));
  const device = new DeviceJournal(store);
  await device.read();
  expect(device.bestScores()).toEqual(best);
  return { best, gamesPlayed, damagedRecords, said };
}

it.each(Object.entries(ANY_TEXT))('reads and imports a journal with %s', async (_, saved) => {
  expect(await readBoth(saved(JOURNAL))).toEqual({
    best: (await readBoth(JOURNAL)).best,
    gamesPlayed: 9,
    damagedRecords: 0,
    said: ['web.imported', { games: 9 }],
  });
});

it('reads and imports the rest of a journal with an edited line, and says so', async () => {
  expect(await readBoth(JOURNAL.replace('"score":780', '"score":999'))).toMatchObject({
    gamesPlayed: 8,
    damagedRecords: 1,
    said: ['web.import_damaged', { games: 8, damaged: 1 }],
  });
});
