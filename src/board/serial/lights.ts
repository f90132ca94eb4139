import { BLACK, isDark, WHITE, type Frame } from '../../grid/colour.ts';
import { unoNumber, type Lighting, type Pin } from '../../grid/wiring.ts';
import type { Lamps } from '../board.ts';
import type { FiveBoard } from '../libraries.ts';
import { Strip } from '../strip.ts';
import { crc16 } from './protocol.ts';
import { pixelCount } from './setup.ts';

/** The lights as our firmware takes them: a pixel for each cell's LEDs, and one for each lamp. */
export class Pixels extends Strip {
  readonly #lighting: Lighting;

  constructor(board: FiveBoard, pin: Pin, lighting: Lighting) {
    super(board, { pin: unoNumber(pin), length: pixelCount(lighting) });
    this.#lighting = lighting;
  }

  want(frame: Frame, lamps: Lamps): void {
    this.wanted = [
      ...(this.#lighting === 'lamps' ? [] : frame),
      ...(this.#lighting === 'colour' ? [] : lamps.map((on) => (on ? WHITE : BLACK))),
    ];
  }

  get areDark(): boolean {
    return this.wanted.every(isDark);
  }

  /** Whether the chip's CRC of its pixels is that of the last ones written. */
  matchCrc(crc: number | undefined): boolean {
    return this.onChip.length > 0 && crc16(this.onChip.flat()) === crc;
  }

  /** The next `write` sends every pixel. */
  invalidate(): void {
    this.onChip = [];
  }
}
