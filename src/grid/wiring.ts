import { CELLS, nine, type Cell, type Nine } from './cell.ts';
import type { Key } from './input.ts';

/**
 * A pin by its number, where 14 to 19 are A0 to A5 as on an Uno. The pins that this leaves without
 * a number go by name: a Mega's `D14` to `D19`, and `A6` and above.
 */
export type Pin = number | `${PinLabel['bank']}${number}`;

const A0 = 14;
const UNO_ANALOGUE_PINS = 6;
/** Firmata numbers pins in seven bits. */
const PIN_LIMIT = 128;

/** The pins of our own firmware: all of an Uno's but D0 and D1, which carry the serial link. */
export const USABLE_PINS: readonly Pin[] = Array.from({ length: 18 }, (_, index) => index + 2);

/** The bootloader blinks it, so it cannot take a relay. */
export const BUILT_IN_LED_PIN: Pin = 13;

export const MAX_MATRIX_LINES = 4;
export const MAX_LEDS = 64;
/** What one colour of one LED draws at full brightness. */
export const FULL_CHANNEL_MA = 20;

export const RGB_ORDERS = ['GRB', 'RGB', 'BRG', 'RBG', 'GBR', 'BGR'] as const;
export const COLOUR_ORDERS = [...RGB_ORDERS, ...RGB_ORDERS.map((rgb) => `${rgb}W` as const)];

/** The order in which an LED takes its bytes, one for each letter. */
export type ColourOrder = (typeof COLOUR_ORDERS)[number];

export const LEVELS = ['high', 'low'] as const;
export type Level = (typeof LEVELS)[number];

/** What is connected to which pin. */
export interface Wiring {
  /** Pulled low one at a time, otherwise floating. Diode cathodes face these pins. */
  readonly rowPins: readonly Pin[];
  /** Read through the chip's pull-ups. */
  readonly columnPins: readonly Pin[];
  /** The key at each crossing, as `keys[row][column]`; null where it has no use. */
  readonly keys: readonly (readonly (Key | null)[])[];
  /** A button to ground for each cell. With these, the three members above are ignored. */
  readonly keyPins?: Nine<Pin> | null;
  /** Buttons to ground. */
  readonly startPin: Pin | null;
  readonly colourPin: Pin | null;
  readonly ledPin: Pin;
  /** With 0 there is no strip, and its other members are ignored. */
  readonly ledCount: number;
  /** The LEDs of each cell, counted from 0 along the chain. */
  readonly cellLeds: Nine<readonly number[]>;
  readonly colourOrder: ColourOrder;
  /** A one-colour lamp for each cell. */
  readonly lampPins?: Nine<Pin> | null;
  /** The level that lights a lamp. Default: high. */
  readonly lampActive?: Level;
  readonly piezoPin: Pin | null;
  readonly relayPin?: Pin | null;
  /** The level that switches the relay on. Default: high. */
  readonly relayActive?: Level;
}

export const DEFAULT_WIRING: Wiring = {
  rowPins: [2, 3, 4],
  columnPins: [14, 15, 16],
  keys: [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
  ],
  startPin: 7,
  colourPin: 8,
  ledPin: 6,
  ledCount: 9,
  cellLeds: nine((cell) => [cell]),
  colourOrder: 'GRB',
  piezoPin: 9,
};

/** To spread into a wiring that lacks the part. */
export const NO_MATRIX: Matrix = { rowPins: [], columnPins: [], keys: [] };
export const NO_STRIP: Pick<Wiring, 'ledCount' | 'cellLeds'> = {
  ledCount: 0,
  cellLeds: nine(() => []),
};

/** How the chip and its link are to behave, whatever the wiring. */
export interface BoardTuning {
  /** The most that all LEDs together may draw. */
  readonly currentLimitMa: number;
  /** How long a switch must stay open to count as let go. */
  readonly releaseMs: number;
  /** Whether to step up from 57600 baud. */
  readonly fastLink: boolean;
}

export const DEFAULT_TUNING: BoardTuning = { currentLimitMa: 300, releaseMs: 12, fastLink: true };

export type Matrix = Pick<Wiring, 'rowPins' | 'columnPins' | 'keys'>;

/** With `from` pulled low, `to` reads low. `ground` means that `to` is low by itself. */
export interface Contact {
  readonly from: Pin | 'ground';
  readonly to: Pin;
}

/** A switch that is fitted. A spare one in a matrix has no key. */
export interface KeyContact extends Contact {
  readonly key: Key | null;
}

