import type { Board, VirtualBoard } from '../board/board.ts';
import { refuseRelay } from '../board/no-relay.ts';
import type { Merged } from '../store/settings/merge.ts';
import type { Settings } from '../store/settings/settings.ts';
import type { EventStream } from '../engine/events.ts';

export interface OpenBoard {
  readonly board: Board;
  /** The same board, when presses on a screen are to go through its switches. */
  readonly switches?: VirtualBoard;
}

/** Throws a `UsageError` if the settings ask for a board that must not be opened. */
export function checkBoard({ settings, values }: Merged): void {
  if (settings.board.backend !== 'firmata') return;
  refuseRelay(settings.wiring, `wiring.relay_pin (${values.get('wiring.relay_pin')?.source.name})`);
}

/** The board that the settings ask for. Each backend's libraries load only here, and only for it. */
export async function openBoard(
  settings: Settings,
  events: EventStream,
  kiosk = false,
): Promise<OpenBoard> {
  const { board: tuning, wiring } = settings;
  if (tuning.backend === 'sim') {
    const { createSimBoard } = await import('../board/sim.ts');
    return { board: createSimBoard() };
  }
  if (tuning.backend === 'emulated') {
    const { createEmulatedBoard } = await import('../emulator/emulated-board.ts');
    const board = createEmulatedBoard({ wiring, tuning });
    return { board, switches: board };
  }
  if (tuning.backend === 'firmata') refuseRelay(wiring, 'wiring.relay_pin');
  const { createConnector } = await import('./connector.ts');
  const connector = createConnector(
    { settings },
    {
      quietAbsence: !kiosk,
      onOffer: (offer) => events.queue({ type: 'offer', offer }),
      onWarning: (text) => events.log(text),
    },
  );
  const options = { connector, wiring, tuning };
  if (tuning.backend === 'firmata') {
    const { createStockBoard } = await import('../board/firmata/serial.ts');
    return { board: createStockBoard(options) };
  }
  const { createNativeBoard } = await import('../board/serial/board.ts');
  return { board: createNativeBoard({ ...options, optional: tuning.backend === 'auto' }) };
}
