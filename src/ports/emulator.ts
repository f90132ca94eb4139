// `ninelight/emulator`: the emulator with what only Node can give it.
import { START_BAUD } from '../board/port.ts';
import { readImage } from './image-file.ts';
import { SerialStream } from './serial-stream.ts';
import { PortableEmulator, type EmulatorOptions } from '../emulator/emulator.ts';
import type { HostBaudRate } from '../emulator/usb-bridge.ts';

export { parseImage } from '../board/image.ts';
export { readImage, SHIPPED_IMAGE_PATH } from './image-file.ts';
export type { PinDrive } from '../emulator/circuit.ts';
export type { EmulatorOptions, SerialState } from '../emulator/emulator.ts';
export type { Load } from '../emulator/load.ts';
export type { ResetCause } from '../emulator/microcontroller.ts';
export type { Tone } from '../emulator/piezo.ts';
export type { SwitchName } from '../emulator/switches.ts';
export type { HostBaudRate, Tamper, WireDirection } from '../emulator/usb-bridge.ts';
export type { Latch, TimingViolation } from '../emulator/ws2812.ts';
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
