import { nine } from '../grid/cell.ts';
import type { Scene } from './scene.ts';

/** Two changes make a flash, and WCAG 2.3.1 allows three flashes a second. */
const FLASHES_PER_SECOND = 3;

interface Part {
  readonly value: unknown;
  readonly json: string;
  /** When it changed last, and the time before that. */
  readonly times: readonly [number, number];
}

/**
 * Holds what a game writes on a screen to the flash limit. Any text may be a block of colour, so
 * every change counts. One that would be too many waits, unless it answers a press.
 */
export class TextFlashLimit {
  /** When to call `limit` again because a change was held back; Infinity if none was. */
  nextChangeAt = Infinity;
  readonly #flashMs: number;
  readonly #parts = new Map<string | number, Part>();
  #page: string | undefined;

  /** `speed` is how many times faster than life the caller's clock runs. */
  constructor(speed = 1) {
    this.#flashMs = Math.ceil((1000 * speed) / FLASHES_PER_SECOND);
  }

  /** After a press, `unpressed` describes this same moment as it would be without the press. */
  limit(scene: Scene, now: number, unpressed?: () => Scene | undefined): Scene {
    if (scene.page !== this.#page) this.#parts.clear();
    this.#page = scene.page;
    this.nextChangeAt = Infinity;
    const limited = <Value>(name: string | number, read: (from: Scene) => Value): Value => {
      const value = read(scene);
      const json = JSON.stringify([value]);
      const last = this.#parts.get(name);
      if (last?.json === json) return value;
      const [latest, before] = last?.times ?? [-Infinity, -Infinity];
      if (last && before + this.#flashMs > now) {
        const other = unpressed?.();
        if (!other || JSON.stringify([read(other)]) === json) {
          this.nextChangeAt = Math.min(this.nextChangeAt, before + this.#flashMs);
          return last.value as Value;
        }
      }
      this.#parts.set(name, { value, json, times: [last ? now : -Infinity, latest] });
      return value;
    };
    return {
      ...scene,
      ...limited('message', ({ message, watcherMessage }) => ({ message, watcherMessage })),
      panel: limited('panel', ({ panel }) => panel),
      stats: limited('stats', ({ stats }) => stats),
      turn: limited('turn', ({ turn }) => turn),
      cells: nine((cell) => {
        const { text: _asked, ...rest } = scene.cells[cell];
        const text = limited(cell, ({ cells }) => cells[cell].text);
        return text === undefined ? rest : { ...rest, text };
      }),
    };
  }
}
