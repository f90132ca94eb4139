// From the pins of a wiring to those that a board says that it has.
import { Failure } from '../../common/errors.ts';
import { quoted } from '../../common/printable.ts';
import {
  labelOf,
  matrixOf,
  NO_STRIP,
  pinAt,
  pinName,
  pinsOf,
  stripPinOf,
  type Pin,
  type Wiring,
} from '../../grid/wiring.ts';
import { isFirmata, NOT_ANALOGUE, POLL_MS, type IoPlugin } from './io.ts';

/** node-pixel's firmware takes a strip's pin in five bits. */
const LAST_STRIP_PIN = 31;
/** A Leonardo or a Micro reports 30 pins, of which 18 to 29 are A0 to A11. */
const LEONARDO = { pinCount: 30, firstAnalogue: 18, analogueCount: 12 };
/** Its A6 to A11 are D4, D6, D8, D9, D10 and D12 again. */
const LEONARDO_REPEATS = new Map([4, 6, 8, 9, 10, 12].map((index, at) => [24 + at, index]));
const FIX = 'Change the wiring, or run `ninelight setup --board firmata`.';

function channelOf({ pins, analogPins }: IoPlugin, index: number): number | undefined {
  if (!analogPins.includes(index)) return undefined;
  const channel = pins[index]?.analogChannel ?? NOT_ANALOGUE;
  return channel === NOT_ANALOGUE ? analogPins.indexOf(index) : channel;
}

function isDigital({ pins, MODES }: IoPlugin, index: number): boolean {
  // With `skipCapabilities`, nothing is known of any pin.
  if (pins.every(({ supportedModes }) => supportedModes.length === 0)) return index in pins;
  const modes = pins[index]?.supportedModes ?? [];
  return modes.includes(MODES.INPUT) || modes.includes(MODES.OUTPUT);
}

/** The first number of a physical pin that the board reports under two. */
function firstIndexOf({ pins, analogPins }: IoPlugin, index: number): number {
  const isLeonardo =
    pins.length === LEONARDO.pinCount &&
    analogPins.length === LEONARDO.analogueCount &&
    analogPins[0] === LEONARDO.firstAnalogue;
  return isLeonardo ? (LEONARDO_REPEATS.get(index) ?? index) : index;
}

/** Every pin that can take a key or a lamp, once. */
export function digitalPinsOf(plugin: IoPlugin): Pin[] {
  const [first = 0] = plugin.analogPins;
  // Analogue inputs that are scattered among the pins, as an ESP32's are, go by their GPIO numbers.
  const hasAnalogueRow = plugin.analogPins.every(
    (index) => channelOf(plugin, index) === index - first,
  );
  return [...plugin.pins.keys()]
    .filter((index) => isDigital(plugin, index) && firstIndexOf(plugin, index) === index)
    .map((index) => {
      const channel = hasAnalogueRow ? channelOf(plugin, index) : undefined;
      return pinAt({ bank: channel === undefined ? 'D' : 'A', number: channel ?? index });
    });
}

/** Such as `D2 to D13, A0 to A5`. */
function describe(pins: readonly Pin[]): string {
  const isNext = (pin: Pin | undefined, before: Pin | undefined): boolean =>
    pin !== undefined &&
    before !== undefined &&
    pin === pinAt({ ...labelOf(before), number: labelOf(before).number + 1 });
  const firsts = pins.filter((pin, at) => !isNext(pin, pins[at - 1])).map(pinName);
  const lasts = pins.filter((pin, at) => !isNext(pins[at + 1], pin)).map(pinName);
  return firsts.map((first, at) => [...new Set([first, lasts[at]])].join(' to ')).join(', ');
}

