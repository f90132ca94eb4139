// Firmata's framing, which our firmware shares with every other.

export const START_SYSEX = 0xf0;
export const END_SYSEX = 0xf7;
export const REPORT_VERSION = 0xf9;
export const FIRMWARE_SYSEX = 0x79;
const DIGITAL_REPORT = 0x90;
/** A Mega's capabilities take under 1,000 bytes. */
const LONGEST_MESSAGE = 4096;

/** The bytes of one whole message. */
export type FirmataMessage = readonly number[];

/** What a Firmata device calls its firmware. It has no checksum. */
export interface FirmwareIdentity {
  readonly name: string;
  readonly major: number;
  readonly minor: number;
}

export function isSysex(message: FirmataMessage, id: number): boolean {
  return message[0] === START_SYSEX && message[1] === id;
}

/** Undefined for a message of another kind, or a damaged one. */
export function identityIn(message: FirmataMessage): FirmwareIdentity | undefined {
  if (!isSysex(message, FIRMWARE_SYSEX)) return undefined;
  const [major, minor, ...septets] = message.slice(2, -1);
  if (major === undefined || minor === undefined || septets.length % 2 !== 0) return undefined;
  const codes = septets.flatMap((low, at) => (at % 2 ? [] : low | ((septets[at + 1] ?? 0) << 7)));
  // A letter is one byte. Anything larger means that a byte was lost.
  if (codes.some((code) => code > 0xff)) return undefined;
  return { name: new TextDecoder().decode(Uint8Array.from(codes)), major, minor };
}

/** Finds versions, digital reports and sysex messages in any stream of bytes. */
export class MessageReader {
  /** The message that is still arriving. */
  partial: number[] = [];

  /** Gives the message that this byte completes, if any. */
  take(byte: number): FirmataMessage | undefined {
    if (byte >= 0x80 && byte !== END_SYSEX) this.partial = [];
    const message = this.partial;
    message.push(byte);
    const [first = 0] = message;
    const hasThreeBytes = first === REPORT_VERSION || (first & 0xf0) === DIGITAL_REPORT;
    const whole =
      byte === END_SYSEX ? first === START_SYSEX : hasThreeBytes && message.length === 3;
    if (whole || byte === END_SYSEX || message.length >= LONGEST_MESSAGE) this.partial = [];
    return whole ? message : undefined;
  }
}
