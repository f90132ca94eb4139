import { CELLS, type Cell } from '../grid/cell.ts';

/** The cells that fingers, the mouse and keys are holding down. Every `down` gets one `up`. */
export class Holds {
  readonly #cells = new Map<string, Cell>();
  readonly #onChange: (type: 'down' | 'up', cell: Cell) => void;

  constructor(onChange: (type: 'down' | 'up', cell: Cell) => void) {
    this.#onChange = onChange;
    for (const type of ['pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, (event) => this.release(`pointer ${event.pointerId}`));
    }
    window.addEventListener('keyup', ({ code, key }) => {
      this.release(code);
      if (key === 'Shift') for (const cell of CELLS) this.release(`Shift ${cell}`);
    });
    // The releases would go to another window.
    window.addEventListener('blur', () => this.releaseAll());
  }

  hold(holder: string, cell: Cell): void {
    this.release(holder);
    if (!this.#isHeld(cell)) this.#onChange('down', cell);
    this.#cells.set(holder, cell);
  }

  release(holder: string): void {
    const cell = this.#cells.get(holder);
    this.#cells.delete(holder);
    if (cell !== undefined && !this.#isHeld(cell)) this.#onChange('up', cell);
  }

  releaseAll(): void {
    for (const holder of this.#cells.keys()) this.release(holder);
  }

  #isHeld(cell: Cell): boolean {
    return [...this.#cells.values()].includes(cell);
  }
}
