import { messageOf } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import {
  DEFAULT_TUNING,
  DEFAULT_WIRING,
  type BoardTuning,
  type Wiring,
} from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { createDrivenBoard, type Reporter } from '../driver.ts';
import { loadLibraries } from '../libraries.ts';
import type { IoPlugin } from './io.ts';
import { refuseRelay } from '../no-relay.ts';

export type { IoPlugin };

export interface JohnnyFiveBoardOptions {
  /** Any johnny-five IO plug-in, ready or not. It stays yours to close. */
  readonly io: IoPlugin;
  /** Where it differs from the standard wiring. Pins are the plug-in's own numbers. */
  readonly wiring?: Partial<Wiring>;
  readonly tuning?: Partial<BoardTuning>;
  /** Play tunes on a `five.Piezo`. Only for pins that this computer drives itself, as a Pi does. */
  readonly sound?: boolean;
}

/** Resolves when the plug-in is ready, or the board is closed. */
function readiness(io: IoPlugin, { closing }: Reporter): Promise<void> {
  return new Promise((resolve) => {
    if (io.isReady || closing.aborted) return resolve();
    io.once('ready', resolve);
    closing.addEventListener('abort', () => resolve());
  });
}

/**
 * The board on any johnny-five IO plug-in. It waits for it to be ready, and to answer again.
 * Throws if the wiring has a relay.
 */
export function createJohnnyFiveBoard(options: JohnnyFiveBoardOptions): Board {
  const { io, sound } = options;
  const wiring = { ...DEFAULT_WIRING, ...options.wiring };
  refuseRelay(wiring);
  const tuning = { ...DEFAULT_TUNING, ...options.tuning };
  const name = printable(io.name ?? 'the IO plug-in');

  return createDrivenBoard(wiring, async (reporter) => {
    // An error with no listener would end the program.
    const warn = (error: unknown): void => reporter.warn(`${name}: ${printable(messageOf(error))}`);
    io.on('error', warn);
    const [{ Parts }] = await Promise.all([
      import('./parts.ts'),
      loadLibraries(),
      readiness(io, reporter),
    ]);
    let parts;
    try {
      while (!reporter.closing.aborted) {
        parts ??= new Parts(io, { wiring, tuning, sound }, reporter);
        await parts.run(name);
        reporter.disconnected(
          `${name} stopped answering. Check the board's power and its network.`,
        );
      }
    } catch (error) {
      reporter.disconnected(messageOf(error));
    }
    parts?.dispose();
  });
}
