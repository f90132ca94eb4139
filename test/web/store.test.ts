import 'fake-indexeddb/auto';
import { resolveObjectURL } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { localDay } from '../../src/common/day.ts';
import { encodeLine, gameEntry, HEADER } from '../../src/scores/line.ts';
import { readSummary } from '../../src/store/journal/scores.ts';
import { DeviceJournal } from '../../src/web/journal.ts';
import { Store } from '../../src/web/store.ts';
import { exportJournal, importJournal } from '../../src/web/transfer.ts';
import { classic } from '../store/records.ts';
import { holds } from '../support/property.ts';

// Tabs then learn of each other only when they write, which is the harder case.
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage() {}
  },
);
afterEach(() => vi.restoreAllMocks());

let sites = 0;
const AT = `${localDay(new Date())}T12:00:00+00:00`;
const lineOf = (n) => encodeLine(gameEntry(classic(1000 + n), { id: `g${n}`, at: AT })).trimEnd();
const action = fc.record({
  tab: fc.nat(1),
  does: fc.constantFrom('play', 'set', 'import'),
  n: fc.nat(30),
  isFull: fc.boolean(),
  waits: fc.boolean(),
});

it('loses nothing and doubles nothing, whatever two tabs do with a store that fills', async () => {
  await holds(
    fc.asyncProperty(fc.array(action, { maxLength: 20, size: 'max' }), async (actions) => {
      const name = `site ${sites++}`;
      const tabs = [await Store.open(name), await Store.open(name)];
      const [lines, values, writes] = [new Set<string>(), new Map(), []];
      const transaction = Reflect.get(IDBDatabase.prototype, 'transaction');
      let full = false;
      const refusal = vi.spyOn(IDBDatabase.prototype, 'transaction');
      refusal.mockImplementation(function (this: IDBDatabase, stores, mode) {
        const begun = transaction.call(this, stores, mode);
        if (full && mode === 'readwrite') queueMicrotask(() => begun.abort());
        return begun;
      });
      for (const { tab, does, n, isFull, waits } of actions) {
        full = isFull;
        if (does === 'set') {
          values.set(`volume ${tab}`, n);
          writes.push(tabs[tab].set(`volume ${tab}`, n));
        } else {
          lines.add(lineOf(n));
          const file = new Blob([HEADER, lineOf(n)]);
          writes.push(
            does === 'play' ? tabs[tab].append([lineOf(n)]) : importJournal(tabs[tab], file),
          );
        }
        if (waits) await writes.at(-1);
      }
      await Promise.all(writes).finally(() => refusal.mockRestore());
      for (const tab of tabs) expect(await tab.append([])).toBe(true);
      const later = await Store.open(name);
      expect(later.lines.toSorted()).toEqual([...lines].toSorted());
      expect(later.values).toEqual(values);
    }),
    40,
  );
});

async function bestScoresIn(store) {
  const journal = new DeviceJournal(store);
  await journal.read();
  return journal.bestScores();
}

function exported(store): Promise<string> {
  const link = { href: '', click: () => void (file = resolveObjectURL(link.href)) };
  let file;
  vi.stubGlobal('document', { createElement: () => link });
  exportJournal(store);
  vi.stubGlobal('document', undefined);
  return file.text();
}

it('takes what is whole of a damaged export, and the rest from a good copy', async () => {
  const game = fc.record({ n: fc.nat(30), isSigned: fc.boolean(), isHidden: fc.boolean() });
  const games = fc.uniqueArray(game, { minLength: 1, maxLength: 6, selector: ({ n }) => n });
  const damage = fc.record({ at: fc.nat(9999), length: fc.nat(400), put: fc.string() });
  const entry = (type, n, more) => encodeLine({ type, id: `g${n}`, at: AT, ...more }).trimEnd();
  await holds(
    fc.asyncProperty(games, damage, async (played, { at, length, put }) => {
      const [from, to] = [await Store.open(`site ${sites++}`), await Store.open(`site ${sites++}`)];
      await from.set('volume', 40);
      for (const { n, isSigned, isHidden } of played) {
        await from.append([lineOf(n)]);
        if (isSigned) await from.append([entry('initials', n, { initials: 'ABC' })]);
        if (isHidden) await from.append([entry('hide', n, { hidden: true })]);
      }
      const text = await exported(from);
      const start = at % text.length;
      const damaged = text.slice(0, start) + put + text.slice(start + length);

      await importJournal(to, new Blob([damaged]));
      const isWhole = (line) => damaged.includes(line);
      const waiting = played
        .filter(({ n }) => !isWhole(lineOf(n)))
        .map(({ n }) => entry('initials', n, { initials: 'ABC' }));
      expect(to.lines).toEqual(
        from.lines.filter((line) => isWhole(line) && !waiting.includes(line)),
      );
      await importJournal(to, new Blob([text]));
      expect([to.lines.toSorted(), to.values]).toEqual([from.lines.toSorted(), from.values]);
      expect(await bestScoresIn(to)).toEqual(await bestScoresIn(from));
    }),
    40,
  );
});

it.each(['stored/', 'stored-1.1/data/'])(
  'imports the released journal in %s with the tables that the command shows',
  async (folder) => {
    const url = new URL(`../released/${folder}`, import.meta.url);
    const text = readFileSync(new URL('journal.jsonl', url), 'utf8');
    const { best } = await readSummary(fileURLToPath(url), { warn: expect.unreachable });
    expect(best.allTime.tables.length).toBeGreaterThan(0);
    for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
      const store = await Store.open(`site ${sites++}`);
      expect(await importJournal(store, new Blob([saved]))).toEqual([
        'web.imported',
        {
          games: text
            .split('"type":"reset"')
            .at(-1)
            .match(/"type":"game"/g).length,
        },
      ]);
      expect((await bestScoresIn(store)).allTime).toEqual(best.allTime);
    }
  },
);

it('asks the browser once to keep the scores, at the first game', async () => {
  const persist = vi.fn(async () => true);
  const before = globalThis.navigator;
  vi.stubGlobal('navigator', { storage: { persist } });
  onTestFinished(() => void vi.stubGlobal('navigator', before));
  const journal = new DeviceJournal(await Store.open(`site ${sites++}`));
  expect(persist).not.toHaveBeenCalled();
  for (const ms of [1000, 2000]) await journal.append(classic(ms));
  expect(persist).toHaveBeenCalledOnce();
});

it('ranks a game among those that another tab has stored', async () => {
  const name = `site ${sites++}`;
  const [mine, other] = [await Store.open(name), await Store.open(name)];
  await new DeviceJournal(other).append(classic(1000));
  const journal = new DeviceJournal(mine);
  expect(journal.rankOf(await journal.append(classic(2000)))).toEqual({ today: 2, allTime: 2 });
});
