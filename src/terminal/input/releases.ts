import type { Cell } from '../../grid/cell.ts';
import type { PlayerInput } from '../../grid/input.ts';

/** How long a typed key counts as down. */
const TAP_MS = 300;
/** Quicker than a finger, so the keyboard is repeating a key that is held. */
const REPEAT_MS = 100;

/** A terminal reports no releases. This makes them up, and keeps a key down while it repeats. */
export class KeyReleases {
  readonly #down = new Map<Cell, { readonly at: number; readonly timer: NodeJS.Timeout }>();
  readonly #send: (input: PlayerInput) => void;

  constructor(send: (input: PlayerInput) => void) {
    this.#send = send;
  }

  type(cell: Cell): void {
    const at = performance.now();
    const last = this.#down.get(cell);
    const repeats = last !== undefined && at - last.at < REPEAT_MS;
    clearTimeout(last?.timer);
    if (last && !repeats) this.#release(cell);
    const timer = setTimeout(() => this.#release(cell), repeats ? REPEAT_MS : TAP_MS).unref();
    this.#down.set(cell, { at, timer });
    if (!repeats) this.#send({ type: 'down', cell });
  }

  #release(cell: Cell): void {
    this.#down.delete(cell);
    this.#send({ type: 'up', cell });
  }
}
