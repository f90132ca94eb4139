// Lets either a step of the dialog or the arcade use the board's port, never both.
import type { Board } from '../../board/board.ts';
import { openSerialBoard } from '../../board/serial/board.ts';
import { wiringFileText } from '../../board/wiring-file.ts';
import { Stopped } from '../../bringup/guide.ts';
import { Failure, messageOf } from '../../common/errors.ts';
import { oneAtATime } from '../../common/wait.ts';
import { virtualBoard } from '../../emulator/virtual-board.ts';
import { DEFAULT_IDLE_S as idle } from '../../grid/choices.ts';
import type { Host } from '../host.ts';
import { download } from '../transfer.ts';
import type { Chip } from './chip.ts';
import { DialogGuide } from './guide.ts';
import { readKept, safeWiring, withRelay, writeKept, type Kept } from './kept.ts';
import { SerialConnector } from './serial.ts';
import {
  askForRelay,
  checkBoard,
  flashBoard,
  flashToPlayAlone,
  learnBoard,
  TUNING,
  type Job,
} from './steps.ts';
import { whileVisible } from './visible.ts';

type JobStep = (job: Job) => Promise<void>;

const IDLE = { abandonAfterMs: idle.abandon * 1000, dimAfterMs: idle.dim * 1000 };

export class WebBoardSession {
  isOpen = false;
  isBusy = false;
  guide: DialogGuide;
  connector: SerialConnector | Chip | undefined;
  /** The connector, if the board is emulated. */
  chip: Chip | undefined;
  readonly #host: Host;
  readonly #redraw: () => void;
  readonly #inTurn = oneAtATime();
  /** An emulated board's wiring must not replace a real one's. */
  #keptForChip: Kept = {};
  /** The board that the arcade has, and what was kept when it was given it. */
  #playing: { readonly board: Board; readonly kept: string } | undefined;
  #notice: string | undefined;

  constructor(host: Host, redraw: () => void) {
    this.#host = host;
    this.#redraw = redraw;
    this.guide = new DialogGuide(redraw);
    // Another tab may learn a new wiring, or a relay's pin, for the same board.
    host.store.onChange(() => {
      if (this.#playing && this.#playing.kept !== JSON.stringify(this.kept))
        void this.#playWhenFree();
    });
  }

  get kept(): Kept | undefined {
    return this.chip ? this.#keptForChip : readKept(this.#host.store);
  }

  open(): void {
    this.isOpen = true;
    this.#redraw();
  }

  /** Stops the step in hand, unless it is writing the firmware. The board then plays. */
  close(): void {
    this.isOpen = false;
    this.guide.leave();
    this.#redraw();
    void this.#playWhenFree();
  }

  async useGranted(): Promise<void> {
    if (this.connector || this.isBusy) return;
    this.connector = new SerialConnector();
    this.#redraw();
    await this.#playWhenFree();
  }

  choosePort(): void {
    this.#whileBusy(async () => {
      const chosen = await SerialConnector.choose();
      await this.#stopPlaying();
      this.connector = chosen;
      await this.#setUp();
    });
  }

  tryWithNoParts(): void {
    this.#whileBusy(async () => {
      const loaded = await this.#host.load(import('./chip.ts'));
      if (!loaded) throw new Failure(this.#host.text('web.not_loaded'));
      this.#keptForChip = {};
      this.connector = this.chip = new loaded.Chip(this.#redraw);
      await this.#setUp();
    });
  }

  run(...steps: JobStep[]): void {
    this.#whileBusy(() => this.#runSteps(steps));
  }

  setUp(): void {
    this.#whileBusy(() => this.#setUp());
  }

  playWithNoComputer(): void {
    const { effects, palette, muted } = this.#host.preferences;
    const { brightness } = this.#host.site.appearance.light;
    const settings = { ...IDLE, effects, palette, muted, brightness, lockMute: false };
    this.run((job) => flashToPlayAlone(job, settings));
  }

  downloadWiring(): void {
    const { kept } = this;
    if (kept?.wiring)
      download('settings.wiring.toml', wiringFileText(withRelay(kept.wiring, kept)));
  }

  disconnect(): void {
    this.#whileBusy(async () => {
      await this.#stopPlaying();
      await this.connector?.forget();
      this.connector = this.chip = undefined;
    });
  }

  #whileBusy(task: () => Promise<void>): void {
    const guide = (this.guide = new DialogGuide(this.#redraw));
    this.isBusy = true;
    this.#redraw();
    void this.#inTurn(async () => {
      await task().catch((error: unknown) => {
        guide.say(error instanceof Stopped ? 'note' : 'failed', messageOf(error));
        if (!this.isOpen && !(error instanceof Stopped)) this.#notify(messageOf(error));
      });
      this.isBusy = false;
      this.#redraw();
    });
  }

  /** The port may be another board's, so the relay is asked for even if a wiring is kept. */
  #setUp(): Promise<void> {
    const forNewBoard = this.kept?.wiring ? [] : [flashBoard, learnBoard, checkBoard];
    return this.#runSteps([askForRelay, ...forNewBoard]);
  }

  async #runSteps(steps: readonly JobStep[]): Promise<void> {
    const { guide, connector } = this;
    if (!connector) return;
    await this.#stopPlaying();
    const keep = async (kept: Kept): Promise<void> => {
      if (this.chip) this.#keptForChip = kept;
      else if (!(await writeKept(this.#host.store, kept)) && kept.wiring)
        guide.warn('This browser did not store the wiring. Download it before you close the tab.');
    };
    for (const step of steps) {
      if (guide.left.aborted) return;
      await step({ guide, connector, kept: () => this.kept, keep });
    }
  }

  async #stopPlaying(): Promise<void> {
    const board = this.#playing?.board;
    this.#playing = undefined;
    this.#notify(undefined);
    if (!board) return;
    this.#host.useBoard();
    await board.close();
  }

  #playWhenFree(): Promise<void> {
    return this.#inTurn(() => this.#play()).catch((error: unknown) =>
      this.#notify(messageOf(error)),
    );
  }

  async #play(): Promise<void> {
    const { connector, chip } = this;
    const kept = JSON.stringify(this.kept);
    if (this.#playing && this.#playing.kept !== kept) await this.#stopPlaying();
    if (!connector || this.#playing || this.isOpen) return;
    const wiring = safeWiring(this.kept);
    const board = openSerialBoard({ connector: whileVisible(connector), wiring, tuning: TUNING });
    // A warning comes just before the link is made, so it is shown with the link.
    let warning: string | undefined;
    board.onWarning?.((message) => (warning = message));
    board.subscribe((event) => {
      if (event.type !== 'link') return;
      this.#notify(event.link.status === 'connected' ? warning : event.link.reason);
      warning = undefined;
    });
    this.#playing = { board, kept };
    this.#host.useBoard(board, chip && virtualBoard(board, chip));
  }

  /** Undefined clears the notice, if it is still the board's. */
  #notify(message: string | undefined): void {
    if (message === undefined && this.#host.notice !== this.#notice) return;
    this.#notice =
      message && `${message} The board's menu is under “${this.#host.text('web.board')}”.`;
    this.#host.notify(this.#notice);
  }
}