/** A lamp or a relay: its pin, and the level that turns it on. */
export interface Output {
  readonly pin: Pin;
  readonly active: Level;
}

/** A board's lights: colour LEDs, one-colour lamps that are on or off, or both. */
export type Lighting = 'colour' | 'lamps' | 'both';

export function matrixOf(wiring: Wiring): Matrix {
  return wiring.keyPins ? NO_MATRIX : wiring;
}

/** Every switch: the matrix row by row, or the cells' own buttons; then Start and Colour. */
export function contactsOf(wiring: Wiring): KeyContact[] {
  const { rowPins, columnPins, keys } = matrixOf(wiring);
  const button = (key: Key, pin: Pin | null | undefined): KeyContact[] =>
    pin === null || pin === undefined ? [] : [{ key, from: 'ground', to: pin }];
  return [
    ...rowPins.flatMap((from, row) =>
      columnPins.map((to, column) => ({ key: keys[row]?.[column] ?? null, from, to })),
    ),
    ...CELLS.flatMap((cell) => button(cell, wiring.keyPins?.[cell])),
    ...button('start', wiring.startPin),
    ...button('colour', wiring.colourPin),
  ];
}

/** What lights a cell: its LEDs along the chain, its lamp, or both. */
export function lightOf(
  wiring: Wiring,
  cell: Cell,
): { readonly leds: readonly number[]; readonly lamp: Output | null } {
  const { lampPins, lampActive = 'high' } = wiring;
  return {
    leds: stripPinOf(wiring) === null ? [] : wiring.cellLeds[cell],
    lamp: lampPins ? { pin: lampPins[cell], active: lampActive } : null,
  };
}

export function stripPinOf({ ledPin, ledCount }: Wiring): Pin | null {
  return ledCount > 0 ? ledPin : null;
}

export function relayOf({ relayPin = null, relayActive = 'high' }: Wiring): Output | null {
  return relayPin === null ? null : { pin: relayPin, active: relayActive };
}

export function lightingOf(wiring: Wiring): Lighting {
  if (!wiring.lampPins) return 'colour';
  return stripPinOf(wiring) === null ? 'lamps' : 'both';
}

/** Every pin in use, once for each use. */
export function pinsOf(wiring: Wiring): Pin[] {
  const { rowPins, columnPins } = matrixOf(wiring);
  const { keyPins, startPin, colourPin, lampPins, piezoPin, relayPin } = wiring;
  return [rowPins, columnPins, keyPins, startPin, colourPin, stripPinOf(wiring), lampPins]
    .flat()
    .concat(piezoPin, relayPin)
    .filter((pin) => pin !== null && pin !== undefined);
}

/** A pin as it is printed on a board: A9 is `{ bank: 'A', number: 9 }`. */
export interface PinLabel {
  readonly bank: 'D' | 'A';
  readonly number: number;
}

function isUnoAnalogue(number: number): boolean {
  return number >= A0 && number < A0 + UNO_ANALOGUE_PINS;
}

/** Always the same value for the same label, so that pins can be compared with `===`. */
export function pinAt({ bank, number }: PinLabel): Pin {
  if (bank === 'A') return number < UNO_ANALOGUE_PINS ? A0 + number : `A${number}`;
  return isUnoAnalogue(number) ? `D${number}` : number;
}

export function labelOf(pin: Pin): PinLabel {
  if (typeof pin === 'string')
    return { bank: pin[0] === 'A' ? 'A' : 'D', number: Number(pin.slice(1)) };
  return isUnoAnalogue(pin) ? { bank: 'A', number: pin - A0 } : { bank: 'D', number: pin };
}

/** The number by which our firmware and the emulator know a pin. */
export function unoNumber(pin: Pin): number {
  if (typeof pin === 'number') return pin;
  const { bank, number } = labelOf(pin);
  return bank === 'A' ? A0 + number : number;
}

export function pinName(pin: Pin): string {
  const { bank, number } = labelOf(pin);
  return `${bank}${number}`;
}

/** Reads `D22`, `a0` or `6`, whether or not a given board has that pin. */
export function parsePin(text: string): Pin | undefined {
  const [, bank, digits] = /^([AD]?)(0|[1-9]\d*)$/.exec(text.trim().toUpperCase()) ?? [];
  const number = Number(digits);
  if (!(number < PIN_LIMIT)) return undefined;
  return bank === 'A' || bank === 'D' ? pinAt({ bank, number }) : number;
}
