import type { Board } from '../../board/board.ts';
import { messageOf } from '../../common/errors.ts';
import type { EventStream } from '../../engine/events.ts';
import type { Problems } from '../../engine/problems.ts';
import { isSimulator } from '../simulator.ts';
import type { SolvedFile } from './solved-file.ts';

const MISSED =
  'The puzzle was solved, but the relay stayed off: the board was away, or the program was stopping. ' +
  'Solve it again when the board is back, or reset it.';

interface RelayProp {
  /** Whether the board confirmed the pulse of the latest win. */
  wasPulsed(): Promise<boolean>;
  close(): Promise<void>;
}

/** Pulses the relay on `solved`, or with a pulse of 0 holds it until `reset`, across restarts. */
export function startRelay(
  board: Board,
  pulseMs: number,
  file: SolvedFile,
  events: EventStream,
  problems: Problems,
): RelayProp {
  const { relay } = board;
  const holds = pulseMs === 0;
  const hasBoard = (): boolean => board.link.status === 'connected' && !isSimulator(board);
  let hasHadBoard = hasBoard();
  let latest: boolean | undefined;
  let saving = Promise.resolve();
  let pulsed = Promise.resolve(false);

  function save(solved: boolean): void {
    latest = solved;
    saving = saving
      .then(() => file.save(solved, hasHadBoard))
      .catch((error: unknown) => events.log(messageOf(error)));
  }

  // Left in place, an old win would open the lock on the day that holding is turned on again.
  if (!holds && relay) save(false);
  if (holds && file.read((text) => events.log(text))) relay?.hold();

  const unsubscribe = events.subscribe(({ type }) => {
    if (type === 'board' && !hasHadBoard && hasBoard()) {
      hasHadBoard = true;
      if (latest !== undefined) save(latest);
    }
    if (type !== 'solved' && type !== 'reset') return;
    problems.report('relay', undefined);
    if (type === 'reset') relay?.release();
    else if (holds) relay?.hold();
    else if (relay) {
      pulsed = relay.pulse(pulseMs);
      void pulsed.then((confirmed) => confirmed || problems.report('relay', MISSED));
    }
    if (holds) save(type === 'solved');
  });

  return {
    wasPulsed: () => pulsed,
    close() {
      unsubscribe();
      return saving;
    },
  };
}
