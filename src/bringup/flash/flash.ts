import { phrases } from '../../board/phrases.ts';
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { checkImage } from '../../board/image.ts';
import type { Port } from '../../board/port.ts';
import { Bootloader, findBootloader, PAGE_BYTES } from './bootloader.ts';
import { halfSpeedFault, suitableChip } from './other-boards.ts';

export type FlashProgress =
  | { readonly step: 'searching' | 'needs-reset' }
  | { readonly step: 'writing' | 'checking'; readonly done: number; readonly total: number };

export const STEP_LABELS = {
  searching: 'Looking for the bootloader',
  'needs-reset':
    'The board did not restart by itself. Press and let go of its reset button.\n' +
    'If nothing happens within three seconds, press it again.',
  writing: 'Writing',
  checking: 'Reading back',
} as const;

export interface Flashed {
  readonly chip: string;
  readonly signature: string;
  /** The bootloader's speed. */
  readonly baudRate: number;
}

type Report = (progress: FlashProgress) => void;

function tryAgain(): string {
  return `The bootloader is unharmed: run ${phrases.flash} again, with another cable or USB socket and no hub.`;
}

/** Writes an image and reads it all back. Resolves only if every byte matches. */
export async function flash(port: Port, image: Uint8Array, report: Report): Promise<Flashed> {
  checkImage(image, 'The image');
  const name = printable(port.name);
  const bootloader = new Bootloader(port);
  let lost = false;
  port.onLost(() => (lost = true));
  /** What a failure at this point means for the user. */
  let consequence = `before anything was written. Check the cable, and run ${phrases.flash} again.`;

  try {
    report({ step: 'searching' });
    const baudRate = await findBootloader(port, bootloader, () => report({ step: 'needs-reset' }));
    if (baudRate === undefined) throw noBootloader(name);
    const signature = await bootloader.signature();
    const chip = suitableChip(port.name, signature);
    await bootloader.begin();

    const pages = pagesOf(image);
    consequence = `during the write, so its sketch is incomplete. ${tryAgain()}`;
    await eachPage(pages, 'writing', report, (address, page) =>
      bootloader.writePage(address, page),
    );
    consequence = `while the image was being read back, so it may be wrong. ${tryAgain()}`;
    await eachPage(pages, 'checking', report, async (address, page) =>
      compare(address, page, await bootloader.readPage(address)),
    );
    await bootloader.leave();
    return { chip, signature, baudRate };
  } catch (error) {
    if (error instanceof Failure && !lost) throw error;
    const event = lost ? 'was unplugged' : 'stopped answering properly';
    throw new Failure(`The board on ${name} ${event} ${consequence}`, { cause: error });
  }
}

/** Flashes Ninelight's own firmware, and checks that the board's clock is fast enough for it. */
export async function flashFirmware(
  port: Port,
  image: Uint8Array,
  report: Report,
): Promise<Flashed> {
  const flashed = await flash(port, image, report);
  const fault = await halfSpeedFault(port);
  if (fault) throw fault;
  return flashed;
}

/** Whole pages, since Optiboot would fill a short one with what is left of the page before. */
function pagesOf(image: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(image.length / PAGE_BYTES) }, (_, index) => {
    const page = new Uint8Array(PAGE_BYTES).fill(0xff);
    page.set(image.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES));
    return page;
  });
}

async function eachPage(
  pages: readonly Uint8Array[],
  step: 'writing' | 'checking',
  report: Report,
  work: (address: number, page: Uint8Array) => Promise<void>,
): Promise<void> {
  report({ step, done: 0, total: pages.length });
  for (const [index, page] of pages.entries()) {
    await work(index * PAGE_BYTES, page);
    report({ step, done: index + 1, total: pages.length });
  }
}

function compare(start: number, page: Uint8Array, found: Uint8Array): void {
  const offset = page.findIndex((byte, index) => byte !== found[index]);
  if (offset < 0) return;
  const address = (start + offset).toString(16).toUpperCase().padStart(4, '0');
  throw new Failure(
    `The write failed: what was read back differs from the image at address 0x${address}. ` +
      `${tryAgain()} If it fails at the same address, the chip is worn out.`,
  );
}

function noBootloader(name: string): Failure {
  return new Failure(
    `No bootloader answered on ${name}, and nothing was written. Check that this port is an Uno ` +
      `or a Nano (${phrases.portList}), and that nothing is wired to D0, D1 or RESET. A chip that ` +
      'has lost its bootloader needs "Burn Bootloader" in the Arduino IDE, with a programmer. ' +
      `Is it another kind of board, such as a Mega, a Pico or an ESP? ${phrases.useFirmata}`,
  );
}
