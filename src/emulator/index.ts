// `ninelight/emulator`: the emulator with what only Node can give it.
import { START_BAUD } from '../board/port.ts';
import { readImage } from '../ports/image-file.ts';
import { SerialStream } from '../ports/port-stream.ts';
import { PortableEmulator, type EmulatorOptions } from './emulator.ts';
import type { HostBaudRate } from './usb-bridge.ts';

export { parseImage } from '../board/image.ts';
export { readImage, SHIPPED_IMAGE_PATH } from '../ports/image-file.ts';
export type { PinDrive } from './circuit.ts';
export type { EmulatorOptions, SerialState } from './emulator.ts';
export type { Load } from './load.ts';
export type { ResetCause } from './microcontroller.ts';
export type { Tone } from './piezo.ts';
export type { SwitchName } from './switches.ts';
export type { HostBaudRate, Tamper, WireDirection } from './usb-bridge.ts';
export type { Latch, TimingViolation } from './ws2812.ts';
export type { SerialStream };

/** An Uno with the parts of its wiring. Time stands still until `run` or `pace` is called. */
export class Emulator extends PortableEmulator {
  constructor(options: EmulatorOptions = {}) {
    super({ ...options, image: options.image ?? readImage() }, (step) => setImmediate(step));
  }

  /** Opens the serial port as a stream like serialport's, for `new Firmata(stream)`. */
  openStream(baudRate: HostBaudRate = START_BAUD): SerialStream {
    return new SerialStream(this.openPort(baudRate));
  }
}
