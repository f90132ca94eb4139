import type { Step } from '../arcade/config.ts';
import type { Board } from '../board/board.ts';
import type { Problems } from '../engine/problems.ts';
import type { Fault, KeyWatch } from './keys.ts';

/** What staff see. `publicHealth` is what `/health` and the broker get of it. */
export interface Health {
  readonly ok: boolean;
  readonly station: string;
  readonly board: {
    readonly status: 'connected' | 'disconnected';
    readonly name?: string;
    readonly reason?: string;
    readonly reconnects: number;
  };
  readonly presses: Readonly<Record<string, number>>;
  readonly totalPresses: Readonly<Record<string, number>>;
  readonly stuck: readonly string[];
  readonly faults: readonly Fault[];
  /** Whatever else staff should put right, in words. */
  readonly problems: readonly string[];
  readonly journal: { readonly saving: boolean };
}

interface HealthSources {
  readonly station: string;
  readonly board: Board;
  /** Having no board is no fault, until one has been connected. */
  readonly boardOptional: boolean;
  readonly keys: KeyWatch;
  readonly problems: Problems;
  readonly isSaving: () => boolean;
}

/** Counts the board's connections from now on, and returns the function that reports the health. */
export function watchHealth(sources: HealthSources): () => Health {
  const { station, board, boardOptional, keys, problems, isSaving } = sources;
  let connections = Number(board.link.status === 'connected');
  board.subscribe((event) => {
    if (event.type === 'link' && event.link.status === 'connected') connections += 1;
  });
  return () => {
    const { link } = board;
    const { faults, presses, totalPresses } = keys;
    return {
      ok: link.status === 'connected' || (boardOptional && connections === 0),
      station,
      board: {
        status: link.status,
        ...(link.status === 'connected' ? { name: link.name } : { reason: link.reason }),
        reconnects: Math.max(0, connections - 1),
      },
      presses,
      totalPresses,
      stuck: faults.filter(({ kind }) => kind === 'stuck').map(({ key }) => key),
      faults,
      problems: problems.list,
      journal: { saving: isSaving() },
    };
  };
}

/** Whoever watched the keys' counts go up would learn a lock's code. */
export function publicHealth(health: Health, steps: readonly Step[]): Health {
  const hasSecret = steps.some(({ game }) => game.secret);
  return hasSecret ? { ...health, presses: {}, totalPresses: {} } : health;
}
