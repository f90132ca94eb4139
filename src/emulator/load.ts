import type { Output } from '../grid/wiring.ts';
import { Listeners } from '../common/listeners.ts';
import type { Circuit, PinDrive } from './circuit.ts';

/** A pull-up is enough to switch a transistor that has no resistor to hold it off. */
const SWITCHED_ON_BY: Record<Output['active'], readonly PinDrive[]> = {
  high: ['high', 'pull-up'],
  low: ['low'],
};

/** A lamp or a relay. It draws no current, and is off while its pin floats. */
export class Load {
  on = false;

  readonly #switched = new Listeners<[boolean]>();
  /** Called for every change, however brief. */
  readonly onSwitch = this.#switched.add;

  constructor(circuit: Circuit, output: Output | null) {
    if (!output) return;
    circuit.watch(output.pin, SWITCHED_ON_BY[output.active], (on) => {
      this.on = on;
      this.#switched.emit(on);
    });
  }
}
