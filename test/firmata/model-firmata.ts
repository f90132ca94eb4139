// Firmata's messages, for boards whose chips cannot be emulated here.
import { contactsOf, labelOf } from '../../src/grid/wiring.ts';

const range = (length, from = 0) => Array.from({ length }, (_, at) => from + at);

/** `analogue` is the pin of each channel, and `legs` gives the pins that are another pin again. */
export const LEONARDO = {
  pinCount: 30,
  analogue: range(12, 18),
  legs: { 24: 4, 25: 6, 26: 8, 27: 9, 28: 10, 29: 12 },
};
export const ESP32 = { pinCount: 40, analogue: [36, 37, 38, 39, 32, 33, 34, 35] };
export const NO_ANALOGUE_MODULE = { pinCount: 20, analogue: [], ignores: [0x69] };

const OUTPUT = 1;

/** A board with a button to ground or a lamp on each pin of `wiring`. */
export function modelFirmata(
  { pinCount, analogue, legs = {}, ignores = [], sysexByteMs = 0 },
  wiring,
) {
  const legOf = (index) => legs[index] ?? index;
  const [modes, levels, grounded, reported] = [new Map(), new Map(), new Set(), new Map()];
  const isDriven = (leg, level) => modes.get(leg) === OUTPUT && (levels.get(leg) ?? 0) === level;
  const isHigh = (leg) => !grounded.has(leg) && !isDriven(leg, 0);
  let [listener, input, busyUntil] = [(_bytes) => {}, [], 0];

  function send(bytes) {
    const delayMs = bytes[0] === 0xf0 ? sysexByteMs : 0;
    for (const piece of delayMs ? bytes.map((byte) => [byte]) : [bytes]) {
      busyUntil = Math.max(busyUntil, Date.now()) + delayMs;
      setTimeout(() => listener(Uint8Array.from(piece)), busyUntil - Date.now());
    }
  }

  function report() {
    for (const [port, last] of reported) {
      const value = range(8).reduce((sum, bit) => sum | (+isHigh(legOf(8 * port + bit)) << bit), 0);
      if (value !== last) send([0x90 | port, value & 0x7f, value >> 7]);
      reported.set(port, value);
    }
  }

  const modesOf = (index) =>
    index < 2 ? [] : [0, 1, 1, 1, 11, 1, ...(analogue.includes(index) ? [2, 10] : [])];
  const replies = {
    0x79: [0x79, 2, 5, ...Array.from('Model', (letter) => [letter.charCodeAt(0), 0]).flat()],
    0x6b: [0x6c, ...range(pinCount).flatMap((index) => [...modesOf(index), 0x7f])],
    0x69: [0x6a, ...range(pinCount).map((index) => analogue.indexOf(index) & 0x7f)],
  };

  function take(byte) {
    if (byte >= 0x80 && byte !== 0xf7) input = [];
    const length = input.push(byte);
    const [command, first, second] = input;
    const [kind, port] = [command & 0xf0, command & 0x0f];
    if (byte === 0xf9) send([0xf9, 2, 5]);
    else if (command === 0xf0 && byte === 0xf7 && length === 3) {
      if (!ignores.includes(first)) send([0xf0, ...replies[first], 0xf7]);
    } else if (command === 0xf4 && length === 3) {
      modes.set(legOf(first), second);
      levels.delete(legOf(first));
    } else if (kind === 0xd0 && length === 2) {
      if (first) reported.set(port, undefined);
      else reported.delete(port);
    } else if (kind === 0x90 && length === 3) {
      const value = first | (second << 7);
      for (const bit of range(8)) levels.set(legOf(8 * port + bit), (value >> bit) & 1);
    }
    report();
  }

  const legNamed = (pin) => {
    const { bank, number } = labelOf(pin);
    return legOf(bank === 'A' ? (analogue[number] ?? pin) : number);
  };
  return {
    wiring,
    openPort: () => ({
      name: 'COM3',
      write: (bytes) => bytes.forEach(take),
      onData(given) {
        listener = given;
        return () => {};
      },
      onLost: () => () => {},
      async setBaudRate() {},
      async close() {},
    }),
    setKey(key, down) {
      const { to } = contactsOf(wiring).find((contact) => contact.key === key);
      grounded[down ? 'add' : 'delete'](legNamed(to));
      report();
    },
    lamps: () => wiring.lampPins.map((pin) => isDriven(legNamed(pin), 1)),
    colours: () => [],
    noticed: () => false,
    wait: (ms) => new Promise((done) => setTimeout(done, ms)),
  };
}
