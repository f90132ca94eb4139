import { identify, type ExpectedFirmware, type Handshake } from '../handshake.ts';
import { START_BAUD } from '../port.ts';
import * as reasons from '../reasons.ts';
import type { CheckedChannel } from './channel.ts';
import { FAST_BAUD, FIRMWARE_NAME, KIND, OLDEST_MINOR, PROTOCOL_MAJOR, SPEED } from './protocol.ts';
import { TIMING } from './timing.ts';

/** A bootloader or a reset can leave a few stray bytes. */
const GIBBERISH_BYTES = 16;

const OUR_FIRMWARE: ExpectedFirmware = {
  wrongFirmware(port, identity) {
    if (identity.name !== FIRMWARE_NAME) return reasons.otherFirmware(port, identity);
    const fits = identity.major === PROTOCOL_MAJOR && identity.minor >= OLDEST_MINOR;
    return fits ? undefined : reasons.otherVersion(port, identity);
  },
  noAnswer: (port, bytes) => (bytes >= GIBBERISH_BYTES ? reasons.gibberish : reasons.silent)(port),
};

export function handshake(channel: CheckedChannel, tries: number): Promise<Handshake> {
  return identify(channel, tries, OUR_FIRMWARE);
}

/** Tries for a higher speed. If that fails, both ends are brought back to 57600. */
export async function speedUp(channel: CheckedChannel, baudRate = FAST_BAUD): Promise<boolean> {
  // Without a reply the chip may have changed speed or not, and asking again would tell nothing.
  await channel.ask(KIND.speed, [baudRate === FAST_BAUD ? SPEED.fast : SPEED.fastest], 1);
  if (!channel.isLive) return false;
  if ((await channel.setBaudRate(baudRate)) && (await channel.ask(KIND.heartbeat, [], 3))) {
    return true;
  }
  await slowDown(channel);
  await handshake(channel, TIMING.handshakesAfterFallback);
  return false;
}

/** Looks for a chip that has gone quiet at 57600, the speed that it returns to after a restart or a timeout. */
export async function findAgain(channel: CheckedChannel): Promise<boolean> {
  await slowDown(channel);
  return (await handshake(channel, TIMING.handshakesWhenOpened)).outcome === 'accepted';
}

/** Returns to 57600. A chip that misses this follows when it misses its heartbeats. */
export async function slowDown(channel: CheckedChannel): Promise<void> {
  if (channel.baudRate === START_BAUD || !channel.isLive) return;
  channel.send(KIND.speed, [SPEED.slow]);
  await channel.setBaudRate(START_BAUD);
}
