import { nine, type Nine } from './cell.ts';

/** Red, green and blue, each a whole number from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number];

/** The colours of the nine cells at one instant. */
export type Frame = Nine<Rgb>;

export const BLACK: Rgb = [0, 0, 0];
export const WHITE: Rgb = [255, 255, 255];
export const DARK_FRAME: Frame = nine(() => BLACK);

/** The colour `share` of the way from one colour to another. */
export function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const part = Math.min(1, Math.max(0, share));
  return [
    Math.round(from[0] + (to[0] - from[0]) * part),
    Math.round(from[1] + (to[1] - from[1]) * part),
    Math.round(from[2] + (to[2] - from[2]) * part),
  ];
}

export function dim(colour: Rgb, share: number): Rgb {
  return mix(BLACK, colour, share);
}

export function sameColour(a: Rgb, b: Rgb): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}

export function isDark(colour: Rgb): boolean {
  return sameColour(colour, BLACK);
}

export function sameFrame(a: Frame, b: Frame): boolean {
  return a.every((colour, cell) => sameColour(colour, b[cell] ?? BLACK));
}

/** As WCAG defines it: from 0 for black to 1 for white. */
export function luminance(colour: Rgb): number {
  const linear = (channel: number): number =>
    channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2]);
}
