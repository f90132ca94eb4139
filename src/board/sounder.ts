import type { Tune } from '../grid/tune.ts';
import { libraries, type FiveBoard, type FivePiezo } from './libraries.ts';

/** Plays tunes on a `five.Piezo`. The chip ends each note itself, so no fault leaves one sounding. */
export class Sounder {
  readonly #piezo: FivePiezo;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waiting: Tune | undefined;

  /** With `DEFAULT`, johnny-five writes each edge itself, which suits only a computer's own pins. */
  constructor(board: FiveBoard, pin: number, controller: PropertyDescriptorMap | 'DEFAULT') {
    this.#piezo = new (libraries().five.Piezo)({ board, pin, controller });
  }

  /** Starts after the caller has returned, so that a frame for the same press goes first. */
  play(tune: Tune): void {
    this.stop();
    this.#waiting = tune;
    queueMicrotask(() => {
      const newest = this.#waiting;
      this.#waiting = undefined;
      if (newest?.length === 0) this.#piezo.noTone();
      else if (newest) this.#playFrom(newest, 0);
    });
  }

  /** Sends no more notes. */
  stop(): void {
    clearTimeout(this.#timer);
    this.#waiting = undefined;
  }

  #playFrom(tune: Tune, index: number): void {
    const note = tune[index];
    if (!note) return;
    if (note.hz > 0) this.#piezo.frequency(note.hz, note.ms);
    else this.#piezo.noTone();
    this.#timer = setTimeout(() => this.#playFrom(tune, index + 1), note.ms);
  }
}
