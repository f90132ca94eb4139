import { BLACK, mix, type Rgb } from '../../grid/colour.ts';
import type { Scene } from '../../scene/scene.ts';
import type { TextStyle } from '../output/canvas.ts';

export const THEME = {
  background: [14, 16, 22],
  darkKey: [42, 46, 58],
  line: [84, 92, 112],
  faint: [112, 120, 138],
  soft: [164, 172, 188],
  bright: [240, 243, 248],
  focus: [60, 120, 255],
  accent: [90, 210, 240],
  gold: [255, 208, 80],
  good: [90, 220, 130],
  bad: [255, 100, 96],
} as const satisfies Record<string, Rgb>;

export const FAINT: TextStyle = { foreground: THEME.faint };
export const SOFT: TextStyle = { foreground: THEME.soft };
export const STRONG: TextStyle = { foreground: THEME.bright, bold: true };
export const KEY_NAME: TextStyle = { foreground: THEME.accent, bold: true };
export const WARNING: TextStyle = { foreground: THEME.gold };

/** Four corners, then the horizontal and vertical sides. */
export const OUTLINES = { plain: '╭╮╰╯─│', double: '╔╗╚╝═║', dashed: '++++╍╏' } as const;

export const ENDING_COLOURS: Readonly<Record<NonNullable<Scene['ending']>, Rgb>> = {
  win: THEME.good,
  perfect: THEME.gold,
  loss: THEME.bad,
  draw: THEME.accent,
};

/** An LED's light on a surface that has a colour of its own when the LED is dark. */
export function glowing(surface: Rgb, light: Rgb): Rgb {
  const unlit = mix(surface, BLACK, Math.max(...light) / 255);
  const channel = (index: 0 | 1 | 2): number => Math.min(255, unlit[index] + light[index]);
  return [channel(0), channel(1), channel(2)];
}

/** Bold text, dark or light, whichever reads better on a colour. */
export function boldOn([red, green, blue]: Rgb): TextStyle {
  const isLight = 0.3 * red + 0.59 * green + 0.11 * blue > 125;
  return { foreground: isLight ? THEME.background : THEME.bright, bold: true };
}
