import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../common/errors.ts';
import { oneAtATime } from '../../common/wait.ts';
import type { AbandonedRound, BestScores, GameRecord } from '../../grid/record.ts';
import { localDay, localTime } from '../../common/day.ts';
import { Backlog } from './backlog.ts';
import { encodeLine, gameEntry, MAX_LINE_BYTES } from '../../scores/line.ts';
import { decodeLine } from '../../scores/read-line.ts';
import { bestScoresOf, ranksOf, Tally } from '../../scores/tally.ts';
import { newId, type Entry, type Subject, type VisitEntry } from '../../scores/entry.ts';
import { damageIn, isAnchored, journalFile, NewerJournal } from './file.ts';
import { readTally, type FileTally, type Reading } from './tally.ts';
import { figuresOf, type VisitFigures } from '../../scores/visits.ts';

const REFRESH_MS = 1000;
const RETRY_MS = 10_000;
/** A write that takes this long is reported, since a disk can hang without an error. */
const STALLED_MS = 10_000;
const KEPT_IN_MEMORY =
  'Play goes on. Games are not saved yet, but kept in memory until the disk takes them: do not switch off.';
const MEMORY_FULL =
  'Play goes on, but the memory for games that are not saved is full: new ones are lost.';

interface JournalOptions {
  /** Called once for each error. */
  readonly warn: (message: string) => void;
  /** Called with why games are not being saved, and with undefined on recovery. Defaults to `warn`. */
  readonly onProblem?: (message: string | undefined) => void;
  /** Called when the first reading ends, and whenever a later one changes the best tables. */
  readonly onChange?: () => void;
  /** The wall clock. */
  readonly now?: () => Date;
}

/** With `saved` true, the game is on the disk and synced. */
interface Appended extends Subject {
  readonly saved: boolean;
}

/**
 * The journal as a running game uses it, in step with what other programs add.
 * Nothing that play uses throws or rejects: it always goes on.
 */
export class Journal {
  readonly #dataDir: string;
  readonly #file: string;
  readonly #options: Required<JournalOptions>;
  readonly #stopping = new AbortController();
  #visit: Pick<VisitEntry, 'at' | 'games'> | undefined;
  /** Reads and writes take turns. */
  readonly #inTurn = oneAtATime();
  /** Lines that wait for their turn, to be written and synced together. */
  #batch: { lines: string[]; saved: Promise<boolean>; stalled: NodeJS.Timeout } | undefined;
  readonly #backlog = new Backlog();
  #retry: NodeJS.Timeout | undefined;
  #problem: string | undefined;
  #tally: FileTally | undefined;
  #scores: BestScores | undefined;
  #nextRefresh = 0;
  #hadFolder = false;
  #damageReported = 0;
  #lastError = '';
  #writing: 'works' | 'fails' | 'refused' = 'works';

  constructor(dataDir: string, options: JournalOptions) {
    this.#dataDir = dataDir;
    this.#file = journalFile(dataDir);
    const onProblem = (text?: string): void => (text ? options.warn(text) : undefined);
    this.#options = { onChange() {}, onProblem, now: () => new Date(), ...options };
  }

  async append(record: GameRecord): Promise<Appended> {
    const id = newId();
    this.#countRound(record.game, 1);
    const saved = await this.#save(gameEntry(record, { id, at: this.#time() }));
    return { id, run: record.campaign?.run, saved };
  }

  /** Stores the initials for a game, or its run. Resolves to whether they were saved. */
  setInitials({ id, run }: Subject, initials: string): Promise<boolean> {
    return this.#save({ type: 'initials', id, run, at: this.#time(), initials });
  }

  abandon({ game, mode, level, durationMs, presses, daily }: AbandonedRound): void {
    this.#countRound(game, 0);
    const round = { game, mode, level, durationMs, presses, daily };
    void this.#save({ type: 'abandoned', at: this.#time(), ...round });
  }

  startVisit(): void {
    this.#visit = { at: this.#time(), games: [] };
  }

  /** Stores the visit, with the rounds appended and abandoned since it started. */
  endVisit(durationMs: number): void {
    const visit = this.#visit;
    this.#visit = undefined;
    const length = { durationMs: Math.round(durationMs), withoutWait: true };
    if (visit) void this.#save({ type: 'visit', ...visit, ...length });
  }

