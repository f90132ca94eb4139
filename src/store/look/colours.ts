// The page's colours, worked out from a venue's accent and background.
import { BLACK, luminance, mix, WHITE, type Rgb } from '../../grid/colour.ts';

/** As in src/page/styles/base.css. */
export const USUAL_COLOURS = { background: '#0c0f20', accent: '#ffcb5c', alarm: '#ff7a85' };
/** WCAG's minimum contrast for text at levels AA and AAA. */
const AA = 4.5;
const AAA = 7;

export function parseColour(hex: string): Rgb {
  const channel = (at: number): number => parseInt(hex.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

function hexOf(colour: Rgb): string {
  return `#${colour.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

export function contrast(a: Rgb, b: Rgb): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Black or white, of which one always reaches AA. */
function textColourOn(base: Rgb): Rgb {
  return contrast(base, BLACK) > contrast(base, WHITE) ? BLACK : WHITE;
}

/** The page's CSS variables. None if neither colour is given, so the style sheet's apply. */
export function coloursOf(
  accent: string | null,
  background: string | null,
): Record<string, string> {
  if (accent === null && background === null) return {};
  const base = parseColour(background ?? USUAL_COLOURS.background);
  const fill = parseColour(accent ?? USUAL_COLOURS.accent);
  const text = textColourOn(base);
  const opposite = text === BLACK ? WHITE : BLACK;
  // A mid-tone background has no contrast to spare, so its panels move away from the text colour.
  const hasRoom = contrast(base, text) > 10;
  const panel = text === WHITE && hasRoom ? mix(base, text, 0.05) : mix(base, opposite, 0.45);
  const raised = hasRoom ? mix(base, text, 0.12) : mix(base, opposite, 0.25);
  /** The colour, mixed with the text colour until it is readable on every surface. */
  const readable = (colour: Rgb, minimum: number): Rgb =>
    Array.from({ length: 50 }, (_, step) => mix(colour, text, step / 50)).find((tried) =>
      [base, panel, raised].every((surface) => contrast(tried, surface) >= minimum),
    ) ?? text;
  const colours = {
    '--night': base,
    '--backdrop': base,
    '--panel': panel,
    '--raised': raised,
    '--rule': mix(base, text, 0.22),
    '--foreground': readable(mix(text, base, 0.06), AAA),
    '--soft': readable(mix(text, base, 0.32), AA),
    '--faint': mix(base, text, 0.45),
    '--alarm': readable(parseColour(USUAL_COLOURS.alarm), AA),
    '--accent': fill,
    '--accent-fill': fill,
    '--accent-text': readable(fill, AA),
    '--on-accent': textColourOn(fill),
  };
  const variables = Object.entries(colours).map(([name, rgb]) => [name, hexOf(rgb)] as const);
  return { ...Object.fromEntries(variables), 'color-scheme': text === BLACK ? 'light' : 'dark' };
}
