import type { WriteStream } from 'node:tty';
import type { Rgb } from '../../grid/colour.ts';

/** Bits of colour that a terminal shows: none, 16 colours, 256, or all. */
export type Depth = 1 | 4 | 8 | 24;

/** The terminal's own colour, in place of a colour's code. */
export const DEFAULT_COLOUR = -1;

export function depthOf(output: WriteStream, env: NodeJS.ProcessEnv): Depth {
  // An empty NO_COLOR counts as unset, and CI says nothing about a terminal that someone is at.
  const { NO_COLOR: noColour, CI: _ci, ...rest } = env;
  const depth = noColour || !output.isTTY ? 1 : (output.getColorDepth(rest) as Depth);
  const saysTruecolor = /^(truecolor|24bit)$/.test(env['COLORTERM'] ?? '');
  return depth > 1 && saysTruecolor && !env['FORCE_COLOR'] ? 24 : depth;
}

const CUBE_LEVELS = [0, 95, 135, 175, 215, 255];

function nearestOf256(colour: Rgb): number {
  const step = (value: number): number =>
    value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40));
  const [red, green, blue] = colour;
  const greyStep = Math.min(23, Math.max(0, Math.round(((red + green + blue) / 3 - 8) / 10)));
  const errorOf = (shown: (value: number) => number): number =>
    colour.reduce((sum, value) => sum + (value - shown(value)) ** 2, 0);
  return errorOf(() => 8 + greyStep * 10) < errorOf((value) => CUBE_LEVELS[step(value)] ?? 0)
    ? 232 + greyStep
    : 16 + 36 * step(red) + 6 * step(green) + step(blue);
}

/** Goes by hue, not by distance, so that a dim colour stays that colour and never turns black. */
function nearestOf16(colour: Rgb): number {
  const [most, least] = [Math.max(...colour), Math.min(...colour)];
  if (most < 36) return 0;
  if (most - least < 48) return most < 140 ? 8 : most < 215 ? 7 : 15;
  const bit = (value: number): number => (value - least > (most - least) / 2 ? 1 : 0);
  return bit(colour[0]) + 2 * bit(colour[1]) + 4 * bit(colour[2]) + (most > 190 ? 8 : 0);
}

/** A number for the nearest colour that the terminal has. */
export function colourCode(colour: Rgb, depth: Depth): number {
  if (depth === 24) return (colour[0] << 16) | (colour[1] << 8) | colour[2];
  if (depth === 8) return nearestOf256(colour);
  return depth === 4 ? nearestOf16(colour) : DEFAULT_COLOUR;
}

/** The SGR parameters that choose a colour. */
export function parametersOf(
  code: number,
  depth: Depth,
  layer: 'foreground' | 'background',
): string {
  const base = layer === 'foreground' ? 30 : 40;
  if (code === DEFAULT_COLOUR) return `${base + 9}`;
  if (depth === 24) return `${base + 8};2;${code >> 16};${(code >> 8) & 255};${code & 255}`;
  if (depth === 8) return `${base + 8};5;${code}`;
  return `${code < 8 ? base + code : base + 52 + code}`;
}
