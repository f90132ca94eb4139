// How a wiring is described to the chip, and what the bits of its key reports then mean.
import { CELLS } from '../../grid/cell.ts';
import type { Key } from '../../grid/input.ts';
import {
  lightingOf,
  matrixOf,
  MAX_LEDS,
  MAX_MATRIX_LINES,
  relayOf,
  RGB_ORDERS,
  stripPinOf,
  unoNumber,
  type BoardTuning,
  type Lighting,
  type Output,
  type Pin,
  type Wiring,
} from '../../grid/wiring.ts';
import { NONE, toSeptets } from './protocol.ts';

const FIRST_BUTTON_BIT = MAX_MATRIX_LINES * MAX_MATRIX_LINES;
const OPTION = { lampsActiveLow: 1, relayActiveLow: 2, hasWhite: 4 };

type Extras = Partial<Pick<Wiring, 'keyPins' | 'lampPins' | 'lampActive'>> & {
  readonly firstLampPixel?: number;
  readonly relay: Output | null;
  readonly hasWhite?: boolean;
};

function pinByte(pin: Pin | null | undefined): number {
  return pin === null || pin === undefined ? NONE : unoNumber(pin);
}

function padded(
  pins: readonly (Pin | null)[] | null | undefined,
  length = MAX_MATRIX_LINES,
): number[] {
  return Array.from({ length }, (_, place) => pinByte(pins?.[place]));
}

function tuningBytes({ releaseMs, currentLimitMa }: BoardTuning): number[] {
  return [...toSeptets(releaseMs, 2), ...toSeptets(currentLimitMa, 2)];
}

/** The end of a set-up. It is left out if unused, since a short message survives more noise. */
function extraBytes({
  keyPins,
  lampPins,
  lampActive,
  firstLampPixel = 0,
  relay,
  hasWhite,
}: Extras): number[] {
  return [
    ...padded(keyPins, CELLS.length),
    ...padded(lampPins, CELLS.length),
    firstLampPixel,
    pinByte(relay?.pin),
    (lampActive === 'low' ? OPTION.lampsActiveLow : 0) |
      (relay?.active === 'low' ? OPTION.relayActiveLow : 0) |
      (hasWhite ? OPTION.hasWhite : 0),
  ];
}

/** One for each cell's LEDs, so that a frame costs the same on any panel; then one for each lamp. */
export function pixelCount(lighting: Lighting): number {
  return (lighting === 'both' ? 2 : 1) * CELLS.length;
}

export function setupPayload(wiring: Wiring, tuning: BoardTuning): number[] {
  const { rowPins, columnPins } = matrixOf(wiring);
  const pixels = pixelCount(lightingOf(wiring));
  const cellOfEachLed = Array.from(
    { length: wiring.ledCount },
    (_, led) => CELLS.find((cell) => wiring.cellLeds[cell].includes(led)) ?? NONE,
  );
  const extras = {
    ...wiring,
    firstLampPixel: pixels - CELLS.length,
    relay: relayOf(wiring),
    hasWhite: stripPinOf(wiring) !== null && wiring.colourOrder.endsWith('W'),
  };
  const needsExtras = wiring.keyPins || wiring.lampPins || extras.relay || extras.hasWhite;
  return [
    ...tuningBytes(tuning),
    ...padded(rowPins),
    ...padded(columnPins),
    ...padded([wiring.startPin, wiring.colourPin]),
    pinByte(stripPinOf(wiring)),
    RGB_ORDERS.findIndex((order) => wiring.colourOrder.startsWith(order)),
    pixels,
    wiring.ledCount,
    ...cellOfEachLed,
    ...(needsExtras ? extraBytes(extras) : []),
  ];
}

/** No keys, and LEDs that take the bytes of their pixels as they are. */
export function bareChainPayload(
  pin: Pin | null,
  leds: number,
  tuning: BoardTuning,
  relay: Output | null = null,
): number[] {
  return [
    ...tuningBytes(tuning),
    ...padded([], 3 * MAX_MATRIX_LINES),
    pinByte(pin),
    RGB_ORDERS.indexOf('RGB'),
    leds,
    leds,
    ...Array.from({ length: leds }, (_, led) => led),
    ...(relay || leds > MAX_LEDS ? extraBytes({ relay }) : []),
  ];
}

/** The bits that stand for each key. Start can have two: a button, and a spare key. */
export function switchBits(wiring: Wiring): ReadonlyMap<Key, number> {
  const bits = new Map<Key, number>();
  const add = (key: Key | null, bit: number): void => {
    if (key !== null) bits.set(key, (bits.get(key) ?? 0) | (1 << bit));
  };
  matrixOf(wiring).keys.forEach((keys, row) =>
    keys.forEach((key, column) => add(key, row * MAX_MATRIX_LINES + column)),
  );
  if (wiring.keyPins) CELLS.forEach(add);
  if (wiring.startPin !== null) add('start', FIRST_BUTTON_BIT);
  if (wiring.colourPin !== null) add('colour', FIRST_BUTTON_BIT + 1);
  return bits;
}
