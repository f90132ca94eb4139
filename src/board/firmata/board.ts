import { messageOf } from '../../common/errors.ts';
import type { Board } from '../board.ts';
import { Channel } from '../channel.ts';
import { createDrivenBoard, keepConnected, REOPEN_MS } from '../driver.ts';
import type { PortBoardOptions, Reporter } from '../driver.ts';
import type { Transport } from '../libraries.ts';
import { createPlugin, handshake } from './handshake.ts';
import { refuseRelay } from '../no-relay.ts';
import { Parts } from './parts.ts';

/** Leaves the port free for `ninelight setup`, or for an upload. */
const REOPEN_AFTER_REFUSAL_MS = 3000;

async function drive(board: Reporter, options: PortBoardOptions): Promise<void> {
  /** johnny-five frees nothing, so its board is kept for as long as the same kind comes back. */
  let known: { kind: string; transport: Transport; parts: Parts } | undefined;

  async function serve(channel: Channel): Promise<number> {
    const messages = await handshake(channel);
    const kind = messages.join();
    options.connector.answered?.(channel.port);
    if (known?.kind !== kind) {
      const { transport, plugin } = createPlugin(messages);
      const parts = new Parts(plugin, options, board);
      known?.parts.dispose();
      known = { kind, transport, parts };
    }
    const { transport, parts } = known;
    channel.connect(transport);
    channel.port.onLost(() => parts.linkLost());
    if (channel.lostBecause === undefined)
      await parts.run(channel.name, (writes) => channel.batch(writes));
    board.disconnected(channel.whyUnanswered);
    return REOPEN_MS;
  }

  await keepConnected(board, options, Channel, (channel) =>
    serve(channel).catch((error: unknown) => {
      board.disconnected(messageOf(error));
      return REOPEN_AFTER_REFUSAL_MS;
    }),
  );
  known?.parts.dispose();
}

/** A board with standard Firmata on a serial port. It waits for it, and again after any loss. */
export function createFirmataBoard(options: PortBoardOptions): Board {
  refuseRelay(options.wiring);
  return createDrivenBoard(options.wiring, (board) => drive(board, options));
}
