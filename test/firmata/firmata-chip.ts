// An Uno or a Mega that runs node-pixel's own firmware, read from its package.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as avr from 'avr8js';
import { parseImage } from '../../src/board/image.ts';
import { EmulatedPort } from '../../src/emulator/emulated-port.ts';
import { Pacer } from '../../src/emulator/pacer.ts';
import { CYCLES_PER_MS, Timeline } from '../../src/emulator/timeline.ts';
import { Uart } from '../../src/emulator/uart.ts';
import { UsbBridge } from '../../src/emulator/usb-bridge.ts';
import { LedChain } from '../../src/emulator/ws2812.ts';
import { Failure } from '../../src/common/errors.ts';
import { nine } from '../../src/grid/cell.ts';
import { BLACK } from '../../src/grid/colour.ts';
import { contactsOf, labelOf, lightOf, stripPinOf } from '../../src/grid/wiring.ts';

const MODELS = {
  uno: {
    flashBytes: 32 * 1024,
    ramEnd: 0x900,
    vectorShift: 0,
    firstAnalogue: 14,
    pins: 'D0 D1 D2 D3 D4 D5 D6 D7 B0 B1 B2 B3 B4 B5 C0 C1 C2 C3 C4 C5',
  },
  mega: {
    flashBytes: 256 * 1024,
    ramEnd: 0x2200,
    // Timer 0 and the first USART have an Uno's registers, and vectors this many words later.
    vectorShift: 14,
    firstAnalogue: 54,
    pins: `E0 E1 E4 E5 G5 E3 H3 H4 H5 H6 B4 B5 B6 B7 J1 J0 H1 H0 D3 D2 D1 D0 A0 A1 A2 A3 A4 A5 A6 A7
      C7 C6 C5 C4 C3 C2 C1 C0 D7 G2 G1 G0 L7 L6 L5 L4 L3 L2 L1 L0 B3 B2 B1 B0
      F0 F1 F2 F3 F4 F5 F6 F7 K0 K1 K2 K3 K4 K5 K6 K7`,
  },
};

/** The firmware blinks its version for this long, deaf, after every reset. */
const BOOT_MS = 2200;
/** The firmware never sleeps. When nothing has happened for this long, its polling is skipped. */
const BUSY_CYCLES = CYCLES_PER_MS;
const IDLE_INSTRUCTIONS = 200;

function flashOf(model, name) {
  const path = `node-pixel/firmware/bin/firmata/${model}/node_pixel_firmata.ino.hex`;
  const flash = Buffer.alloc(MODELS[model].flashBytes);
  flash.set(parseImage(readFileSync(createRequire(import.meta.url).resolve(path), 'utf8')));
  if (name) flash.write(name, flash.indexOf('node_pixel_firmata.ino'));
  return new Uint16Array(flash.buffer, flash.byteOffset, flash.length / 2);
}

function cpuOf(flash, { ramEnd, vectorShift }) {
  const cpu = new avr.CPU(flash, ramEnd - 0x100);
  const shifted = (interrupt) =>
    interrupt.shifted
      ? interrupt
      : { ...interrupt, address: interrupt.address + vectorShift, shifted: true };
  const [queue, clear] = [cpu.queueInterrupt.bind(cpu), cpu.clearInterrupt.bind(cpu)];
  cpu.queueInterrupt = (interrupt) => queue(shifted(interrupt));
  cpu.clearInterrupt = (interrupt, flag) => clear(shifted(interrupt), flag);
  return cpu;
}

/** Timer 0 as Arduino sets it up. avr8js's own would wake an idle chip for each of its counts. */
function startMillis(cpu) {
  const { ovfInterrupt: address, TCNT, TIFR, TIMSK } = avr.timer0Config;
  const interrupt = {
    address,
    flagRegister: TIFR,
    flagMask: 1,
    enableRegister: TIMSK,
    enableMask: 1,
  };
  const period = 64 * 256;
  const countOn = () =>
    cpu.addClockEvent(
      () => {
        cpu.setInterruptFlag(interrupt);
        countOn();
      },
      period - (cpu.cycles % period),
    );
  cpu.readHooks[TCNT] = () => (cpu.cycles % period) >> 6;
  countOn();
}

/** It has booted when the constructor returns. Time then stands still until `run` or `pace`. */
export class FirmataChip {
  readonly leds: LedChain;
  /** How often a pin driven high has been joined to one driven low. */
  shorts = 0;
  readonly connector = { open: async () => this.openPort() };

  #timeline = new Timeline();
  #uart = new Uart(this.#timeline);
  #bridge = new UsbBridge(this.#timeline, this.#uart);
  #closed = new Set<{ from; to }>();
  #busyUntil = 0;
  #model;
  #flash;
  #pins;
  #wiring;
  #diodes;
  #contacts;
  #cpu;
  #port;
  #pacer;

