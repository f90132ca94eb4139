import { SHAPES } from '../kit/game.ts';
import { nine, type Nine } from '../grid/cell.ts';
import { isDark, type Rgb } from '../grid/colour.ts';
import { toLedFrame } from './lights.ts';
import type { CellFace } from './scene.ts';

/** A flash is two transitions, a rise and a fall. WCAG 2.3.1 allows three flashes a second. */
const MOST_TRANSITIONS = 6;
/** A cell that asks for four flashes in a second is strobing. */
const STROBE_TRANSITIONS = 8;
/** A strobing cell gets one flash a second, which leaves the other two for answering presses. */
const SLOWED_TRANSITIONS = 2;
/** The least change that counts: 2% of full light, where WCAG counts from 10%. */
const MIN_CHANGE = 5;
const FULL = 255;

/** For each cell, every way in which it can be seen to flash, as a level. Full light is 255. */
type Levels<Shown> = (picture: Nine<Shown>) => Nine<readonly number[]>;

/** Luminance counts too, or red, green and blue could take turns to flash. */
function withLuminance([red, green, blue]: Rgb): number[] {
  return [red, green, blue, 0.2126 * red + 0.7152 * green + 0.0722 * blue];
}

export const colourLevels: Levels<Rgb> = (frame) => {
  const light = toLedFrame(frame, 100);
  return nine((cell) => withLuminance(light[cell]));
};

export const lampLevels: Levels<boolean> = (lamps) => nine((cell) => [lamps[cell] ? FULL : 0]);

/** Screens draw even the dimmest face as a lit key, and a shape or a symbol as a large mark. */
export const faceLevels: Levels<CellFace> = (faces) =>
  nine((cell) => {
    const { colour, shape, symbol } = faces[cell];
    return [
      ...withLuminance(colour),
      isDark(colour) ? 0 : FULL,
      shape ? FULL * (SHAPES.indexOf(shape) + 1) : 0,
      FULL * (symbol.codePointAt(0) ?? 0),
    ];
  });

/** Follows one level, and remembers when it last changed direction. */
class Transitions {
  #extreme: number;
  #direction = 0;
  #times: readonly number[] = [];

  constructor(level: number) {
    this.#extreme = level;
  }

  /** The time of the transition `count` back, where 1 is the latest. */
  timeOf(count: number): number {
    return this.#times.at(-count) ?? -Infinity;
  }

  wouldReverse(level: number): boolean {
    const change = level - this.#extreme;
    return change * this.#direction <= 0 && Math.abs(change) >= MIN_CHANGE;
  }

  /** Without a time, a transition is not counted. */
  follow(level: number, now?: number): void {
    if (this.wouldReverse(level)) {
      this.#direction = Math.sign(level - this.#extreme);
      if (now !== undefined) this.#times = [...this.#times, now].slice(-STROBE_TRANSITIONS);
    }
    if ((level - this.#extreme) * this.#direction > 0) this.#extreme = level;
  }
}

/** One cell: what it was asked to show, and what it did show. */
class CellLimit<Shown> {
  shown: Shown;
  readonly #levels: readonly { readonly asked: Transitions; readonly given: Transitions }[];
  readonly #secondMs: number;
  #slowedUntil = -Infinity;

  constructor(shown: Shown, levels: readonly number[], secondMs: number) {
    this.shown = shown;
    this.#secondMs = secondMs;
    this.#levels = levels.map((level) => ({
      asked: new Transitions(level),
      given: new Transitions(level),
    }));
  }

  /** Returns the time from which these levels may be shown. Fast presses do not count as strobing. */
  ask(levels: readonly number[], now: number, byPress: boolean): number {
    const second = this.#secondMs;
    for (const [index, { asked }] of this.#levels.entries()) {
      asked.follow(levels[index] ?? 0, byPress ? undefined : now);
      const latest = asked.timeOf(1);
      if (asked.timeOf(STROBE_TRANSITIONS) + second > latest)
        this.#slowedUntil = Math.max(this.#slowedUntil, latest + second);
    }
    const times = this.#levels.map(({ given }, index) => {
      if (!given.wouldReverse(levels[index] ?? 0)) return now;
      const slowed = Math.max(
        given.timeOf(SLOWED_TRANSITIONS) + second,
        given.timeOf(1) + second / SLOWED_TRANSITIONS,
      );
      return Math.max(given.timeOf(MOST_TRANSITIONS) + second, Math.min(slowed, this.#slowedUntil));
    });
    return Math.max(...times);
  }

  show(shown: Shown, levels: readonly number[], now: number): void {
    this.shown = shown;
    for (const [index, { given }] of this.#levels.entries()) given.follow(levels[index] ?? 0, now);
  }
}

/**
 * Holds each of nine cells to three flashes a second. A change that would be one too many waits,
 * and the cell stays as it was. Pictures within the limit pass untouched.
 */
export class FlashLimit<Shown> {
  /** When to call `limit` again because a cell was held back; Infinity if none was. */
  nextChangeAt = Infinity;
  readonly #levelsOf: Levels<Shown>;
  readonly #secondMs: number;
  #cells: Nine<CellLimit<Shown>> | undefined;

  /** `speed` is how many times faster than life the caller's clock runs. */
  constructor(levelsOf: Levels<Shown>, speed = 1) {
    this.#levelsOf = levelsOf;
    this.#secondMs = 1000 * speed;
  }

  /**
   * What to show of a picture. After a press, `unpressed` draws this same moment as it would be
   * without the press. Cells that differ respond to the press: they count, but never wait.
   */
  limit(picture: Nine<Shown>, now: number, unpressed?: () => Nine<Shown> | undefined): Nine<Shown> {
    const levels = this.#levelsOf(picture);
    const cells = (this.#cells ??= nine(
      (cell) => new CellLimit(picture[cell], levels[cell], this.#secondMs),
    ));
    const freeAt = nine((cell) => cells[cell].ask(levels[cell], now, unpressed !== undefined));
    const other = freeAt.some((at) => at > now) ? unpressed?.() : undefined;
    const without = other && this.#levelsOf(other);
    this.nextChangeAt = Infinity;
    return nine((cell) => {
      const isResponse = without && without[cell].join() !== levels[cell].join();
      if (isResponse || freeAt[cell] <= now) cells[cell].show(picture[cell], levels[cell], now);
      else this.nextChangeAt = Math.min(this.nextChangeAt, freeAt[cell]);
      return cells[cell].shown;
    });
  }
}
