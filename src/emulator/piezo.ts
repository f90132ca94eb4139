import { Listeners } from '../common/listeners.ts';
import { Alarm, CLOCK_HZ, CYCLES_PER_MS, type Timeline } from './timeline.ts';

/** A change of pitch. 0 Hz is the start of silence. */
export interface Tone {
  readonly hz: number;
  /** When the first wave at this pitch began, or the last wave before silence ended. */
  readonly atMs: number;
}

const LONGEST_PERIOD = CLOCK_HZ / 15;
/** A third of a semitone. */
const SAME_PITCH = 0.02;

/** A sounder, which reports a pitch once two waves in a row are equally long. */
export class Piezo {
  /** The pitch sounding now, to the nearest hertz, or 0. */
  hz = 0;

  readonly #changed = new Listeners<[Tone]>();
  readonly onTone = this.#changed.add;

  readonly #timeline: Timeline;
  readonly #silence: Alarm;
  #lastRise = -Infinity;
  #period = Infinity;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#silence = new Alarm(timeline, () => this.#setTone(0, this.#lastRise + this.#period));
  }

  /** The pin has changed. */
  edge(high: boolean): void {
    if (!high) return;
    const { now } = this.#timeline;
    const period = now - this.#lastRise;
    const steady = period <= LONGEST_PERIOD && alike(period, this.#period);
    const hz = CLOCK_HZ / period;
    if (steady && !alike(hz, this.hz)) this.#setTone(Math.round(hz), now - period - this.#period);
    this.#lastRise = now;
    this.#period = period;
    // Four periods, so that a leap two octaves down is not taken for a rest.
    if (this.hz > 0) this.#silence.setFor(now + Math.min(LONGEST_PERIOD, 4.5 * period));
  }

  #setTone(hz: number, cycle: number): void {
    this.hz = hz;
    this.#changed.emit({ hz, atMs: cycle / CYCLES_PER_MS });
  }
}

function alike(a: number, b: number): boolean {
  return Math.abs(a - b) <= SAME_PITCH * a;
}
