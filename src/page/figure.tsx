// The shapes that a cell can show, and the shades of its colour.
import type { VNode } from 'preact';
import { BLACK, luminance, mix, WHITE, type Rgb } from '../grid/colour.ts';
import type { Shape } from '../kit/game.ts';

const DISC = 'M50 6a44 44 0 0 0 0 88 44 44 0 0 0 0-88z';
const DIAMOND =
  'M41 2.5a13 13 0 0 1 18 0L97.5 41a13 13 0 0 1 0 18L59 97.5a13 13 0 0 1-18 0L2.5 59a13 13 0 0 1 0-18z';

/** In a square of 100. Any two are told apart without colour. */
const SHAPES: Readonly<Record<Shape, { body: string; emblem?: string }>> = {
  disc: { body: DISC },
  diamond: { body: DIAMOND },
  crown: {
    body: DISC,
    emblem:
      'M31 61 26 39l13 9 11-17 11 17 13-9-5 22zM31 65h38v5H31z' +
      'M50 23a4 4 0 0 0 0 8 4 4 0 0 0 0-8M25 32a3.5 3.5 0 0 0 0 7 3.5 3.5 0 0 0 0-7' +
      'M75 32a3.5 3.5 0 0 0 0 7 3.5 3.5 0 0 0 0-7',
  },
  mitre: {
    body: DIAMOND,
    emblem:
      'M34 61c-4-6-8-10-7-15 2-8 14-7 20.5 0v15zM66 61c4-6 8-10 7-15-2-8-14-7-20.5 0v15z' +
      'M34 65h32v5H34zM48.5 21h3v5h5v3h-5v9h-3v-9h-5v-3h5z',
  },
  cross: { body: 'M23 8 50 35 77 8 92 23 65 50 92 77 77 92 50 65 23 92 8 77 35 50 8 23z' },
  ring: { body: `${DISC}M50 25a25 25 0 0 1 0 50 25 25 0 0 1 0-50z` },
  star: { body: 'M50 4 63 35 97 38 71 60 79 94 50 76 21 94 29 60 3 38 37 35z' },
  face: {
    body: 'M16 84V46a34 36 0 0 1 68 0v38h6a5 5 0 0 1 0 10H10a5 5 0 0 1 0-10z',
    emblem:
      'M36 33a5 6 0 0 0 0 12 5 6 0 0 0 0-12M64 33a5 6 0 0 0 0 12 5 6 0 0 0 0-12' +
      'M50 48a11 8 0 0 0 0 16 11 8 0 0 0 0-16M43 67h6v9h-6zM51 67h6v9h-6z',
  },
};

/** Above this luminance black text has the better contrast, and below it white. */
const BLACK_TEXT_ABOVE = 0.179;

/** A softer version of an LED's colour, for a solid piece. */
function pieceColour([red, green, blue]: Rgb): Rgb {
  return [red * 0.86 + 28, green * 0.62 + 42, blue * 0.74 + 62];
}

/** CSS variables for the shades of an LED's colour, as seen through a frosted cap. */
export function shades(colour: Rgb): Record<string, string> {
  const strength = Math.max(...colour) / 255;
  const face = mix(colour, WHITE, 0.22 * strength);
  return {
    '--glow': colour.join(' '),
    '--edge': `rgb(${mix(colour, BLACK, 0.3).join(' ')})`,
    '--face': `rgb(${face.join(' ')})`,
    '--piece': pieceColour(colour).map(Math.round).join(' '),
    '--core': `rgb(${mix(colour, WHITE, 0.74 * strength ** 3).join(' ')})`,
    '--on-face': luminance(face) > BLACK_TEXT_ABOVE || strength > 0.9 ? '#05060c' : '#fff',
  };
}

/** A shape in silhouette, as on a lit key, or as a solid piece. Its parent sets the `shades`. */
export function Figure({ shape, solid = false }: { shape: Shape; solid?: boolean }): VNode {
  const { body, emblem } = SHAPES[shape];
  const rim = [DISC, DIAMOND].includes(body) ? ['rim'] : [];
  const layers = solid ? ['base', 'top', ...rim] : ['outline'];
  return (
    <span class={solid ? 'piece-shape' : 'silhouette'} data-shape={shape} aria-hidden="true">
      <svg viewBox="0 0 100 100">
        {layers.map((layer) => (
          <path class={layer} d={body} />
        ))}
        {emblem && <path class="emblem" d={emblem} />}
      </svg>
    </span>
  );
}
