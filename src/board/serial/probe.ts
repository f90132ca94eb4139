import { Failure } from '../../common/errors.ts';
import { oneAtATime } from '../../common/wait.ts';
import {
  MAX_LEDS,
  pinName,
  unoNumber,
  USABLE_PINS,
  type BoardTuning,
  type Contact,
  type Output,
  type Pin,
} from '../../grid/wiring.ts';
import { CLOSED } from '../driver.ts';
import { END_SYSEX, START_SYSEX, type FirmwareIdentity } from '../messages.ts';
import { START_BAUD, type Port } from '../port.ts';
import type { Probe } from '../probe.ts';
import { decodeStored, type StoredState } from '../standalone/stored.ts';
import { CheckedChannel, type Reply } from './channel.ts';
import { findAgain, handshake, speedUp } from './handshake.ts';
import {
  crc16,
  decodeStatus,
  fromSeptets,
  KIND,
  pinsPayload,
  PIXEL_COMMAND,
  PIXEL_SYSEX,
  relayPayload,
  tonePayload,
  toSeptets,
  type ChipStatus,
} from './protocol.ts';
import * as reasons from '../reasons.ts';
import { bareChainPayload } from './setup.ts';
import { TIMING } from './timing.ts';

const SHOW = [START_SYSEX, PIXEL_SYSEX, PIXEL_COMMAND.show, END_SYSEX];
/** So that each reply comes in time on the slow link, where 64 pixels take 111 ms. */
const PIXELS_AT_ONCE = 16;

/** Takes over an open port. If it rejects, with a `Failure`, it has closed the port. */
export async function openSerialProbe(
  port: Port,
  tuning: BoardTuning,
  relay: Output | null = null,
): Promise<Probe> {
  const channel = new CheckedChannel(port);
  try {
    const answer = await handshake(channel, TIMING.handshakesWhenOpened);
    if (answer.outcome !== 'accepted') throw new Failure(answer.reason);
    if (tuning.fastLink) await speedUp(channel);
    // A board that was not reset may still be scanning an earlier host's keys.
    const setUp = (): Promise<Reply | undefined> =>
      channel.ask(KIND.setup, bareChainPayload(null, 0, tuning, relay));
    const reply = (await setUp()) ?? ((await findAgain(channel)) && (await setUp()));
    if (!reply) throw new Failure(channel.whyUnanswered);
    return new SerialProbe(channel, answer.identity, decodeStatus(reply), tuning, relay);
  } catch (error) {
    await channel.close();
    throw error;
  }
}

function pixelMessages(bytes: Uint8Array): number[][] {
  return Array.from({ length: bytes.length / 3 }, (_, index) => {
    const [first = 0, second = 0, third = 0] = bytes.subarray(3 * index);
    const colour = toSeptets((first << 16) | (second << 8) | third, 4);
    return [START_SYSEX, PIXEL_SYSEX, PIXEL_COMMAND.set, index, 0, ...colour, END_SYSEX];
  });
}

class SerialProbe implements Probe {
  readonly firmware: Probe['firmware'];
  readonly pins: readonly Pin[];
  readonly wrongTiming: boolean;
  readonly pulseRelay?: Probe['pulseRelay'];
  readonly #channel: CheckedChannel;
  readonly #tuning: BoardTuning;
  readonly #relay: Output | null;
  readonly #enqueue = oneAtATime();
  #heartbeat: ReturnType<typeof setTimeout> | undefined;
  #ledPin: Pin | null = null;
  #ledBytes: Uint8Array | undefined;
  #driven: number[] | undefined;
  #answeredAt = performance.now();
  /** Whether the chip may have put its waiting pattern in place of the LEDs' bytes and the lamps. */
  #timedOut = false;
  #failure: Failure | undefined;
  #closing: Promise<void> | undefined;

  constructor(
    channel: CheckedChannel,
    { name, major, minor }: FirmwareIdentity,
    status: ChipStatus,
    tuning: BoardTuning,
    relay: Output | null,
  ) {
    this.firmware = { name, version: `${major}.${minor}` };
    this.pins = USABLE_PINS.filter((pin) => pin !== relay?.pin);
    this.wrongTiming = status.wrongTiming;
    this.#channel = channel;
    this.#tuning = tuning;
    this.#relay = relay;
    if (relay) this.pulseRelay = (ms) => this.#pulseRelay(ms);
    this.#scheduleHeartbeat();
  }

  get baudRate(): number {
    return this.#channel.baudRate;
  }

