import type { Closable, Runtime } from '../runtime/runtime.ts';
import { keepHours } from './hours.ts';
import { KeyWatch, type Fault } from './keys.ts';
import { keepChanges } from './staff-changes.ts';
import type { StaffSite } from '../staff/staff.ts';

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

export interface Venue extends Closable {
  health(): Health;
  /** For the kiosk, which asks it only while there is a PIN. */
  readonly staff: () => Promise<StaffSite>;
}

/** What an exhibit needs beside its games: an eye on its keys, its hours and its staff page. */
export function startVenue(runtime: Runtime): Venue {
  const { board } = runtime;
  let connections = Number(board.link.status === 'connected');
  const unsubscribe = board.subscribe((event) => {
    if (event.type === 'link' && event.link.status === 'connected') connections += 1;
  });
  const keys = new KeyWatch(runtime);
  const changes = keepChanges(runtime);
  const hours = keepHours(runtime);

  function health(): Health {
    const { link } = board;
    const { settings, journal } = runtime;
    const { faults, presses, totalPresses } = keys;
    return {
      ok: link.status === 'connected' || (settings.board.backend === 'auto' && connections === 0),
      station: settings.station,
      board: {
        status: link.status,
        ...(link.status === 'connected' ? { name: link.name } : { reason: link.reason }),
        reconnects: Math.max(0, connections - 1),
      },
      presses,
      totalPresses,
      stuck: faults.filter(({ kind }) => kind === 'stuck').map(({ key }) => key),
      faults,
      problems: runtime.problems.list,
      journal: { saving: journal.isSaving() },
    };
  }

  // Loaded by the first request for it, which most days never comes.
  let site: Promise<StaffSite> | undefined;
  const staff = (): Promise<StaffSite> =>
    (site ??= import('../staff/staff.ts').then(
      (module) => new module.StaffSite(runtime, health, () => keys.save()),
    ));

  return {
    health,
    staff,
    async close() {
      unsubscribe();
      (await site)?.close();
      await Promise.all([hours.close(), changes.close(), keys.close()]);
    },
  };
}
