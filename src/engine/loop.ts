import { createArcade, nextChangeAt, step } from '../arcade/arcade.ts';
import { arcadeConfig, type ArcadeConfig } from '../arcade/config.ts';
import { gameInView, type ArcadeInput, type ArcadeState } from '../arcade/state.ts';
import type { Board, BoardEvent } from '../board/board.ts';
import type { Display, Scene } from '../scene/scene.ts';
import { localDay } from '../common/day.ts';
import { Listeners } from '../common/listeners.ts';
import { Outputs } from './outputs.ts';
import type { Appearance } from './appearance.ts';

/** The most that `setTimeout` can wait. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

export interface LoopOptions {
  readonly board: Board;
  readonly config: ArcadeConfig;
  readonly appearance: Appearance;
  /** Play at once, and let the board join whenever it answers. Otherwise an opening waits for it. */
  readonly boardOptional?: boolean;
  /** The board's relay is emulated, so the screens show it. */
  readonly showsRelay?: boolean;
  /** How many times faster than life the clock runs. */
  readonly speed?: number;
  /** Runs a task in a later turn of the event loop, if the host has a quicker way than a timer. */
  readonly defer?: (task: () => void) => void;
}

function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function newSeed(): number {
  return Number.parseInt(randomHex(4), 16);
}

/** The configuration of an arcade that is about to start on this board. */
export function newConfig(
  board: Board,
  given: Pick<ArcadeConfig, 'games'> & Partial<ArcadeConfig>,
): ArcadeConfig {
  return arcadeConfig({
    ...given,
    seed: given.seed ?? newSeed(),
    sessionId: randomHex(6),
    colour: board.lighting !== 'lamps',
  });
}

/** The arcade, running in real time on a board. It closes neither the board nor its displays. */
export class Loop {
  readonly defer: (task: () => void) => void;
  readonly #board: Board;
  readonly #outputs: Outputs;
  readonly #shownRelay: Board['relay'];
  readonly #speed: number;
  readonly #listeners = new Listeners<[after: ArcadeState, before: ArcadeState]>();
  readonly #pauses = new Set<() => void>();
  #unsubscribe: (() => void) | undefined;
  #state: ArcadeState;
  #boardExpected: boolean;
  #wasConnected = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #sceneIsStale = false;
  #stopped = false;
  #suspendedAt: number | undefined;
  #suspendedMs = 0;
  #calendar = { minute: NaN, day: '' };

  constructor(options: LoopOptions) {
    const { board, config, appearance, boardOptional, speed = 1, defer, showsRelay } = options;
    this.#shownRelay = showsRelay ? board.relay : undefined;
    this.#shownRelay?.onChange?.(() => this.#describeSoon());
    this.defer = defer ?? ((task) => setTimeout(task));
    this.#board = board;
    this.#speed = speed;
    this.#boardExpected = !boardOptional;
    this.#outputs = new Outputs(board, appearance, (error) => this.reportGameError(error), speed);
    this.#state = createArcade(config, this.now, localDay(new Date()));
  }

  get state(): ArcadeState {
    return this.#state;
  }

