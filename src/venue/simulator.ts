import type { Board } from '../board/board.ts';

/** The simulator or the emulated chip. Neither may leave anything behind for a real board. */
export function isSimulator(board: Board): boolean {
  return board.simulated ?? 'setKey' in board;
}
