import type { Output } from '../grid/wiring.ts';
import { Signal } from '../board/signal.ts';
import type { Circuit, PinDrive } from './circuit.ts';

/** A pull-up is enough to switch a transistor that has no resistor to hold it off. */
const SWITCHED_ON_BY: Record<Output['active'], readonly PinDrive[]> = {
  high: ['high', 'pull-up'],
  low: ['low'],
};

/** A lamp or a relay. It draws no current, and is off while its pin floats. */
export class Load {
  on = false;

  readonly #switched = new Signal<boolean>();
  /** Called for every change, however brief. */
  readonly onSwitch = this.#switched.listen;

  constructor(circuit: Circuit, output: Output | null) {
    if (!output) return;
    circuit.watch(output.pin, SWITCHED_ON_BY[output.active], (on) => {
      this.on = on;
      this.#switched.emit(on);
    });
  }
}
