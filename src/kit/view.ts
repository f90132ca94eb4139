import type { Cell } from '../grid/cell.ts';
import type { EffectLevel } from '../grid/choices.ts';
import type { RoundRules } from '../grid/record.ts';
import type { TextValues } from '../grid/text.ts';
import type { Palette } from './palette.ts';
import type { Move, Outcome } from './rules.ts';

/**
 * The instant that is being drawn, in milliseconds. Use its methods for all timing: they record
 * when an answer could next change, and nothing is redrawn until then.
 */
export class Moment {
  readonly now: number;
  /** Equal to `now` while something is moving. */
  nextChangeAt = Infinity;
  readonly #outer: Moment | undefined;

  constructor(now: number, outer?: Moment) {
    this.now = now;
    this.#outer = outer;
  }

  /** The same instant on a clock that reads `ms`. A stopped clock causes no redraws. */
  onClock(ms: number, running: boolean): Moment {
    return new Moment(ms, running ? this : undefined);
  }

  reached(at: number): boolean {
    if (at > this.now) this.#changesAt(at);
    return at <= this.now;
  }

  /** How many whole periods have passed since `start`. */
  beat(start: number, periodMs: number): number {
    const count = Math.floor((this.now - start) / periodMs);
    this.#changesAt(start + (count + 1) * periodMs);
    return count;
  }

  /** From 0 at `start` to 1 at its end, where it stays. */
  progress(start: number, durationMs: number): number {
    if (!this.reached(start)) return 0;
    if (this.now >= start + durationMs) return 1;
    this.#changesAt(this.now);
    return (this.now - start) / durationMs;
  }

  /** From 1 at `start` down to 0 and back, for ever. */
  wave(start: number, periodMs: number): number {
    this.#changesAt(this.now);
    return (1 + Math.cos((2 * Math.PI * (this.now - start)) / periodMs)) / 2;
  }

  #changesAt(at: number): void {
    if (at < this.nextChangeAt) this.nextChangeAt = at;
    if (this.#outer) this.#outer.#changesAt(this.#outer.now + (at - this.now));
  }
}

/** A step from one position to the next. */
export interface Change<Position = unknown> {
  readonly from: Position;
  readonly to: Position;
  /** Undefined for a timed change or a release. */
  readonly move?: Move;
  /** The key that was let go, in a game with `rules.release`. */
  readonly released?: Cell;
  /** On the round's clock. */
  readonly atMs: number;
}

/** A round as a game's own words and lights see it. */
export interface RoundView<Position = unknown> {
  readonly position: Position;
  readonly mode: string;
  /** Counted from 1. */
  readonly level: number;
  readonly topic: string | undefined;
  readonly rules: RoundRules;
  /** The latest; undefined after the deal or an undo. */
  readonly change: Change<Position> | undefined;
  readonly end: (Outcome & { readonly atMs: number }) | undefined;
  /** On the round's clock, which here runs on after the end. */
  readonly moment: Pick<Moment, 'now' | 'reached' | 'beat' | 'progress' | 'wave'>;
  readonly effects: EffectLevel;
  readonly palette: Palette;
  /** A text in the player's language, with its values filled in. */
  readonly say: (id: string, values?: TextValues) => string;
}
