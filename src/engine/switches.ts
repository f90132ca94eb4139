import type { ArcadeInput } from '../arcade/state.ts';
import type { VirtualBoard } from '../board/board.ts';
import { oneAtATime } from '../common/wait.ts';
import type { Cell } from '../grid/cell.ts';

/** How long to wait for the chip to report a key. It never reports one that may be a ghost. */
const REPORT_WAIT_MS = 2000;
const MAX_WAITING_INPUTS = 64;

/**
 * Turns presses on a screen into closures of the emulated board's switches, so that they take the
 * whole way through the firmware and johnny-five. Other inputs stay in order with them. The
 * returned function resolves once the arcade has had the input.
 */
export function throughSwitches(
  board: VirtualBoard,
  direct: (input: ArcadeInput) => void,
  log: (text: string) => void,
): (input: ArcadeInput) => Promise<void> {
  const closed = new Set<Cell>();
  const inTurn = oneAtATime();
  let waiting = 0;
  let warned = false;

  function setSwitch(cell: Cell, down: boolean): Promise<void> {
    if (down) closed.add(cell);
    else closed.delete(cell);
    return new Promise((resolve) => {
      const done = (): void => {
        clearTimeout(timer);
        unsubscribe();
        resolve();
      };
      const timer = setTimeout(done, REPORT_WAIT_MS);
      const unsubscribe = board.subscribe((event) => {
        if (event.type === 'link' || (event.type === 'key' && event.key === cell)) done();
      });
      board.setKey(cell, down);
      if (board.link.status !== 'connected') done();
    });
  }

  function isBehind(): boolean {
    if (waiting <= MAX_WAITING_INPUTS) return false;
    if (!warned) log('Presses come faster than the emulated switches work, so some go round them.');
    warned = true;
    return true;
  }

  async function deliver(input: ArcadeInput): Promise<void> {
    if (!('cell' in input)) return direct(input);
    const { type, cell } = input;
    if (type === 'up') return closed.has(cell) ? setSwitch(cell, false) : direct(input);
    if (closed.has(cell) || board.link.status !== 'connected' || isBehind()) return direct(input);
    await setSwitch(cell, true);
    if (type === 'press') await setSwitch(cell, false);
  }

  return (input) => {
    waiting += 1;
    return inTurn(() => deliver(input).finally(() => (waiting -= 1)));
  };
}