  /** The arcade's time, which leaves out every suspension. */
  get now(): number {
    return Math.floor(((this.#suspendedAt ?? performance.now()) - this.#suspendedMs) * this.#speed);
  }

  /** What the screens show. Undefined while there are none. */
  get scene(): Scene | undefined {
    return this.#outputs.scene;
  }

  /** Begins to play. Listeners and displays added before this miss nothing. */
  start(): void {
    this.#wasConnected = this.#board.link.status === 'connected';
    this.#boardExpected ||= this.#wasConnected;
    this.#unsubscribe = this.#board.subscribe((event) => this.#handle(event));
    this.send({ type: this.#wasConnected || !this.#boardExpected ? 'ready' : 'tick' });
  }

  send(input: ArcadeInput): void {
    if (this.#stopped) return;
    const now = this.now;
    // One timer a step, so that listeners see every state even when the process was held up.
    while (this.#state.round?.playedBy.kind !== 'demo' && nextChangeAt(this.#state) < now) {
      this.#step({ type: 'tick' }, nextChangeAt(this.#state));
    }
    const day = input.type === 'tick' ? this.#state.day : this.#today();
    if (day !== this.#state.day) this.#step({ type: 'date', day }, now);
    this.#step(input, now);
    this.#wakeLater();
  }

  /** The listener is called after every step, once the board has been given its frame. */
  onStep(listener: (after: ArcadeState, before: ArcadeState) => void): () => void {
    return this.#listeners.add(listener);
  }

  addDisplay(display: Display): void {
    this.#outputs.add(display);
    this.#describeSoon();
  }

  restyle(appearance: Appearance): void {
    this.#outputs.restyle(appearance);
    this.send({ type: 'tick' });
  }

  /** Stops the round's clock until every caller has called the function that it was given. */
  pause(): () => void {
    const resume = (): void => {
      const wasLast = this.#pauses.delete(resume) && this.#pauses.size === 0;
      if (wasLast) this.send({ type: 'pause', paused: false });
    };
    this.#pauses.add(resume);
    this.send({ type: 'pause', paused: true });
    return resume;
  }

  /** Pauses, and stops all time until the returned function is called, so that nothing times out. */
  suspend(): () => void {
    const resume = this.pause();
    this.#suspendedAt ??= performance.now();
    return () => {
      if (this.#suspendedAt !== undefined)
        this.#suspendedMs += performance.now() - this.#suspendedAt;
      this.#suspendedAt = undefined;
      resume();
    };
  }

  /** Until the returned function is called, the board's keys are ignored and it is sent nothing. */
  lendBoard(): () => void {
    const resume = this.pause();
    this.#outputs.boardLent = true;
    return () => {
      this.#outputs.boardLent = false;
      this.#outputs.forgetFrame();
      this.send({ type: 'tick' });
      resume();
    };
  }

  /** The game in view threw outside a step. It loses its round when the current call has returned. */
  reportGameError(error: unknown): void {
    const { round, menu, events } = this.#state;
    const game = gameInView(this.#state);
    if (!game) throw error;
    // If the screen after its failure throws too, a second report would start an endless loop.
    if (events.some((event) => event.type === 'threw' && event.game === game.id)) return;
    queueMicrotask(() => {
      const isSame = this.#state.round?.number === round?.number && this.#state.menu === menu;
      if (isSame && gameInView(this.#state) === game) this.send({ type: 'threw', error });
    });
  }

  /** Saves any initials that were being entered, ends the visit and stops the timers. */
  stop(): void {
    if (this.#sceneIsStale) this.#describe();
    this.send({ type: 'stop' });
    this.#stopped = true;
    clearTimeout(this.#timer);
    this.#unsubscribe?.();
  }

  /** Cached for a minute, since working it out would delay every press. */
  #today(): string {
    const minute = Math.floor(Date.now() / 60_000);
    if (minute !== this.#calendar.minute) this.#calendar = { minute, day: localDay(new Date()) };
    return this.#calendar.day;
  }

  #handle(event: BoardEvent): void {
    if (event.type === 'key') {
      const { key, down } = event;
      if (down && this.#outputs.boardLent) return;
      if (typeof key === 'number') this.send({ type: down ? 'down' : 'up', cell: key });
      else if (down) this.send({ type: key });
    } else if (event.link.status === 'connected') {
      this.#boardExpected = true;
      this.#wasConnected = true;
      this.send(this.#state.waiting ? { type: 'ready' } : { type: 'link', connected: true });
    } else if (this.#wasConnected) {
      // Only the first disconnection pauses. Later ones just change the reason.
      this.#wasConnected = false;
      this.send({ type: 'link', connected: false });
    }
  }

  #step(input: ArcadeInput, now: number): void {
    const before = this.#state;
    const after = step(before, input, now);
    this.#state = after;
    this.#outputs.light(after, after.now);
    this.#outputs.sound(before, after);
    this.#listeners.emit(after, before);
    this.#describeSoon();
  }

  #describeSoon(): void {
    if (this.#sceneIsStale || !this.#outputs.hasDisplays) return;
    this.#sceneIsStale = true;
    this.defer(() => {
      if (this.#sceneIsStale && !this.#stopped) this.#describe();
    });
  }

  #describe(): void {
    this.#sceneIsStale = false;
    this.#outputs.describe(this.#state, this.now, this.#boardStatus(), this.#shownRelay?.isOn);
    this.#wakeLater();
  }

  #boardStatus(): Scene['board'] {
    const { link } = this.#board;
    if (link.status === 'connected') return this.#board.simulated ? 'none' : 'connected';
    return this.#boardExpected ? 'missing' : 'none';
  }

  #wakeLater(): void {
    clearTimeout(this.#timer);
    const at = Math.min(nextChangeAt(this.#state), this.#outputs.nextChangeAt);
    if (this.#stopped || at === Infinity) return;
    const wait = Math.ceil((at - this.now) / this.#speed);
    this.#timer = setTimeout(() => this.#wake(), Math.min(LONGEST_WAIT_MS, Math.max(1, wait)));
  }

  #wake(): void {
    const now = this.now;
    if (nextChangeAt(this.#state) <= now) return this.send({ type: 'tick' });
    this.#outputs.light(this.#state, now);
    if (this.#outputs.sceneIsDue(now)) this.#describe();
    else this.#wakeLater();
  }
}
