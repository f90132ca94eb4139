import { messageOf } from '../../common/errors.ts';
import type { BoardTuning, Wiring } from '../../grid/wiring.ts';
import type { Board } from '../board.ts';
import { Channel } from '../channel.ts';
import { createDrivenBoard, keepConnected, REOPEN_MS, type Reporter } from '../driver.ts';
import type { Transport } from '../libraries.ts';
import type { Connector, Port } from '../port.ts';
import { createPlugin, handshake } from './handshake.ts';
import { refuseRelay } from '../no-relay.ts';
import { Parts } from './parts.ts';

/** Leaves the port free for `ninelight setup`, or for an upload. */
const REOPEN_AFTER_REFUSAL_MS = 3000;

export interface FirmataBoardOptions {
  readonly connector: Connector;
  readonly wiring: Wiring;
  readonly tuning: BoardTuning;
}

async function drive(board: Reporter, options: FirmataBoardOptions): Promise<void> {
  const { connector } = options;
  /** johnny-five frees nothing, so its board is kept for as long as the same kind comes back. */
  let known: { kind: string; transport: Transport; parts: Parts } | undefined;

  async function use(port: Port, channel: Channel): Promise<void> {
    const messages = await handshake(channel);
    const kind = messages.join();
    connector.answered?.(port);
    if (known?.kind !== kind) {
      const { transport, plugin } = createPlugin(messages);
      const parts = new Parts(plugin, options, board);
      known?.parts.dispose();
      known = { kind, transport, parts };
    }
    const { transport, parts } = known;
    channel.connect(transport);
    port.onLost(() => parts.linkLost());
    if (channel.lostBecause === undefined)
      await parts.run(port.name, (writes) => channel.batch(writes));
    board.disconnected(channel.whyUnanswered);
  }

  async function serve(port: Port): Promise<number> {
    const channel = new Channel(port, board.closing);
    try {
      await use(port, channel);
      return REOPEN_MS;
    } catch (error) {
      board.disconnected(messageOf(error));
      return REOPEN_AFTER_REFUSAL_MS;
    } finally {
      await channel.close();
    }
  }

  await keepConnected(board, { connector, serve });
  known?.parts.dispose();
}

/** A board with standard Firmata on a serial port. It waits for it, and again after any loss. */
export function createFirmataBoard(options: FirmataBoardOptions): Board {
  refuseRelay(options.wiring);
  return createDrivenBoard(options.wiring, (board) => drive(board, options));
}
