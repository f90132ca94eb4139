import type { ArcadeEvent } from '../../arcade/state.ts';
import { isVirtual, type Board } from '../../board/board.ts';
import type { Loop } from '../../engine/loop.ts';
import type { Problems } from '../../engine/problems.ts';

const MISSED =
  'The puzzle was solved, but the relay stayed off: the board was away, or the program was stopping. ' +
  'Solve it again when the board is back, or reset it.';

export interface RelayProp {
  /** Whether the board confirmed the pulse of the latest win. */
  wasPulsed(): Promise<boolean>;
  /** Whether the relay is to be on whenever the board is there. */
  isHeld(): boolean;
  close(): void;
}

/**
 * Pulses the relay on `solved`, or with a pulse of 0 holds it until `reset`. It follows the arcade's
 * steps, because the event stream can wait for the disk.
 */
export function startRelay(
  board: Board,
  { pulseMs, isHeld }: { readonly pulseMs: number; readonly isHeld: boolean },
  loop: Pick<Loop, 'onStep'>,
  problems: Problems,
): RelayProp {
  const { relay } = board;
  let hasHadBoard = isVirtual(board) || board.link.status === 'connected';
  let pulsed = Promise.resolve(false);
  if (isHeld) relay?.hold();

  function follow({ type }: ArcadeEvent): void {
    if (!relay || (type !== 'solved' && type !== 'reset')) return;
    problems.report('relay', undefined);
    isHeld = type === 'solved' && pulseMs === 0 && hasHadBoard;
    if (type === 'reset') relay.release();
    else if (isHeld) relay.hold();
    else {
      pulsed = hasHadBoard ? relay.pulse(pulseMs) : Promise.resolve(false);
      void pulsed.then((confirmed) => confirmed || problems.report('relay', MISSED));
    }
  }
  const stops = [
    board.subscribe(() => (hasHadBoard ||= board.link.status === 'connected')),
    loop.onStep(({ events }) => events.forEach(follow)),
  ];
  const close = (): void => stops.forEach((stop) => stop());
  return { wasPulsed: () => pulsed, isHeld: () => isHeld, close };
}
