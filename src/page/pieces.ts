import type { Shape } from '../kit/game.ts';
import { CELLS, columnOf, rowOf, type Cell, type Nine } from '../grid/cell.ts';
import { BLACK, isDark, mix, WHITE, type Rgb } from '../grid/colour.ts';
import type { CellFace, Scene } from '../scene/scene.ts';
import { el, setAttributes, setVariables, svg, type Part } from './dom.ts';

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
const DARK_INK_ABOVE = 0.179;

function luminance(colour: Rgb): number {
  const linear = (channel: number): number => ((channel / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(colour[0]) + 0.7152 * linear(colour[1]) + 0.0722 * linear(colour[2]);
}

/** An LED's pure colour, as paint would have it: for a piece that is solid and not a lamp. */
function enamel([red, green, blue]: Rgb): Rgb {
  return [red * 0.86 + 28, green * 0.62 + 42, blue * 0.74 + 62];
}

/** Gives an element the shades of an LED's colour as seen through a frosted cap. */
export function paint(element: HTMLElement | SVGElement, colour: Rgb): void {
  const strength = Math.max(...colour) / 255;
  const face = mix(colour, WHITE, 0.22 * strength);
  setVariables(element, {
    glow: colour.join(' '),
    edge: `rgb(${mix(colour, BLACK, 0.3).join(' ')})`,
    face: `rgb(${face.join(' ')})`,
    enamel: enamel(colour).map(Math.round).join(' '),
    core: `rgb(${mix(colour, WHITE, 0.74 * strength ** 3).join(' ')})`,
    'on-face': luminance(face) > DARK_INK_ABOVE || strength > 0.9 ? '#05060c' : '#fff',
  });
}

function drawShape(name: string, shape: Shape, layers: readonly string[]): HTMLElement {
  const { body, emblem } = SHAPES[shape];
  const paths = layers.map((layer) => svg('path', { class: layer, d: body }));
  if (emblem) paths.push(svg('path', { class: 'emblem', d: emblem }));
  const drawing = svg('svg', { viewBox: '0 0 100 100' }, ...paths);
  return el('span', { class: name, 'data-shape': shape, 'aria-hidden': 'true' }, drawing);
}

/** A solid piece, to be coloured with `paint`. */
export function pieceShape(shape: Shape): HTMLElement {
  const hasRim = [DISC, DIAMOND].includes(SHAPES[shape].body);
  return drawShape('piece-shape', shape, hasRim ? ['base', 'top', 'rim'] : ['base', 'top']);
}

/** A shape in silhouette, on a lit key. */
export function silhouette(shape: Shape): HTMLElement {
  return drawShape('silhouette', shape, ['outline']);
}

/** A point of a lined board has no lamp, so whatever lights it stands there as a piece. */
function shapeOnPoint({ shape, colour }: CellFace): Shape | undefined {
  return shape ?? (isDark(colour) ? undefined : 'disc');
}

/** The lines of the board, in a square three units wide. `bright` picks those to highlight. */
export function boardLines(
  lines: Scene['lines'],
  bright: (cell: Cell) => boolean = () => false,
): SVGElement {
  const point = (cell: Cell): string => `${columnOf(cell) + 0.5} ${rowOf(cell) + 0.5}`;
  const path = (pairs: Scene['lines']): string =>
    pairs.map(([from, to]) => `M${point(from)}L${point(to)}`).join('');
  return svg(
    'svg',
    { class: 'lines', viewBox: '0 0 3 3', 'aria-hidden': 'true' },
    svg('path', { d: path(lines) }),
    svg('path', { class: 'bright', d: path(lines.filter((ends) => ends.every(bright))) }),
  );
}

/** The pieces above a lined board. One that leaves a cell is the one that arrives, so it slides. */
export function createPieces(): Part {
  const element = el('div', { class: 'pieces' });
  let standing: { cell: Cell; kind: string; token: HTMLElement }[] = [];
  return {
    element,
    show({ cells, surface }) {
      const kindAt = (cell: Cell): string => `${cells[cell].piece} ${shapeOnPoint(cells[cell])}`;
      const lifted = new Set(standing.filter(({ cell, kind }) => kind !== kindAt(cell)));
      const before = standing;
      standing = CELLS.flatMap((cell) => {
        const shape = surface === 'lines' && shapeOnPoint(cells[cell]);
        if (!shape) return [];
        const kind = kindAt(cell);
        const known =
          before.find((piece) => piece.cell === cell && piece.kind === kind) ??
          [...lifted].find((piece) => piece.kind === kind);
        if (known) lifted.delete(known);
        const token =
          known?.token ?? element.appendChild(el('div', { class: 'piece' }, pieceShape(shape)));
        paint(token, cells[cell].colour);
        setVariables(token, { column: columnOf(cell), row: rowOf(cell) });
        setAttributes(token, { 'data-marks': cells[cell].marks.join(' ') });
        return [{ cell, kind, token }];
      });
      for (const { token } of before) {
        if (!standing.some((piece) => piece.token === token)) token.remove();
      }
    },
  };
}

/** A small picture of a position, with a spot on each of the `pressed` cells. */
export function miniBoard(
  faces: Nine<CellFace>,
  lines: Scene['lines'] = [],
  pressed: readonly Cell[] = [],
): HTMLElement {
  const isLined = lines.length > 0;
  const cells = CELLS.map((cell) => {
    const { colour } = faces[cell];
    const shape = isLined ? shapeOnPoint(faces[cell]) : faces[cell].shape;
    const state = {
      'data-lit': !isDark(colour) && !isLined,
      'data-pressed': pressed.includes(cell),
    };
    const spot = el('i', state, shape ? (isLined ? pieceShape : silhouette)(shape) : '');
    if (!isDark(colour)) paint(spot, colour);
    return spot;
  });
  if (!isLined) return el('span', { class: 'mini' }, ...cells);
  return el('span', { class: 'mini lined' }, boardLines(lines), ...cells);
}