  contacts(pins: readonly Pin[]): Promise<readonly Contact[]> {
    return this.#inTurn(async () => {
      await this.#claim(pins);
      const scanned = USABLE_PINS.filter((pin) => pins.includes(pin));
      const { payload } = await this.#ask(KIND.scan, pinsPayload(scanned));
      const grounded = fromSeptets(payload, 0, 3);
      return (['ground', ...scanned] as const).flatMap((from, index) => {
        const low = index === 0 ? grounded : fromSeptets(payload, 3 * index, 3) & ~grounded;
        return scanned.filter((to) => low & (1 << unoNumber(to))).map((to) => ({ from, to }));
      });
    });
  }

  writeLeds(pin: Pin, bytes: Uint8Array): Promise<void> {
    return this.#inTurn(async () => {
      this.#check([pin]);
      if (bytes.length > 4 * MAX_LEDS) throw new Failure(`There can be at most ${MAX_LEDS} LEDs.`);
      // The chip sends bytes in threes. The padding falls short of a whole LED, which ignores it.
      const padded = new Uint8Array(3 * Math.ceil(bytes.length / 3));
      padded.set(bytes);
      await this.#useChain(pin, padded.length / 3);
      if (padded.length > 0) await this.#paint(padded);
    });
  }

  tone(pin: Pin, hz: number, ms: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#claim([pin]);
      this.#channel.send(KIND.tone, tonePayload(pin, hz > 0 ? 500_000 / hz : 0, ms));
      await this.#ask(KIND.heartbeat);
      await this.#keepAliveFor(ms);
    });
  }

  stored(wiringCrc: number): Promise<StoredState> {
    const payload = toSeptets(wiringCrc, 3);
    return this.#inTurn(async () => decodeStored(await this.#ask(KIND.recall, payload)));
  }

  roundTrip(): Promise<number> {
    return this.#inTurn(async () => {
      const start = performance.now();
      await this.#ask(KIND.heartbeat);
      return performance.now() - start;
    });
  }

  close(): Promise<void> {
    this.#closing ??= this.#shutDown();
    return this.#closing;
  }

  drive(high: readonly Pin[], low: readonly Pin[]): Promise<void> {
    return this.#inTurn(async () => {
      await this.#claim([...high, ...low]);
      this.#driven = [...pinsPayload(high), ...pinsPayload(low)];
      await this.#ask(KIND.drive, this.#driven);
    });
  }

  #pulseRelay(ms: number): Promise<void> {
    return this.#inTurn(async () => {
      await this.#ask(KIND.heartbeat);
      // #ask is not used, since its second try after a silence would pulse the relay twice.
      this.#accept(await this.#channel.ask(KIND.relay, relayPayload(ms)));
      await this.#keepAliveFor(ms);
      await this.#ask(KIND.relay, relayPayload(0));
    });
  }

  #check(pins: readonly Pin[]): void {
    const taken = pins.find((pin) => !this.pins.includes(pin));
    if (taken !== undefined) throw new Failure(`${pinName(taken)} is not a free pin.`);
  }

  /** Takes back the pin of the last chain, if it is among these. */
  async #claim(pins: readonly Pin[]): Promise<void> {
    this.#check(pins);
    if (this.#ledPin !== null && pins.includes(this.#ledPin)) await this.#useChain(null, 0);
  }

  async #keepAliveFor(ms: number): Promise<void> {
    for (let left = ms; left > 0; left -= TIMING.heartbeatMs) {
      await this.#channel.wait(Math.min(left, TIMING.heartbeatMs));
      await this.#ask(KIND.heartbeat);
    }
  }

  async #shutDown(): Promise<void> {
    this.#channel.interrupt();
    await this.#enqueue(async () => {});
    clearTimeout(this.#heartbeat);
    await this.#channel.sayGoodbye();
    await this.#channel.close();
  }

  /** A pause of this program makes the chip leave the fast link, so a request with no reply is tried again. */
  async #ask(kind: number, payload: number[] = []): Promise<Reply> {
    const channel = this.#channel;
    let reply = await channel.ask(kind, payload);
    const wasFast = channel.baudRate !== START_BAUD;
    if (!reply && (await findAgain(channel))) {
      this.#timedOut = true;
      this.#accept(await channel.ask(KIND.heartbeat));
      if (wasFast) await speedUp(channel);
      reply = await channel.ask(kind, payload);
    }
    this.#timedOut ||= performance.now() - this.#answeredAt > TIMING.chipTimeoutMs;
    this.#answeredAt = performance.now();
    return this.#accept(reply);
  }

  /** A board that has once gone or restarted fails every later request for the same reason. */
  #accept(reply: Reply | undefined): Reply {
    const channel = this.#channel;
    const restarted = reply?.kind === KIND.status && decodeStatus(reply).setupCrc === undefined;
    if (reply && !restarted) return reply;
    channel.interrupt();
    const reason = restarted ? reasons.restarted(channel.name) : channel.whyUnanswered;
    throw (this.#failure ??= new Failure(this.#closing ? CLOSED : reason));
  }

  async #useChain(pin: Pin | null, leds: number): Promise<void> {
    // A new set-up would hide a restart.
    await this.#ask(KIND.heartbeat);
    await this.#ask(KIND.setup, bareChainPayload(pin, leds, this.#tuning, this.#relay));
    if (this.#driven) await this.#ask(KIND.drive, this.#driven);
    this.#ledPin = pin;
    this.#ledBytes = undefined;
  }

  async #paint(bytes: Uint8Array): Promise<void> {
    const messages = pixelMessages(bytes);
    this.#ledBytes = bytes;
    for (let tried = 0; tried < TIMING.replyTries; tried++) {
      for (let first = 0; first < messages.length; first += PIXELS_AT_ONCE) {
        this.#channel.write(messages.slice(first, first + PIXELS_AT_ONCE).flat());
        await this.#ask(KIND.heartbeat);
      }
      this.#channel.write(SHOW);
      const { shownCrc } = decodeStatus(await this.#ask(KIND.heartbeat));
      if (shownCrc === crc16(bytes)) return;
    }
    throw new Failure(reasons.damagesBytes(this.#channel.name));
  }

  /** The channel waits for one thing at a time. */
  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    if (this.#closing) return Promise.reject(new Failure(CLOSED));
    return this.#enqueue(async () => {
      try {
        const value = await job();
        if (this.#timedOut) await this.#restore();
        return value;
      } finally {
        this.#scheduleHeartbeat();
      }
    });
  }

  async #restore(): Promise<void> {
    this.#timedOut = false;
    if (this.#driven) await this.#ask(KIND.drive, this.#driven);
    if (this.#ledBytes) await this.#paint(this.#ledBytes);
  }

  /** Keeps the chip from timing out while a person thinks. */
  #scheduleHeartbeat(): void {
    clearTimeout(this.#heartbeat);
    if (!this.#channel.isLive) return;
    this.#heartbeat = setTimeout(
      () => void this.roundTrip().catch(() => undefined),
      TIMING.heartbeatMs,
    );
  }
}