  /** Where a game, or its run, stands in the tables, counted from 1. */
  rankOf(subject: Subject): { today?: number; allTime?: number } {
    return ranksOf(this.#tally ?? new Tally(), subject);
  }

  /**
   * The same object until the tables change, and undefined while a long journal is first read.
   * Asking also looks for other programs' entries, and for a new day.
   */
  bestScores(): BestScores | undefined {
    if (performance.now() >= this.#nextRefresh) void this.refresh();
    return this.#scores;
  }

  visitsToday(): VisitFigures {
    return figuresOf(this.#tally?.visits.byDay.get(localDay(this.#options.now())));
  }

  /** All that is on the disk, for a report. This alone rejects, if the file cannot be read. */
  async reading(): Promise<Reading> {
    await this.refresh();
    const request = { today: localDay(this.#options.now()), signal: this.#stopping.signal };
    return { file: this.#file, tally: this.#tally ?? (await readTally(this.#file, request)) };
  }

  /** False from a failed write until one succeeds, and when the file is of a newer format. */
  isSaving(): boolean {
    return this.#writing === 'works';
  }

  /** The lines that the disk has refused so far. */
  unsaved(): string {
    return this.#backlog.lines.join('');
  }

  /** Resolves once all that is on the disk has been read. */
  async refresh(): Promise<void> {
    this.#nextRefresh = Infinity;
    await this.#inTurn(() => this.#readNew());
    this.#nextRefresh = performance.now() + REFRESH_MS;
  }

  /** Waits for what is still being written, and cuts a long reading short. */
  async close(): Promise<void> {
    // A waiting entry is written only after a full reading has checked the file's version.
    await this.#batch?.saved;
    this.#stopping.abort();
    await this.#inTurn(async () => {});
    if (this.#writing === 'fails') await this.#write([]);
    clearTimeout(this.#retry);
    const lost = this.#backlog.lines.length + this.#backlog.lost;
    if (lost > 0) this.#options.warn(`Entries that ${this.#file} never took are lost: ${lost}.`);
  }

  #time(): string {
    return localTime(this.#options.now());
  }

  #countRound(game: string, finished: 0 | 1): void {
    const played = this.#visit?.games.find((one) => one.game === game);
    if (!played) return void this.#visit?.games.push({ game, rounds: 1, finished });
    played.rounds += 1;
    played.finished += finished;
  }

  async #save(entry: Entry): Promise<boolean> {
    const line = encodeLine(entry);
    if (Buffer.byteLength(line) > MAX_LINE_BYTES || !decodeLine(line.trimEnd())) {
      this.#options.warn(
        'A game was not saved: its record is over 1 MB, or has a field of the wrong kind.',
      );
      return false;
    }
    return this.#write([line]);
  }

  #write(lines: readonly string[]): Promise<boolean> {
    if (!this.#batch) {
      // It starts here, since a hung disk may stop a read that comes before the write.
      const stalled = setTimeout(() => this.#reportStall(), STALLED_MS).unref();
      this.#batch = { lines: [], stalled, saved: this.#inTurn(() => this.#writeBatch(stalled)) };
    }
    this.#batch.lines.push(...lines);
    return this.#batch.saved;
  }

  #reportStall(): void {
    if (this.#writing === 'refused') return;
    this.#writing = 'fails';
    this.#setProblem(`The disk under ${this.#file} is not answering. ${KEPT_IN_MEMORY}`);
  }

  async #writeBatch(stalled: NodeJS.Timeout): Promise<boolean> {
    await this.#readNew();
    const lines = this.#batch?.lines ?? [];
    this.#batch = undefined;
    clearTimeout(this.#retry);
    if (this.#writing === 'refused') return false;
    const { lost } = this.#backlog;
    stalled.refresh();
    try {
      await this.#backlog.write(this.#file, lines).finally(() => clearTimeout(stalled));
    } catch (error) {
      this.#writing = 'fails';
      this.#retry = setTimeout(() => void this.#write([]), RETRY_MS).unref();
      this.#setProblem(
        `${messageOf(error)} ${this.#backlog.lost > 0 ? MEMORY_FULL : KEPT_IN_MEMORY}`,
      );
      return false;
    }
    if (!this.isSaving()) {
      const gap = lost > 0 ? `, but for ${lost} entries that found no room there` : '';
      this.#options.warn(`${this.#file} is being saved again, with what was in memory${gap}.`);
    }
    this.#writing = 'works';
    this.#setProblem(undefined);
    await this.#readNew();
    return true;
  }

  #setProblem(text: string | undefined): void {
    if (text !== this.#problem) this.#options.onProblem(text);
    this.#problem = text;
  }

  async #readNew(): Promise<void> {
    if (this.#writing === 'refused' || this.#stopping.signal.aborted) return;
    this.#tally = await this.#read().catch((error: unknown) => this.#report(error));
    const scores = bestScoresOf(this.#tally ?? new Tally());
    if (this.#stopping.signal.aborted || isDeepStrictEqual(scores, this.#scores)) return;
    this.#scores = scores;
    this.#options.onChange();
  }

  async #read(): Promise<FileTally> {
    const tally = await readTally(this.#file, {
      known: (await this.#noticeLoss()) ? undefined : this.#tally,
      today: localDay(this.#options.now()),
      signal: this.#stopping.signal,
      // A long journal is slow to read on any disk.
      onProgress: () => this.#batch?.stalled.refresh(),
    });
    const { count, warning } = damageIn(this.#file, tally.bookmark);
    if (warning && count > this.#damageReported) this.#options.warn(warning);
    this.#damageReported = count;
    this.#lastError = '';
    return tally;
  }

  /** True, with a warning, when what was read is no longer there. */
  async #noticeLoss(): Promise<boolean> {
    const hasFolder = existsSync(this.#dataDir);
    const isFolderGone = this.#hadFolder && !hasFolder;
    this.#hadFolder = hasFolder;
    const isIntact = !this.#tally || (await isAnchored(this.#file, this.#tally.bookmark));
    if (isIntact && !isFolderGone) return false;
    this.#options.warn(
      existsSync(this.#file)
        ? `${this.#file} was replaced. The tables now follow the new file.`
        : `${hasFolder ? this.#file : `The data folder ${this.#dataDir}`} was removed, and the ` +
            'stored games with it. It will be made again, with empty tables. To have them back, ' +
            'copy the journal there from a backup.',
    );
    return true;
  }

  #report(error: unknown): undefined {
    const isNewer = error instanceof NewerJournal;
    if (isNewer) this.#writing = 'refused';
    const outcome = isNewer ? 'but games are not saved' : 'without the stored scores';
    const message = `${messageOf(error)} Play goes on, ${outcome}.`;
    if (isNewer) this.#setProblem(message);
    else if (message !== this.#lastError && !this.#stopping.signal.aborted)
      this.#options.warn(message);
    this.#lastError = message;
  }
}
