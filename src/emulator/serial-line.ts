import { Alarm, type Timeline } from './timeline.ts';

/** A start bit, eight data bits and a stop bit. */
export const BITS_PER_BYTE = 10;
/** Past this difference in speed, the stop bit is sampled outside itself. */
const TOLERANCE = 0.045;

interface Receiver {
  /** The length of a bit at the receiver's speed, in cycles. Undefined takes any speed. */
  bitCycles(): number | undefined;
  receive(byte: number, framingError: boolean): void;
}

/** One direction of the link. If the two speeds differ, it samples the wave as a UART would. */
export class SerialLine {
  readonly #receiver: Receiver;
  readonly #idle: Alarm;
  #level = 1;
  #sampleAt = Infinity;
  #samples = 0;
  #taken = 0;

  constructor(timeline: Timeline, receiver: Receiver) {
    this.#receiver = receiver;
    this.#idle = new Alarm(timeline, () => this.#sampleUntil(Number.MAX_VALUE));
  }

  /** Takes a byte whose stop bit ends at cycle `end`. */
  carry(byte: number, bitCycles: number, end: number): void {
    const expected = this.#receiver.bitCycles() ?? bitCycles;
    if (Math.abs(expected / bitCycles - 1) <= TOLERANCE) {
      this.#receiver.receive(byte, false);
      return;
    }
    const wave = (1 << 9) | (byte << 1);
    for (let bit = 0; bit < BITS_PER_BYTE; bit++) {
      const from = end - (BITS_PER_BYTE - bit) * bitCycles;
      const level = (wave >> bit) & 1;
      this.#sampleUntil(from);
      if (level < this.#level && this.#sampleAt === Infinity) this.#sampleAt = from + expected / 2;
      this.#level = level;
    }
    this.#sampleUntil(end);
    this.#idle.setFor(end + BITS_PER_BYTE * (expected + bitCycles));
  }

  #sampleUntil(cycle: number): void {
    while (this.#sampleAt < cycle) {
      this.#samples |= this.#level << this.#taken++;
      this.#sampleAt += this.#receiver.bitCycles() ?? 1;
      const falseStart = this.#samples & 1;
      if (!falseStart && this.#taken < BITS_PER_BYTE) continue;
      const byte = (this.#samples >> 1) & 0xff;
      this.#sampleAt = Infinity;
      this.#samples = 0;
      this.#taken = 0;
      if (!falseStart) this.#receiver.receive(byte, this.#level === 0);
    }
  }
}
