import type { Board, VirtualBoard } from '../board/board.ts';
import type { Frame } from '../grid/colour.ts';

/** The parts of an emulated chip that a person sees, hears and presses. */
interface ChipParts {
  readonly lights: Frame;
  readonly piezo: { readonly hz: number };
  readonly keys: { readonly set: VirtualBoard['setKey'] };
}

/** `board` drives `chip`. The result also works that chip's switches and reads its outputs. */
export function virtualBoard(board: Board, chip: ChipParts): VirtualBoard {
  return {
    ...board,
    get link() {
      return board.link;
    },
    get keysDown() {
      return board.keysDown;
    },
    get lights() {
      return chip.lights;
    },
    get toneHz() {
      return chip.piezo.hz;
    },
    setKey: (key, down) => chip.keys.set(key, down),
  };
}
