import { DEFAULT_TUNING, DEFAULT_WIRING, type BoardTuning } from '../grid/wiring.ts';
import type { VirtualBoard } from '../board/board.ts';
import { virtualBoard } from '../emulator/virtual-board.ts';
import { Emulator, type EmulatorOptions } from './emulator.ts';
import { openSerialBoard } from '../board/serial/board.ts';

/** Long enough for the chip to act on the last bytes, and for the piezo to fall silent. */
const GOODBYE_MS = 70;

export interface EmulatedBoardOptions extends EmulatorOptions {
  readonly tuning?: BoardTuning;
}

export interface EmulatedBoard extends VirtualBoard {
  /** The chip, for faults and measurements. */
  readonly chip: Emulator;
}

/** The real driver, talking to the real firmware on an emulated chip that runs in real time. */
export function createEmulatedBoard(options: EmulatedBoardOptions = {}): EmulatedBoard {
  const { wiring = DEFAULT_WIRING, tuning = DEFAULT_TUNING } = options;
  const chip = new Emulator({ ...options, wiring });
  const board = openSerialBoard({ connector: chip.connector, wiring, tuning });
  chip.pace();
  return Object.assign(virtualBoard(board, chip), {
    chip,
    async close() {
      await board.close();
      chip.stop();
      // The driver's goodbye may still be on the wire.
      chip.run(GOODBYE_MS);
    },
  });
}
