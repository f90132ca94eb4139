import { BLACK, type Rgb } from '../grid/colour.ts';
import type { ColourOrder } from '../grid/wiring.ts';
import { Listeners } from '../common/listeners.ts';
import { Alarm, CYCLES_PER_MS, CYCLES_PER_US, type Timeline } from './timeline.ts';

/** A frame, at the moment when the LEDs take it. */
export interface Latch {
  /** When its first bit began. */
  readonly startMs: number;
  /** When it became visible: 300 µs after its last bit. */
  readonly atMs: number;
  /** Every whole byte on the wire, even those past the end of the chain. */
  readonly bytes: Uint8Array;
  readonly colours: readonly Rgb[];
  readonly currentMa: number;
}

export interface TimingViolation {
  readonly atMs: number;
  /** A `pulse` that is neither a 0 nor a 1, or a `gap` that some parts would take for a latch. */
  readonly kind: 'pulse' | 'gap';
  readonly ns: number;
}

const NS_PER_CYCLE = 1000 / CYCLES_PER_US;
const ZERO_NS = { least: 250, most: 380 };
const ONE_NS = { least: 650, most: 950 };
const THRESHOLD_NS = (ZERO_NS.most + ONE_NS.least) / 2;
const LONGEST_GAP_NS = 5000;
const LATCH_CYCLES = 300 * CYCLES_PER_US;
const FULL_CHANNEL_MA = 20;
const VIOLATIONS_KEPT = 100;
const BYTES_KEPT = 4096;

/** A chain of WS2812 LEDs, which decodes the pulses on its data pin. */
export class LedChain {
  /** What each LED shows now. The white of an RGBW part is added to all three channels. */
  colours: readonly Rgb[];
  currentMa = 0;
  peakCurrentMa = 0;
  /** The first hundred pulses and gaps that old and new parts would not all read alike. */
  readonly violations: TimingViolation[] = [];

  readonly #latched = new Listeners<[Latch]>();
  readonly onLatch = this.#latched.add;

  readonly #timeline: Timeline;
  readonly #order: ColourOrder;
  readonly #bytesEach: number;
  readonly #held: Uint8Array;
  readonly #quiet: Alarm;
  #received: number[] = [];
  #bits = 0;
  #byte = 0;
  #high = false;
  #startMs = 0;
  #lastEdge = 0;

  constructor(timeline: Timeline, count: number, order: ColourOrder, rgbw: boolean) {
    this.#timeline = timeline;
    this.#order = order;
    this.#bytesEach = rgbw ? 4 : 3;
    this.#held = new Uint8Array(count * this.#bytesEach);
    this.colours = Array.from({ length: count }, () => BLACK);
    this.#quiet = new Alarm(timeline, () => this.#latchIfQuiet());
  }

  /** The data pin has changed. */
  edge(high: boolean): void {
    const { now } = this.#timeline;
    const ns = (now - this.#lastEdge) * NS_PER_CYCLE;
    this.#lastEdge = now;
    this.#high = high;
    if (!high) this.#takePulse(ns);
    else if (this.#bits === 0) this.#startMs = now / CYCLES_PER_MS;
    else if (ns >= LONGEST_GAP_NS) this.#report('gap', ns);
  }

  losePower(): void {
    this.#quiet.clear();
    this.#received = [];
    this.#bits = 0;
    this.#held.fill(0);
    this.#updateColours();
  }

  #takePulse(ns: number): void {
    const one = ns > THRESHOLD_NS;
    const { least, most } = one ? ONE_NS : ZERO_NS;
    if (ns < least || ns > most) this.#report('pulse', ns);
    this.#byte = ((this.#byte << 1) | Number(one)) & 0xff;
    if (++this.#bits % 8 === 0 && this.#received.length < BYTES_KEPT) {
      this.#received.push(this.#byte);
    }
    if (!this.#quiet.isSet) this.#quiet.setFor(this.#lastEdge + LATCH_CYCLES);
  }

  #report(kind: TimingViolation['kind'], ns: number): void {
    if (this.violations.length >= VIOLATIONS_KEPT) return;
    this.violations.push({ atMs: this.#timeline.nowMs, kind, ns });
  }

  #latchIfQuiet(): void {
    if (this.#high) return;
    const due = this.#lastEdge + LATCH_CYCLES;
    if (due > this.#timeline.now) this.#quiet.setFor(due);
    else this.#latch();
  }

  #latch(): void {
    const bytes = Uint8Array.from(this.#received);
    this.#received = [];
    this.#bits = 0;
    // An LED that did not get all its bytes keeps its colour.
    const whole = bytes.length - (bytes.length % this.#bytesEach);
    if (whole === 0) return;
    this.#held.set(bytes.subarray(0, Math.min(whole, this.#held.length)));
    this.#updateColours();
    const { colours, currentMa } = this;
    const atMs = this.#timeline.nowMs;
    this.#latched.emit({ startMs: this.#startMs, atMs, bytes, colours, currentMa });
  }

  #updateColours(): void {
    this.colours = this.colours.map((_, led) => {
      const own = this.#held.subarray(led * this.#bytesEach, (led + 1) * this.#bytesEach);
      const channel = (letter: string): number =>
        Math.min(255, (own[this.#order.indexOf(letter)] ?? 0) + (own[3] ?? 0));
      return [channel('R'), channel('G'), channel('B')];
    });
    this.currentMa = (this.#held.reduce((sum, byte) => sum + byte, 0) * FULL_CHANNEL_MA) / 255;
    this.peakCurrentMa = Math.max(this.peakCurrentMa, this.currentMa);
  }
}
