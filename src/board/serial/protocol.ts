// The bytes of the link, as docs/firmware-protocol.md describes them.
import { unoNumber, type Pin } from '../../grid/wiring.ts';
import { END_SYSEX, isSysex, START_SYSEX, type FirmataMessage } from '../messages.ts';

export const FIRMWARE_NAME = 'Ninelight';
/** Any firmware of this major version will do, from this minor one on. */
export const PROTOCOL_MAJOR = 1;
export const OLDEST_MINOR = 1;
export const FAST_BAUD = 500_000;
export const FASTEST_BAUD = 1_000_000;

export const PIXEL_SYSEX = 0x51;
/** node-pixel's two, and our own for a packed frame. */
export const PIXEL_COMMAND = { show: 0x02, set: 0x03, packed: 0x10 } as const;
export const CHECKED_SYSEX = 0x09;

/** Stands for no pin, or no pixel. */
export const NONE = 0x7f;

export const KIND = {
  heartbeat: 0x01,
  setup: 0x02,
  speed: 0x03,
  tone: 0x04,
  scan: 0x05,
  goodbye: 0x06,
  relay: 0x07,
  drive: 0x08,
  recall: 0x09,
  status: 0x41,
  keys: 0x42,
  contacts: 0x43,
  stored: 0x44,
} as const;

export const SPEED = { slow: 0, fast: 1, fastest: 2 } as const;

/** A message that carries a CRC. */
export interface CheckedMessage {
  readonly kind: number;
  /** Chosen by the host and echoed in the reply. In a key report, the count of changes. */
  readonly tag: number;
  readonly payload: readonly number[];
}

export interface ChipStatus {
  /** The CRC of the set-up in force. */
  readonly setupCrc: number | undefined;
  /** The CRC of the pixels, if the LEDs have been given them. */
  readonly shownCrc: number | undefined;
  readonly relayIsOn: boolean;
  readonly wrongTiming: boolean;
}

const CRC_BYTES = 3;
const IS_SET_UP = 1;
const IS_SHOWN = 2;
const RELAY_IS_ON = 4;
const WRONG_TIMING = 8;
const TAKES_PACKED = 16;

/** CRC-16/CCITT-FALSE. */
export function crc16(bytes: Iterable<number>): number {
  let sum = 0xffff;
  for (const byte of bytes) {
    let top = (sum >> 8) ^ byte;
    top ^= top >> 4;
    sum = ((sum << 8) ^ (top << 12) ^ (top << 5) ^ top) & 0xffff;
  }
  return sum;
}

/** A number as bytes of seven bits, the lowest first. One too large is sent as the largest. */
export function toSeptets(value: number, count: number): number[] {
  const whole = Math.max(0, Math.min(Math.round(value), 2 ** (7 * count) - 1));
  const bytes: number[] = [];
  for (let index = 0; index < count; index++) bytes.push((whole >> (7 * index)) & 0x7f);
  return bytes;
}

export function fromSeptets(bytes: readonly number[], start: number, count: number): number {
  let value = 0;
  for (let index = count - 1; index >= 0; index--) {
    value = (value << 7) | (bytes[start + index] ?? 0);
  }
  return value;
}

/** What goes between F0 and F7. */
export function checkedSysex({ kind, tag, payload }: CheckedMessage): number[] {
  const covered = [kind, tag, ...payload];
  return [CHECKED_SYSEX, ...covered, ...toSeptets(crc16(covered), CRC_BYTES)];
}

export function encodeChecked(message: CheckedMessage): number[] {
  return [START_SYSEX, ...checkedSysex(message), END_SYSEX];
}

/** Takes apart what lies between F0 09 and F7, once its CRC has been checked. */
export function unpackChecked([kind = 0, tag = 0, ...rest]: readonly number[]): CheckedMessage {
  return { kind, tag, payload: rest.slice(0, -CRC_BYTES) };
}

/** Undefined for a message of another kind, or a damaged one. */
export function checkedIn(message: FirmataMessage): CheckedMessage | undefined {
  if (!isSysex(message, CHECKED_SYSEX)) return undefined;
  const data = message.slice(2, -1);
  const covered = data.slice(0, -CRC_BYTES);
  const intact =
    covered.length >= 2 && fromSeptets(data, covered.length, CRC_BYTES) === crc16(covered);
  return intact ? unpackChecked(data) : undefined;
}

/** The switches that are down, as a bit mask, if this message has them. */
export function switchesIn({ kind, payload }: CheckedMessage): number | undefined {
  const hasThem = (kind === KIND.keys || kind === KIND.status) && payload.length >= 3;
  return hasThem ? fromSeptets(payload, 0, 3) : undefined;
}

export function decodeStatus({ payload }: CheckedMessage): ChipStatus {
  const flags = payload[4] ?? 0;
  return {
    setupCrc: flags & IS_SET_UP ? fromSeptets(payload, 5, CRC_BYTES) : undefined,
    shownCrc: flags & IS_SHOWN ? fromSeptets(payload, 8, CRC_BYTES) : undefined,
    relayIsOn: (flags & RELAY_IS_ON) !== 0,
    wrongTiming: (flags & WRONG_TIMING) !== 0,
  };
}

/** Read from a status, which has a CRC, and not from the version, which noise can change unnoticed. */
export function takesPackedFrames({ payload }: CheckedMessage): boolean {
  return ((payload[4] ?? 0) & TAKES_PACKED) !== 0;
}

export function tonePayload(pin: Pin, halfPeriodUs: number, ms: number): number[] {
  return [unoNumber(pin), ...toSeptets(halfPeriodUs, 3), ...toSeptets(ms, 3)];
}

/** Infinity comes out as the largest number, which holds the relay on. */
export function relayPayload(ms: number): number[] {
  return toSeptets(ms, 3);
}

/** Bit n stands for pin n. */
export function pinsPayload(pins: readonly Pin[]): number[] {
  return toSeptets(
    pins.map(unoNumber).reduce((bits, pin) => bits | (1 << pin), 0),
    3,
  );
}
