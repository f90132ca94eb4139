import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Shape } from '../kit/game.ts';
import { CELLS, columnOf, rowOf, type Cell, type Nine } from '../grid/cell.ts';
import { BLACK, isDark, luminance, mix, WHITE, type Rgb } from '../grid/colour.ts';
import type { CellFace, Scene } from '../scene/scene.ts';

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

/** A point of a lined board has no lamp, so a light on it is drawn as a disc. */
function shapeOnPoint({ shape, colour }: CellFace): Shape | undefined {
  return shape ?? (isDark(colour) ? undefined : 'disc');
}

/** The lines of the board, in a square three units wide. Those between `bright` cells stand out. */
export function Lines({ lines, bright = [] }: { lines: Scene['lines']; bright?: Cell[] }): VNode {
  const point = (cell: Cell): string => `${columnOf(cell) + 0.5} ${rowOf(cell) + 0.5}`;
  const path = (pairs: Scene['lines']): string =>
    pairs.map(([from, to]) => `M${point(from)}L${point(to)}`).join('');
  const highlighted = lines.filter((ends) => ends.every((cell) => bright.includes(cell)));
  return (
    <svg class="lines" viewBox="0 0 3 3" aria-hidden="true">
      <path d={path(lines)} />
      <path class="bright" d={path(highlighted)} />
    </svg>
  );
}

interface Piece {
  readonly id: number;
  readonly cell: Cell;
  readonly shape: Shape;
  readonly kind: string;
}

let lastId = 0;

/** A piece that arrives on a cell takes the id of one of its kind that has left another. */
function followPieces(before: readonly Piece[], { cells, surface }: Scene): Piece[] {
  const kindAt = (cell: Cell): string => `${cells[cell].piece} ${shapeOnPoint(cells[cell])}`;
  const moved = new Set(before.filter(({ cell, kind }) => kind !== kindAt(cell)));
  const pieces = CELLS.flatMap((cell) => {
    const shape = surface === 'lines' && shapeOnPoint(cells[cell]);
    if (!shape) return [];
    const kind = kindAt(cell);
    const known =
      before.find((piece) => piece.cell === cell && piece.kind === kind) ??
      [...moved].find((piece) => piece.kind === kind);
    if (known) moved.delete(known);
    return [{ id: known?.id ?? ++lastId, cell, shape, kind }];
  });
  // An element that changed its place among its siblings would jump and not slide.
  return pieces.sort((a, b) => a.id - b.id);
}

/** The pieces on a lined board, which slide from cell to cell. */
export function Pieces({ scene }: { scene: Scene }): VNode {
  const pieces = useRef<Piece[]>([]);
  pieces.current = followPieces(pieces.current, scene);
  return (
    <div class="pieces">
      {pieces.current.map(({ id, cell, shape }) => {
        const { colour, marks } = scene.cells[cell];
        const style = { ...shades(colour), '--column': columnOf(cell), '--row': rowOf(cell) };
        return (
          <div key={id} class="piece" data-marks={marks.join(' ')} style={style}>
            <Figure shape={shape} solid />
          </div>
        );
      })}
    </div>
  );
}

interface MiniBoardProps {
  readonly faces: Nine<CellFace>;
  readonly lines?: Scene['lines'];
  readonly pressed?: readonly Cell[];
}

/** A small picture of a position, with a spot on each of the `pressed` cells. */
export function MiniBoard({ faces, lines = [], pressed = [] }: MiniBoardProps): VNode {
  const isLined = lines.length > 0;
  return (
    <span class={isLined ? 'mini lined' : 'mini'}>
      {isLined && <Lines lines={lines} />}
      {CELLS.map((cell) => {
        const face = faces[cell];
        const shape = isLined ? shapeOnPoint(face) : face.shape;
        const isLit = !isDark(face.colour);
        return (
          <i
            data-lit={(isLit && !isLined) || null}
            data-pressed={pressed.includes(cell) || null}
            style={isLit ? shades(face.colour) : {}}
          >
            {shape && <Figure shape={shape} solid={isLined} />}
            {face.text && (
              <b
                data-text={face.text}
                data-long={face.text.length > 1 || null}
                style={{ '--length': face.text.length }}
              />
            )}
          </i>
        );
      })}
    </span>
  );
}
