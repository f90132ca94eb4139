import {
  BLACK,
  DARK_FRAME,
  isDark,
  sameColour,
  WHITE,
  type Frame,
  type Rgb,
} from '../../grid/colour.ts';
import type { Lighting, Pin } from '../../grid/wiring.ts';
import type { Lamps } from '../board.ts';
import { createStrip } from '../libraries.ts';
import type { FiveBoard, PixelStrip } from '../library-types.ts';
import { crc16 } from './protocol.ts';
import { pixelCount } from './setup.ts';

type Pixels = readonly Rgb[];

function commonestColour(pixels: Pixels): { colour: Rgb; count: number } {
  let best = { colour: BLACK, count: 0 };
  for (const colour of pixels) {
    let count = 0;
    for (const other of pixels) if (sameColour(colour, other)) count++;
    if (count > best.count) best = { colour, count };
    if (2 * count > pixels.length) break;
  }
  return best;
}

/** A node-pixel strip with a pixel for each cell's LEDs and for each lamp. It is sent only changes. */
export class Lights {
  readonly #strip: PixelStrip;
  readonly #lighting: Lighting;
  #wanted: Pixels = DARK_FRAME;
  #painted: Pixels | undefined;
  #crc: number | undefined;

  constructor(board: FiveBoard, pin: Pin, lighting: Lighting) {
    this.#lighting = lighting;
    this.#strip = createStrip(board, { pin, length: pixelCount(lighting) });
  }

  /** Names what the next `paint` is to send. */
  want(frame: Frame, lamps: Lamps): void {
    this.#wanted = [
      ...(this.#lighting === 'lamps' ? [] : frame),
      ...(this.#lighting === 'colour' ? [] : lamps.map((on) => (on ? WHITE : BLACK))),
    ];
  }

  get arePainted(): boolean {
    return this.#wanted.every((colour, index) => this.#holds(index, colour));
  }

  get areDark(): boolean {
    return this.#wanted.every(isDark);
  }

  /** Whether the chip's CRC of its pixels is that of the last ones painted. */
  agreeWith(crc: number | undefined): boolean {
    if (!this.#painted) return false;
    this.#crc ??= crc16(this.#painted.flat());
    return this.#crc === crc;
  }

  /** The next `paint` sends every pixel. */
  forget(): void {
    this.#painted = undefined;
  }

  paint(): void {
    const wanted = [...this.#wanted.entries()];
    let stale = wanted.filter(([index, colour]) => !this.#holds(index, colour));
    if (stale.length === 0) return;
    // A fill is a shorter message than a pixel. node-pixel changes the arrays that it is given.
    const common = commonestColour(this.#wanted);
    if (common.count > 1 && wanted.length - common.count < stale.length) {
      this.#strip.color([...common.colour]);
      stale = wanted.filter(([, colour]) => !sameColour(common.colour, colour));
    }
    for (const [index, colour] of stale) this.#strip.pixel(index).color([...colour]);
    this.#strip.show();
    this.#painted = this.#wanted;
    this.#crc = undefined;
  }

  #holds(index: number, colour: Rgb): boolean {
    const painted = this.#painted?.[index];
    return painted !== undefined && sameColour(painted, colour);
  }
}
