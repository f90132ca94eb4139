import { END_SYSEX, START_SYSEX } from '../messages.ts';
import { PIXEL_COMMAND, PIXEL_SYSEX } from './protocol.ts';

/** A colour leaves four bits of its septets free for an index. */
const PACKED_PIXELS = 16;

interface Writer {
  readonly takesPackedFrames: boolean;
  write(bytes: Iterable<number>): void;
}

/**
 * Joins node-pixel's messages for pixels, and their show, into one packed frame: four bytes a pixel
 * in place of ten. All else that the libraries write passes through.
 */
export class FramePacker {
  readonly #link: Writer;
  #frame = [START_SYSEX, PIXEL_SYSEX, PIXEL_COMMAND.packed];

  constructor(link: Writer) {
    this.#link = link;
  }

  /** Takes one whole message. */
  write(message: Uint8Array): void {
    const packs = this.#link.takesPackedFrames && message[1] === PIXEL_SYSEX;
    const command = packs ? message[2] : undefined;
    const index = message[3] ?? 0;
    if (command === PIXEL_COMMAND.set && index < PACKED_PIXELS) {
      const last = (message[8] ?? 0) | (index << 3);
      this.#frame.push(message[5] ?? 0, message[6] ?? 0, message[7] ?? 0, last);
    } else if (command === PIXEL_COMMAND.show) {
      this.#frame.push(END_SYSEX);
      this.#link.write(this.#frame);
      this.#frame = [START_SYSEX, PIXEL_SYSEX, PIXEL_COMMAND.packed];
    } else {
      this.#link.write(message);
    }
  }
}
