import { localDay, localTime } from '../common/day.ts';
import type { RecordStore } from '../engine/recorder.ts';
import type { BestScores, GameRecord } from '../grid/record.ts';
import { newId, type Entry, type Subject } from '../scores/entry.ts';
import { encodeLine, gameEntry } from '../scores/line.ts';
import { bestScoresOf, ranksOf, tallyOf, type Tally } from '../scores/tally.ts';
import type { Store } from './store.ts';

/** The device's games and initials. One person's visits are not worth counting. */
export class DeviceJournal implements RecordStore {
  readonly #store: Store;
  readonly #decoded = new Map<string, Entry | undefined>();
  #askedToPersist = false;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Those that this page has written, or that `read` has read. */
  get entries(): Entry[] {
    return this.#store.lines.flatMap((line) => this.#decoded.get(line) ?? []);
  }

  /** Reads the lines of earlier visits, other tabs and imports. Resolves to whether there were any. */
  async read(): Promise<boolean> {
    const unread = this.#store.lines.filter((line) => !this.#decoded.has(line));
    if (unread.length === 0) return false;
    // A first visit has no line to read, and so does not load the reader.
    const { decodeLine } = await import('../scores/read-line.ts');
    for (const line of unread) this.#decoded.set(line, decodeLine(line)?.entry);
    return true;
  }

  bestScores(): BestScores {
    return bestScoresOf(this.#tally());
  }

  async append(record: GameRecord): Promise<Subject & { saved: boolean }> {
    // Otherwise a browser that is short of space may clear the scores. Plain HTTP has no `storage`.
    if (!this.#askedToPersist) void globalThis.navigator?.storage?.persist().catch(() => false);
    this.#askedToPersist = true;
    const id = newId();
    const saved = await this.#save(gameEntry(record, { id, at: localTime(new Date()) }));
    // Saving also fetches what other tabs have stored, which counts for this game's rank.
    await this.read().catch(() => false);
    return { id, run: record.campaign?.run, saved };
  }

  rankOf(subject: Subject): { today?: number; allTime?: number } {
    return ranksOf(this.#tally(), subject);
  }

  setInitials({ id, run }: Subject, initials: string): Promise<boolean> {
    return this.#save({ type: 'initials', id, run, at: localTime(new Date()), initials });
  }

  abandon(): void {}
  startVisit(): void {}
  endVisit(): void {}

  #tally(): Tally {
    return tallyOf(this.entries, localDay(new Date()));
  }

  #save(entry: Entry): Promise<boolean> {
    const line = encodeLine(entry).trimEnd();
    this.#decoded.set(line, entry);
    return this.#store.append([line]);
  }
}
