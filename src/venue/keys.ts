import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { BoardEvent } from '../board/board.ts';
import { codeOf, messageOf } from '../common/errors.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import { BUTTONS, keyName, type Key } from '../grid/input.ts';
import type { FaultEvent } from '../engine/events.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { readJsonFile, replaceFile } from '../store/files.ts';
import { Silence } from './silence.ts';
import { isSimulator } from './simulator.ts';

/** Down for this long, a key is stuck and not held. */
const STUCK_MS = 30_000;
const LOOK_MS = 500;
/** Seldom, to spare a memory card. */
const SAVE_MS = 60_000;
const KEYS: readonly Key[] = [...CELLS, ...BUTTONS];
const ROUND_ENDS = new Set(['finished', 'abandoned', 'visitEnded']);

export type Fault = Pick<FaultEvent, 'kind' | 'key'>;
type Watched = Pick<Runtime, 'board' | 'settings' | 'subscribe' | 'emit' | 'log'>;

const FILE_VERSION = 1;
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const COUNTS = v.object({
  presses: v.record(v.string(), count),
  silence: v.pipe(v.array(count), v.length(CELLS.length)),
  dead: v.array(v.picklist(CELL_NAMES)),
});
const FILE_FAULTS = {
  damaged: 'is damaged, and is kept as keys.json.damaged. Press counts start again.',
  newer: 'is from a newer Ninelight. Until you upgrade, press counts are not saved.',
  unreadable: 'cannot be read. Check its permissions; until then, press counts are not saved.',
};

/** Counts and judges what the board itself reports, so that a screen cannot hide a dying switch. */
export class KeyWatch {
  readonly #runtime: Watched;
  readonly #file: string;
  /** A simulator leaves the file alone. So does any program if it is newer, or cannot be read. */
  readonly #isOurs: boolean;
  readonly #silence: Silence;
  readonly #earlierPresses: Readonly<Record<string, number>>;
  readonly #presses = new Map<Key, number>();
  readonly #downSince = new Map<Key, number>();
  readonly #faults = new Map<Key, Fault['kind']>();
  /** A key that was dead in the last run is a fault again once there is a board. */
  readonly #dead: Set<Key>;
  readonly #unsubscribes: readonly (() => void)[];
  #lookTimer: NodeJS.Timeout | undefined;
  #saveTimer: NodeJS.Timeout | undefined;
  #saving = Promise.resolve();
  #isFailing = false;

  constructor(runtime: Watched) {
    this.#runtime = runtime;
    this.#file = join(runtime.settings.dataDir, 'keys.json');
    const { contents: saved, fault } = readJsonFile(this.#file, FILE_VERSION, COUNTS);
    if (fault && !isSimulator(runtime.board)) runtime.log(`${this.#file} ${FILE_FAULTS[fault]}`);
    this.#isOurs = !isSimulator(runtime.board) && (fault === undefined || fault === 'damaged');
    if (this.#isOurs && fault === 'damaged') {
      this.#saving = rename(this.#file, `${this.#file}.damaged`).catch(() => {});
    }
    this.#silence = new Silence(saved?.silence);
    this.#earlierPresses = saved?.presses ?? {};
    this.#dead = new Set(CELLS.filter((cell) => saved?.dead.includes(CELL_NAMES[cell])));
    this.#unsubscribes = [
      runtime.board.subscribe((event) => this.#hear(event)),
      runtime.subscribe(({ type }) => {
        if (ROUND_ENDS.has(type)) this.#silence.endRound();
      }),
    ];
    this.#look();
  }

  get faults(): readonly Fault[] {
    return [...this.#faults].map(([key, kind]) => ({ kind, key: keyName(key) }));
  }

  /** Since the program started. */
  get presses(): Record<string, number> {
    return Object.fromEntries(KEYS.map((key) => [keyName(key), this.#presses.get(key) ?? 0]));
  }

  get totalPresses(): Record<string, number> {
    const counts = Object.entries(this.presses);
    return Object.fromEntries(
      counts.map(([name, n]) => [name, n + (this.#earlierPresses[name] ?? 0)]),
    );
  }

  /** Resolves once the file has all that is known. */
  save(): Promise<void> {
    if (!this.#saveTimer) return this.#saving;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    return (this.#saving = this.#saving.then(() => this.#write()));
  }

  close(): Promise<void> {
    for (const unsubscribe of this.#unsubscribes) unsubscribe();
    clearTimeout(this.#lookTimer);
    return this.save();
  }

  async #write(): Promise<void> {
    if (!this.#isOurs) return;
    const dead = [...this.#dead].map(keyName).sort();
    const counts = { presses: this.totalPresses, silence: this.#silence.counts, dead };
    try {
      await replaceFile(this.#file, `${JSON.stringify({ version: FILE_VERSION, ...counts })}\n`);
      this.#isFailing = false;
    } catch (error) {
      const trouble = `cannot be saved to ${this.#file} (${codeOf(error) ?? messageOf(error)})`;
      if (!this.#isFailing) this.#runtime.log(`Press counts ${trouble}.`);
      this.#isFailing = true;
    }
  }

  #hear(event: BoardEvent): void {
    if (event.type === 'key' && event.down) this.#count(event.key);
    else if (event.type === 'key') this.#downSince.delete(event.key);
    // In a later turn: the frame comes first, and a lost link lets its keys go before it says so.
    this.#lookIn(0);
  }

  #count(key: Key): void {
    this.#presses.set(key, (this.#presses.get(key) ?? 0) + 1);
    this.#downSince.set(key, performance.now());
    this.#dead.delete(key);
    if (typeof key === 'number') {
      const stuck = CELLS.filter((cell) => this.#faults.get(cell) === 'stuck');
      const excused = [...this.#runtime.settings.board.deadKeys, ...stuck];
      for (const cell of this.#silence.press(key, excused)) this.#dead.add(cell);
    }
    this.#saveTimer ??= setTimeout(() => void this.save(), SAVE_MS);
  }

  #lookIn(ms: number): void {
    clearTimeout(this.#lookTimer);
    this.#lookTimer = setTimeout(() => this.#look(), ms);
  }

  /** Without a board nothing can be learnt, so the faults stand as they are. */
  #look(): void {
    const { board } = this.#runtime;
    if (board.link.status !== 'connected') return this.#downSince.clear();
    const now = performance.now();
    // A key that jammed before the link was made has had no event.
    const down = board.keysDown ?? [...this.#downSince.keys()];
    for (const key of KEYS) {
      if (!down.includes(key)) this.#downSince.delete(key);
      else if (!this.#downSince.has(key)) this.#downSince.set(key, now);
      this.#setFault(key, this.#faultOf(key, now));
    }
    if (down.length > 0) this.#lookIn(LOOK_MS);
  }

  #faultOf(key: Key, now: number): Fault['kind'] | undefined {
    const since = this.#downSince.get(key);
    if (since !== undefined && (now - since >= STUCK_MS || this.#faults.get(key) === 'stuck')) {
      return 'stuck';
    }
    return this.#dead.has(key) && !this.#runtime.board.simulated ? 'dead' : undefined;
  }

  #setFault(key: Key, kind: Fault['kind'] | undefined): void {
    const before = this.#faults.get(key);
    if (kind === before) return;
    if (kind) this.#faults.set(key, kind);
    else this.#faults.delete(key);
    if (before)
      this.#runtime.emit({ type: 'fault', kind: before, key: keyName(key), active: false });
    if (kind) this.#runtime.emit({ type: 'fault', kind, key: keyName(key), active: true });
  }
}