  /** The firmware is StandardFirmata with pixels added. A `name` of 22 letters hides that. */
  constructor({ model = 'uno', wiring, diodes = true, name = '' }) {
    this.#model = MODELS[model];
    this.#flash = flashOf(model, name);
    this.#pins = this.#model.pins
      .split(/\s+/)
      .map(([port, bit]) => ({ ...Reflect.get(avr, `port${port}Config`), mask: 1 << Number(bit) }));
    this.#wiring = wiring;
    this.#diodes = diodes;
    this.#contacts = contactsOf(wiring);
    const { ledCount, colourOrder } = wiring;
    this.leds = new LedChain(this.#timeline, ledCount, colourOrder, colourOrder.length === 4);
    // While it only sends, each byte's interrupt gives it time enough.
    this.#bridge.onTraffic(() => this.#bridge.backlog > 0 && this.#wake());
    this.plugIn();
  }

  get nowMs() {
    return this.#timeline.nowMs;
  }

  get lights() {
    return nine((cell) => this.leds.colours[lightOf(this.#wiring, cell).leds[0]] ?? BLACK);
  }

  get lamps() {
    return nine((cell) => this.#isOn(lightOf(this.#wiring, cell).lamp));
  }

  /** Bytes that the host has written and that have not yet reached the chip. */
  get backlog() {
    return this.#bridge.backlog;
  }

  get overruns() {
    return this.#uart.overruns;
  }

  pin(pin) {
    const { DDR, PORT, mask } = this.#place(pin);
    const data = this.#cpu?.data ?? [];
    if (data[DDR] & mask) return data[PORT] & mask ? 'high' : 'low';
    return data[PORT] & mask ? 'pull-up' : 'floating';
  }

  /** Closes or opens a switch, which first chatters for `bounceMs`. */
  setKey(key, down, bounceMs = 0) {
    const contact = this.#contacts.find((candidate) => candidate.key === key);
    const put = (closed) => {
      this.#closed[closed ? 'add' : 'delete'](contact);
      this.#wake();
    };
    put(down);
    for (let at = 0; at < bounceMs; at++) {
      this.after(at + 0.3, () => put(!down));
      this.after(at + 0.8, () => put(down));
    }
  }

  /** Presses, lets go, and resolves when the release has been debounced. */
  tap(key, holdMs = 50) {
    this.setKey(key, true);
    this.after(holdMs, () => this.setKey(key, false));
    return new Promise<void>((done) => this.after(holdMs + 60, done));
  }

  after(ms, action) {
    return this.#timeline.after(ms * CYCLES_PER_MS, action);
  }

  run(ms) {
    const timeline = this.#timeline;
    const end = timeline.now + Math.round(ms * CYCLES_PER_MS);
    const execute = avr.avrInstruction;
    for (timeline.runDue(); timeline.now < end; timeline.runDue()) {
      const cpu = this.#cpu;
      for (let left = IDLE_INSTRUCTIONS; cpu && left > 0 && cpu.cycles < timeline.nextDue; left--) {
        execute(cpu);
        cpu.tick();
      }
      if (cpu && timeline.now < this.#busyUntil) continue;
      const next = Math.min(end, timeline.nextDue, cpu?.nextClockEvent?.cycles ?? end);
      timeline.counter.cycles = Math.max(timeline.now, next);
    }
  }

  pace() {
    this.#pacer = new Pacer(
      {
        nowMs: () => this.nowMs,
        run: (ms) => {
          this.run(ms);
          this.#bridge.flush();
        },
        urgent: () => false,
      },
      setImmediate,
    );
    this.#bridge.realTime = () => this.#pacer.dueMs * CYCLES_PER_MS;
    return this;
  }

  stop() {
    this.#pacer?.stop();
  }

  /** As on a pseudo-terminal, there is no DTR, so opening resets nothing. */
  openPort() {
    if (!this.#cpu) throw new Failure('The board is unplugged.');
    return (this.#port = new EmulatedPort(this.#bridge, () => false));
  }

  tamper(tamper?) {
    this.#bridge.tamper = tamper;
  }

  reset() {
    const cpu = (this.#cpu = cpuOf(this.#flash, this.#model));
    cpu.cycles = this.#timeline.now;
    this.#timeline.counter = cpu;
    startMillis(cpu);
    new avr.AVRADC(cpu, avr.adcConfig);
    this.#uart.attach(cpu);
    for (const { PIN, DDR, PORT } of this.#pins) {
      cpu.readHooks[PIN] = () => this.#read(PIN, PORT);
      cpu.writeHooks[DDR] = cpu.writeHooks[PORT] = (value, _old, address) =>
        this.#write(address, value);
    }
    this.#wake();
  }

  unplug() {
    this.#cpu = undefined;
    this.#uart.attach(undefined);
    this.#bridge.discard();
    this.leds.losePower();
    this.#port?.lose('The board was unplugged.');
  }

  plugIn() {
    this.reset();
    this.run(BOOT_MS);
  }

  #wake() {
    this.#busyUntil = this.#timeline.now + BUSY_CYCLES;
  }

  #place(pin) {
    const { bank, number } = labelOf(pin);
    return this.#pins[bank === 'A' ? this.#model.firstAnalogue + number : number];
  }

  #isOn(output) {
    return output !== null && this.pin(output.pin) === output.active;
  }

  #write(address, value) {
    const strip = stripPinOf(this.#wiring);
    const dataHigh = () => strip !== null && this.pin(strip) === 'high';
    const before = dataHigh();
    this.#cpu.data[address] = value;
    if (dataHigh() !== before) this.leds.edge(!before);
    else this.shorts += Number([...this.#pulledLow()].some((pin) => this.pin(pin) === 'high'));
    this.#wake();
    return true;
  }

  /** The pins that closed switches join to ground, or to a pin that is driven low. */
  #pulledLow() {
    const low = new Set();
    const isLow = (pin) => pin === 'ground' || low.has(pin) || this.pin(pin) === 'low';
    for (let size = -1; size !== low.size;) {
      size = low.size;
      for (const { from, to } of this.#closed) {
        if (isLow(from)) low.add(to);
        if (!this.#diodes && from !== 'ground' && isLow(to)) low.add(from);
      }
    }
    return low;
  }

  #read(address, portAddress) {
    let levels = this.#cpu.data[portAddress];
    if (this.#closed.size === 0) return levels;
    for (const pin of this.#pulledLow()) {
      const { PIN, mask } = this.#place(pin);
      if (PIN === address) levels &= ~mask;
    }
    return levels;
  }
}
