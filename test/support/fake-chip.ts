import { loadLibraries } from '../../src/board/libraries.ts';
import { FIRMWARE_NAME, PROTOCOL_MAJOR } from '../../src/board/serial/protocol.ts';
import { NoBoard, START_BAUD, type Connector, type Port } from '../../src/board/port.ts';
import { nine } from '../../src/grid/cell.ts';
import type { Frame, Rgb } from '../../src/grid/colour.ts';
import { Failure } from '../../src/common/errors.ts';
import type { Key } from '../../src/grid/input.ts';
import { contactsOf, DEFAULT_WIRING, type Wiring } from '../../src/grid/wiring.ts';
import { FakeFirmware } from './fake-firmware.ts';

// Loading takes real time, during which a test's virtual time would run on.
await loadLibraries();

export type Direction = 'to-chip' | 'to-host';
/** Gives the byte that arrives in place of this one, or null to drop it. */
export type Tamper = (byte: number, direction: Direction) => number | null;

export interface FakeChipOptions {
  wiring?: Wiring;
  /** How long it is deaf after each reset. Default 0. */
  bootMs?: number;
  /** Whether opening the port resets it. Default true. */
  autoReset?: boolean;
  plugged?: boolean;
  portName?: string;
  firmwareName?: string;
  version?: readonly [number, number];
  /** What its port does about speeds above `topBaudRate`. */
  fastLink?: 'works' | 'refused' | 'garbled';
  topBaudRate?: number;
}

type Listener = (news) => void;

/** How long a write takes to reach the chip. Its answer comes at once. */
const WIRE_MS = 1;

/**
 * A board at the level of bytes, far faster than the emulator. It keeps time with `setTimeout`
 * alone, so it runs under real or fake timers.
 */
export class FakeChip {
  readonly options: Required<FakeChipOptions>;
  readonly connector: Connector = { open: async () => this.openPort() };
  /** How many times its port has been opened. */
  opens = 0;

  #firmware: FakeFirmware | undefined;
  #booting: NodeJS.Timeout | undefined;
  #host: { baudRate: number; data: Set<Listener>; lost: Set<Listener> } | undefined;
  #tamper: Tamper | undefined;
  #contacts;
  #held = new Set<Key>();
  #ledBytes: number[] = [];

  constructor(options: FakeChipOptions = {}) {
    this.options = {
      wiring: DEFAULT_WIRING,
      bootMs: 0,
      autoReset: true,
      plugged: true,
      portName: 'fake',
      firmwareName: FIRMWARE_NAME,
      version: [PROTOCOL_MAJOR, 1],
      fastLink: 'works',
      topBaudRate: START_BAUD,
      ...options,
    };
    this.#contacts = contactsOf(this.options.wiring);
    this.reset();
  }

  /** What each LED shows. */
  get leds(): Rgb[] {
    const { ledCount, colourOrder } = this.options.wiring;
    return Array.from({ length: ledCount }, (_, led) => {
      const own = this.#ledBytes.slice(colourOrder.length * led).slice(0, colourOrder.length);
      const channel = (letter) => (own[colourOrder.indexOf(letter)] ?? 0) + (own[3] ?? 0);
      return [channel('R'), channel('G'), channel('B')];
    });
  }

