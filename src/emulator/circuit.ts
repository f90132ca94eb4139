import { unoNumber, type Pin } from '../grid/wiring.ts';
import { Alarm, CYCLES_PER_US, type Timeline } from './timeline.ts';

export type PinDrive = 'low' | 'high' | 'pull-up' | 'floating';

/** A path for current, which flows only from anode to cathode if it has a diode. */
export interface Conductor {
  readonly anode: Pin;
  readonly cathode: Pin | 'ground';
  readonly diode: boolean;
}

/** Sets of pins are bit masks, with room for 29. Ground is one more, always driven low. */
const GROUND = 1 << 29;
/** A pull-up of 35 kΩ charging some 50 pF of wire. */
const RISE_CYCLES = 2 * CYCLES_PER_US;

function maskOf(pin: Pin | 'ground'): number {
  return pin === 'ground' ? GROUND : 1 << unoNumber(pin);
}

/** The voltages on the chip's pins, from how it drives them and what joins them. */
export class Circuit {
  /** How often an output driven high has been joined to one driven low, or to ground. */
  shorts = 0;
  /** Called with the pins that have changed, and the levels of all. */
  onLevels: (changed: number, levels: number) => void = () => {};

  #outputs = 0;
  #ones = 0;
  #levels = 0;
  #rising = 0;
  #shorted = false;
  readonly #closed = new Set<Conductor>();
  /** Pairs of pins where a low on the first pulls the second low. */
  #pulls: (readonly [number, number])[] = [];
  readonly #watchers: { readonly mask: number; readonly look: () => void }[] = [];
  readonly #timeline: Timeline;
  readonly #risen: Alarm;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#risen = new Alarm(timeline, () => this.#setLevels(this.#levels | this.#rising));
  }

  get levels(): number {
    return this.#levels;
  }

  driveOf(pin: Pin): PinDrive {
    const one = this.#ones & maskOf(pin);
    if (this.#outputs & maskOf(pin)) return one ? 'high' : 'low';
    return one ? 'pull-up' : 'floating';
  }

  /** Reports each time that a pin starts or stops being driven in one of these ways. */
  watch(pin: Pin, drives: readonly PinDrive[], onEdge: (on: boolean) => void): void {
    let on = false;
    const look = (): void => {
      if (drives.includes(this.driveOf(pin)) !== on) onEdge((on = !on));
    };
    this.#watchers.push({ mask: maskOf(pin), look });
  }

  /** Takes the DDR and PORT bits of the pins in `mask`. */
  drive(mask: number, outputs: number, ones: number): void {
    const changed = ((this.#outputs ^ outputs) | (this.#ones ^ ones)) & mask;
    this.#outputs = (this.#outputs & ~mask) | (outputs & mask);
    this.#ones = (this.#ones & ~mask) | (ones & mask);
    for (const watcher of this.#watchers) if (changed & watcher.mask) watcher.look();
    this.#settle();
  }

  setClosed(conductor: Conductor, closed: boolean): void {
    if (closed) this.#closed.add(conductor);
    else this.#closed.delete(conductor);
    this.#pulls = [...this.#closed].flatMap(({ anode, cathode, diode }) => {
      const forward = [maskOf(cathode), maskOf(anode)] as const;
      return diode ? [forward] : [forward, [forward[1], forward[0]] as const];
    });
    this.#settle();
  }

  #settle(): void {
    const high = this.#outputs & this.#ones;
    const reached = this.#spread((this.#outputs & ~this.#ones) | GROUND);
    const shorted = (reached & high) !== 0;
    if (shorted && !this.#shorted) this.shorts++;
    this.#shorted = shorted;

    // A floating pin keeps its charge, so it stays as it was.
    const levels = (this.#levels & ~reached) | high;
    const rising = this.#ones & ~reached & ~levels;
    if (rising & ~this.#rising) this.#risen.setFor(this.#timeline.now + RISE_CYCLES);
    this.#rising = rising;
    this.#setLevels(levels);
  }

  #spread(sources: number): number {
    let low = sources;
    for (let before = 0; before !== low;) {
      before = low;
      for (const pull of this.#pulls) if (low & pull[0]) low |= pull[1];
    }
    return low;
  }

  #setLevels(levels: number): void {
    const changed = levels ^ this.#levels;
    this.#levels = levels;
    this.#rising &= ~levels;
    if (changed) this.onLevels(changed, levels);
  }
}
