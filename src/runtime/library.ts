// The library's functions that need Node, and that load their modules only when called.
import { createRequire } from 'node:module';
import type { Board } from '../board/board.ts';
import type { Port } from '../board/port.ts';
import { openSerialBoard } from '../board/serial/board.ts';
import type * as emulated from '../ports/emulated-board.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, type BoardTuning, type Wiring } from '../grid/wiring.ts';
import type * as terminal from '../terminal/screen.ts';

// These two return at once, so they cannot await `import`.
const require = createRequire(import.meta.url);

/** The real driver and firmware, on an emulated chip that runs in real time. */
export const createEmulatedBoard: typeof emulated.createEmulatedBoard = (...args) =>
  (require('../ports/emulated-board.js') as typeof emulated).createEmulatedBoard(...args);

/** The terminal as a display. It holds the terminal until it is closed or the process ends. */
export const openScreen: typeof terminal.openScreen = (...args) =>
  (require('../terminal/screen.js') as typeof terminal).openScreen(...args);

interface SerialBoardOptions {
  readonly path: string;
  readonly wiring?: Wiring;
  readonly tuning?: BoardTuning;
}

/** What `setup` learnt and the settings say, to spread into the options of any board. */
export async function savedWiring(
  configFile?: string,
): Promise<{ wiring: Wiring; tuning: BoardTuning }> {
  const { loadSettings } = await import('../store/settings/load.ts');
  const { settings } = await loadSettings({ configFile, env: process.env });
  return { wiring: settings.wiring, tuning: settings.board };
}

/** The board on a serial port. It waits for the port, and for it again after any loss. */
export function createSerialBoard(options: SerialBoardOptions): Board {
  const { path, wiring = DEFAULT_WIRING, tuning = DEFAULT_TUNING } = options;
  const open = async (): Promise<Port> => (await import('../ports/port.ts')).openSerialPort(path);
  return openSerialBoard({ connector: { open }, wiring, tuning });
}
