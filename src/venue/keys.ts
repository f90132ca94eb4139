import { join } from 'node:path';
import * as v from 'valibot';
import type { Round } from '../arcade/round.ts';
import { isVirtual, type Board, type BoardEvent } from '../board/board.ts';
import { reasonOf } from '../common/errors.ts';
import { CELL_NAMES, CELLS, type Cell } from '../grid/cell.ts';
import { BUTTONS, keyName, type Key } from '../grid/input.ts';
import type { EventStream, FaultEvent } from '../engine/events.ts';
import { JsonStore } from '../store/json-store.ts';
import { CodeKeyDetector, DeadKeyDetector } from './dead-keys.ts';
import type { LiveSettings } from './live-settings.ts';

/** A key that is down for this long counts as stuck. */
const STUCK_MS = 30_000;
const CHECK_MS = 500;
/** Seldom, to spare a memory card. */
const SAVE_MS = 60_000;
const KEYS: readonly Key[] = [...CELLS, ...BUTTONS];
const ROUND_ENDS = new Set(['finished', 'abandoned', 'visitEnded']);

export type Fault = Pick<FaultEvent, 'kind' | 'key'>;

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

/** Counts presses and finds stuck and dead keys. Presses on a screen do not count: they would hide a fault. */
export class KeyWatch {
  readonly #board: Board;
  readonly #live: Pick<LiveSettings, 'settings'>;
  readonly #events: EventStream;
  readonly #onFault: (event: FaultEvent) => void;
  readonly #store: JsonStore<v.InferOutput<typeof COUNTS>>;
  /** False for a virtual board, and for a file that is newer or cannot be read. */
  readonly #maySave: boolean;
  readonly #detector: DeadKeyDetector;
  readonly #code = new CodeKeyDetector();
  readonly #earlierPresses: Readonly<Record<string, number>>;
  readonly #presses = new Map<Key, number>();
  readonly #downSince = new Map<Key, number>();
  readonly #faults = new Map<Key, Fault['kind']>();
  /** A key that was dead in the last run is a fault again once there is a board. */
  readonly #dead: Set<Key>;
  readonly #unsubscribes: readonly (() => void)[];
  #checkTimer: NodeJS.Timeout | undefined;
  #saveTimer: NodeJS.Timeout | undefined;
  #saving = Promise.resolve();
  #isFailing = false;
  #used: readonly Cell[] = CELLS;

  constructor(
    board: Board,
    live: Pick<LiveSettings, 'settings'>,
    events: EventStream,
    onFault: (event: FaultEvent) => void,
  ) {
    this.#board = board;
    this.#live = live;
    this.#events = events;
    this.#onFault = onFault;
    this.#store = new JsonStore(join(live.settings.dataDir, 'keys.json'), 1, COUNTS);
    const { contents: saved, fault } = this.#store.read();
    if (fault && !isVirtual(board)) events.log(`${this.#store.file} ${FILE_FAULTS[fault]}`);
    this.#maySave = !isVirtual(board) && (fault === undefined || fault === 'damaged');
    this.#detector = new DeadKeyDetector(saved?.silence);
    this.#earlierPresses = saved?.presses ?? {};
    this.#dead = new Set(CELLS.filter((cell) => saved?.dead.includes(CELL_NAMES[cell])));
    if (fault === 'damaged') this.#saving = this.#write();
    this.#unsubscribes = [
      board.subscribe((event) => this.#handle(event)),
      events.subscribe(({ type }) => {
        if (ROUND_ENDS.has(type)) this.#detector.endRound();
      }),
    ];
    this.#check();
  }

