import { START_BAUD } from '../port.ts';
import type { Channel } from './channel.ts';
import {
  END_SYSEX,
  FAST_BAUD,
  FIRMWARE_NAME,
  FIRMWARE_SYSEX,
  KIND,
  PROTOCOL_MAJOR,
  REPORT_VERSION,
  SPEED,
  START_SYSEX,
} from './protocol.ts';
import type { Identity } from './reader.ts';
import * as reasons from './reasons.ts';
import { TIMING } from './timing.ts';

export type Greeting =
  | {
      readonly outcome: 'ours';
      readonly identity: Identity;
      /** The chip's half of the Firmata handshake. */
      readonly bytes: readonly number[];
    }
  | { readonly outcome: 'wrong firmware' | 'no answer'; readonly reason: string };

const WHO_ARE_YOU = [REPORT_VERSION, START_SYSEX, FIRMWARE_SYSEX, END_SYSEX];
/** A bootloader or a reset can leave a few stray bytes. */
const GIBBERISH_BYTES = 16;
/**
 * A name has no checksum, so a wrong one is believed only when it is heard this often running.
 * Greetings differ in length by turns, so that regular damage cannot strike each answer alike.
 */
const HEARINGS = 3;

/** Asks what is on the port until it answers. Nothing sent here changes any Firmata device. */
export async function greet(channel: Channel, tries: number): Promise<Greeting> {
  const heardBefore = channel.bytesHeard;
  let version: readonly number[] | undefined;
  let lastComplaint: string | undefined;
  let heard = 0;
  for (let tried = 0; tried < tries && channel.isLive; tried++) {
    channel.write(tried % 2 === 0 ? WHO_ARE_YOU : [REPORT_VERSION, ...WHO_ARE_YOU]);
    const answer = await channel.wait(TIMING.replyMs, (message) => {
      if (message.type === 'version') version = message.bytes;
      return message.type === 'identity' ? message : undefined;
    });
    if (!answer) continue;
    const { identity } = answer;
    const reason = complaintAbout(channel.name, identity);
    heard = reason === lastComplaint ? heard + 1 : 1;
    if (reason === undefined) {
      if (version) return { outcome: 'ours', identity, bytes: [...version, ...answer.bytes] };
    } else if (heard === HEARINGS) {
      return { outcome: 'wrong firmware', reason };
    }
    lastComplaint = reason;
  }
  const explain =
    channel.bytesHeard - heardBefore >= GIBBERISH_BYTES ? reasons.gibberish : reasons.silent;
  return { outcome: 'no answer', reason: channel.lostBecause ?? explain(channel.name) };
}

function complaintAbout(port: string, identity: Identity): string | undefined {
  if (identity.name !== FIRMWARE_NAME) return reasons.otherFirmware(port, identity);
  return identity.major === PROTOCOL_MAJOR ? undefined : reasons.otherVersion(port, identity);
}

/** Tries for a higher speed. If that fails, both ends are brought back to 57600. */
export async function speedUp(channel: Channel, baudRate = FAST_BAUD): Promise<boolean> {
  // Without a reply the chip may have changed speed or not, and asking again would tell nothing.
  await channel.ask(KIND.speed, [baudRate === FAST_BAUD ? SPEED.fast : SPEED.fastest], 1);
  if (!channel.isLive) return false;
  if ((await channel.setBaudRate(baudRate)) && (await channel.ask(KIND.heartbeat, [], 3))) {
    return true;
  }
  await slowDown(channel);
  await greet(channel, TIMING.greetingsAfterFallback);
  return false;
}

/** Looks for a chip that has gone quiet at 57600, where a restart or a missed host leaves it. */
export async function findAgain(channel: Channel): Promise<boolean> {
  await slowDown(channel);
  return (await greet(channel, TIMING.greetingsWhenOpened)).outcome === 'ours';
}

/** Returns to 57600. A chip that does not hear this follows when it misses its heartbeats. */
export async function slowDown(channel: Channel): Promise<void> {
  if (channel.baudRate === START_BAUD || !channel.isLive) return;
  channel.send(KIND.speed, [SPEED.slow]);
  await channel.setBaudRate(START_BAUD);
}
