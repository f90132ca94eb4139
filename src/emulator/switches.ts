import { CELLS, type Nine } from '../grid/cell.ts';
import type { Key } from '../grid/input.ts';
import { matrixOf, type Pin, type Wiring } from '../grid/wiring.ts';
import type { Circuit, Conductor } from './circuit.ts';
import { seededRandom } from './random.ts';
import { Listeners } from '../common/listeners.ts';
import { CYCLES_PER_MS, CYCLES_PER_US, type Timeline } from './timeline.ts';

export interface SwitchOptions {
  /** `forward` (the default) has cathodes facing the rows. With `none`, ghost keys appear. */
  readonly diodes?: 'forward' | 'reversed' | 'none';
  /** How long contacts chatter after each press and release. Default 0. */
  readonly bounceMs?: number;
  /** Fixes the pattern of the chatter. */
  readonly seed?: number;
  /** Wires each cell's switch from its own pin to ground, in place of the wiring's. */
  readonly cellPins?: Nine<Pin>;
}

/** A switch, by its key or, for a spare one, by its place in the matrix. */
export type SwitchName = Key | { readonly row: number; readonly column: number };

interface Switch extends Conductor {
  down: boolean;
  /** Cancels the next bounce, or the end of a glitch. */
  cancelPending?: () => void;
}

const SHORTEST_BOUNCE_US = 10;
const LONGEST_BOUNCE_US = 900;

/** The key matrix and the buttons. Operating a switch that is not fitted does nothing. */
export class Switches {
  readonly #operated = new Listeners();
  /** Called when a switch is pressed, let go or glitched, but not for its bounces. */
  readonly onOperated = this.#operated.add;

  readonly #timeline: Timeline;
  readonly #circuit: Circuit;
  readonly #random: () => number;
  readonly #bounceMs: number;
  readonly #matrix: readonly (readonly Switch[])[];
  readonly #byKey = new Map<Key, Switch>();

  constructor(timeline: Timeline, circuit: Circuit, wiring: Wiring, options: SwitchOptions) {
    const { diodes = 'forward', bounceMs = 0, seed = 1, cellPins = wiring.keyPins } = options;
    this.#timeline = timeline;
    this.#circuit = circuit;
    this.#random = seededRandom(seed);
    this.#bounceMs = bounceMs;
    const { rowPins, columnPins, keys } = matrixOf(wiring);
    this.#matrix = rowPins.map((rowPin, row) =>
      columnPins.map((columnPin, column) => {
        const [anode, cathode] = diodes === 'reversed' ? [rowPin, columnPin] : [columnPin, rowPin];
        const crossing = { anode, cathode, diode: diodes !== 'none', down: false };
        const key = keys[row]?.[column] ?? null;
        if (key !== null) this.#byKey.set(key, crossing);
        return crossing;
      }),
    );
    this.#fitButton('start', wiring.startPin);
    this.#fitButton('colour', wiring.colourPin);
    if (cellPins) for (const cell of CELLS) this.#fitButton(cell, cellPins[cell]);
  }

  /** Presses or lets go. The contact changes at once, chatters for `bounceMs`, and settles. */
  set(name: SwitchName, down: boolean, bounceMs = this.#bounceMs): void {
    const target = this.#find(name);
    if (!target || target.down === down) return;
    target.down = down;
    this.#begin(target);
    this.#chatter(target, down, this.#timeline.now + bounceMs * CYCLES_PER_MS);
  }

  /** Presses now, and lets go after `holdMs`. */
  tap(name: SwitchName, holdMs = 40): void {
    this.set(name, true);
    this.#timeline.after(holdMs * CYCLES_PER_MS, () => this.set(name, false));
  }

  /** Inverts the contact for a moment, as interference or a knock would. */
  glitch(name: SwitchName, microseconds: number): void {
    const target = this.#find(name);
    if (!target) return;
    this.#begin(target);
    this.#circuit.setClosed(target, !target.down);
    target.cancelPending = this.#timeline.after(microseconds * CYCLES_PER_US, () =>
      this.#circuit.setClosed(target, target.down),
    );
  }

  /** Joins a pin to another or to ground with a plain wire, until the returned function is called. */
  bridge(pin: Pin, other: Pin | 'ground'): () => void {
    const wire = { anode: pin, cathode: other, diode: false };
    this.#circuit.setClosed(wire, true);
    return () => this.#circuit.setClosed(wire, false);
  }

  #fitButton(key: Key, pin: Pin | null): void {
    if (pin === null) return;
    this.#byKey.set(key, { anode: pin, cathode: 'ground', diode: false, down: false });
  }

  #find(name: SwitchName): Switch | undefined {
    return typeof name === 'object' ? this.#matrix[name.row]?.[name.column] : this.#byKey.get(name);
  }

  #begin(target: Switch): void {
    target.cancelPending?.();
    this.#operated.emit();
  }

  #chatter(target: Switch, closed: boolean, settlesAt: number): void {
    const { now } = this.#timeline;
    this.#circuit.setClosed(target, now < settlesAt ? closed : target.down);
    if (now >= settlesAt) return;
    // Spread evenly on a log scale: most bounces are brief, and a few are long.
    const us = SHORTEST_BOUNCE_US * (LONGEST_BOUNCE_US / SHORTEST_BOUNCE_US) ** this.#random();
    target.cancelPending = this.#timeline.at(Math.min(settlesAt, now + us * CYCLES_PER_US), () =>
      this.#chatter(target, !closed, settlesAt),
    );
  }
}
