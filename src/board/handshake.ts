import { REPLY_MS, type Channel } from './channel.ts';
import { END_SYSEX, FIRMWARE_SYSEX, identityIn, REPORT_VERSION, START_SYSEX } from './messages.ts';
import type { FirmwareIdentity, FirmataMessage } from './messages.ts';

export type Handshake =
  | {
      readonly outcome: 'accepted';
      readonly identity: FirmwareIdentity;
      /** The board's version and identity, for firmata-io. */
      readonly messages: readonly FirmataMessage[];
    }
  | { readonly outcome: 'wrong firmware' | 'no answer'; readonly reason: string };

/** Which firmware a driver wants, and what it says if it does not find it. */
export interface ExpectedFirmware {
  /** Undefined if this firmware will do. */
  wrongFirmware(port: string, identity: FirmwareIdentity): string | undefined;
  noAnswer(port: string, bytesReceived: number): string;
}

const IDENTIFY = [REPORT_VERSION, START_SYSEX, FIRMWARE_SYSEX, END_SYSEX];
/** An identity has no checksum, so a wrong one is believed only when it comes this often in a row. */
const REPEATS = 3;

/** Asks what is on the port until it answers. Nothing sent here changes any Firmata device. */
export async function identify(
  channel: Channel,
  tries: number,
  expected: ExpectedFirmware,
): Promise<Handshake> {
  const receivedBefore = channel.bytesReceived;
  let version: FirmataMessage | undefined;
  let lastReason: string | undefined;
  let repeats = 0;
  for (let tried = 0; tried < tries && channel.isLive; tried++) {
    // The length varies, so that periodic damage cannot strike every answer alike.
    channel.write(tried % 2 === 0 ? IDENTIFY : [REPORT_VERSION, ...IDENTIFY]);
    const answer = await channel.wait(REPLY_MS, (message) => {
      if (message[0] === REPORT_VERSION) version = message;
      const identity = identityIn(message);
      return identity && { identity, message };
    });
    if (!answer) continue;
    const { identity, message } = answer;
    const reason = expected.wrongFirmware(channel.name, identity);
    repeats = reason === lastReason ? repeats + 1 : 1;
    if (reason === undefined) {
      if (version) return { outcome: 'accepted', identity, messages: [version, message] };
    } else if (repeats === REPEATS) {
      return { outcome: 'wrong firmware', reason };
    }
    lastReason = reason;
  }
  const reason = expected.noAnswer(channel.name, channel.bytesReceived - receivedBefore);
  return { outcome: 'no answer', reason: channel.lostBecause ?? reason };
}
