// Keeps a chain's step and a held win across restarts, separately for each program and kind of board.
import { isDeepStrictEqual } from 'node:util';
import { NO_PROGRESS, progressOf } from '../../arcade/chain.ts';
import type { Step } from '../../arcade/config.ts';
import type { Progress } from '../../arcade/state.ts';
import { isVirtual, type Board } from '../../board/board.ts';
import { messageOf } from '../../common/errors.ts';
import type { Loop } from '../../engine/loop.ts';
import type { Problems } from '../../engine/problems.ts';
import type { Settings } from '../../store/settings/settings.ts';
import { ProgressFile } from './progress-file.ts';

const RETRY_MS = 10_000;

interface Program {
  readonly settings: Settings;
  readonly board: Board;
  readonly boardOptional: boolean;
  readonly kiosk: boolean;
  readonly steps: () => readonly Step[];
  readonly problems: Problems;
  readonly log: (text: string) => void;
}

/** The same after a restart. No two programs can have one HTTP port, or one board, at a time. */
function nameOf({ settings, board, kiosk }: Program): string {
  const simulated = isVirtual(board) ? 'simulated ' : '';
  return kiosk
    ? `${simulated}kiosk on port ${settings.kiosk.httpPort}`
    : `${simulated}play on ${settings.board.port ?? 'the known board'}`;
}

export class ProgressKeeper {
  readonly atStart: Progress;
  /** The board itself was left solved, so its relay comes on again. */
  readonly isHeld: boolean;
  readonly #program: Program;
  readonly #withBoard: ProgressFile;
  /** For what is played before a real board has answered. */
  readonly #withoutBoard: ProgressFile;
  /** The one file that release 1.1 kept for all programs. */
  readonly #sharedFile: ProgressFile;
  /** The progress to restore when a real board first connects. */
  #boardProgress: Progress;
  #hasHadBoard: boolean;
  #saving = Promise.resolve();
  /** The latest change to each file that the disk has refused. */
  readonly #unsaved = new Map<ProgressFile, { progress: Progress | undefined; why: string }>();

  constructor(program: Program) {
    const { settings, board, boardOptional, steps, log } = program;
    const games = steps().map(({ game }) => game.id);
    const name = nameOf(program);
    this.#program = program;
    this.#withBoard = new ProgressFile(settings.dataDir, games, name);
    this.#withoutBoard = new ProgressFile(settings.dataDir, games, `${name}, without a board`);
    this.#sharedFile = new ProgressFile(settings.dataDir, games);
    this.#hasHadBoard = isVirtual(board) || board.link.status === 'connected';

    const inForce = (stored: Progress): Progress =>
      stored.solved && settings.prop.pulseMs > 0 ? NO_PROGRESS : stored;
    const stored = this.#withBoard.read(log) ?? this.#sharedFile.read(log) ?? NO_PROGRESS;
    this.#boardProgress = inForce(stored);
    this.isHeld = this.#boardProgress.solved;
    // Left in place, an old win would open the lock on the day that holding is turned on again.
    if (stored.solved && !this.isHeld) this.#saveWithBoard(NO_PROGRESS);
    const mayLackBoard = boardOptional && !this.#hasHadBoard && !this.isHeld;
    this.atStart = inForce((mayLackBoard && this.#withoutBoard.read(log)) || this.#boardProgress);
  }

  /** Call it before the loop starts. */
  follow(loop: Loop): { close(): Promise<void> } {
    loop.onStep((after, before) => {
      const progress = progressOf(after);
      const isReset = after.events.some(({ type }) => type === 'reset');
      if (!isReset && isDeepStrictEqual(progress, progressOf(before))) return;
      if (!this.#hasHadBoard) this.#save(this.#withoutBoard, unlessNone(progress));
      // A reset only ever locks, so it counts while the board is away too.
      if (this.#hasHadBoard || isReset) this.#saveWithBoard(progress);
    });
    const { board } = this.#program;
    const onFirstConnection = (): void => {
      if (this.#hasHadBoard || board.link.status !== 'connected') return;
      this.#hasHadBoard = true;
      this.#save(this.#withoutBoard, undefined);
      if (isDeepStrictEqual(progressOf(loop.state), this.#boardProgress)) return;
      this.#program.log('A board has answered, so what was won without one is taken back.');
      loop.send({ type: 'restore', ...this.#boardProgress });
    };
    board.subscribe(onFirstConnection);
    onFirstConnection();
    const retrying = setInterval(() => void this.#retry(), RETRY_MS).unref();
    return {
      close: () => {
        clearInterval(retrying);
        return this.#retry();
      },
    };
  }

  #saveWithBoard(progress: Progress): void {
    this.#boardProgress = progress;
    // A win in the shared file is the real board's. A virtual board masks it with a file of its own.
    const isSimulated = isVirtual(this.#program.board);
    const masks = isSimulated && this.#sharedFile.read()?.solved;
    this.#save(this.#withBoard, masks ? progress : unlessNone(progress));
    if (!isSimulated) this.#save(this.#sharedFile, undefined);
  }

  #save(file: ProgressFile, progress: Progress | undefined): void {
    this.#saving = this.#saving.then(() => this.#write(file, progress));
  }

  #retry(): Promise<void> {
    return (this.#saving = this.#saving.then(async () => {
      for (const [file, { progress }] of this.#unsaved) await this.#write(file, progress);
    }));
  }

  async #write(file: ProgressFile, progress: Progress | undefined): Promise<void> {
    try {
      await file.save(progress);
      this.#unsaved.delete(file);
    } catch (error) {
      this.#unsaved.set(file, { progress, why: messageOf(error) });
    }
    const [first] = this.#unsaved.values();
    this.#program.problems.report('progress', first?.why);
  }
}

function unlessNone(progress: Progress): Progress | undefined {
  return isDeepStrictEqual(progress, NO_PROGRESS) ? undefined : progress;
}
