import type { ButtonHTMLAttributes, Ref, VNode } from 'preact';
import { useImperativeHandle, useRef, useState } from 'preact/hooks';
import { B2, CELL_NAMES, cellFrom, CELLS, columnOf, rowOf, type Cell } from '../grid/cell.ts';
import { isDark } from '../grid/colour.ts';
import type { Scene, SceneCell } from '../scene/scene.ts';
import { usePage } from './context.ts';
import { Figure, shades } from './figure.tsx';
import { Holds } from './holds.ts';
import { Lines, Pieces } from './pieces.tsx';

/** A click this soon after a pointer went down on a key is that same press. */
const SAME_PRESS_MS = 100;
const ROWS = [0, 3, 6].map((first) => CELLS.slice(first, first + 3));

/** How the keyboard and the buttons work the board. */
export interface BoardHandle {
  readonly holds: Holds;
  readonly cursor: Cell;
  /** Takes the focus without showing the cursor, which only the arrows and Tab need. */
  focus(): void;
  hasFocus(): boolean;
  showsCursor(): boolean;
  moveCursor(rows: number, columns: number): void;
}

export function Board({ scene, handle }: { scene: Scene; handle: Ref<BoardHandle> }): VNode {
  const { text, send } = usePage();
  const grid = useRef<HTMLDivElement>(null);
  const pointedAt = useRef(-Infinity);
  const [cursor, setCursor] = useState<Cell>(B2);
  const [previewed, setPreviewed] = useState<Cell | null>(null);
  const [held, setHeld] = useState<Cell[]>([]);
  const [holds] = useState(
    (): Holds =>
      new Holds((type, cell) => {
        send({ type, cell });
        setHeld((cells) =>
          type === 'down' ? [...cells, cell] : cells.filter((each) => each !== cell),
        );
      }),
  );

  const buttonAt = (cell: Cell): HTMLElement | undefined =>
    grid.current?.querySelectorAll('button')[cell];
  useImperativeHandle(handle, () => ({
    holds,
    cursor,
    focus: () => grid.current?.focus({ preventScroll: true }),
    hasFocus: () => grid.current?.contains(document.activeElement) ?? false,
    showsCursor: () => buttonAt(cursor) === document.activeElement,
    moveCursor: (rows, columns) =>
      buttonAt(cellFrom(cursor, rows, columns))?.focus({ preventScroll: true }),
  }));

  const isPlaying = scene.screen === 'round' && scene.ending === null;
  /** The cells that a press would change, which are outlined. */
  const affected = isPlaying && previewed !== null ? scene.cells[previewed].affects : [];
  const winning = CELLS.filter((cell) => scene.cells[cell].marks.includes('line'));

  function keyAt(cell: Cell): VNode {
    const endPreview = (): void => setPreviewed((at) => (at === cell ? null : at));
    return (
      <Key
        cell={cell}
        face={scene.cells[cell]}
        tabIndex={cell === cursor ? 0 : -1}
        data-held={held.includes(cell) || null}
        data-preview={affected.includes(cell) || null}
        onPointerDown={({ button, pointerId, shiftKey, timeStamp }) => {
          if (button !== 0) return;
          pointedAt.current = timeStamp;
          // A mouse has one pointer, so Shift keeps its keys down for a chord.
          const stays = shiftKey && scene.usesReleases;
          holds.hold(stays ? `Shift ${cell}` : `pointer ${pointerId}`, cell);
        }}
        onClick={({ detail, timeStamp }) => {
          // A screen reader or voice control clicks without a pointer.
          const alone = detail === 0 && timeStamp - pointedAt.current > SAME_PRESS_MS;
          if (alone) send({ type: 'press', cell });
        }}
        onFocus={({ currentTarget }) => {
          setCursor(cell);
          if (!currentTarget.matches(':focus-visible')) return;
          setPreviewed(cell);
          // A screen reader moves about the board without sending the page any key.
          if (cell !== cursor) send({ type: 'activity' });
        }}
        onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setPreviewed(cell)}
        onPointerLeave={endPreview}
        onBlur={endPreview}
        // Firefox clicks a button when Space comes up, even if its keydown was cancelled.
        onKeyUp={(event) => event.key === ' ' && event.preventDefault()}
      />
    );
  }

  return (
    <div class="board" data-surface={scene.surface} data-chords={scene.usesReleases || null}>
      <div class="field">
        <div>
          <Lines lines={scene.surface === 'lines' ? scene.lines : []} bright={winning} />
        </div>
        <div
          ref={grid}
          role="grid"
          tabIndex={-1}
          aria-label={text('page.board')}
          aria-describedby="keyboard-help"
        >
          {ROWS.map((row) => (
            <div role="row">
              {row.map((cell) => (
                <div role="gridcell">{keyAt(cell)}</div>
              ))}
            </div>
          ))}
        </div>
        <Pieces scene={scene} />
      </div>
    </div>
  );
}

type KeyProps = { cell: Cell; face: SceneCell } & ButtonHTMLAttributes;

/** One of the nine cells: a glowing key, or a point of the lined board. */
function Key({ cell, face, ...attributes }: KeyProps): VNode {
  const { colour, label, caption, marks, shape, symbol, text } = face;
  // A key that goes dark keeps its last colour, to fade out in it.
  const lastShades = useRef({});
  if (!isDark(colour)) lastShades.current = shades(colour);
  return (
    <button
      {...attributes}
      class="key"
      style={{ ...lastShades.current, '--wave': columnOf(cell) + rowOf(cell) }}
      aria-label={label.includes(caption) ? label : `${label}: ${caption}`}
      data-cell={CELL_NAMES[cell]}
      data-lit={!isDark(colour) || null}
      data-marks={marks.join(' ')}
      data-symbol={shape || text ? '' : symbol}
      data-shape={shape ?? ''}
    >
      <span class="lamp" />
      <span class="sign">{shape && <Figure key={shape} shape={shape} />}</span>
      {text && <span class="label fit">{text}</span>}
      <span class="ring" />
      <span class="caption fit">{caption}</span>
    </button>
  );
}
