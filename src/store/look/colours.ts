// The page's colours, worked out from a venue's accent and background.
import { BLACK, luminance, mix, WHITE, type Rgb } from '../../grid/colour.ts';

/** As in src/page/styles/base.css. */
export const USUAL_COLOURS = { background: '#0c0f20', accent: '#ffcb5c', alarm: '#ff7a85' };
/** WCAG's least contrast for text at levels AA and AAA. */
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
function inkOn(ground: Rgb): Rgb {
  return contrast(ground, BLACK) > contrast(ground, WHITE) ? BLACK : WHITE;
}

/** The page's CSS variables. With neither colour given, the style sheet's own stand. */
export function coloursOf(
  accent: string | null,
  background: string | null,
): Record<string, string> {
  if (accent === null && background === null) return {};
  const ground = parseColour(background ?? USUAL_COLOURS.background);
  const fill = parseColour(accent ?? USUAL_COLOURS.accent);
  const ink = inkOn(ground);
  const paper = ink === BLACK ? WHITE : BLACK;
  // A ground of middling lightness has no contrast to spare, so its panels go the other way.
  const hasRoom = contrast(ground, ink) > 10;
  const panel = ink === WHITE && hasRoom ? mix(ground, ink, 0.05) : mix(ground, paper, 0.45);
  const raised = hasRoom ? mix(ground, ink, 0.12) : mix(ground, paper, 0.25);
  /** The colour, moved towards the ink only as far as it must be to read on every surface. */
  const readable = (colour: Rgb, least: number): Rgb =>
    Array.from({ length: 50 }, (_, step) => mix(colour, ink, step / 50)).find((tried) =>
      [ground, panel, raised].every((surface) => contrast(tried, surface) >= least),
    ) ?? ink;
  const colours = {
    '--night': ground,
    '--backdrop': ground,
    '--panel': panel,
    '--raised': raised,
    '--rule': mix(ground, ink, 0.22),
    '--foreground': readable(mix(ink, ground, 0.06), AAA),
    '--soft': readable(mix(ink, ground, 0.32), AA),
    '--faint': mix(ground, ink, 0.45),
    '--alarm': readable(parseColour(USUAL_COLOURS.alarm), AA),
    '--accent': fill,
    '--accent-fill': fill,
    '--accent-text': readable(fill, AA),
    '--on-accent': inkOn(fill),
  };
  const written = Object.entries(colours).map(([name, rgb]) => [name, hexOf(rgb)] as const);
  return { ...Object.fromEntries(written), 'color-scheme': ink === BLACK ? 'light' : 'dark' };
}
