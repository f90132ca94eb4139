import {
  crc16,
  checkedIn,
  encodeChecked,
  FAST_BAUD,
  FASTEST_BAUD,
  fromSeptets,
  KIND,
  NONE,
  PIXEL_SYSEX,
  toSeptets,
} from '../../src/board/serial/protocol.ts';
import {
  END_SYSEX,
  FIRMWARE_SYSEX,
  REPORT_VERSION,
  START_SYSEX,
} from '../../src/board/messages.ts';
import { START_BAUD } from '../../src/board/port.ts';
import { RGB_ORDERS, USABLE_PINS } from '../../src/grid/wiring.ts';

const HOST_TIMEOUT_MS = 700;
const WAITING_STEP_MS = 500;
const WAITING_COLOUR = [12, 6, 0];
const REPEAT_MS = 5;
const LONGEST_SYSEX = 134;
const HOLD = 2 ** 21 - 1;
const NO_EXTRAS = [...Array.from({ length: 20 }, () => NONE), 0];

/** The parts that the firmware is soldered to. */
export interface Surroundings {
  send(bytes: number[]): void;
  /** Whether a closed switch joins these two. */
  joins(from: number | 'ground', to: number): boolean;
  writeLeds(pin: number, bytes: number[]): void;
}

function readSetup(payload) {
  const [ledPin, order, pixels, leds] = payload.slice(16);
  const hasExtras = payload.length === 20 + leds + NO_EXTRAS.length;
  const extras = hasExtras ? payload.slice(20 + leds) : NO_EXTRAS;
  const [buttonPins, lampPins] = [extras.slice(0, 9), extras.slice(9, 18)];
  const [firstLamp, relayPin, options] = extras.slice(18);
  const pins = [payload.slice(4, 17), buttonPins, lampPins, relayPin]
    .flat()
    .filter((pin) => pin !== NONE);
  const valid =
    (hasExtras || payload.length === 20 + leds) &&
    Math.max(leds, pixels) <= (hasExtras && !(options & 4) ? 86 : 64) &&
    relayPin !== 13 &&
    order < RGB_ORDERS.length &&
    pins.every((pin, index) => USABLE_PINS.includes(pin) && pins.indexOf(pin) === index);
  if (!valid) return undefined;
  const [rows, columns, buttons] = [4, 8, 12].map((start) => payload.slice(start, start + 4));
  return {
    crc: crc16(payload),
    limitMa: fromSeptets(payload, 2, 2),
    /** What each bit of a key report stands for. */
    switches: [...rows, 'ground']
      .flatMap((from) => (from === 'ground' ? buttons : columns).map((to) => [from, to]))
      .map((contact, bit) =>
        (buttonPins[bit] ?? NONE) === NONE ? contact : ['ground', buttonPins[bit]],
      ),
    firstLamp: lampPins[0] === NONE ? undefined : firstLamp,
    hasRelay: relayPin !== NONE,
    hasWhite: (options & 4) !== 0,
    ledPin,
    channels: RGB_ORDERS[order].split('').map((letter) => 'RGB'.indexOf(letter)),
    pixels: Array.from({ length: leds || lampPins[0] !== NONE ? pixels : 0 }, () => [0, 0, 0]),
    sources: payload.slice(20, 20 + leds),
  };
}

/** What the firmware does for a Ninelight host, from one start until `halt`. It does not bounce. */
export class FakeFirmware {
  baudRate = START_BAUD;
  tone = { pin: NONE, hz: 0 };
  isWaiting = false;
  lamps: boolean[] = [];
  relayIsOn = false;

  #relayTag: number | undefined;
  #world: Surroundings;
  #identity: number[];
  #takesPacked: boolean;
  #sysex: number[] | undefined;
  #setup;
  #shown = false;
  #switches = 0;
  #changes = 0;
  #timers: Record<string, NodeJS.Timeout> = {};

