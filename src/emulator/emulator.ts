import { nine, type Nine } from '../grid/cell.ts';
import { BLACK, WHITE, type Frame } from '../grid/colour.ts';
import { Failure } from '../common/errors.ts';
import {
  DEFAULT_WIRING,
  lightOf,
  relayOf,
  stripPinOf,
  type Pin,
  type Wiring,
} from '../grid/wiring.ts';
import { START_BAUD, type Connector, type Port } from '../board/port.ts';
import { Circuit, type PinDrive } from './circuit.ts';
import { warmUp } from './core.ts';
import { EmulatedPort } from './emulated-port.ts';
import { FlashMemory } from './flash-memory.ts';
import { Load } from './load.ts';
import { Microcontroller, type ResetCause } from './microcontroller.ts';
import { Pacer, type NextTurn, type Paced } from './pacer.ts';
import { Piezo } from './piezo.ts';
import { Switches, type SwitchOptions } from './switches.ts';
import { Alarm, CYCLES_PER_MS, Timeline } from './timeline.ts';
import { UsbBridge, type HostBaudRate, type Tamper } from './usb-bridge.ts';
import { LedChain } from './ws2812.ts';

export interface EmulatorOptions extends SwitchOptions {
  /** How the parts are really connected. Default: the standard wiring. */
  readonly wiring?: Wiring;
  /** What is in flash, from `readImage`. Default: the shipped firmware. */
  readonly image?: Uint8Array;
  /** A bootloader, from `readImage`, that runs first after every reset. Default: none. */
  readonly bootloader?: Uint8Array;
  /** LEDs that take four bytes each. Default: as the wiring's colour order says. */
  readonly rgbw?: boolean;
  /** Whether DTR resets the chip, as it does when a port is opened. Default true. */
  readonly autoReset?: boolean;
}

export interface SerialState {
  /** The chip's own speed. */
  readonly baudRate: number;
  /** Bytes lost because the firmware did not read them in time. */
  readonly overruns: number;
  /** Bytes that the host has written and that have not yet reached the chip. */
  readonly backlog: number;
}

/** How long after a byte or a key press an answer may be expected. */
const URGENT_MS = 1.5;
const POLL_MS = 0.1;

/** An Uno with the parts of its wiring. The host gives it its image and its way to schedule. */
export class PortableEmulator {
  readonly wiring: Wiring;
  readonly keys: Switches;
  readonly leds: LedChain;
  readonly lamps: Nine<Load>;
  readonly relay: Load;
  readonly piezo: Piezo;
  readonly flash: FlashMemory;
  readonly onReset: (listener: (cause: ResetCause) => void) => () => void;
  readonly connector: Connector = { open: async () => this.openPort() };

  readonly #timeline = new Timeline();
  readonly #circuit = new Circuit(this.#timeline);
  readonly #chip: Microcontroller;
  readonly #bridge: UsbBridge;
  readonly #autoReset: boolean;
  readonly #nextTurn: NextTurn;
  readonly #recovery = new Alarm(this.#timeline, () => this.#chip.start('brown-out'));
  #port: EmulatedPort | undefined;
  #pacer: Pacer | undefined;
  #plugged = true;
  #urgentUntilMs = 0;

