import type { Relay } from '../../board/board.ts';
import { messageOf } from '../../common/errors.ts';
import type { Closable, Runtime } from '../../runtime/runtime.ts';
import { isSimulator } from '../simulator.ts';
import { SolvedFile } from './solved-file.ts';

const MISSED =
  'The puzzle was solved, but the relay stayed off: the board was away, or the program was stopping. ' +
  'Solve it again when the board is back, or reset it.';

const pulses = new WeakMap<Relay, Promise<boolean>>();

/** Whether the board confirmed the pulse of the latest win. */
export async function wasPulsed(relay: Relay): Promise<boolean> {
  return (await pulses.get(relay)) ?? false;
}

/** Pulses the relay on `solved`, or with a pulse of 0 holds it until `reset`, across restarts. */
export function startRelay(runtime: Runtime, isKiosk: boolean): Closable {
  const { board, settings, problems } = runtime;
  const { relay } = board;
  const { pulseMs } = settings.prop;
  const holds = pulseMs === 0;
  const file = new SolvedFile(settings, board, isKiosk);
  const hasBoard = (): boolean => board.link.status === 'connected' && !isSimulator(board);
  let hasHadBoard = hasBoard();
  let latest: boolean | undefined;
  let saving = Promise.resolve();

  function save(solved: boolean): void {
    latest = solved;
    saving = saving
      .then(() => file.save(solved, hasHadBoard))
      .catch((error: unknown) => runtime.log(messageOf(error)));
  }

  async function pulse(target: Relay): Promise<void> {
    pulses.set(target, target.pulse(pulseMs));
    if (!(await wasPulsed(target))) problems.report('relay', MISSED);
  }

  // Left in place, an old win would open the lock on the day that holding is turned on again.
  if (!holds) save(false);
  else if (file.read((message) => runtime.log(message))) relay?.hold();

  const unsubscribe = runtime.subscribe(({ type }) => {
    if (type === 'board' && !hasHadBoard && hasBoard()) {
      hasHadBoard = true;
      if (latest !== undefined) save(latest);
    }
    if (type !== 'solved' && type !== 'reset') return;
    problems.clear('relay');
    if (type === 'reset') relay?.release();
    else if (holds) relay?.hold();
    else if (relay) void pulse(relay);
    if (holds) save(type === 'solved');
  });

  return {
    close() {
      unsubscribe();
      return saving;
    },
  };
}
