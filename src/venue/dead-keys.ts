import { CELLS, type Cell } from '../grid/cell.ts';

/** A key is dead after this many counted presses of the others. docs/faults.md gives the odds. */
export const SILENCE_LIMIT = 130;
/**
 * A round may ask for the same keys again and again, so each key counts once in it.
 * After this many presses in one round, every few presses count too.
 */
const LONGEST_ROUND = 500;
const THEN_COUNT_EVERY = 5;
/** This share of a game's keys must be in use, or a child who drums on a few would make the rest seem dead. */
const SHARE_IN_USE = 2 / 3;
const IN_USE_WITHIN = 25;

/** Finds the keys that have gone silent while the others are pressed. */
export class DeadKeyDetector {
  /** For each cell, the counted presses of other keys since its own last one. */
  readonly counts: number[];
  #round = { presses: 0, keys: new Set<Cell>() };

  constructor(counts: readonly number[] = CELLS.map(() => 0)) {
    this.counts = [...counts];
  }

  /**
   * Returns the keys that this press shows to be dead. Only those that the game has `used` are
   * expected to be pressed, except for the `faulty`, which are known already.
   */
  press(
    pressed: Cell,
    faulty: readonly Cell[] = [],
    used: readonly Cell[] = CELLS,
  ): readonly Cell[] {
    const presses = (this.#round.presses += 1);
    const counted =
      !this.#round.keys.has(pressed) ||
      (presses > LONGEST_ROUND && presses % THEN_COUNT_EVERY === 0);
    this.#round.keys.add(pressed);
    this.counts[pressed] = 0;
    if (!counted) return [];

    const keys = CELLS.filter((cell) => used.includes(cell));
    const expected = keys.filter((cell) => !faulty.includes(cell));
    for (const cell of expected) if (cell !== pressed) this.counts[cell] = this.#of(cell) + 1;
    const inUse = keys.filter((cell) => this.#of(cell) < IN_USE_WITHIN);
    return inUse.length < SHARE_IN_USE * keys.length
      ? []
      : expected.filter((cell) => this.#of(cell) >= SILENCE_LIMIT);
  }

  endRound(): void {
    this.#round = { presses: 0, keys: new Set() };
  }

  #of(cell: Cell): number {
    return this.counts[cell] ?? 0;
  }
}

/** Four tries at the longest code. Someone who guesses misses a given key in 0.4% of such spans. */
const CODE_PRESSES = 48;

/**
 * Finds the dead keys of a secret code. `DeadKeyDetector` would miss them: it counts each key once
 * a round, and all the tries at a code are one round.
 */
export class CodeKeyDetector {
  #keys: readonly Cell[] = [];
  #pressed: readonly Cell[] = [];

  /** With more than half of its keys unpressed, the players are trying some other code. */
  get silent(): readonly Cell[] {
    if (this.#pressed.length < CODE_PRESSES) return [];
    const unpressed = this.#keys.filter((cell) => !this.#pressed.includes(cell));
    return unpressed.length > this.#keys.length / 2 ? [] : unpressed;
  }

  follow(code: readonly Cell[]): void {
    const keys = CELLS.filter((cell) => code.includes(cell));
    if (keys.join() !== this.#keys.join()) this.#pressed = [];
    this.#keys = keys;
  }

  press(cell: Cell): void {
    this.#pressed = [...this.#pressed, cell].slice(-CODE_PRESSES);
  }
}
