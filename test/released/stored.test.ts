// Version 1.1 wrote the files in stored-1.1/, and added its journal up to scores-1.1.json.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { summaryLines } from '../../src/cli/scores/text.ts';
import { withDocumentedTables } from '../../src/scores/documented.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { KnownBoards } from '../../src/store/known-boards.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startExhibit } from '../venue/exhibit.ts';
import { openStaff } from '../staff/staff-client.ts';

const STORED = new URL('stored-1.1/', import.meta.url);
const SCORES = JSON.parse(readFileSync(new URL('scores-1.1.json', import.meta.url), 'utf8'));
const STRICT = { warn: expect.unreachable };

function copied() {
  const home = scratchFolder();
  cpSync(STORED, home, { recursive: true });
  return home;
}

function unzipped() {
  const home = scratchFolder();
  mkdirSync(join(home, 'data'));
  const files = unzipSync(readFileSync(new URL('backup.zip', STORED)));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(home, name), bytes);
  return home;
}

it.each([
  ['folders', copied, '80424711', 4],
  ['backup', unzipped, null, 2],
])('starts on the %s of version 1.1, with nothing lost', async (_, make, pin, games) => {
  const { runtime, dataDir } = await startExhibit({ home: make(), toml: null });
  expect(runtime.loaded.warnings).toEqual([]);
  expect(runtime.settings).toMatchObject({
    station: 'East hall',
    staff: { pin },
    sound: { volume: 55 },
    kiosk: { title: 'Nine keys' },
    prop: { pulseMs: 0 },
    texts: { 'game.squares': 'Lights' },
    wiring: { colourOrder: 'RGB', relayPin: 12, relayActive: 'low' },
    board: { deadKeys: [8] },
    play: { games: ['squares', 'kings'], opponent: 'easy' },
    light: { brightness: 33 },
    hours: { closedOn: ['2020-12-25'] },
  });
  expect(runtime.health().totalPresses).toMatchObject({ A1: 1, A2: 1, B2: 2, C3: 2 });
  expect(new KnownBoards(dataDir, expect.unreachable).boards()).toEqual([
    {
      identity: 'usb 2341:0043 serial 7573530303',
      path: '/dev/ttyACM0',
      description: 'Arduino Uno',
    },
  ]);
  expect((await readSummary(dataDir, STRICT)).gamesPlayed).toBe(games);
});

it('keeps the figures and the held win of version 1.1', async () => {
  const home = copied();
  const summary = await readSummary(join(home, 'data'), STRICT);
  expect({ ...summary, best: withDocumentedTables(summary.best) }).toMatchObject(SCORES);
  const { runtime } = await startExhibit({ home, toml: null });
  expect(runtime.status.phase).toBe('won');
});

it('says when a period has visits that version 1.1 measured, and only then', async () => {
  const { runtime, dataDir, read } = await openStaff({ home: copied() });
  runtime.journal.startVisit();
  runtime.journal.endVisit(10_000);
  await runtime.journal.refresh();
  const summary = await readSummary(dataDir, STRICT);
  expect(summary.visits).toMatchObject({ count: 3, medianS: 7, withWait: 2 });
  const notice = 'Version 1.1 measured 2 of the 3';
  expect(summaryLines(summary, []).join()).toContain(notice);
  expect(await read('/visits?from=&to=')).toContain(notice);
  expect(await read('/visits?from=&to=2020-01-01')).not.toContain('Version 1.1');
});
