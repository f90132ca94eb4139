// Names and advice that the messages of setup and doctor share.
import { CELL_NAMES, type Nine } from '../grid/cell.ts';
import type { Rgb } from '../grid/colour.ts';
import type { Key } from '../grid/input.ts';
import { pinName, type Pin } from '../grid/wiring.ts';

export const PLACES: Nine<string> = [
  'top-left',
  'top-middle',
  'top-right',
  'middle-left',
  'centre',
  'middle-right',
  'bottom-left',
  'bottom-middle',
  'bottom-right',
];

const BUTTON_NAMES = { start: 'Start', colour: 'Colour', hint: 'Hint', undo: 'Undo' };

/** As a person says it: `B2` or `Start`. */
export function keyLabel(key: Key): string {
  return typeof key === 'number' ? CELL_NAMES[key] : BUTTON_NAMES[key];
}

export function colourName([red, green, blue]: Rgb): string {
  if (red > 0 && green > 0 && blue > 0) return 'white';
  if (red > 0) return 'red';
  if (green > 0) return 'green';
  return blue > 0 ? 'blue' : '-';
}

const LIST = new Intl.ListFormat('en-GB');

export function listOf(words: readonly string[]): string {
  return LIST.format(words);
}

/** Always with the word, because A1 and A2 are names of keys too. */
export function pinsNamed(pins: readonly Pin[]): string {
  return `${pins.length === 1 ? 'pin' : 'pins'} ${listOf(pins.map(pinName))}`;
}

export function keysNamed(keys: readonly Key[]): string {
  return `${keys.length === 1 ? 'key' : 'keys'} ${listOf(keys.map(keyLabel))}`;
}

export const NO_LIGHT_ADVICE =
  'Check that the LEDs have 5 V and share ground with the board, and that the data wire goes to ' +
  'the end marked DIN, not DOUT. They must be WS2812 or alike, not four-leg RGB LEDs or an analogue strip.';

export const WRONG_TIMING_ADVICE =
  'A "Nano" whose chip is marked LGT8F328P passes for an ATmega328P, but its timing scrambles ' +
  'colour LEDs. Use a real ATmega328P, or one-colour lamps.';

export const SCRAMBLED_ADVICE = `Shorten the data wire, and check the shared ground. ${WRONG_TIMING_ADVICE}`;

export const DARK_LAMP_ADVICE =
  'Check both its wires, and turn it round in its holder: an LED lights only one way.';

export function brokenChainAdvice(led: number): string {
  return led === 0
    ? 'The first LED is dark: check its power and that the data wire goes to its DIN.'
    : `The chain stops before LED ${led + 1}: check the joint from DOUT of LED ${led} ` +
        `to DIN of LED ${led + 1}, and that LED's power. If they are good, replace it.`;
}

export const NO_SOUND_ADVICE =
  'Check that the piezo goes from its pin to ground, and that it is a passive one: ' +
  'an active buzzer cannot play notes.';

export const FIRMATA_ADVICE =
  "A strip needs node-pixel's build of Firmata, and sound needs Ninelight's own firmware.";
