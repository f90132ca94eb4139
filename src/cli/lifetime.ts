import { blameGame } from '../plugins/game-code.ts';

/** SIGHUP is a closed terminal, on Windows too, where Ctrl-Break is SIGBREAK. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;

/** How long parts get to close after a signal, so that stopping takes under a second. */
const STOP_GRACE_MS = 850;

/** Calls `stop` on a signal, so that the board ends dark. Returns the function that stops listening. */
export function onStopSignal(stop: () => void): () => void {
  const onSignal = (): void => {
    setTimeout(() => process.exit(1), STOP_GRACE_MS).unref();
    stop();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal);
  };
}

let exiting = false;

function exitSoon(): void {
  if (exiting) return;
  exiting = true;
  setTimeout(() => process.exit(), STOP_GRACE_MS).unref();
  // Left to wind down by itself, Node drops its handlers first, and a second signal would kill it.
  process.once('beforeExit', () => process.exit());
}

type Closer = () => Promise<void> | void;

/** A command that runs until it is told to stop, and then closes all that it opened. */
export class Lifetime {
  /** True if it keeps running without its terminal and its streams. */
  readonly unattended: boolean;
  readonly #closers: Closer[] = [];
  readonly #over: Promise<void>;
  #resolve: () => void = () => undefined;
  #error: unknown;

  constructor(unattended: boolean) {
    this.unattended = unattended;
    this.#over = new Promise((resolve) => (this.#resolve = resolve));
  }

  /** Closers run concurrently. */
  onEnd(closer: Closer): void {
    this.#closers.push(closer);
  }

  readonly end = (): void => this.#resolve();

  readonly fail = (error: unknown): void => {
    this.#error ??= error;
    this.#resolve();
  };

  /** Runs `open`, then waits for the end. Throws what ended it, if that was an error. */
  async run(open: () => Promise<void>): Promise<void> {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        // Node resets the SIGHUP that `nohup` ignores. Windows ends a program with its window anyway.
        if (signal === 'SIGHUP' && this.unattended && process.platform !== 'win32') return;
        exitSoon();
        this.end();
      });
    }
    // Even after a bug, the LEDs go dark and the terminal is given back.
    const onUncaught = (error: unknown): void => {
      if (!blameGame(error)) this.fail(error);
    };
    process.on('uncaughtException', onUncaught);
    await open().catch(this.fail);
    await this.#over;
    await Promise.all(this.#closers.map((close) => (async () => close())().catch(this.fail)));
    // A stalled terminal must not hold the process. A pipe's reader gets all that was written.
    if (process.stdout.isTTY) exitSoon();
    process.off('uncaughtException', onUncaught);
    if (this.#error !== undefined) throw this.#error;
  }
}
