import type { Tune } from '../../grid/tune.ts';
import type { Pin } from '../../grid/wiring.ts';
import { loadLibraries } from '../libraries.ts';
import type { FiveBoard, FivePiezo } from '../library-types.ts';
import { checkedSysex, KIND, tonePayload } from './protocol.ts';

/** johnny-five's own controller sends every edge down the link. This one sends a note. */
function timerController(board: FiveBoard, pin: Pin): PropertyDescriptorMap {
  const tone = (halfPeriodUs: number, ms: number): void => {
    const payload = tonePayload(pin, halfPeriodUs, ms);
    board.io.sysexCommand(checkedSysex({ kind: KIND.tone, tag: 0, payload }));
  };
  return { tone: { value: tone }, noTone: { value: () => tone(0, 0) } };
}

/** Plays tunes on a `five.Piezo`. The chip ends each note itself, so no fault leaves one sounding. */
export class Sounder {
  readonly #piezo: FivePiezo;
  #timer: NodeJS.Timeout | undefined;
  #waiting: Tune | undefined;

  /** With `DEFAULT`, johnny-five writes each edge itself, which suits only a computer's own pins. */
  constructor(
    board: FiveBoard,
    pin: Pin,
    controller: PropertyDescriptorMap | 'DEFAULT' = timerController(board, pin),
  ) {
    this.#piezo = new (loadLibraries().five.Piezo)({ board, pin, controller });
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
