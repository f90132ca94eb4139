import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { open as openFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { encodeLine, HEADER, gameEntry } from '../../src/scores/line.ts';
import { findStoredGame, setHidden } from '../../src/store/journal/scores.ts';
import { Journal } from '../../src/store/journal/journal.ts';
import { journalFile } from '../../src/store/journal/file.ts';
import { scratchFolder } from '../support/scratch.ts';
import { bestOf, open, QUIET, summaryOf } from './open.ts';
import { classic, kings, writeLongJournal } from './records.ts';

const lineFor = (id: string) =>
  encodeLine(gameEntry(classic(1000), { id, at: '2031-03-09T14:05:00+01:00' }));

async function spyOnFiles(method: 'write' | 'datasync') {
  const handle = await openFile(new URL(import.meta.url));
  await handle.close();
  const spy = vi.spyOn(Object.getPrototypeOf(handle), method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe('a stored game', () => {
  it.each(['x'.repeat(1_050_000), '棋'.repeat(350_000)])(
    'keeps its result and its rank when its replay is over 1 MB (%#)',
    async (start) => {
      const { journal, dataDir } = await open(scratchFolder());
      const game = await journal.append(classic(1000, { start }));
      expect([game.saved, journal.rankOf(game).allTime]).toEqual([true, 1]);
      await expect(findStoredGame(dataDir, game.id, QUIET)).rejects.toThrow(/too long to store/);
      await setHidden(dataDir, game.id, true, QUIET);
      await journal.refresh();
      expect(journal.rankOf(game).allTime).toBeUndefined();
    },
  );

  it('comes back whole by its id, the start of it, or as the last', async () => {
    const { journal, dataDir } = await open(join(scratchFolder(), 'not', 'yet', 'there'));
    const record = kings('easy', {
      moves: [
        [5, 'C1-B1'],
        [9, 'undo'],
        [12, 'hint'],
      ],
    });
    const { id } = await journal.append(record);
    const last = await journal.append(classic(1));
    await journal.setInitials(last, 'ABC');
    expect(await findStoredGame(dataDir, id, QUIET)).toEqual({
      ...record,
      id,
      at: expect.any(String),
    });
    expect((await findStoredGame(dataDir, id.slice(0, 7).toUpperCase(), QUIET)).id).toBe(id);
    expect((await findStoredGame(dataDir, 'last', QUIET)).id).toBe(last.id);
  });

  it('is not guessed at', async () => {
    const { dataDir, file } = await open();
    await expect(findStoredGame(dataDir, 'last', QUIET)).rejects.toThrow(/no games yet/);
    writeFileSync(file, lineFor('bbbbbbb2') + lineFor('bbbbbbb3'));
    await expect(findStoredGame(dataDir, 'bb', QUIET)).rejects.toThrow(/bbbbbbb2, bbbbbbb3/);
    await expect(findStoredGame(dataDir, 'c', QUIET)).rejects.toThrow(/No game has the id "c"/);
  });

  it('loads from the example of format 1 in the manual', async () => {
    const { dataDir, file } = await open();
    const page = readFileSync(new URL('../../docs/formats.md', import.meta.url), 'utf8');
    writeFileSync(file, /```jsonl\r?\n([^]*?)```/.exec(page)![1]);
    const { damagedRecords, best } = await summaryOf(dataDir);
    expect(damagedRecords).toBe(0);
    expect(best.allTime.times).toMatchObject([{ durationMs: 2140, initials: 'ABC' }]);
    expect((await findStoredGame(dataDir, 'last', QUIET)).moves).toEqual([[2140, 'A1']]);
  });

  it('is not called saved until the disk has synced it', async () => {
    const { journal } = await open();
    let finishSync = () => {};
    const sync = await spyOnFiles('datasync');
    sync.mockImplementation(() => new Promise<void>((resolve) => (finishSync = resolve)));
    const announced = vi.fn();
    const appended = journal.append(classic(1)).then(announced);
    await expect.poll(() => sync.mock.calls.length).toBe(1);
    expect(announced).not.toHaveBeenCalled();
    finishSync();
    await appended;
    expect(announced).toHaveBeenCalledWith({ id: expect.any(String), saved: true });
  });

  it('is saved when the program closes while a long journal is still loading', async () => {
    const dataDir = scratchFolder();
    writeLongJournal(dataDir, 20_000);
    const journal = new Journal(dataDir, QUIET);
    void journal.append(classic(1));
    await journal.close();
    expect(await summaryOf(dataDir)).toMatchObject({ gamesPlayed: 20_001, damagedRecords: 0 });
  });
});

it('says when its first reading has ended, and when the tables change', async () => {
  const onChange = vi.fn();
  const journal = new Journal(scratchFolder(), { ...QUIET, onChange });
  expect(journal.bestScores()).toBeUndefined();
  await journal.refresh();
  expect([bestOf(journal).allTime.times, onChange.mock.calls.length]).toEqual([[], 1]);
  await journal.append(kings('easy'));
  await journal.append(classic(1));
  expect(onChange).toHaveBeenCalledTimes(2);
});

describe('damage', () => {
  it('reports a torn last line once, keeps it, and saves the next game after it', async () => {
    const first = await open();
    await first.journal.append(classic(1));
    await first.journal.append(classic(2));
    truncateSync(first.file, statSync(first.file).size - 30);
    const torn = readFileSync(first.file, 'utf8');

    const { journal, warnings, dataDir, file } = await open(first.dataDir);
    expect((await journal.append(classic(3))).saved).toBe(true);
    expect(warnings).toEqual([expect.stringMatching(/journal.jsonl.*damaged record \(line 3\)/)]);
    expect(readFileSync(file, 'utf8').startsWith(torn)).toBe(true);
    expect(await summaryOf(dataDir)).toMatchObject({ gamesPlayed: 2, damagedRecords: 1 });
  });

  it.each([
    ['a score edited by hand', lineFor('b').replace('1000', '1') + lineFor('c'), 1, 1],
    [
      "a game written straight after another program's torn one",
      lineFor('b').slice(0, 50) + lineFor('c'),
      1,
      1,
    ],
    ['a lost line feed', lineFor('b').replace('\n', '}') + lineFor('c'), 2, 1],
    ['megabytes of zeros', lineFor('b') + '\0'.repeat(3_145_000) + lineFor('c'), 2, 1],
    [
      'a sound line with a field missing',
      encodeLine({ type: 'game' } as never) + lineFor('c'),
      1,
      1,
    ],
    ['no last line feed', lineFor('b').trim(), 1, 0],
    ['bare CRs', (HEADER + lineFor('b') + lineFor('c')).replaceAll('\n', '\r'), 2, 0],
    ['over a megabyte with bare CRs', lineFor('b').replace('\n', '\r').repeat(5000), 5000, 0],
    ['damage among bare CRs', `${lineFor('b')}x\n${lineFor('c')}`.replaceAll('\n', '\r'), 2, 1],
    ['CRLF from a copy', (lineFor('b') + lineFor('c')).replaceAll('\n', '\r\n'), 2, 0],
    [
      'a type of entry from a later release',
      encodeLine({ type: 'medal' } as never) + lineFor('c'),
      1,
      0,
    ],
  ])('loads the rest around %s', async (_, contents, gamesPlayed, damagedRecords) => {
    const dataDir = scratchFolder();
    writeFileSync(journalFile(dataDir), contents);
    expect(await summaryOf(dataDir)).toMatchObject({ gamesPlayed, damagedRecords });
  });

  it('leaves a journal alone from the moment a newer release takes it over', async () => {
    const { journal, warnings, dataDir, file } = await open();
    await journal.append(classic(1));
    appendFileSync(file, '{"format":"ninelight-journal","version":2}\nanything');
    const before = readFileSync(file);
    expect((await journal.append(classic(2))).saved).toBe(false);
    expect((await journal.append(classic(3))).saved).toBe(false);
    expect(warnings).toEqual([expect.stringMatching(/format 2.*Upgrade.*Play goes on/)]);
    await expect(findStoredGame(dataDir, 'last', QUIET)).rejects.toThrow(/format 2/);
    expect(readFileSync(file)).toEqual(before);
  });
});

describe('a disk that will not take a game', () => {
  it.each([
    ['ENOSPC', /disk is full/],
    ['EROFS', /read-only/],
    ['EACCES', /permission/],
  ])('warns once of %s, and saves again when it can', async (code, message) => {
    const { journal, warnings, dataDir } = await open();
    const write = await spyOnFiles('write');
    write.mockRejectedValue(Object.assign(new Error(code), { code }));
    expect((await journal.append(classic(1))).saved).toBe(false);
    expect((await journal.append(classic(2))).saved).toBe(false);
    expect(warnings).toEqual([expect.stringMatching(message)]);
    expect(journal.isSaving()).toBe(false);
    write.mockRestore();
    expect((await journal.append(classic(3))).saved).toBe(true);
    expect(journal.isSaving()).toBe(true);
    expect((await summaryOf(dataDir)).recent.map(({ durationMs }) => durationMs)).toEqual([
      3, 2, 1,
    ]);
  });

  it('goes on when the data folder is a file', async () => {
    const notFolder = join(scratchFolder(), 'file');
    writeFileSync(notFolder, '');
    const { journal, warnings } = await open(notFolder);
    expect((await journal.append(classic(1))).saved).toBe(false);
    expect(warnings.at(-1)).toMatch(/Cannot write.*--data-dir/);
  });

  it('refuses a record that could not be read back', async () => {
    const { journal, dataDir } = await open();
    expect((await journal.append(classic(Number.NaN))).saved).toBe(false);
    expect(await summaryOf(dataDir)).toMatchObject({ gamesPlayed: 0, damagedRecords: 0 });
  });
});