  get faults(): readonly Fault[] {
    return [...this.#faults].map(([key, kind]) => ({ kind, key: keyName(key) }));
  }

  /** Not listed in `faults`, which are public and would give away a key of the code. */
  get silentCodeKeys(): readonly string[] {
    return this.#board.simulated ? [] : this.#code.silent.map(keyName);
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

  /** Notes which keys the round uses. That list stands until people play another round. */
  follow(round: Round | null): void {
    if (round?.playedBy.kind !== 'people') return;
    try {
      const keys = round.game.keys?.(round.position);
      const code = round.game.secret ? keys : undefined;
      this.#used = code ? [] : (keys ?? CELLS);
      this.#code.follow(code ?? []);
    } catch {
      // Nothing is known of such a game's keys, so none is reported dead.
      this.#used = [];
    }
  }

  /** Resolves once the counts are saved. */
  save(): Promise<void> {
    if (!this.#saveTimer && !this.#isFailing) return this.#saving;
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    return (this.#saving = this.#saving.then(() => this.#write()));
  }

  close(): Promise<void> {
    for (const unsubscribe of this.#unsubscribes) unsubscribe();
    clearTimeout(this.#checkTimer);
    return this.save();
  }

  async #write(): Promise<void> {
    if (!this.#maySave) return;
    const dead = CELLS.filter((cell) => this.#dead.has(cell)).map((cell) => CELL_NAMES[cell]);
    const counts = { presses: this.totalPresses, silence: this.#detector.counts, dead };
    try {
      await this.#store.write(counts);
      this.#isFailing = false;
    } catch (error) {
      const problem = `cannot be saved to ${this.#store.file} (${reasonOf(error)})`;
      if (!this.#isFailing) this.#events.log(`Press counts ${problem}.`);
      this.#isFailing = true;
    }
  }

  #handle(event: BoardEvent): void {
    if (event.type === 'key' && event.down) this.#count(event.key);
    else if (event.type === 'key') this.#downSince.delete(event.key);
    // In a later turn: the frame comes first, and a lost link releases its keys before its own event.
    this.#checkIn(0);
  }

  #count(key: Key): void {
    this.#presses.set(key, (this.#presses.get(key) ?? 0) + 1);
    this.#downSince.set(key, performance.now());
    this.#dead.delete(key);
    if (typeof key === 'number') {
      this.#code.press(key);
      const stuck = CELLS.filter((cell) => this.#faults.get(cell) === 'stuck');
      const faulty = [...this.#live.settings.board.deadKeys, ...stuck];
      for (const cell of this.#detector.press(key, faulty, this.#used)) this.#dead.add(cell);
    }
    this.#saveTimer ??= setTimeout(() => void this.save(), SAVE_MS);
  }

  #checkIn(ms: number): void {
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), ms);
  }

  /** Without a board nothing can be learnt, so the faults stand as they are. */
  #check(): void {
    const board = this.#board;
    if (board.link.status !== 'connected') return this.#downSince.clear();
    const now = performance.now();
    // A key that jammed before the link was made has had no event.
    const down = board.keysDown ?? [...this.#downSince.keys()];
    for (const key of KEYS) {
      if (!down.includes(key)) this.#downSince.delete(key);
      else if (!this.#downSince.has(key)) this.#downSince.set(key, now);
      this.#setFault(key, this.#faultOf(key, now));
    }
    if (down.length > 0) this.#checkIn(CHECK_MS);
  }

  #faultOf(key: Key, now: number): Fault['kind'] | undefined {
    const since = this.#downSince.get(key);
    if (since !== undefined && (now - since >= STUCK_MS || this.#faults.get(key) === 'stuck')) {
      return 'stuck';
    }
    return this.#dead.has(key) && !this.#board.simulated ? 'dead' : undefined;
  }

  #setFault(key: Key, kind: Fault['kind'] | undefined): void {
    const before = this.#faults.get(key);
    if (kind === before) return;
    if (kind) this.#faults.set(key, kind);
    else this.#faults.delete(key);
    if (before) this.#onFault({ type: 'fault', kind: before, key: keyName(key), active: false });
    if (kind) this.#onFault({ type: 'fault', kind, key: keyName(key), active: true });
  }
}
