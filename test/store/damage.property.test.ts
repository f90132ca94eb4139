import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { UsageError } from '../../src/common/errors.ts';
import { pinsOf } from '../../src/grid/wiring.ts';
import { encodeLine, gameEntry, HEADER } from '../../src/scores/line.ts';
import { decodeLine } from '../../src/scores/read-line.ts';
import { findStoredGame } from '../../src/store/journal/scores.ts';
import { Journal } from '../../src/store/journal/journal.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { SETTING_NAMES } from '../../src/store/settings/settings.ts';
import { exampleFile } from '../../src/store/settings/write.ts';
import { loadSettings } from '../../src/store/settings/load.ts';
import { holds } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { bestOf, QUIET, summaryOf } from './open.ts';
import { classic } from './records.ts';
import { settingsFile } from './settings-file.ts';

const rubbish = fc.oneof(
  fc.uint8Array({ maxLength: 8 }),
  fc
    .constantFrom('\n', '\r', '"', '}', '[', '=', '.', '\0\0\0\0', '{"crc":"', '9e99', '__proto__')
    .map((text) => Buffer.from(text)),
);

/** Up to four places where bytes are cut out and others put in. */
function damageTo(clean: Buffer) {
  const wound = fc.record({ at: fc.nat(clean.length), cut: fc.nat(12), put: rubbish });
  return fc
    .array(wound, { minLength: 1, maxLength: 4 })
    .map((wounds) =>
      wounds.reduce(
        (bytes, { at, cut, put }) =>
          Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]),
        clean,
      ),
    );
}

async function loadsOrNamesTheFile(contents: string | Uint8Array, folder: string) {
  const configFile = settingsFile(contents, folder);
  const outcome = await loadSettings({ configFile }).catch((error) => error);
  if (outcome instanceof Error) {
    expect(outcome).toBeInstanceOf(UsageError);
    expect(outcome.message).toContain(configFile);
  } else {
    const { wiring, light } = outcome.settings;
    const pins = pinsOf(wiring);
    expect(new Set(pins).size).toBe(pins.length);
    expect(light.brightness).toBeLessThanOrEqual(100);
  }
  expect(readFileSync(configFile).equals(Buffer.from(contents))).toBe(true);
}

