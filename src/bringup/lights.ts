// What setup and doctor put on the LEDs and the lamps.
import { CELLS, type Cell } from '../grid/cell.ts';
import { FULL_CHANNEL_MA, MAX_LEDS, type Level, type Pin, type Wiring } from '../grid/wiring.ts';
import type { Probe } from '../board/probe.ts';

export interface LightPattern {
  /** The chip drives one chain at a time, and darkens it before it turns to another pin. */
  readonly strip?: { readonly pin: Pin; readonly bytes: Uint8Array };
  /** The lamps to light. The pins of all others float. */
  readonly lamps?: { readonly pins: readonly Pin[]; readonly active: Level };
}

export type Primary = 'R' | 'G' | 'B';

export const NO_LAMPS: LightPattern = { lamps: { pins: [], active: 'low' } };

/** Easy to see and to tell apart, and not dazzling from close by. */
const BRIGHTEST = 96;
/** Low, because the supply has not been tested yet. */
const SAFE_MA = 150;

/** The level at which this many channels together draw that current. */
export function levelFor(channels: number, currentMa: number): number {
  return Math.min(255, Math.floor((255 * currentMa) / (Math.max(1, channels) * FULL_CHANNEL_MA)));
}

/** The longest chain, so that no LED keeps an old colour, with the chosen bytes lit. */
export function chainWith(
  bytesPerLed: number,
  isLit: (led: number, byte: number) => boolean,
): Uint8Array {
  const lit = Array.from({ length: MAX_LEDS * bytesPerLed }, (_, at) =>
    isLit(Math.floor(at / bytesPerLed), at % bytesPerLed),
  );
  const level = Math.min(BRIGHTEST, levelFor(lit.filter(Boolean).length, SAFE_MA));
  return Uint8Array.from(lit, (on) => (on ? level : 0));
}

/** Each cell's LEDs in a primary colour, in white, or dark. Nothing for a board with no strip. */
export function stripLights(
  { ledPin, ledCount, cellLeds, colourOrder }: Wiring,
  colourOf: (cell: Cell) => Primary | 'white' | undefined,
): LightPattern {
  if (ledCount === 0) return {};
  const bytes = chainWith(colourOrder.length, (led, byte) => {
    const cell = CELLS.find((each) => cellLeds[each].includes(led));
    const colour = cell === undefined ? undefined : colourOf(cell);
    return colour === 'white' || colour === colourOrder[byte];
  });
  return { strip: { pin: ledPin, bytes } };
}

/** Nothing for a board with no lamps. */
export function lampLights(
  { lampPins, lampActive = 'high' }: Wiring,
  isLit: (cell: Cell) => boolean,
): LightPattern {
  if (!lampPins) return {};
  return { lamps: { pins: CELLS.filter(isLit).map((cell) => lampPins[cell]), active: lampActive } };
}

export async function show(probe: Probe, { strip, lamps }: LightPattern = {}): Promise<void> {
  if (strip) await probe.writeLeds?.(strip.pin, strip.bytes);
  if (lamps?.active === 'high') await probe.drive?.(lamps.pins, []);
  else if (lamps) await probe.drive?.([], lamps.pins);
}