  get lamps() {
    return nine((cell) => this.#firmware?.lamps[cell] ?? false);
  }

  get relayIsOn() {
    return this.#firmware?.relayIsOn ?? false;
  }

  /** What the first LED of each cell shows. With lamps alone, a lit one is white. */
  get lights(): Frame {
    const { leds, lamps } = this;
    if (leds.length === 0) return nine((cell) => (lamps[cell] ? [255, 255, 255] : [0, 0, 0]));
    return nine((cell) => leds[this.options.wiring.cellLeds[cell][0]] ?? [0, 0, 0]);
  }

  get toneHz() {
    const tone = this.#firmware?.tone;
    return tone && tone.pin === this.options.wiring.piezoPin ? tone.hz : 0;
  }

  get baudRate() {
    return this.#firmware?.baudRate ?? START_BAUD;
  }

  /** Whether it has given up its host, and shows the waiting pattern. */
  get isWaiting() {
    return this.#firmware?.isWaiting ?? false;
  }

  get isOpen() {
    return this.#host !== undefined;
  }

  /** The listeners on its open port. */
  get listeners() {
    return this.#host ? this.#host.data.size + this.#host.lost.size : 0;
  }

  /** Closes or opens a switch, which is reported at once. */
  setKey(key: Key, down: boolean) {
    if (down) this.#held.add(key);
    else this.#held.delete(key);
    this.#firmware?.switchesChanged();
  }

  /** Presses and lets go. */
  press(key: Key) {
    this.setKey(key, true);
    this.setKey(key, false);
  }

  /** Restarts the firmware, as the reset button does. The LEDs keep their colours. */
  reset() {
    this.#halt();
    const { plugged, bootMs, firmwareName, version } = this.options;
    if (!plugged) return;
    const start = () => (this.#firmware = new FakeFirmware(this.#world, firmwareName, version));
    if (bootMs > 0) this.#booting = setTimeout(start, bootMs).unref();
    else start();
  }

  /** A reset in which the LEDs forget too. */
  brownOut() {
    this.#ledBytes = [];
    this.reset();
  }

  /** With `quietly`, the open port is not told, as on some systems: it only goes dead. */
  unplug({ quietly = false } = {}) {
    const host = this.#host;
    this.options.plugged = false;
    this.#host = undefined;
    this.brownOut();
    if (!quietly) host?.lost.forEach((listener) => listener('The board was unplugged.'));
  }

  plugIn(portName = this.options.portName) {
    if (this.options.plugged) return;
    Object.assign(this.options, { plugged: true, portName });
    this.reset();
  }

  /** Lets a function see, change or drop every byte. With none, mends the wire. */
  tamper(tamper?: Tamper) {
    this.#tamper = tamper;
  }

  /** Drops every byte, or all that go one way, until `tamper()`. */
  silence(only?: Direction) {
    this.tamper((byte, direction) => (only && direction !== only ? byte : null));
  }

  openPort(): Port {
    const { plugged, autoReset, portName, fastLink, topBaudRate } = this.options;
    if (!plugged) throw new NoBoard('No board was found. Plug it in.');
    if (this.#host) throw new Failure('The port is in use. Close it first.');
    const host = (this.#host = {
      baudRate: START_BAUD,
      data: new Set<Listener>(),
      lost: new Set<Listener>(),
    });
    const listen = (listeners) => (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    };
    const onceWritten = (action) =>
      new Promise<void>((done) => setTimeout(done, WIRE_MS)).then(action);
    this.opens++;
    if (autoReset) this.reset();
    return {
      name: portName,
      onData: listen(host.data),
      onLost: listen(host.lost),
      write: (bytes) => void setTimeout(() => this.#host === host && this.#receive(bytes), WIRE_MS),
      setBaudRate: (baudRate) =>
        onceWritten(() => {
          if (fastLink === 'refused' && baudRate > topBaudRate) throw new Failure('Bad speed.');
          host.baudRate = baudRate;
        }),
      pulseReset: async () => {
        if (autoReset) this.reset();
        return autoReset;
      },
      close: async () => {
        if (this.#host === host) this.#host = undefined;
      },
    };
  }

  #halt() {
    clearTimeout(this.#booting);
    this.#firmware?.halt();
    this.#firmware = undefined;
  }

  /** What arrives of one byte, if anything. */
  #carry(byte: number, direction: Direction) {
    const garbled = this.options.fastLink === 'garbled' && this.baudRate > this.options.topBaudRate;
    if (garbled || this.#host?.baudRate !== this.baudRate) return null;
    return this.#tamper ? this.#tamper(byte, direction) : byte;
  }

  #receive(bytes: Uint8Array) {
    for (const sent of bytes) {
      const byte = this.#carry(sent, 'to-chip');
      if (byte !== null) this.#firmware?.take(byte);
    }
  }

  #joins(from, to) {
    return this.#contacts.some(
      (one) => one.from === from && one.to === to && this.#held.has(one.key),
    );
  }

  #world = {
    send: (bytes: number[]) => {
      const arrived = bytes.map((byte) => this.#carry(byte, 'to-host')).filter((b) => b !== null);
      if (arrived.length === 0) return;
      this.#host?.data.forEach((listener) => listener(Uint8Array.from(arrived)));
    },
    joins: (from, to) => this.#joins(from, to),
    writeLeds: (pin: number, bytes: number[]) => {
      if (pin === this.options.wiring.ledPin) this.#ledBytes.splice(0, bytes.length, ...bytes);
    },
  };
}
