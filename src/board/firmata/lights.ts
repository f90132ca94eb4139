import { CELLS } from '../../grid/cell.ts';
import { DARK_FRAME, type Frame } from '../../grid/colour.ts';
import { lightOf, stripPinOf, type Output, type Wiring } from '../../grid/wiring.ts';
import type { Lamps } from '../board.ts';
import { createStrip } from '../libraries.ts';
import type { FiveBoard, PixelStrip } from '../library-types.ts';
import type { Io } from './io.ts';
import { indexOf, stripIndexOf } from './pins.ts';

const FULL_CHANNEL_MA = 20;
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
 * A node-pixel strip, which is sent only what has changed. Its pixels are just three bytes of the
 * chain each, so it carries colour orders and RGBW parts that node-pixel does not know.
 */
export class Chain {
  readonly #strip: PixelStrip;
  /** What the chip holds, as 0xRRGGBB. A new strip is dark in its memory, but not yet shown so. */
  readonly #held: number[];
  #shown = false;
  #wanted: readonly number[];
  /** A frame that takes several turns is finished before a newer one is begun. */
  #sending: readonly number[] | undefined;

  constructor(board: FiveBoard, pin: number, byteCount: number) {
    const length = Math.ceil(byteCount / 3);
    this.#strip = createStrip(board, { pin, length, color_order: AS_GIVEN });
    this.#held = Array.from({ length }, () => 0);
    this.#wanted = [...this.#held];
  }

  get isBehind(): boolean {
    return !this.#shown || this.#unlike(this.#wanted).length > 0;
  }

  want(bytes: Uint8Array): void {
    const padded = Buffer.concat([bytes], 3 * this.#held.length);
    this.#wanted = this.#held.map((_, pixel) => padded.readUIntBE(3 * pixel, 3));
  }

  /** Sends one turn's worth. The chip is deaf while it shows, so only a barrier may follow. */
  write(): void {
    if (!this.isBehind) return;
    const pixels = this.#sending ?? this.#begin();
    const stale = this.#unlike(pixels);
    for (const pixel of stale.slice(0, PIXELS_AT_ONCE)) {
      this.#held[pixel] = pixels[pixel] ?? 0;
      this.#strip.pixel(pixel).color(bytesOf(this.#held[pixel]));
    }
    this.#shown = stale.length <= PIXELS_AT_ONCE;
    this.#sending = this.#shown ? undefined : pixels;
    if (this.#shown) this.#strip.show();
  }

  /** A fill is shorter than a pixel. The firmware shows nothing until one or the other has come. */
  #begin(): readonly number[] {
    const pixels = this.#wanted;
    const others = (colour: number): number => pixels.filter((it) => it !== colour).length;
    const commonest = [...new Set(pixels)].reduce((a, b) => (others(b) < others(a) ? b : a));
    if (!this.#shown || others(commonest) + 1 < this.#unlike(pixels).length) {
      this.#strip.color(bytesOf(commonest));
      this.#held.fill(commonest);
    }
    return pixels;
  }

  #unlike(pixels: readonly number[]): number[] {
    return [...pixels.keys()].filter((pixel) => pixels[pixel] !== this.#held[pixel]);
  }
}

function bytesOf(pixel: number): number[] {
  return [pixel >> 16, (pixel >> 8) & 0xff, pixel & 0xff];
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
  /** Whether the chain has been told of the frame. A flood of frames is never turned into bytes. */
  #passedOn = false;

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
    this.#passedOn = false;
    this.#lamps.forEach((lamp, cell) => (lamp.wanted = lamps[cell] === true));
  }

  /** Tells the board all about them again. Unless it is `afresh`, nothing visibly changes. */
  setUp(afresh: boolean): void {
    for (const lamp of this.#lamps) lamp.setUp(afresh);
    if (this.#stripPin === undefined) return;
    const { ledCount, colourOrder } = this.#wiring;
    this.#chain = new Chain(this.#board, this.#stripPin, ledCount * colourOrder.length);
    this.#passedOn = false;
  }

  write(): void {
    for (const lamp of this.#lamps) lamp.write();
    this.#currentChain()?.write();
  }

  #currentChain(): Chain | undefined {
    if (!this.#passedOn) {
      this.#chain?.want(withinCurrent(chainBytes(this.#frame, this.#wiring), this.#limitMa));
    }
    this.#passedOn = true;
    return this.#chain;
  }
}