it('loads a damaged settings file or refuses it by name, and never changes it', async () => {
  const folder = scratchFolder();
  const text = exampleFile()
    .replace(/^# .*\n/gm, '')
    .replace(/^#(?=\w)/gm, '');
  const files = fc.oneof(
    damageTo(Buffer.from(text)),
    damageTo(Buffer.from(`\uFEFF${text}`, 'utf16le')),
    fc.uint8Array(),
  );
  await holds(
    fc.asyncProperty(files, (bytes) => loadsOrNamesTheFile(bytes, folder)),
    400,
  );
});

it('takes or refuses any TOML value under any name', async () => {
  const folder = scratchFolder();
  const name = fc.constantFrom(
    ...SETTING_NAMES,
    'version',
    'texts',
    'texts.a',
    '__proto__.x',
    'light',
  );
  const { value } = fc.letrec<{ value: string }>((tie) => ({
    value: fc.oneof(
      fc.string({ unit: 'binary' }).map((text) => JSON.stringify(text)),
      fc.integer({ min: -2, max: 70 }).map(String),
      fc.constantFrom(
        'nan',
        '-inf',
        '1e400',
        '9007199254740993',
        'TRUE',
        '1979-05-27',
        '{}',
        '"D2"',
      ),
      fc.array(tie('value'), { maxLength: 4 }).map((items) => `[${items.join(', ')}]`),
      tie('value').map((item) => `{ toString = ${item} }`),
    ),
  }));
  await holds(
    fc.asyncProperty(name, value, (key, given) => loadsOrNamesTheFile(`${key} = ${given}`, folder)),
    400,
  );
});

const LINES = Array.from({ length: 6 }, (_, index) =>
  encodeLine(
    gameEntry(classic(1000 + index), { id: `b${index}`, at: '2031-03-09T14:05:00+01:00' }),
  ),
);
const CLEAN = Buffer.from(HEADER + LINES.join(''));

it('loads exactly the untouched games of a damaged or cut journal, and adds to it', async () => {
  const dataDir = scratchFolder();
  const file = journalFile(dataDir);
  const cut = fc.nat(CLEAN.length).map((length) => CLEAN.subarray(0, length));
  await holds(
    fc.asyncProperty(fc.oneof(damageTo(CLEAN), cut), async (bytes) => {
      // Damage that spells a higher version must be taken at its word.
      fc.pre(!/"version":\s*([2-9]|1\d)/.test(bytes.toString()));
      writeFileSync(file, bytes);
      const untouched = LINES.flatMap((line, index) =>
        bytes.includes(line.trim()) ? [`b${index}`] : [],
      );
      const journal = new Journal(dataDir, QUIET);
      const { id, saved } = await journal.append(classic(5000));
      await journal.close();

      const { best, gamesPlayed } = await summaryOf(dataDir);
      expect(saved).toBe(true);
      expect(best.allTime.times.map((time) => time.id)).toEqual([...untouched, id]);
      expect(bestOf(journal).allTime.times).toEqual(best.allTime.times);
      expect(gamesPlayed).toBe(untouched.length + 1);
      expect((await findStoredGame(dataDir, 'last', QUIET)).id).toBe(id);
      expect(readFileSync(file).subarray(0, bytes.length).equals(bytes)).toBe(true);
    }),
    150,
  );
});

it('reports any flipped bit in a game, and loses no other game to it', async () => {
  const dataDir = scratchFolder();
  const place = fc.integer({ min: HEADER.length, max: CLEAN.length - 1 });
  await holds(
    fc.asyncProperty(place, fc.nat(7), async (at, bit) => {
      const bytes = Buffer.from(CLEAN);
      bytes[at] ^= 1 << bit;
      writeFileSync(journalFile(dataDir), bytes);
      const { gamesPlayed, damagedRecords } = await summaryOf(dataDir);
      // The file's last line feed can turn into a vertical tab, which is white space and no damage.
      if (bytes.at(-1) === 0x0b) expect(damagedRecords).toBe(0);
      else expect(damagedRecords).toBeGreaterThan(0);
      expect(gamesPlayed).toBe(LINES.length - (CLEAN[at] === 0x0a ? 0 : 1));
    }),
    300,
  );
});

it('reads any game back as JSON.parse would, by the quick pattern or without it', async () => {
  const word = fc.oneof(
    { weight: 30, arbitrary: fc.stringMatching(/^[\w-]{0,9}$/) },
    fc.string({ unit: 'binary' }),
  );
  const number = fc.oneof(
    { weight: 30, arbitrary: fc.nat() },
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  );
  const flag = fc.boolean();
  const campaign = fc.record({ run: word, total: number, assisted: flag });
  const always = {
    game: word,
    mode: word,
    result: word,
    durationMs: number,
    presses: number,
    assisted: flag,
  };
  const sometimes = {
    level: number,
    winner: word,
    opponent: word,
    side: word,
    minimum: number,
    score: number,
    ranking: word,
    chosen: flag,
  };
  const games = fc.record(
    { ...sometimes, campaign, ...always },
    { requiredKeys: Object.keys(always) },
  );
  const parse = vi.spyOn(JSON, 'parse');
  onTestFinished(() => parse.mockRestore());
  let quick = 0;
  await holds(
    fc.asyncProperty(games, async (game) => {
      const stamp = { id: 'b', at: '2031-03-09T14:05:00+01:00' };
      const line = encodeLine(
        gameEntry({ rules: {}, start: '', moves: [], ...game }, stamp),
      ).trimEnd();
      const { crc: _crc, replay: _replay, ...parsed } = JSON.parse(line);
      parse.mockClear();
      expect(decodeLine(line).entry).toEqual(parsed);
      if (parse.mock.calls.length === 0) quick += 1;
    }),
    300,
  );
  expect(quick).toBeGreaterThan(20);
});
