import { BLACK, sameColour, type Rgb } from '../grid/colour.ts';
import { libraries, type FiveBoard, type PixelStrip } from './libraries.ts';

/** Too near 1 to change any value. Exactly 1 makes node-pixel print a notice on stdout. */
const NO_GAMMA = 1 + 1e-9;

interface StripOptions {
  readonly pin: number;
  readonly length: number;
  readonly color_order?: number;
}

const asNumber = (rgb: Rgb): number => (rgb[0] << 16) | (rgb[1] << 8) | rgb[2];

function commonestColour(pixels: readonly Rgb[]): { colour: Rgb; count: number } {
  let best = { colour: BLACK, count: 0 };
  for (const colour of pixels) {
    let count = 0;
    for (const other of pixels) if (sameColour(colour, other)) count++;
    if (count > best.count) best = { colour, count };
    if (2 * count > pixels.length) break;
  }
  return best;
}

/** A node-pixel strip that is sent only what has changed. */
export class Strip {
  /** What `write` is to send. */
  wanted: readonly Rgb[];
  /** What the chip has in its memory. Empty if that is not known. */
  onChip: Rgb[] = [];
  readonly #strip: PixelStrip;
  /** A frame that takes several writes is finished before a newer one is begun. */
  #sending: readonly Rgb[] | undefined;

  constructor(board: FiveBoard, options: StripOptions) {
    this.wanted = Array.from({ length: options.length }, () => BLACK);
    this.#strip = new (libraries().Strip)({
      board,
      controller: 'FIRMATA',
      strips: [options],
      gamma: NO_GAMMA,
      skip_firmware_check: true,
    });
  }

  get isBehind(): boolean {
    return this.#sending !== undefined || this.wanted.some(this.#differs);
  }

  /** Sends up to `limit` pixels, and shows the frame if that completes it. */
  write(limit = Infinity): void {
    if (!this.isBehind) return;
    const pixels = this.#sending ?? this.wanted;
    if (!this.#sending) this.#fillIfShorter(pixels);
    let changes = 0;
    pixels.forEach((colour, index) => {
      if (!this.#differs(colour, index) || ++changes > limit) return;
      this.onChip[index] = colour;
      this.#strip.pixel(index).pixel_color(asNumber(colour));
    });
    this.#sending = changes > limit ? pixels : undefined;
    if (!this.#sending) this.#strip.show();
  }

  #fillIfShorter(pixels: readonly Rgb[]): void {
    const { colour, count } = commonestColour(pixels);
    if (count < 2 || pixels.length - count >= pixels.filter(this.#differs).length) return;
    this.#strip.strip_color(asNumber(colour));
    this.onChip = pixels.map(() => colour);
  }

  readonly #differs = (colour: Rgb, index: number): boolean => {
    const known = this.onChip[index];
    return !known || !sameColour(known, colour);
  };
}
