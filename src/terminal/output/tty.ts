import { writeSync } from 'node:fs';
import type { ReadStream, WriteStream } from 'node:tty';
import { within } from '../../common/wait.ts';

export const CSI = '\x1b[';
/** Mouse buttons, drags and moves, in SGR form; focus reports; marked pastes. */
const REPORTS = [1000, 1002, 1003, 1006, 1004, 2004];

// Application keypad mode and the kitty protocol each tell the keypad from the arrows. The kitty
// codes are sent inside the alternate screen, which has its own stack of keyboard modes.
const ENTER = [
  `${CSI}?1049h${CSI}?25l${CSI}?7l`,
  ...REPORTS.map((mode) => `${CSI}?${mode}h`),
  `\x1b=${CSI}<u${CSI}>1u`,
].join('');
const LEAVE = [
  `${CSI}<u\x1b>`,
  ...REPORTS.map((mode) => `${CSI}?${mode}l`),
  `${CSI}0m${CSI}2J${CSI}H${CSI}?7h${CSI}?25h${CSI}?1049l`,
].join('');

/** How long a stalled terminal may hold up closing. */
const FLUSH_WAIT_MS = 300;
const HAS_JOB_CONTROL = process.platform !== 'win32';

export interface Streams {
  readonly input: ReadStream;
  readonly output: WriteStream & { readonly fd?: number };
}

interface TtyEvents {
  onBytes(bytes: Buffer): void;
  /** What is on the screen is no longer known: it was resized, or given away and taken back. */
  onStale(): void;
  /** The terminal is gone, or a signal asks for the end. */
  onEnd(why: 'asked' | 'lost'): void;
  onSuspend(): void;
  /** After any stop, and before the terminal is taken again. */
  onResume(): void;
}

/** Node's writes to a terminal block, so a stalled one would freeze the LEDs with it. */
function setBlocking(output: WriteStream, blocking: boolean): void {
  const { _handle: handle } = output as { _handle?: { setBlocking?(blocking: boolean): void } };
  handle?.setBlocking?.(blocking);
}

/** Holds the terminal in raw mode, and gives it back as it was however the program ends. */
export class RawTty {
  readonly #streams: Streams;
  readonly #events: TtyEvents;
  readonly #codes: { readonly enter: string; readonly leave: string };
  readonly #listeners: (readonly [NodeJS.EventEmitter, string, (bytes: Buffer) => void])[];
  #phase: 'held' | 'suspending' | 'released' = 'held';
  #needsRestoring = false;
  #lost = false;

  constructor(streams: Streams, fullScreen: boolean, events: TtyEvents) {
    this.#streams = streams;
    this.#events = events;
    this.#codes = fullScreen ? { enter: ENTER, leave: LEAVE } : { enter: '', leave: '' };
    this.#listeners = [[streams.output, 'resize', () => events.onStale()]];
    if (streams.input.isTTY) {
      this.#listeners.push([streams.input, 'data', (bytes) => events.onBytes(bytes)]);
      this.#listeners.push([streams.input, 'end', this.#onLost]);
    }
    if (HAS_JOB_CONTROL) {
      this.#listeners.push([process, 'SIGTSTP', this.#onStopSignal]);
      this.#listeners.push([process, 'SIGCONT', this.#onContinue]);
      this.#listeners.push([process, 'SIGQUIT', () => events.onEnd('asked')]);
    }
    for (const [emitter, name, listener] of this.#listeners) emitter.on(name, listener);
    // These stay after the release: a write that was under way may still fail.
    streams.input.on('error', this.#onLost);
    streams.output.on('error', this.#onLost);
    process.on('exit', this.#onExit);
    this.#enter();
  }

  /** Calls back when the terminal has taken the text. */
  write(text: string, done?: () => void): void {
    if (this.#phase === 'held' && !this.#lost) this.#streams.output.write(text, done);
    else done?.();
  }

  /** Stops the process group, as Ctrl-Z does outside raw mode, or only the process given. */
  async suspend(pid = 0): Promise<void> {
    if (!HAS_JOB_CONTROL || this.#phase !== 'held') return;
    this.#phase = 'suspending';
    await this.#leave();
    if (this.#phase !== 'suspending') return;
    process.off('SIGTSTP', this.#onStopSignal);
    this.#events.onSuspend();
    // Returns once the job is continued, or at once where no shell could continue it.
    process.kill(pid, 'SIGTSTP');
    process.on('SIGTSTP', this.#onStopSignal);
    this.#phase = 'held';
    this.#onContinue();
  }

  /** False if the terminal was too far behind to be restored yet. */
  async release(): Promise<boolean> {
    const wasHeld = this.#phase === 'held' && this.#needsRestoring && !this.#lost;
    this.#phase = 'released';
    for (const [emitter, name, listener] of this.#listeners) emitter.off(name, listener);
    if (wasHeld) await this.#leave();
    if (this.#streams.input.isTTY) this.#streams.input.pause();
    if (this.#lost || !this.#needsRestoring) process.off('exit', this.#onExit);
    return !this.#needsRestoring;
  }

  #setRaw(raw: boolean): void {
    if (this.#streams.input.isTTY) this.#streams.input.setRawMode(raw);
  }

  #enter(): void {
    // A shell may have changed the mode behind Node's back, and Node skips a repeated request.
    this.#setRaw(false);
    this.#setRaw(true);
    setBlocking(this.#streams.output, false);
    this.#needsRestoring = true;
    this.write(this.#codes.enter);
  }

  async #leave(): Promise<void> {
    const { output } = this.#streams;
    const written = new Promise<void>((done) => {
      output.write(this.#codes.leave, () => {
        this.#needsRestoring = false;
        setBlocking(output, true);
        done();
      });
    });
    await within(FLUSH_WAIT_MS, written);
    // Changing the mode waits for pending output, so a stalled terminal is left to Node's exit.
    if (!this.#needsRestoring) this.#setRaw(false);
  }

  readonly #onStopSignal = (): void => void this.suspend(process.pid);

  readonly #onContinue = (): void => {
    if (this.#phase !== 'held') return;
    // The caller may close the screen now: a job in the background must not touch the terminal.
    this.#events.onResume();
    if (this.#phase !== 'held') return;
    this.#enter();
    // A stopped job is not told of a resize.
    process.emit('SIGWINCH');
    this.#events.onStale();
  };

  readonly #onLost = (): void => {
    if (this.#lost || this.#phase === 'released') return;
    this.#lost = true;
    this.#events.onEnd('lost');
  };

  /** Runs before an uncaught error is printed, so that it can be read. Node resets raw mode. */
  readonly #onExit = (): void => {
    const { fd } = this.#streams.output;
    if (!this.#needsRestoring || fd === undefined) return;
    try {
      if (HAS_JOB_CONTROL) writeSync(fd, this.#codes.leave);
      else this.#streams.output.write(this.#codes.leave);
    } catch {
      // The terminal is gone or stalled, and nothing more can be done for it.
    }
  };
}
