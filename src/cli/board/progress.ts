import { STEP_LABELS, type FlashProgress } from '../../bringup/flash/flash.ts';

type Stream = Pick<NodeJS.WriteStream, 'isTTY' | 'columns' | 'write'>;

const LABEL_WIDTH = STEP_LABELS.checking.length;
const WIDEST_BAR = 30;
const BESIDE_BAR = LABEL_WIDTH + ' [] 100% '.length;

/** A bar for each step at a terminal, and a line for each step in a log. */
export class ProgressDisplay {
  readonly #stream: Stream;
  #step: FlashProgress['step'] | undefined;
  #barIsOpen = false;

  constructor(stream: Stream) {
    this.#stream = stream;
  }

  show(progress: FlashProgress): void {
    const isNew = progress.step !== this.#step;
    const label = STEP_LABELS[progress.step];
    this.#step = progress.step;
    if (isNew) this.end();
    if ('done' in progress && this.#stream.isTTY) this.#draw(label, progress.done / progress.total);
    else if (isNew) this.#stream.write(`${label}\n`);
  }

  /** Moves off the bar's line, leaving the bar where it stopped. */
  end(): void {
    if (this.#barIsOpen) this.#stream.write('\n');
    this.#barIsOpen = false;
  }

  #draw(label: string, share: number): void {
    const width = Math.max(1, Math.min(WIDEST_BAR, (this.#stream.columns || 80) - BESIDE_BAR));
    const bar = '#'.repeat(Math.floor(share * width)).padEnd(width, '.');
    const percent = String(Math.floor(share * 100)).padStart(3);
    this.#stream.write(`\r${label.padEnd(LABEL_WIDTH)} [${bar}] ${percent}%`);
    this.#barIsOpen = true;
  }
}
