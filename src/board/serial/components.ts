import type { Key } from '../../grid/input.ts';
import { lightingOf, USABLE_PINS, type Wiring } from '../../grid/wiring.ts';
import { createFiveBoard, forgetBoard, loadLibraries, Transport } from '../libraries.ts';
import type { FiveBoard } from '../library-types.ts';
import { Lights } from './lights.ts';
import { CHECKED_SYSEX, switchesIn, unpackChecked } from './protocol.ts';
import { switchBits } from './setup.ts';
import { Sounder } from './sounder.ts';

const UNO = { pinCount: USABLE_PINS.length + 2, analogPins: [14, 15, 16, 17, 18, 19] };

/** What firmata-io emits for a checked message, with the bytes between F0 09 and F7. */
const CHECKED_EVENT = 'ninelight-checked';

/**
 * A johnny-five component for the matrix and the buttons. Every report holds all the switches, so
 * a lost or repeated one cannot put it out of step.
 */
class Keypad {
  readonly #bitsOf: ReadonlyMap<Key, number>;
  #closed = 0;
  /** Switches that were closed when the link was made, and have not opened since. */
  #ignored = 0;

  constructor(board: FiveBoard, wiring: Wiring, tell: (key: Key, down: boolean) => void) {
    loadLibraries().five.Board.Component.call(this, { board });
    this.#bitsOf = switchBits(wiring);
    board.io.on(CHECKED_EVENT, (data: number[]) => {
      const closed = switchesIn(unpackChecked(data)) ?? this.#closed;
      const changed = closed ^ this.#closed;
      this.#closed = closed;
      this.#ignored &= closed;
      for (const [key, bits] of this.#bitsOf) {
        if (changed & bits) tell(key, (closed & ~this.#ignored & bits) !== 0);
      }
    });
  }

  ignoreKeysDown(): void {
    this.#ignored = this.#closed;
  }

  keysDown(): Key[] {
    return [...this.#bitsOf].flatMap(([key, bits]) => (this.#closed & bits ? [key] : []));
  }
}

/** One johnny-five board and its parts, which serve every link that follows. */
export interface Components {
  readonly transport: Transport;
  readonly keypad: Keypad;
  readonly lights: Lights;
  readonly sounder: Sounder | undefined;
  dispose(): void;
}

/**
 * Made once the chip has answered, and given its `handshake` at once, so that none of the
 * libraries' own timeouts ever runs.
 */
export function createComponents(
  handshake: readonly number[],
  wiring: Wiring,
  tellKey: (key: Key, down: boolean) => void,
): Components {
  const { Firmata } = loadLibraries();
  // All boards share one table of handlers, which refuses a second entry for an id.
  Firmata.prototype.clearSysexResponse(CHECKED_SYSEX);
  Firmata.prototype.sysexResponse(CHECKED_SYSEX, function (data) {
    this.emit(CHECKED_EVENT, data);
  });
  const transport = new Transport();
  const io = new Firmata(transport, { skipCapabilities: true, ...UNO });
  transport.deliver(handshake);
  const board = createFiveBoard(io);
  return {
    transport,
    keypad: new Keypad(board, wiring, tellKey),
    lights: new Lights(board, wiring.ledPin, lightingOf(wiring)),
    sounder: wiring.piezoPin === null ? undefined : new Sounder(board, wiring.piezoPin),
    dispose() {
      forgetBoard(board);
      io.removeAllListeners();
    },
  };
}