  constructor(options: EmulatorOptions & { readonly image: Uint8Array }, nextTurn: NextTurn) {
    const { wiring = DEFAULT_WIRING, image, bootloader } = options;
    const { rgbw = wiring.colourOrder.endsWith('W') } = options;
    const timeline = this.#timeline;
    this.wiring = wiring;
    this.#nextTurn = nextTurn;
    this.#autoReset = options.autoReset ?? true;
    this.flash = new FlashMemory(image, bootloader);
    this.keys = new Switches(timeline, this.#circuit, wiring, options);
    this.leds = new LedChain(timeline, wiring.ledCount, wiring.colourOrder, rgbw);
    this.piezo = new Piezo(timeline);
    this.lamps = nine((cell) => new Load(this.#circuit, lightOf(wiring, cell).lamp));
    this.relay = new Load(this.#circuit, relayOf(wiring));
    for (const [pin, part] of [
      [stripPinOf(wiring), this.leds],
      [wiring.piezoPin, this.piezo],
    ] as const) {
      if (pin !== null) this.#circuit.watch(pin, ['high'], (high) => part.edge(high));
    }
    this.#chip = new Microcontroller(timeline, this.#circuit, this.flash);
    this.#bridge = new UsbBridge(timeline, this.#chip.uart);
    this.onReset = this.#chip.onReset;
    this.keys.onOperated(() => this.#expectAnswer());
    this.#bridge.onTraffic(() => this.#expectAnswer());
    this.#chip.start('power-on');
  }

  /** Virtual time since the emulator was made. */
  get nowMs(): number {
    return this.#timeline.nowMs;
  }

  /** What the first LED of each cell shows. With lamps alone, a lit one is white. */
  get lights(): Frame {
    if (stripPinOf(this.wiring) === null)
      return nine((cell) => (this.lamps[cell].on ? WHITE : BLACK));
    return nine((cell) => this.leds.colours[this.wiring.cellLeds[cell][0] ?? -1] ?? BLACK);
  }

  get serial(): SerialState {
    const { baudRate, overruns } = this.#chip.uart;
    return { baudRate, overruns, backlog: this.#bridge.backlog };
  }

  /** How often an output driven high has been joined to one driven low, or to ground. */
  get shorts(): number {
    return this.#circuit.shorts;
  }

  get inBootloader(): boolean {
    return this.#chip.inBootloader;
  }

  /** Registers and RAM, by data address. A reset replaces the array. */
  get memory(): Uint8Array {
    return this.#chip.memory;
  }

  /** How far a paced chip has fallen behind for good, on a machine too slow or too busy. */
  get slippedMs(): number {
    return this.#pacer?.slippedMs ?? 0;
  }

  /** What the chip is doing with a pin. */
  pin(pin: Pin): PinDrive {
    return this.#circuit.driveOf(pin);
  }

  /** Advances virtual time as fast as the machine can. */
  run(ms: number): void {
    this.#chip.runTo(this.#timeline.now + Math.round(ms * CYCLES_PER_MS));
  }

  /** Runs until the condition holds, looking every 0.1 ms. False if `limitMs` passes first. */
  runUntil(condition: () => boolean, limitMs = 5000): boolean {
    const end = this.nowMs + limitMs;
    while (!condition()) {
      if (this.nowMs >= end) return false;
      this.run(POLL_MS);
    }
    return true;
  }

  /** Schedules an action in virtual time. Returns the function that cancels it. */
  after(ms: number, action: () => void): () => void {
    return this.#timeline.after(ms * CYCLES_PER_MS, action);
  }

  /** Runs at the speed of real time, and keeps the process alive, until `stop`. */
  pace(): this {
    warmUp();
    const paced: Paced = {
      nowMs: () => this.nowMs,
      run: (ms) => {
        this.run(ms);
        this.#bridge.flush();
      },
      urgent: () => this.nowMs < this.#urgentUntilMs,
    };
    const pacer = (this.#pacer ??= new Pacer(paced, this.#nextTurn));
    this.#bridge.realTime = () => pacer.dueMs * CYCLES_PER_MS;
    return this;
  }

  /** Brings a paced chip level with real time, which it trails by up to a timer's delay. */
  catchUp(): void {
    this.#pacer?.catchUp();
  }

  stop(): void {
    this.#pacer?.stop();
    this.#pacer = this.#bridge.realTime = undefined;
  }

  /** Opens the serial port, which resets the chip unless `autoReset` is off. */
  openPort(baudRate: HostBaudRate = START_BAUD): Port {
    if (!this.#plugged) throw new Failure('The emulated board is unplugged. Plug it in.');
    if (this.#port?.isOpen) throw new Failure('The emulated port is in use. Close it first.');
    const pulseReset = (): boolean => {
      if (this.#autoReset) this.reset();
      return this.#autoReset;
    };
    this.#bridge.discard();
    this.#bridge.baudRate = baudRate;
    this.#port = new EmulatedPort(this.#bridge, pulseReset);
    pulseReset();
    return this.#port;
  }

  /** Lets a function see, change or drop every byte on the wire. With none, bytes pass unchanged. */
  tamper(tamper?: Tamper): void {
    this.#bridge.tamper = tamper;
  }

  /** Presses the reset button. The LEDs keep their colours. */
  reset(): void {
    if (this.#chip.running) this.#chip.start('external');
  }

  /** Lets the supply sag: the chip stops and the LEDs forget, but the port stays open. */
  brownOut(ms = 5): void {
    if (!this.#plugged) return;
    this.#losePower();
    this.#recovery.setFor(this.#timeline.now + ms * CYCLES_PER_MS);
  }

  /** Traps the main program in an endless loop, with interrupts still running. */
  hang(): void {
    this.#chip.hang();
  }

  unplug(): void {
    this.#plugged = false;
    this.#losePower();
    this.#bridge.discard();
    this.#port?.lose('The emulated board was unplugged.');
  }

  plugIn(): void {
    if (this.#plugged) return;
    this.#plugged = true;
    this.#chip.start('power-on');
  }

  #expectAnswer(): void {
    this.#urgentUntilMs = this.nowMs + URGENT_MS;
    this.#pacer?.wake();
  }

  #losePower(): void {
    this.#recovery.clear();
    this.#chip.stop();
    this.leds.losePower();
  }
}
