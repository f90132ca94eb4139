import { fileURLToPath } from 'node:url';
import { Emulator, readImage, type EmulatorOptions, type Latch } from '../../src/ports/emulator.ts';
import {
  checkedIn,
  encodeChecked,
  FAST_BAUD,
  FASTEST_BAUD,
  KIND,
  SPEED,
  switchesIn,
  toSeptets,
  type CheckedMessage,
} from '../../src/board/serial/protocol.ts';
import { MessageReader } from '../../src/board/messages.ts';
import { setupPayload } from '../../src/board/serial/setup.ts';
import { nine } from '../../src/grid/cell.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, NO_STRIP, type Wiring } from '../../src/grid/wiring.ts';

const BOOTLOADERS = '/usr/share/arduino/hardware/arduino/avr/bootloaders';
export const OLD_NANO = `${BOOTLOADERS}/atmega/ATmegaBOOT_168_atmega328.hex`;
export const OPTIBOOT = `${BOOTLOADERS}/optiboot/optiboot_atmega328.hex`;

export const range = (count) => Array.from({ length: count }, (_, index) => index);

const packed = ([red, green, blue]: readonly number[]) =>
  toSeptets((red << 16) | (green << 8) | blue, 4);

/** node-pixel's messages. */
export const PIXEL = {
  configure: (pin, count, order = 0) =>
    [0xf0, 0x51, 1, (order << 5) | pin].concat(toSeptets(count, 2), 0xf7),
  show: [0xf0, 0x51, 2, 0xf7],
  set: (index, rgb) => [0xf0, 0x51, 3, ...toSeptets(index, 2), ...packed(rgb), 0xf7],
  fill: (rgb) => [0xf0, 0x51, 4, ...packed(rgb), 0xf7],
  shift: (bits) => [0xf0, 0x51, 5, bits, 0xf7],
  /** Ninelight's own, from pairs of an index and a colour. */
  packed: (pixels) =>
    [0xf0, 0x51, 0x10].concat(
      pixels.flatMap(([index, rgb]) => packed(rgb).with(3, packed(rgb)[3] | (index << 3))),
      0xf7,
    ),
};

/** An 8×8 panel, every LED of which belongs to a cell. */
export const PANEL: Wiring = {
  ...DEFAULT_WIRING,
  ledCount: 64,
  cellLeds: nine((cell) => range(64).filter((led) => led % 9 === cell)),
};

export const BUTTONS: Wiring = {
  ...DEFAULT_WIRING,
  keyPins: [2, 3, 4, 5, 10, 11, 12, 14, 19],
};

/** Every pin is taken: a matrix, lamps, a strip, a piezo and a relay. */
export const EVERYTHING: Wiring = {
  ...DEFAULT_WIRING,
  startPin: null,
  colourPin: null,
  colourOrder: 'GRBW',
  lampPins: [5, 7, 8, 10, 11, 12, 13, 17, 18],
  relayPin: 19,
};

export const LAMPS: Wiring = { ...EVERYTHING, ...NO_STRIP, relayPin: null };

/** The image of release 1.0. */
export const OLD_IMAGE = readImage(fileURLToPath(new URL('version-1.0.hex', import.meta.url)));

/** The real image, and a host that is only bytes and virtual time. */
export function bare(options: EmulatorOptions = {}) {
  const chip = new Emulator(options);
  const port = chip.openPort();
  const reader = new MessageReader();
  const heard: number[] = [];
  const messages: (CheckedMessage & { startMs: number })[] = [];
  const latches: Latch[] = [];
  let startMs = 0;
  port.onData((bytes) => {
    for (const byte of bytes) {
      heard.push(byte);
      // The moment at which the message's first byte began to leave.
      if (byte === 0xf0) startMs = chip.nowMs - 10_000 / chip.serial.baudRate;
      const message = reader.take(byte);
      const checked = message && checkedIn(message);
      if (checked) messages.push({ ...checked, startMs });
    }
  });
  chip.leds.onLatch((latch) => latches.push(latch));
  const write = (...pieces: number[][]) => port.write(Uint8Array.from(pieces.flat()));
  let tag = 0;
  const send = (kind, payload: number[] = []) =>
    write(encodeChecked({ kind, tag: (tag = (tag + 1) & 0x7f), payload }));

  /** Writes, lets the chip act, and gives what it said. */
  const say = (...pieces: number[][]) => {
    const before = heard.length;
    write(...pieces);
    chip.runUntil(() => chip.serial.backlog === 0);
    let count;
    do {
      count = heard.length;
      chip.run(7);
    } while (heard.length > count);
    return heard.slice(before);
  };

  const ask = (kind, payload: number[] = []) => {
    const before = messages.length;
    send(kind, payload);
    const asked = tag;
    const reply = () => messages.slice(before).find((m) => m.kind !== KIND.keys && m.tag === asked);
    chip.runUntil(() => reply() !== undefined, 100);
    return reply();
  };

  chip.runUntil(() => heard.includes(0xf7));
  return { chip, port, heard, messages, latches, write, send, say, ask };
}

/** The same, set up for its wiring, at speed, and kept from missing its host. */
export function setUp({
  tuning = {},
  baudRate = FASTEST_BAUD,
  ...options
}: EmulatorOptions & { tuning?: object; baudRate?: number } = {}) {
  const bench = bare(options);
  const { chip, port, ask, send, messages } = bench;
  ask(KIND.speed, [baudRate === FAST_BAUD ? SPEED.fast : SPEED.fastest]);
  void port.setBaudRate(baudRate);
  chip.run(1);
  ask(KIND.setup, setupPayload(chip.wiring, { ...DEFAULT_TUNING, ...tuning }));
  let cancel;
  const beat = () => {
    // Silence on a pin that cannot sound: it has no reply to get in a key report's way.
    send(KIND.tone, [0, 0, 0, 0, 0, 0, 0]);
    cancel = chip.after(300, beat);
  };
  beat();
  chip.run(1);

  /** Takes the changes reported since the last call. */
  let last = 0;
  const changes = () =>
    messages
      .splice(0)
      .filter(({ kind }) => kind === KIND.keys)
      .map((message) => ({ switches: switchesIn(message), atMs: message.startMs }))
      .filter(({ switches }) => switches !== last && ((last = switches), true));

  return { ...bench, changes, die: () => cancel() };
}
