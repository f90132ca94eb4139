import { CELLS } from '../../grid/cell.ts';
import { DARK_FRAME, type Frame } from '../../grid/colour.ts';
import {
  FULL_CHANNEL_MA,
  lightOf,
  stripPinOf,
  type Output,
  type Wiring,
} from '../../grid/wiring.ts';
import type { Lamps } from '../board.ts';
import type { FiveBoard } from '../libraries.ts';
import { Strip } from '../strip.ts';
import type { Io } from './io.ts';
import { indexOf, stripIndexOf } from './pins.ts';

/** node-pixel's number for the order that sends a pixel's bytes as they are given. */
const AS_GIVEN = 1;
/** 21 ms of the link, for which a matrix goes unscanned. Nine RGBW LEDs take this many. */
const PIXELS_AT_ONCE = 12;

/** What goes down the chain for a frame. */
function chainBytes(frame: Frame, { ledCount, cellLeds, colourOrder }: Wiring): Uint8Array {
  const bytes = new Uint8Array(ledCount * colourOrder.length);
  for (const cell of CELLS) {
    const own = Array.from(colourOrder, (letter) => frame[cell]['RGB'.indexOf(letter)] ?? 0);
    for (const led of cellLeds[cell]) bytes.set(own, led * own.length);
  }
  return bytes;
}

/** Dims them all alike, if together they would draw more than the limit. */
export function withinCurrent(bytes: Uint8Array, limitMa: number): Uint8Array {
  const ma = (bytes.reduce((sum, byte) => sum + byte, 0) * FULL_CHANNEL_MA) / 255;
  return ma > limitMa ? bytes.map((byte) => (byte * limitMa) / ma) : bytes;
}

/**
 * A strip whose pixels are just three bytes of the chain each, so it carries colour orders and RGBW
 * parts that node-pixel does not know.
 */
export class Chain extends Strip {
  constructor(board: FiveBoard, pin: number, byteCount: number) {
    super(board, { pin, length: Math.ceil(byteCount / 3), color_order: AS_GIVEN });
  }

  want(bytes: Uint8Array): void {
    this.wanted = this.wanted.map((_, pixel) => {
      const [first = 0, second = 0, third = 0] = bytes.subarray(3 * pixel);
      return [first, second, third];
    });
  }

  /** Sends one turn's worth. The chip loses bytes while it shows, so only a barrier may follow. */
  override write(): void {
    super.write(PIXELS_AT_ONCE);
  }
}

/** A one-colour lamp. A `five.Led` would take 14 for D0 on an Uno with no analogue module. */
class Lamp {
  wanted = false;
  readonly #io: Io;
  readonly #pin: number;
  readonly #activeHigh: boolean;
  #written: boolean | undefined;

  constructor(io: Io, { pin, active }: Output) {
    this.#io = io;
    this.#pin = indexOf(io.plugin, pin);
    this.#activeHigh = active === 'high';
  }

  get isBehind(): boolean {
    return this.wanted !== this.#written;
  }

  /** A new output starts low, so an active-low lamp that is known to be dark is spared a blink. */
  setUp(afresh: boolean): void {
    if (afresh || this.#activeHigh || this.wanted) {
      this.#io.plugin.pinMode(this.#pin, this.#io.plugin.MODES.OUTPUT);
    }
    this.#written = undefined;
    this.write();
  }

  write(): void {
    if (!this.isBehind) return;
    this.#written = this.wanted;
    this.#io.plugin.digitalWrite(this.#pin, this.wanted === this.#activeHigh ? 1 : 0);
  }
}

/** The lamps and the strip of a wiring. */
export class Lights {
  readonly #board: FiveBoard;
  readonly #wiring: Wiring;
  readonly #limitMa: number;
  readonly #stripPin: number | undefined;
  readonly #lamps: readonly Lamp[];
  #chain: Chain | undefined;
  #frame = DARK_FRAME;
  /** Only a frame that is about to be sent is turned into bytes. */
  #chainHasFrame = false;

  constructor(io: Io, wiring: Wiring, limitMa: number) {
    const stripPin = stripPinOf(wiring);
    this.#board = io.board;
    this.#wiring = wiring;
    this.#limitMa = limitMa;
    this.#stripPin = stripPin === null ? undefined : stripIndexOf(io.plugin, stripPin);
    this.#lamps = CELLS.flatMap((cell) => lightOf(wiring, cell).lamp ?? []).map(
      (output) => new Lamp(io, output),
    );
  }

  get isBehind(): boolean {
    return this.#lamps.some((lamp) => lamp.isBehind) || this.#currentChain()?.isBehind === true;
  }

  want(frame: Frame, lamps: Lamps): void {
    this.#frame = frame;
    this.#chainHasFrame = false;
    this.#lamps.forEach((lamp, cell) => (lamp.wanted = lamps[cell] === true));
  }

  /** Sends their modes and values again. Unless it is `afresh`, nothing visibly changes. */
  setUp(afresh: boolean): void {
    for (const lamp of this.#lamps) lamp.setUp(afresh);
    if (this.#stripPin === undefined) return;
    const { ledCount, colourOrder } = this.#wiring;
    this.#chain = new Chain(this.#board, this.#stripPin, ledCount * colourOrder.length);
    this.#chainHasFrame = false;
  }

  write(): void {
    for (const lamp of this.#lamps) lamp.write();
    this.#currentChain()?.write();
  }

  #currentChain(): Chain | undefined {
    if (!this.#chainHasFrame) {
      this.#chain?.want(withinCurrent(chainBytes(this.#frame, this.#wiring), this.#limitMa));
    }
    this.#chainHasFrame = true;
    return this.#chain;
  }
}
