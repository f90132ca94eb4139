import type { Key } from '../../grid/input.ts';
import { lightingOf, unoNumber, USABLE_PINS, type Pin, type Wiring } from '../../grid/wiring.ts';
import type { Reporter } from '../driver.ts';
import {
  createFiveBoard,
  forgetBoard,
  libraries,
  Transport,
  type FiveBoard,
} from '../libraries.ts';
import type { FirmataMessage } from '../messages.ts';
import { Pixels } from './lights.ts';
import {
  CHECKED_SYSEX,
  checkedIn,
  checkedSysex,
  KIND,
  switchesIn,
  tonePayload,
  unpackChecked,
} from './protocol.ts';
import { switchBits } from './setup.ts';
import { Sounder } from '../sounder.ts';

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

  constructor(board: FiveBoard, wiring: Wiring, onKey: Reporter['key']) {
    libraries().five.Board.Component.call(this, { board });
    this.#bitsOf = switchBits(wiring);
    board.io.on(CHECKED_EVENT, (data: number[]) => {
      const closed = switchesIn(unpackChecked(data)) ?? this.#closed;
      const changed = closed ^ this.#closed;
      this.#closed = closed;
      this.#ignored &= closed;
      for (const [key, bits] of this.#bitsOf) {
        if (changed & bits) onKey(key, (closed & ~this.#ignored & bits) !== 0);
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

/** johnny-five's own controller sends every edge down the link. This one sends a note. */
function timerController(board: FiveBoard, pin: Pin): PropertyDescriptorMap {
  const tone = (halfPeriodUs: number, ms: number): void => {
    const payload = tonePayload(pin, halfPeriodUs, ms);
    board.io.sysexCommand(checkedSysex({ kind: KIND.tone, tag: 0, payload }));
  };
  return { tone: { value: tone }, noTone: { value: () => tone(0, 0) } };
}

/** One johnny-five board and its parts, which serve every link that follows. */
export class Components {
  readonly transport = new Transport((message) => checkedIn(message) !== undefined);
  readonly keypad: Keypad;
  readonly lights: Pixels;
  readonly sounder: Sounder | undefined;
  readonly #board: FiveBoard;

  /** `handshake` is what the chip answered. */
  constructor(handshake: readonly FirmataMessage[], wiring: Wiring, onKey: Reporter['key']) {
    const { Firmata } = libraries();
    // All boards share one table of handlers, which refuses a second entry for an id.
    Firmata.prototype.clearSysexResponse(CHECKED_SYSEX);
    Firmata.prototype.sysexResponse(CHECKED_SYSEX, function (data) {
      this.emit(CHECKED_EVENT, data);
    });
    const io = new Firmata(this.transport, { skipCapabilities: true, ...UNO });
    this.transport.replay(handshake);
    const board = (this.#board = createFiveBoard(io));
    const pin = wiring.piezoPin;
    this.keypad = new Keypad(board, wiring, onKey);
    this.lights = new Pixels(board, wiring.ledPin, lightingOf(wiring));
    if (pin !== null)
      this.sounder = new Sounder(board, unoNumber(pin), timerController(board, pin));
  }

  dispose(): void {
    forgetBoard(this.#board);
    this.#board.io.removeAllListeners();
  }
}
