/** Calls `step` on the next turn of the event loop, with no timer's delay: Node's `setImmediate`. */
export type NextTurn = (step: () => void) => unknown;

/** What a pacer keeps in step with real time. */
export interface Paced {
  nowMs(): number;
  run(ms: number): void;
  /** Whether the host may be about to receive something, so that a timer's delay would be felt. */
  urgent(): boolean;
}

/** The most that runs in one turn of the event loop, so that the host's code gets its turns. */
const LONGEST_SLICE_MS = 2;
/** Further behind than this, the chip skips the lost time instead of catching up. */
const MAX_LAG_MS = 20;
const CATCH_UP_ROUNDS = 3;

/** Runs virtual time at the speed of real time, and never ahead of it. */
export class Pacer {
  /** The time given up because this machine could not keep pace. */
  slippedMs = 0;

  readonly #paced: Paced;
  readonly #nextTurn: NextTurn;
  #origin: number;
  #stopped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(paced: Paced, nextTurn: NextTurn) {
    this.#nextTurn = nextTurn;
    this.#paced = paced;
    this.#origin = performance.now() - paced.nowMs();
    this.#schedule();
  }

  /** The virtual time that real time has reached. */
  get dueMs(): number {
    const lag = performance.now() - this.#origin - this.slippedMs - this.#paced.nowMs();
    this.slippedMs += Math.max(0, lag - MAX_LAG_MS);
    // A call of `run` has put the chip ahead of real time, so pacing goes on from there.
    if (lag < 0) this.#origin += lag;
    return this.#paced.nowMs() + Math.max(0, Math.min(lag, MAX_LAG_MS));
  }

  /** Cuts a timer's wait short, because something has just become urgent. */
  wake(): void {
    if (!this.#timer || this.#stopped) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#schedule(true);
  }

  /** Running takes real time too, so it takes a few rounds to close the gap. */
  catchUp(): void {
    for (let round = 0; round < CATCH_UP_ROUNDS; round++) {
      this.#paced.run(this.dueMs - this.#paced.nowMs());
    }
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  readonly #step = (): void => {
    if (this.#stopped) return;
    this.#timer = undefined;
    const lag = this.dueMs - this.#paced.nowMs();
    try {
      this.#paced.run(Math.min(lag, LONGEST_SLICE_MS));
    } finally {
      if (!this.#stopped) this.#schedule(lag > LONGEST_SLICE_MS);
    }
  };

  #schedule(hurry = false): void {
    if (hurry || this.#paced.urgent()) this.#nextTurn(this.#step);
    else this.#timer = setTimeout(this.#step, 1);
  }
}
