import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { JsonStore } from '../../src/store/json-store.ts';
import { scratchFolder } from '../support/scratch.ts';

const storeAt = (path: string) =>
  new JsonStore(join(scratchFolder(), path), 1, v.object({ count: v.number() }));

describe.each(['write', 'writeSync'])('%s', (write) => {
  it('makes the folder, and stores the version', async () => {
    const store = storeAt('new/counts.json');
    expect(store.read()).toEqual({});
    await store[write]({ count: 2 });
    expect(readFileSync(store.file, 'utf8')).toBe('{"version":1,"count":2}\n');
    expect(store.read()).toEqual({ contents: { count: 2 } });
  });

  it('keeps a copy of a damaged file', async () => {
    const store = storeAt('counts.json');
    writeFileSync(store.file, '{"vers');
    expect(store.read()).toEqual({ fault: 'damaged' });
    await store[write]({ count: 2 });
    expect(readFileSync(`${store.file}.damaged`, 'utf8')).toBe('{"vers');
  });

  it('leaves a newer file alone', async () => {
    const store = storeAt('counts.json');
    writeFileSync(store.file, '{"version":2}');
    await expect(async () => store[write]({ count: 2 })).rejects.toThrow(/newer Ninelight/);
    expect(readFileSync(store.file, 'utf8')).toBe('{"version":2}');
  });
});