  constructor(world: Surroundings, name: string, version: readonly number[]) {
    this.#world = world;
    const letters = [...Buffer.from(name)].flatMap((code) => toSeptets(code, 2));
    this.#identity = [START_SYSEX, FIRMWARE_SYSEX, ...version, ...letters, END_SYSEX];
    this.#takesPacked = version[1] >= 2;
    world.send([REPORT_VERSION, 2, 5, ...this.#identity]);
  }

  halt() {
    Object.values(this.#timers).forEach(clearTimeout);
  }

  take(byte: number) {
    const sysex = this.#sysex;
    if (byte < 0x80) {
      if (sysex && sysex.push(byte) > LONGEST_SYSEX) this.#sysex = undefined;
      return;
    }
    this.#sysex = byte === START_SYSEX ? [] : undefined;
    if (byte === REPORT_VERSION) this.#world.send([REPORT_VERSION, 2, 5]);
    if (byte !== END_SYSEX || !sysex) return;
    if (sysex[0] === FIRMWARE_SYSEX) this.#world.send(this.#identity);
    if (sysex[0] === PIXEL_SYSEX && this.#setup) this.#paint(sysex[1], sysex.slice(2));
    const request = checkedIn([START_SYSEX, ...sysex, END_SYSEX]);
    if (request) this.#execute(request);
  }

  switchesChanged() {
    const before = this.#switches;
    this.#readSwitches();
    if (this.#switches === before) return;
    this.#changes = (this.#changes + 1) & 0x7f;
    const report = () => this.#reply(KIND.keys, this.#changes, toSeptets(this.#switches, 3));
    report();
    this.#after('repeat', REPEAT_MS, report);
  }

  #readSwitches() {
    this.#switches = (this.#setup?.switches ?? []).reduce(
      (bits, [from, to], bit) => (this.#world.joins(from, to) ? bits | (1 << bit) : bits),
      0,
    );
  }

  #after(name, ms, action: () => void) {
    clearTimeout(this.#timers[name]);
    // Like a real board, it keeps no process alive.
    this.#timers[name] = setTimeout(action, ms).unref();
  }

  #reply(kind, tag, payload) {
    this.#world.send(encodeChecked({ kind, tag, payload }));
  }

  #execute({ kind, tag, payload }) {
    this.isWaiting = false;
    this.#after('host', HOST_TIMEOUT_MS, () => this.#wait(1));
    if (kind === KIND.tone) return this.#sound(payload);
    if (kind === KIND.scan) return this.#scan(tag, fromSeptets(payload, 0, 3));
    if (kind === KIND.setup && crc16(payload) !== this.#setup?.crc) this.#use(readSetup(payload));
    if (kind === KIND.relay && tag !== this.#relayTag)
      this.#switchRelay(fromSeptets(payload, 0, 3));
    this.#relayTag = kind === KIND.relay ? tag : undefined;
    if (kind === KIND.goodbye) {
      this.#use(undefined);
      this.halt();
    }
    this.#reply(KIND.status, tag, [
      ...toSeptets(this.#switches, 3),
      this.#changes,
      (this.#setup ? 1 : 0) |
        (this.#shown ? 2 : 0) |
        (this.relayIsOn ? 4 : 0) |
        (this.#takesPacked ? 16 : 0),
      ...toSeptets(this.#setup?.crc ?? 0, 3),
      ...toSeptets(crc16(this.#setup?.pixels.flat() ?? []), 3),
    ]);
    if (kind === KIND.goodbye) this.baudRate = START_BAUD;
    if (kind === KIND.speed) this.baudRate = [START_BAUD, FAST_BAUD, FASTEST_BAUD][payload[0]];
  }

  #switchRelay(ms) {
    this.relayIsOn = ms > 0 && Boolean(this.#setup?.hasRelay);
    clearTimeout(this.#timers.relay);
    if (ms !== HOLD) this.#after('relay', ms, () => (this.relayIsOn = false));
  }

  #use(setup) {
    this.#setup?.pixels.fill([0, 0, 0]);
    this.#show();
    this.#setup = setup;
    this.#shown = this.relayIsOn = false;
    this.tone.hz = 0;
    this.#readSwitches();
  }

  #sound(payload) {
    const halfPeriodUs = fromSeptets(payload, 1, 3);
    this.tone = { pin: payload[0], hz: halfPeriodUs ? Math.round(500_000 / halfPeriodUs) : 0 };
    this.#after('tone', fromSeptets(payload, 4, 3), () => (this.tone.hz = 0));
  }

  #scan(tag, mask) {
    const pins = USABLE_PINS.filter((pin) => mask & (1 << pin));
    const lowWith = (from) =>
      pins
        .filter((to) => to !== from)
        .filter((to) => this.#world.joins(from, to) || this.#world.joins('ground', to))
        .reduce((bits, to) => bits | (1 << to), 0);
    const payload = ['ground', ...pins].flatMap((from) => toSeptets(lowWith(from), 3));
    this.#reply(KIND.contacts, tag, payload);
  }

  #paint(command, data) {
    const { pixels } = this.#setup;
    const packed = fromSeptets(data, data.length - 4, 4);
    const colour = [16, 8, 0].map((shift) => (packed >> shift) & 0xff);
    if (command === 2 && data.length === 0) return this.#show();
    if (command === 0x10 && data.length % 4 === 0 && this.#takesPacked) {
      for (let at = 0; at < data.length; at += 4) {
        this.#paint(3, [data[at + 3] >> 3, 0, ...data.slice(at, at + 4)]);
      }
      return this.#show();
    }
    if (command === 3 && data.length === 6 && fromSeptets(data, 0, 2) < pixels.length) {
      pixels[data[0]] = colour;
    } else if (command === 4 && data.length === 4) pixels.fill(colour);
    else return;
    this.#shown = false;
  }

  #show() {
    if (!this.#setup?.pixels.length) return;
    const { ledPin, channels, pixels, sources, limitMa, firstLamp, hasWhite } = this.#setup;
    this.lamps = pixels.slice(firstLamp ?? pixels.length).map((rgb) => rgb.some(Boolean));
    const bytes = sources.flatMap((source) => {
      const own = channels.map((index) => pixels[source]?.[index] ?? 0);
      const white = Math.min(...own);
      return hasWhite ? [...own.map((byte) => byte - white), white] : own;
    });
    const budget = Math.floor((limitMa * 255) / 20);
    const sum = bytes.reduce((total, byte) => total + byte, 0);
    const share = sum > budget ? Math.floor((budget * 256) / sum) : 256;
    this.#world.writeLeds(
      ledPin,
      bytes.map((byte) => (byte * share) >> 8),
    );
    this.#shown = true;
  }

  #wait(step) {
    this.isWaiting = true;
    this.relayIsOn = false;
    this.baudRate = START_BAUD;
    this.tone.hz = 0;
    const pixels = this.#setup?.pixels ?? [];
    pixels.forEach((_, index) => {
      pixels[index] = index === step % pixels.length ? WAITING_COLOUR : [0, 0, 0];
    });
    this.#show();
    this.#after('host', WAITING_STEP_MS, () => this.#wait(step + 1));
  }
}
