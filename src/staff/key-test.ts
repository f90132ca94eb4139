import { nine } from '../grid/cell.ts';
import { BLACK, type Rgb } from '../grid/colour.ts';
import { keyName, type Key } from '../grid/input.ts';
import { toLedFrame } from '../scene/lights.ts';
import type { StaffHost } from './host.ts';

type Host = Pick<StaffHost, 'settings' | 'board' | 'borrowBoard'>;

/** An abandoned test ends after this long, so that play can go on. */
const IDLE_MS = 60_000;
const BEEP = [{ hz: 880, ms: 80 }];

export const TEST_COLOURS: ReadonlyMap<string, Rgb> = new Map([
  ['white', [255, 255, 255]],
  ['red', [255, 0, 0]],
  ['green', [0, 255, 0]],
  ['blue', [0, 0, 255]],
]);

/** Lights every key in one colour. A press beeps, and puts that key's light out. */
export class KeyTest {
  readonly #host: Host;
  readonly #pressed = new Set<Key>();
  #colour = BLACK;
  #cleanups: readonly (() => void)[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  get progress(): { readonly running: boolean; readonly pressed: readonly string[] } {
    return { running: this.#cleanups.length > 0, pressed: [...this.#pressed].map(keyName) };
  }

  start(colour: Rgb): void {
    if (!this.progress.running) {
      this.#cleanups = [
        this.#host.borrowBoard(),
        this.#host.board.subscribe((event) => {
          if (event.type === 'key' && event.down) this.#press(event.key);
        }),
      ];
    }
    this.#colour = colour;
    this.#pressed.clear();
    this.#show();
  }

  stop(): void {
    clearTimeout(this.#timer);
    for (const cleanup of this.#cleanups) cleanup();
    this.#cleanups = [];
  }

  #press(key: Key): void {
    this.#pressed.add(key);
    this.#show();
    this.#host.board.play(BEEP);
  }

  #show(): void {
    const { board, settings } = this.#host;
    const frame = nine((cell) => (this.#pressed.has(cell) ? BLACK : this.#colour));
    board.show(toLedFrame(frame, settings.light.brightness));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(), IDLE_MS);
  }
}