function findIndex(plugin: IoPlugin, pin: Pin): number | undefined {
  const { bank, number } = labelOf(pin);
  const analogue = plugin.analogPins.find((index) => channelOf(plugin, index) === number);
  // Where there are no A pins, as on a Pi, 14 to 19 are numbers like any other.
  const plain = plugin.analogPins.length === 0 && typeof pin === 'number' ? pin : analogue;
  const index = bank === 'D' ? number : plain;
  return index !== undefined && isDigital(plugin, index) ? firstIndexOf(plugin, index) : undefined;
}

/** The plug-in's own number for a pin. Throws a `Failure` if it has none that is digital. */
export function indexOf(plugin: IoPlugin, pin: Pin): number {
  const index = findIndex(plugin, pin);
  if (index !== undefined) return index;
  const has = describe(digitalPinsOf(plugin)) || 'none';
  throw new Failure(`The board has no digital pin ${pinName(pin)}. It has ${has}. ${FIX}`);
}

/** The first of `names` that means the same pin: an Uno's D14 is its A0, a Leonardo's A6 its D4. */
export function nameAmong(plugin: IoPlugin, names: readonly Pin[], pin: Pin): Pin | undefined {
  const index = findIndex(plugin, pin);
  return index === undefined ? undefined : names.find((name) => findIndex(plugin, name) === index);
}

/** The fault, if two of these pins are one. */
export function clashAmong(plugin: IoPlugin, pins: readonly Pin[]): string | undefined {
  for (const [at, pin] of pins.entries()) {
    const other = nameAmong(plugin, pins.slice(0, at), pin);
    if (other === undefined) continue;
    const names = [...new Set([other, pin])].map(pinName).join(', which is also ');
    return `The wiring has two uses for ${names}. ${FIX}`;
  }
  return undefined;
}

export function stripIndexOf(plugin: IoPlugin, pin: Pin): number {
  const index = indexOf(plugin, pin);
  if (index <= LAST_STRIP_PIN) return index;
  throw new Failure(
    `node-pixel cannot drive a strip on ${pinName(pin)}. Move it to a pin up to D${LAST_STRIP_PIN}.`,
  );
}

export function hasNodePixel(plugin: IoPlugin): boolean {
  return isFirmata(plugin) && /node.?pixel/i.test(plugin.firmware.name);
}

/** The wiring less what this board cannot drive, and why. Throws a `Failure` if it is of no use. */
export function fitWiring(
  plugin: IoPlugin,
  wanted: Wiring,
  sound: boolean,
): { readonly wiring: Wiring; readonly warnings: readonly string[] } {
  let wiring = wanted;
  const warnings: string[] = [];
  const scanMs = matrixOf(wiring).rowPins.length * POLL_MS;
  if (!isFirmata(plugin) && scanMs > 0) {
    warnings.push(`This plug-in scans slowly: a press under ${scanMs + POLL_MS} ms can be missed.`);
  }
  if (wiring.piezoPin !== null && (isFirmata(plugin) || !sound)) {
    wiring = { ...wiring, piezoPin: null };
    warnings.push("The board's sound is off, since a tone would fill the link and delay the keys.");
  }
  if (stripPinOf(wiring) !== null && !hasNodePixel(plugin)) {
    const name = isFirmata(plugin) ? plugin.firmware.name : (plugin.name ?? 'This plug-in');
    const cannot = `${quoted(name)} cannot drive a strip`;
    const fix = 'set wiring.led_pin = "none"';
    if (!wiring.lampPins) {
      throw new Failure(`${cannot}. Upload node-pixel's firmware, or name lamps, or ${fix}.`);
    }
    wiring = { ...wiring, ...NO_STRIP };
    warnings.push(`${cannot}, so only the lamps are lit. If there is no strip, ${fix}.`);
  }
  const stripPin = stripPinOf(wiring);
  for (const pin of pinsOf(wiring)) indexOf(plugin, pin);
  const clash = clashAmong(plugin, pinsOf(wiring));
  if (clash) throw new Failure(clash);
  if (stripPin !== null) stripIndexOf(plugin, stripPin);
  return { wiring, warnings };
}
