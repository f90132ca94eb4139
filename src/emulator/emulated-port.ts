import { Failure } from '../common/errors.ts';
import type { Port } from '../board/port.ts';
import { Listeners } from '../common/listeners.ts';
import type { UsbBridge } from './usb-bridge.ts';

/** The host's end of the bridge, from one opening until it is closed or lost. */
export class EmulatedPort implements Port {
  readonly name = 'emulated';
  isOpen = true;

  readonly #data = new Listeners<[Uint8Array]>();
  readonly #lost = new Listeners<[string]>();
  readonly onData = this.#data.add;
  readonly onLost = this.#lost.add;

  readonly #bridge: UsbBridge;
  readonly #pulseReset: () => boolean;
  readonly #stopListening: () => void;

  constructor(bridge: UsbBridge, pulseReset: () => boolean) {
    this.#bridge = bridge;
    this.#pulseReset = pulseReset;
    this.#stopListening = bridge.onData((bytes) => this.#data.emit(bytes));
  }

  write(bytes: Uint8Array): void {
    if (this.isOpen) this.#bridge.send(bytes);
  }

  setBaudRate(baudRate: number): Promise<void> {
    if (!this.isOpen) return Promise.reject(new Failure('The emulated port is closed.'));
    const bridge = this.#bridge;
    return new Promise((resolve) =>
      bridge.send(new Uint8Array(), () => {
        if (bridge.baudRate !== 'any') bridge.baudRate = baudRate;
        resolve();
      }),
    );
  }

  pulseReset(): Promise<boolean> {
    return Promise.resolve(this.isOpen && this.#pulseReset());
  }

  /** Bytes already written still reach the chip. */
  close(): Promise<void> {
    this.isOpen = false;
    this.#stopListening();
    return Promise.resolve();
  }

  lose(reason: string): void {
    if (!this.isOpen) return;
    void this.close();
    this.#lost.emit(reason);
  }
}
