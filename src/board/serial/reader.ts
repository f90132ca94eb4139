import {
  CHECKED_SYSEX,
  decodeChecked,
  END_SYSEX,
  FIRMWARE_SYSEX,
  fromSeptets,
  REPORT_VERSION,
  START_SYSEX,
  type Checked,
} from './protocol.ts';

/** What a Firmata device calls its firmware. It has no checksum. */
export interface Identity {
  readonly name: string;
  readonly major: number;
  readonly minor: number;
}

/** A well-formed message, with the bytes that it came in. */
export type Incoming = { readonly bytes: readonly number[] } & (
  | { readonly type: 'version' }
  | { readonly type: 'identity'; readonly identity: Identity }
  | { readonly type: 'checked'; readonly checked: Checked }
);

const LONGEST_MESSAGE = 256;
const VERSION_BYTES = 3;

function readIdentity([major, minor, ...letters]: readonly number[]): Identity | undefined {
  if (major === undefined || minor === undefined || letters.length % 2 !== 0) return undefined;
  // A letter is one byte, so its second septet is 0 or 1. Anything more means that a byte was lost.
  if (letters.some((septet, index) => index % 2 === 1 && septet > 1)) return undefined;
  const codes = Uint8Array.from({ length: letters.length / 2 }, (_, index) =>
    fromSeptets(letters, 2 * index, 2),
  );
  return { name: new TextDecoder().decode(codes), major, minor };
}

function readSysex(bytes: readonly number[]): Incoming | undefined {
  const data = bytes.slice(2, -1);
  if (bytes[1] === CHECKED_SYSEX) {
    const checked = decodeChecked(data);
    return checked && { type: 'checked', checked, bytes };
  }
  const identity = bytes[1] === FIRMWARE_SYSEX ? readIdentity(data) : undefined;
  return identity && { type: 'identity', identity, bytes };
}

/** Finds the messages that we use in any stream of bytes. firmata-io throws on malformed ones. */
export class Reader {
  #bytes: number[] = [];

  take(byte: number): Incoming | undefined {
    const bytes = this.#bytes;
    if (byte >= 0x80) {
      this.#bytes = byte === START_SYSEX || byte === REPORT_VERSION ? [byte] : [];
      const endsSysex = byte === END_SYSEX && bytes[0] === START_SYSEX;
      return endsSysex ? readSysex([...bytes, byte]) : undefined;
    }
    if (bytes.length === 0) return undefined;
    bytes.push(byte);
    const isVersion = bytes[0] === REPORT_VERSION && bytes.length === VERSION_BYTES;
    if (isVersion || bytes.length >= LONGEST_MESSAGE) this.#bytes = [];
    return isVersion ? { type: 'version', bytes } : undefined;
  }
}
