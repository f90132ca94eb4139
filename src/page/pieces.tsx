import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Shape } from '../kit/game.ts';
import { CELLS, columnOf, rowOf, type Cell, type Nine } from '../grid/cell.ts';
import { isDark } from '../grid/colour.ts';
import type { CellFace, Scene } from '../scene/scene.ts';
import { Figure, shades } from './figure.tsx';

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
