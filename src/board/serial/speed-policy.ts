import { FAST_BAUD, FASTEST_BAUD } from './protocol.ts';

/** A link that has lasted this long has shown that it works. */
const PROVEN_MS = 10_000;

/** Tried in turn. The first is nearly as good as the second, which gets only one chance. */
const SPEEDS = [
  { baudRate: FAST_BAUD, chances: 3 },
  { baudRate: FASTEST_BAUD, chances: 1 },
];

/** Decides which speeds above the starting one are worth trying. */
export class SpeedPolicy {
  readonly #allowed: boolean;
  readonly #failures = new Map<number, number>();
  #skipOnce: number | undefined;
  #suspect: number | undefined;

  constructor(allowed: boolean) {
    this.#allowed = allowed;
  }

  /** Asked once for each new link. `chipKeptRunning`: it still has the last link's set-up. */
  worthTrying(chipKeptRunning: boolean): number[] {
    // If the chip did not restart, the last link went silent because of its speed.
    if (this.#suspect !== undefined && chipKeptRunning) this.failed(this.#suspect);
    const skipped = this.#skipOnce;
    this.#suspect = this.#skipOnce = undefined;
    const worth: number[] = [];
    for (const { baudRate, chances } of this.#allowed ? SPEEDS : []) {
      if (baudRate === skipped || (this.#failures.get(baudRate) ?? 0) >= chances) break;
      worth.push(baudRate);
    }
    return worth;
  }

  failed(baudRate: number): void {
    this.#failures.set(baudRate, (this.#failures.get(baudRate) ?? 0) + 1);
  }

  wasNoisy(baudRate: number): void {
    this.failed(baudRate);
    this.#skipOnce = baudRate;
  }

  wentSilent(baudRate: number, afterMs: number): void {
    if (afterMs < PROVEN_MS) this.#suspect = baudRate;
    else this.#failures.delete(baudRate);
  }
}
