export const CLOCK_HZ = 16_000_000;
export const CYCLES_PER_MS = CLOCK_HZ / 1000;
export const CYCLES_PER_US = CYCLES_PER_MS / 1000;

interface TimedAction {
  readonly cycle: number;
  readonly action: () => void;
}

/** Virtual time, in clock cycles, and what is due to happen in it. It outlives resets. */
export class Timeline {
  /** What counts the cycles. Each reset hands the count to a new CPU. */
  counter: { cycles: number } = { cycles: 0 };
  /** The cycle of the next event. */
  nextDue = Infinity;
  /** Latest first, so that the next one is popped. */
  readonly #queue: TimedAction[] = [];

  get now(): number {
    return this.counter.cycles;
  }

  get nowMs(): number {
    return this.counter.cycles / CYCLES_PER_MS;
  }

  /** Actions due at the same cycle run in the order given. Returns the function that cancels. */
  at(cycle: number, action: () => void): () => void {
    const queue = this.#queue;
    const entry = { cycle: Math.ceil(cycle), action };
    const place = queue.findLastIndex((other) => other.cycle > entry.cycle) + 1;
    queue.splice(place, 0, entry);
    this.#updateNextDue();
    return () => {
      const index = queue.lastIndexOf(entry);
      if (index >= 0) queue.splice(index, 1);
      this.#updateNextDue();
    };
  }

  after(cycles: number, action: () => void): () => void {
    return this.at(this.now + cycles, action);
  }

  runDue(): void {
    while (this.nextDue <= this.now) {
      const entry = this.#queue.pop();
      this.#updateNextDue();
      entry?.action();
    }
  }

  #updateNextDue(): void {
    this.nextDue = this.#queue.at(-1)?.cycle ?? Infinity;
  }
}

/** An action that is due at one time at most: setting it again moves it. */
export class Alarm {
  readonly #timeline: Timeline;
  readonly #action: () => void;
  #cancel: (() => void) | undefined;

  constructor(timeline: Timeline, action: () => void) {
    this.#timeline = timeline;
    this.#action = () => {
      this.#cancel = undefined;
      action();
    };
  }

  get isSet(): boolean {
    return this.#cancel !== undefined;
  }

  setFor(cycle: number): void {
    this.#cancel?.();
    this.#cancel = this.#timeline.at(cycle, this.#action);
  }

  clear(): void {
    this.#cancel?.();
    this.#cancel = undefined;
  }
}
