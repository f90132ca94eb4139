import { messageOf } from '../../common/errors.ts';
import type { BoardTuning, Wiring } from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { createDrivenBoard, keepConnected, REOPEN_MS, type Reporter } from '../driver.ts';
import type { Transport } from '../libraries.ts';
import type { Connector, Port } from '../port.ts';
import { firmataAfter, Line } from './line.ts';
import { refuseRelay } from '../no-relay.ts';
import { Parts } from './parts.ts';

/** Leaves the port free for `ninelight setup`, or for an upload. */
const REOPEN_AFTER_REFUSAL_MS = 3000;

export interface StockBoardOptions {
  readonly connector: Connector;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
}

async function drive(board: Reporter, options: StockBoardOptions): Promise<void> {
  const { connector } = options;
  /** johnny-five frees nothing, so its board is kept for as long as the same kind comes back. */
  let known: { kind: string; transport: Transport; parts: Parts } | undefined;

  async function use(port: Port): Promise<void> {
    const line = new Line(port);
    const handshake = await line.greet(board.closing);
    const kind = handshake.join();
    connector.answered?.(port);
    if (known?.kind !== kind) {
      const { transport, plugin } = firmataAfter(handshake);
      const parts = new Parts(plugin, options, board);
      known?.parts.dispose();
      known = { kind, transport, parts };
    }
    const { transport, parts } = known;
    line.carry(transport);
    port.onLost(() => parts.cut());
    if (line.lostBecause === undefined) await parts.run(port.name, line.batch);
    board.disconnected(line.whyUnanswered);
  }

  async function serve(port: Port): Promise<number> {
    try {
      await use(port);
      return REOPEN_MS;
    } catch (error) {
      board.disconnected(messageOf(error));
      return REOPEN_AFTER_REFUSAL_MS;
    }
  }

  await keepConnected(board, { connector, serve });
  known?.parts.dispose();
}

/** A board with stock Firmata on a serial port. It waits for it, and again after any loss. */
export function createStockBoard(options: StockBoardOptions): Board {
  refuseRelay(options.wiring);
  return createDrivenBoard(options.wiring, (board) => drive(board, options));
}
