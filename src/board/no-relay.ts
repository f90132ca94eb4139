import { UsageError } from '../common/errors.ts';
import { relayOf, type Wiring } from '../grid/wiring.ts';

/**
 * Only our firmware times a relay on the chip, and checks each message that switches it.
 * `setting` says where the relay is named.
 */
export function refuseRelay(wiring: Wiring, setting = 'wiring.relayPin'): void {
  if (!relayOf(wiring)) return;
  throw new UsageError(
    `${setting} names a relay, which standard Firmata and IO plug-ins cannot switch safely: ` +
      'it would stay on if this program died.\n' +
      "Use an Uno or a Nano with Ninelight's firmware (`ninelight flash`, then --board serial). " +
      'Or disconnect the relay, remove that setting, and work the prop with prop.command or MQTT.',
  );
}
