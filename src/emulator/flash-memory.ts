import type { CPU } from 'avr8js';
import { UsageError } from '../common/errors.ts';
import { CYCLES_PER_MS } from './timeline.ts';

const CHIP_BYTES = 32 * 1024;
/** Debian's build of Optiboot ends a little past the end of the real chip. */
const SPARE_BYTES = 256;
const PAGE_BYTES = 128;
const ERASED = 0xff;
const SPMCSR = 0x57;
const Z_REGISTER = 30;
const [FILL_BUFFER, ERASE_PAGE, WRITE_PAGE] = [0x01, 0x03, 0x05];
const PAGE_CYCLES = 4 * CYCLES_PER_MS;
const JUMP_TO_SELF = 0xcfff;

/** Program memory, and the SPM instruction with which a bootloader writes it. */
export class FlashMemory {
  readonly words = new Uint16Array((CHIP_BYTES + SPARE_BYTES) / 2);
  readonly bytes = new Uint8Array(this.words.buffer);
  /** Addresses of worn-out bytes, which stay erased whatever is written. */
  readonly worn = new Set<number>();
  /** The byte address at which a reset starts: the bootloader's, or 0. */
  readonly resetAddress: number;
  /** The word address of an endless loop, outside any image. */
  readonly trap = this.words.length - 1;
  readonly #page = new Uint8Array(PAGE_BYTES).fill(ERASED);

  constructor(image: Uint8Array, bootloader: Uint8Array | undefined) {
    this.resetAddress = Math.max(0, bootloader?.findIndex((byte) => byte !== ERASED) ?? 0);
    const room = this.resetAddress || CHIP_BYTES;
    if (image.length > room || (bootloader?.length ?? 0) > 2 * this.trap) {
      throw new UsageError(`The image does not fit in the emulated chip's ${room} bytes of flash.`);
    }
    this.bytes.fill(ERASED);
    if (bootloader) this.bytes.set(bootloader);
    this.bytes.set(image);
    this.words[this.trap] = JUMP_TO_SELF;
  }

  /** Carries out SPM. As with an Arduino's lock bits, the bootloader cannot be overwritten. */
  storeProgramMemory(cpu: CPU): void {
    const command = (cpu.data[SPMCSR] ?? 0) & 0x3f;
    const address = cpu.dataView.getUint16(Z_REGISTER, true) % CHIP_BYTES;
    const page = address - (address % PAGE_BYTES);
    const allowed = 2 * cpu.pc >= this.resetAddress && page < this.resetAddress;
    if (command === FILL_BUFFER) this.#page.set(cpu.data.subarray(0, 2), (address - page) & ~1);
    if (allowed && command === ERASE_PAGE) this.bytes.fill(ERASED, page, page + PAGE_BYTES);
    if (allowed && command === WRITE_PAGE) this.#writePage(page);
    const finish = (): void => {
      cpu.data[SPMCSR] = 0;
    };
    if (command === ERASE_PAGE || command === WRITE_PAGE) cpu.addClockEvent(finish, PAGE_CYCLES);
    else finish();
  }

  /** Writing can only clear bits, so a page that was not erased first comes out wrong. */
  #writePage(page: number): void {
    this.#page.forEach((byte, offset) => {
      const address = page + offset;
      if (!this.worn.has(address)) this.bytes[address] = byte & (this.bytes[address] ?? ERASED);
    });
    this.#page.fill(ERASED);
  }
}
