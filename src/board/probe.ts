import type { Contact, Pin } from '../grid/wiring.ts';
import type { StoredState } from './standalone/stored.ts';

/**
 * Raw pins, for learning and checking a board whose wiring is unknown. Every call rejects with a
 * `Failure` once the board has gone. A method is absent where the firmware cannot do it.
 */
export interface Probe {
  readonly firmware: { readonly name: string; readonly version: string };
  readonly baudRate: number;
  /** The pins that may be probed. The relay's is not among them, and is held off. */
  readonly pins: readonly Pin[];
  /** The fault, if the wiring that it was opened with uses one pin under two names. */
  readonly pinClash?: string | undefined;
  /** True if the chip's instructions take other times than an ATmega328P's, as an LGT8F328P's do. */
  readonly wrongTiming?: boolean;
  /**
   * Pulls each of these pins low in turn, and reads the others through their pull-ups.
   * A grounded pin is listed once, as joined to ground.
   */
  contacts(pins: readonly Pin[]): Promise<readonly Contact[]>;
  /** Sends these bytes, up to four for each of 64 LEDs, down a chain exactly as given. */
  writeLeds?(pin: Pin, bytes: Uint8Array): Promise<void>;
  /** Drives these pins until the next call, and lets go of those of the last. It lights lamps. */
  drive?(high: readonly Pin[], low: readonly Pin[]): Promise<void>;
  /** Switches on the relay that the probe was opened with. Resolves when it is off again. */
  pulseRelay?(ms: number): Promise<void>;
  /** Resolves when the tone has ended. */
  tone?(pin: Pin, hz: number, ms: number): Promise<void>;
  /** What the chip has stored for play with no host. A `wiringCrc` that differs turns that play off. */
  stored?(wiringCrc: number): Promise<StoredState>;
  /** The milliseconds that one message takes to the chip and back. */
  roundTrip(): Promise<number>;
  /** Leaves the board dark and silent, and closes the port. */
  close(): Promise<void>;
}
