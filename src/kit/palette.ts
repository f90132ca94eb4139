import type { PaletteName, Side } from '../grid/choices.ts';
import type { Rgb } from '../grid/colour.ts';

/** Colours by name, which every palette keeps apart. */
export type Tint = 'green' | 'yellow' | 'orange' | 'red' | 'violet' | 'blue' | 'white';

/** Colours as a screen shows them; `toLedFrame` makes them right for LEDs. */
export interface Palette {
  readonly name: PaletteName;
  /** The colours of a lit cell, which the Colour button steps through. */
  readonly lit: readonly [Rgb, ...Rgb[]];
  /** The middle one of three states. */
  readonly half: Rgb;
  readonly target: Rgb;
  readonly sides: Readonly<Record<Side, Rgb>>;
  /** How bright each side stays while the other moves. The eye takes green for far brighter than red. */
  readonly waiting: Readonly<Record<Side, number>>;
  readonly good: Rgb;
  readonly bad: Rgb;
  /** In place of `bad` for the time warning in a round with a target, so that the two differ. */
  readonly badBesideTarget: Rgb;
  readonly tints: Readonly<Record<Tint, Rgb>>;
}

const STANDARD: Palette = {
  name: 'standard',
  lit: [
    [0, 120, 255],
    [0, 255, 200],
    [255, 60, 150],
    [110, 255, 0],
  ],
  half: [150, 0, 220],
  target: [255, 190, 0],
  sides: { green: [0, 255, 0], red: [255, 0, 0] },
  waiting: { green: 0.45, red: 0.6 },
  good: [0, 255, 80],
  bad: [255, 0, 0],
  badBesideTarget: [255, 0, 0],
  tints: {
    green: [0, 255, 60],
    yellow: [255, 230, 0],
    orange: [255, 130, 0],
    red: [255, 0, 0],
    violet: [180, 60, 255],
    blue: [0, 120, 255],
    white: [170, 170, 170],
  },
};

/** Nothing here depends on telling red from green: colours differ along blue to yellow, or in lightness. */
const COLOUR_BLIND: Palette = {
  name: 'colour-blind',
  lit: [
    [0, 170, 255],
    [0, 255, 255],
    [200, 200, 255],
  ],
  half: [90, 0, 170],
  target: [255, 220, 0],
  sides: { green: [0, 120, 255], red: [255, 140, 0] },
  waiting: { green: 0.6, red: 0.55 },
  good: [0, 170, 255],
  bad: [255, 110, 0],
  badBesideTarget: [150, 90, 255],
  tints: {
    green: [0, 220, 255],
    yellow: [255, 255, 60],
    orange: [255, 160, 0],
    red: [190, 60, 0],
    violet: [200, 150, 255],
    blue: [0, 60, 255],
    white: [170, 170, 170],
  },
};

export const PALETTES: Readonly<Record<PaletteName, Palette>> = {
  standard: STANDARD,
  'colour-blind': COLOUR_BLIND,
};
