import { refuseRelay } from '../board/no-relay.ts';
import type { EventStream } from '../engine/events.ts';
import { BACKENDS, type OpenBoard } from '../ports/backends.ts';
import type { Merged } from '../store/settings/merge.ts';

/** Throws a `UsageError` if the settings ask for a board that must not be opened. */
export function checkBoard({ settings, values }: Merged): void {
  if (!BACKENDS[settings.board.backend].anyChip) return;
  refuseRelay(settings.wiring, `wiring.relay_pin (${values.get('wiring.relay_pin')?.source.name})`);
}

/** The board that the settings ask for. */
export async function openBoard(
  loaded: Merged,
  events: EventStream,
  kiosk = false,
): Promise<OpenBoard & { boardOptional: boolean }> {
  checkBoard(loaded);
  const { settings } = loaded;
  const { board: tuning, wiring } = settings;
  const backend = BACKENDS[tuning.backend];
  const opened = await backend.open({ wiring, tuning }, async () => {
    const { createConnector } = await import('./connector.ts');
    return createConnector(settings, {
      quietAbsence: !kiosk,
      onOffer: (offer) => events.queue({ type: 'offer', offer }),
      onWarning: (text) => events.log(text),
    });
  });
  return { ...opened, boardOptional: backend.hardware === 'optional' };
}
