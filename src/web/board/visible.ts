import type { Connector } from '../../board/port.ts';
import { Failure } from '../../common/errors.ts';
import { Listeners } from '../../common/listeners.ts';

const HIDDEN = 'The board was let go while this tab was hidden, and is coming back.';

/**
 * A hidden tab's timers are too slow for the chip's heartbeat. So its port is lost as if it were
 * unplugged, which also frees it for another tab or program.
 */
export function whileVisible(connector: Connector): Connector {
  return {
    async open() {
      if (document.hidden) {
        // With no timer, which a tab that stays hidden would hold back for a minute.
        await new Promise((shown) =>
          document.addEventListener('visibilitychange', shown, { once: true }),
        );
      }
      const port = await connector.open();
      const lost = new Listeners<[string]>();
      const close = (): Promise<void> => {
        document.removeEventListener('visibilitychange', onHidden);
        return port.close();
      };
      const onHidden = (): void => void close().then(() => lost.emit(HIDDEN));
      if (document.hidden) throw await close().then(() => new Failure(HIDDEN));
      document.addEventListener('visibilitychange', onHidden);
      port.onLost((reason) => lost.emit(reason));
      return {
        name: port.name,
        write: (bytes) => port.write(bytes),
        onData: (listener) => port.onData(listener),
        onLost: lost.add,
        setBaudRate: (baudRate) => port.setBaudRate(baudRate),
        pulseReset: () => port.pulseReset(),
        close,
      };
    },
  };
}
