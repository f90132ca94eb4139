import { B2, CELL_NAMES, cellFrom, CELLS, columnOf, nine, rowOf, type Cell } from '../grid/cell.ts';
import { isDark } from '../grid/colour.ts';
import type { Scene, SceneCell } from '../scene/scene.ts';
import { named } from './config.ts';
import { el, onChange, setAttributes, setText, setVariables, type Part } from './dom.ts';
import { Holds } from './holds.ts';
import { send } from './link.ts';
import { boardLines, createPieces, paint, silhouette } from './pieces.ts';

/** A click this soon after a pointer went down on a key is that same press. */
const SAME_PRESS_MS = 100;

/** One of the nine cells: a glowing key, or a point of the lined board. */
function createKey(cell: Cell): { button: HTMLElement; show: (face: SceneCell) => void } {
  const caption = el('span', { class: 'caption fit' });
  const sign = el('span', { class: 'sign' });
  const button = el(
    'button',
    { class: 'key', type: 'button', tabindex: -1, 'data-cell': CELL_NAMES[cell] },
    el('span', { class: 'lamp' }),
    sign,
    el('span', { class: 'ring' }),
    caption,
  );
  setVariables(button, { wave: columnOf(cell) + rowOf(cell) });
  const drawShape = onChange((shape: SceneCell['shape']) => {
    sign.replaceChildren(shape ? silhouette(shape) : '');
  });
  const show = onChange((face: SceneCell) => {
    // A key that goes dark keeps its colour, in which it fades.
    if (!isDark(face.colour)) paint(button, face.colour);
    setText(caption, face.caption);
    drawShape(face.shape);
    setAttributes(button, {
      'aria-label': face.label.includes(face.caption)
        ? face.label
        : `${face.label}: ${face.caption}`,
      'data-lit': !isDark(face.colour),
      'data-marks': face.marks.join(' '),
      'data-symbol': face.shape ? '' : face.symbol,
      'data-shape': face.shape ?? '',
    });
  });
  return { button, show };
}

export class Board {
  readonly element: HTMLElement;
  readonly #keys = nine(createKey);
  readonly holds = new Holds((cell, held) =>
    setAttributes(this.#keys[cell].button, { 'data-held': held }),
  );
  readonly #pieces = createPieces();
  readonly #lines = el('div');
  readonly #grid = this.#createGrid();
  #scene: Scene | undefined;
  #cursor: Cell = B2;
  #previewed: Cell | undefined;
  #pointedAt = -Infinity;

  readonly #drawLines = onChange(([lines, winning]: [Scene['lines'], Cell[]]) => {
    this.#lines.replaceChildren(boardLines(lines, (cell) => winning.includes(cell)));
  });

  constructor() {
    const field = el('div', { class: 'field' }, this.#lines, this.#grid, this.#pieces.element);
    this.element = el('div', { class: 'board' }, field);
    for (const cell of CELLS) this.#listen(cell);
    this.#setCursor(B2);
  }

  get cursor(): Cell {
    return this.#cursor;
  }

  /** Takes the focus without showing the cursor, which only the arrows and Tab need. */
  focus(): void {
    this.#grid.focus({ preventScroll: true });
  }

  hasFocus(): boolean {
    return this.#grid.contains(document.activeElement);
  }

  showsCursor(): boolean {
    return this.#keys[this.#cursor].button === document.activeElement;
  }

  moveCursor(rows: number, columns: number): void {
    this.#keys[cellFrom(this.#cursor, rows, columns)].button.focus({ preventScroll: true });
  }

  show(scene: Scene): void {
    this.#scene = scene;
    setAttributes(this.element, { 'data-surface': scene.surface });
    for (const cell of CELLS) this.#keys[cell].show(scene.cells[cell]);
    const winning = CELLS.filter((cell) => scene.cells[cell].marks.includes('line'));
    this.#drawLines([scene.surface === 'lines' ? scene.lines : [], winning]);
    this.#pieces.show(scene);
    this.#preview(this.#previewed);
  }

  #createGrid(): HTMLElement {
    const cells = this.#keys.map(({ button }) => el('div', { role: 'gridcell' }, button));
    const rows = [0, 3, 6].map((at) => el('div', { role: 'row' }, ...cells.slice(at, at + 3)));
    const names = { ...named('page.board'), 'aria-describedby': 'keyboard-help' };
    return el('div', { role: 'grid', tabindex: -1, ...names }, ...rows);
  }

  #listen(cell: Cell): void {
    const { button } = this.#keys[cell];
    button.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      this.#pointedAt = event.timeStamp;
      this.holds.hold(`pointer ${event.pointerId}`, cell);
    });
    // A screen reader or voice control clicks without a pointer.
    button.addEventListener('click', (event) => {
      const alone = event.detail === 0 && event.timeStamp - this.#pointedAt > SAME_PRESS_MS;
      if (alone) send({ type: 'press', cell });
    });
    button.addEventListener('pointerenter', (event) => {
      if (event.pointerType === 'mouse') this.#preview(cell);
    });
    button.addEventListener('focus', () => {
      // A screen reader moves about the board with no key that the page could hear.
      if (cell !== this.#cursor && button.matches(':focus-visible')) send({ type: 'activity' });
      this.#setCursor(cell);
      if (button.matches(':focus-visible')) this.#preview(cell);
    });
    for (const type of ['pointerleave', 'blur']) {
      button.addEventListener(type, () => this.#previewed === cell && this.#preview(undefined));
    }
  }

  #setCursor(cell: Cell): void {
    this.#keys[this.#cursor].button.tabIndex = -1;
    this.#keys[cell].button.tabIndex = 0;
    this.#cursor = cell;
  }

  /** Outlines what a press on a cell would change. */
  #preview(at: Cell | undefined): void {
    this.#previewed = at;
    const playing = this.#scene?.screen === 'round' && this.#scene.ending === null;
    const affected = at !== undefined && playing ? this.#scene?.cells[at].affects : undefined;
    for (const cell of CELLS) {
      this.#keys[cell].button.toggleAttribute('data-preview', affected?.includes(cell) ?? false);
    }
  }
}

const CONFETTI: Readonly<Record<string, number>> = { win: 28, perfect: 56 };
const GOLDEN_ANGLE = 137.5;

/** One burst over the board when a player wins. */
export function createConfetti(): Part {
  const element = el('div', { class: 'confetti' });
  const burst = onChange((ending: Scene['ending']) => {
    element.replaceChildren(...Array.from({ length: CONFETTI[ending ?? ''] ?? 0 }, scrap));
  });
  element.addEventListener('animationend', ({ target }) => (target as Element).remove());
  return { element, show: ({ screen, ending }) => burst(screen === 'round' ? ending : null) };
}

function scrap(_: unknown, index: number): HTMLElement {
  const element = el('i');
  setVariables(element, {
    angle: `${index * GOLDEN_ANGLE}deg`,
    reach: 0.25 + Math.random() * 0.8,
    hue: (index * 47) % 360,
  });
  return element;
}
