import { messageOf } from '../../common/errors.ts';
import type { Board } from '../board.ts';
import { Channel } from '../channel.ts';
import { createDrivenBoard, keepConnected, REOPEN_AFTER_REFUSAL_MS, REOPEN_MS } from '../driver.ts';
import type { PortBoardOptions, Reporter } from '../driver.ts';
import type { Transport } from '../libraries.ts';
import { createPlugin, handshake } from './handshake.ts';
import { refuseRelay } from '../no-relay.ts';
import { Parts } from './parts.ts';

async function drive(reporter: Reporter, options: PortBoardOptions): Promise<void> {
  /** johnny-five frees nothing, so its board is kept for as long as the same kind comes back. */
  let known: { kind: string; transport: Transport; parts: Parts } | undefined;

  async function serve(channel: Channel): Promise<number> {
    const messages = await handshake(channel);
    const kind = messages.join();
    options.connector.answered?.(channel.port);
    if (known?.kind !== kind) {
      const { transport, plugin } = createPlugin(messages);
      const parts = new Parts(plugin, options, reporter);
      known?.parts.dispose();
      known = { kind, transport, parts };
    }
    const { transport, parts } = known;
    channel.connect(transport);
    channel.port.onLost(() => parts.linkLost());
    if (channel.lostBecause === undefined)
      await parts.run(channel.name, (writes) => channel.batch(writes));
    reporter.disconnected(channel.whyUnanswered);
    return REOPEN_MS;
  }

  await keepConnected(reporter, options, Channel, (channel) =>
    serve(channel).catch((error: unknown) => {
      reporter.disconnected(messageOf(error));
      return REOPEN_AFTER_REFUSAL_MS;
    }),
  );
  known?.parts.dispose();
}

/** A board with standard Firmata on a serial port. It waits for it, and again after any loss. */
export function openFirmataBoard(options: PortBoardOptions): Board {
  refuseRelay(options.wiring);
  return createDrivenBoard(options.wiring, (reporter) => drive(reporter, options));
}
