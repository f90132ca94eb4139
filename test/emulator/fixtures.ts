import { createRequire } from 'node:module';
import { readImage } from '../../src/ports/emulator.ts';

const FOLDER = '/usr/share/arduino/hardware/arduino/avr/bootloaders';

export const BOOTLOADERS = {
  optiboot: `${FOLDER}/optiboot/optiboot_atmega328.hex`,
  oldNano: `${FOLDER}/atmega/ATmegaBOOT_168_atmega328.hex`,
  optiboot168: `${FOLDER}/optiboot/optiboot_atmega168.hex`,
  oldNano168: `${FOLDER}/atmega/ATmegaBOOT_168_diecimila.hex`,
};

/** For `describeWith`. */
export const NEEDS_BOOTLOADERS = { [BOOTLOADERS.optiboot]: 'arduino-core-avr' };

/** node-pixel's own firmware, from its package. */
export function stockImage() {
  const path = 'node-pixel/firmware/bin/firmata/uno/node_pixel_firmata.ino.hex';
  return readImage(createRequire(import.meta.url).resolve(path));
}
