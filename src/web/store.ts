// What the device keeps, in IndexedDB. See docs/formats.md.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { Listeners } from '../common/listeners.ts';
import { oneAtATime, within } from '../common/wait.ts';

const STORE_VERSION = 1;
/** A tab that holds another version open can keep the answer from coming. */
const OPEN_WAIT_MS = 5000;

interface Tables extends DBSchema {
  /** The journal's lines, without their line feeds, in the order stored. */
  journal: { key: number; value: string };
  values: { key: string; value: unknown };
}

/** Why nothing is being kept: the browser allows no storage, has no room, or has a newer site's. */
export type StoreProblem = 'blocked' | 'full' | 'newer';

const OPEN_ERRORS: Readonly<Record<string, StoreProblem>> = {
  VersionError: 'newer',
  QuotaExceededError: 'full',
};

/**
 * Journal lines and named values, shared by the site's tabs. What the browser refuses stays in
 * memory, and is tried again with the next write. Nothing here throws or rejects.
 */
export class Store {
  problem: StoreProblem | undefined;
  readonly #changes = new Listeners();
  /** After every write or refusal, in this tab or another. */
  readonly onChange = this.#changes.add;
  readonly #inTurn = oneAtATime();
  #database: IDBPDatabase<Tables> | undefined;
  #tabs: BroadcastChannel | undefined;
  #draftName = '';
  #lastKey = 0;
  readonly #lines = new Set<string>();
  #values = new Map<string, unknown>();
  readonly #unsavedLines = new Set<string>();
  readonly #unsavedValues = new Map<string, unknown>();

  static async open(name: string): Promise<Store> {
    const store = new Store();
    await store.#open(name).catch((error: unknown) => {
      store.problem = OPEN_ERRORS[Object(error).name] ?? 'blocked';
    });
    return store;
  }

  get lines(): string[] {
    return [...new Set([...this.#lines, ...this.#unsavedLines])];
  }

  /** A reader must check each: it may come from a file, or a later release. */
  get values(): Map<string, unknown> {
    return new Map([...this.#values, ...this.#unsavedValues]);
  }

  /** The value must be JSON. `values` has it at once. Resolves to whether it was stored. */
  set(name: string, value: unknown): Promise<boolean> {
    this.#unsavedValues.set(name, value);
    this.#writeDraft();
    this.#changes.emit();
    return this.#save();
  }

  /** Adds the lines that the journal lacks. Resolves to whether they were stored. */
  append(lines: readonly string[]): Promise<boolean> {
    for (const line of lines) if (!this.#lines.has(line)) this.#unsavedLines.add(line);
    return this.#save();
  }

  async #open(name: string): Promise<void> {
    const opening = openDB<Tables>(name, STORE_VERSION, {
      upgrade(database) {
        database.createObjectStore('journal', { autoIncrement: true });
        database.createObjectStore('values');
      },
      blocking: (_version, wanted) => this.#close(wanted === null ? 'blocked' : 'newer'),
      terminated: () => this.#close('blocked'),
    });
    this.#database = await within(OPEN_WAIT_MS, opening);
    if (!this.#database) return this.#close('blocked');
    await this.#read();
    this.#tabs = new BroadcastChannel(name);
    this.#tabs.onmessage = () => void this.#save();
    this.#draftName = `${name} unsaved ${STORE_VERSION}`;
    for (const [key, value] of this.#readDraft()) void this.set(key, value);
  }

  /** A reload can come before IndexedDB has written. The tab's own storage is written at once. */
  #writeDraft(): void {
    try {
      if (this.#draftName)
        sessionStorage.setItem(this.#draftName, JSON.stringify([...this.#unsavedValues]));
    } catch {
      // The values still go to IndexedDB.
    }
  }

  #readDraft(): Map<string, unknown> {
    try {
      return new Map(JSON.parse(sessionStorage.getItem(this.#draftName) ?? '[]'));
    } catch {
      return new Map();
    }
  }

  #close(problem: StoreProblem): void {
    this.#database?.close();
    this.#database = undefined;
    this.problem = problem;
    this.#changes.emit();
  }

  async #read(): Promise<void> {
    if (!this.#database) return;
    const transaction = this.#database.transaction(['journal', 'values']);
    const [journal, values] = [
      transaction.objectStore('journal'),
      transaction.objectStore('values'),
    ];
    const unread = IDBKeyRange.lowerBound(this.#lastKey, true);
    const [keys, lines, names, stored] = await Promise.all([
      journal.getAllKeys(unread),
      journal.getAll(unread),
      values.getAllKeys(),
      values.getAll(),
      transaction.done,
    ]);
    this.#lastKey = keys.at(-1) ?? this.#lastKey;
    for (const line of lines) this.#lines.add(line);
    this.#values = new Map(names.map((name, index) => [name, stored[index]]));
  }

  async #write(database: IDBPDatabase<Tables>): Promise<void> {
    const [lines, values] = [[...this.#unsavedLines], [...this.#unsavedValues]];
    if (lines.length + values.length === 0) return;
    const transaction = database.transaction(['journal', 'values'], 'readwrite');
    await Promise.all([
      transaction.done,
      ...lines.map((line) => transaction.objectStore('journal').add(line)),
      ...values.map(([name, value]) => transaction.objectStore('values').put(value, name)),
    ]);
    for (const line of lines) {
      this.#lines.add(line);
      this.#unsavedLines.delete(line);
    }
    for (const [name, value] of values) {
      this.#values.set(name, value);
      if (this.#unsavedValues.get(name) === value) this.#unsavedValues.delete(name);
    }
    this.#writeDraft();
    this.#tabs?.postMessage(null);
  }

  /** Reads what other tabs have stored, and writes what waits. */
  #save(): Promise<boolean> {
    return this.#inTurn(async () => {
      try {
        await this.#read();
        if (this.#database) await this.#write(this.#database);
        if (this.#database) this.problem = undefined;
      } catch {
        if (this.#database) this.problem = 'full';
      }
      this.#changes.emit();
      return this.problem === undefined;
    });
  }
}
