// The colours that the chip's own games paint with. Each is stored ready for the LEDs.
import { COLOURS, YOUR_TURN_GLOW } from '../../games/echo/effects.ts';
import { BLACK, dim, mix, WHITE, type Rgb } from '../../grid/colour.ts';
import type { Palette } from '../../kit/palette.ts';
import { GLOW } from '../../scene/play-lights.ts';

/** How many colours the Colour button can step through. */
export const LIT_COLOURS = 4;

function numbered(name: string, colours: readonly Rgb[]): Record<string, Rgb> {
  return Object.fromEntries(colours.map((colour, index) => [`${name}_${index}`, colour]));
}

/** By the names that the firmware has for them, in its order. */
export function paletteEntries(palette: Palette): Record<string, Rgb> {
  const { lit, sides, waiting, good, bad, target, tints } = palette;
  const keys = COLOURS[palette.name];
  return {
    DARK: BLACK,
    ...numbered(
      'LIT',
      Array.from({ length: LIT_COLOURS }, (_, index) => lit[index] ?? BLACK),
    ),
    ...Object.fromEntries(Object.entries(tints).map(([name, rgb]) => [name.toUpperCase(), rgb])),
    ...numbered('SIDE', [sides.green, sides.red]),
    ...numbered('WAITING', [dim(sides.green, waiting.green), dim(sides.red, waiting.red)]),
    ...numbered('SIDE_GLOW', [dim(sides.green, GLOW), dim(sides.red, GLOW)]),
    GOOD: good,
    GOOD_GLOW: dim(good, GLOW),
    BAD: bad,
    BAD_GLOW: dim(bad, GLOW),
    GOLD: target,
    GOLD_GLOW: dim(target, GLOW),
    MARK: dim(WHITE, GLOW),
    REFUSED: mix(BLACK, tints.violet, 0.5),
    ...numbered('KEY', keys),
    ...numbered(
      'KEY_GLOW',
      keys.map((colour) => dim(colour, YOUR_TURN_GLOW)),
    ),
  };
}
