// A serial port with stock Firmata at its far end.
import { Failure } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { within } from '../../common/wait.ts';
import { loadLibraries, Transport } from '../libraries.ts';
import {
  END_SYSEX,
  FIRMWARE_NAME,
  FIRMWARE_SYSEX,
  REPORT_VERSION,
  START_SYSEX,
} from '../serial/protocol.ts';
import { stoppedAnswering } from '../serial/reasons.ts';
import { START_BAUD, type Port } from '../port.ts';
import type { FirmataPlugin } from './io.ts';

const DIGITAL_REPORT = 0x90;
const IDENTITY = { query: FIRMWARE_SYSEX, reply: FIRMWARE_SYSEX };
const CAPABILITIES = { query: 0x6b, reply: 0x6c };
const ANALOGUE_MAP = { query: 0x69, reply: 0x6a };
const END_OF_PIN = 0x7f;
const ANALOGUE_MODE = 2;
const NOT_ANALOGUE = 0x7f;
/** A Mega's capabilities take under 1,000 bytes. */
const LONGEST_MESSAGE = 4096;
const REPLY_MS = 100;
/** A bootloader and Firmata's blinking of its version take up to 5 s together. */
const SPEEDS = [
  { baudRate: START_BAUD, greetings: 60 },
  // ConfigurableFirmata 3.
  { baudRate: 115_200, greetings: 10 },
];
const QUERY_TRIES = 4;
const QUERY_WAITS = 5;

type Message = readonly number[];

function isSysex(message: Message, id: number): boolean {
  return message[0] === START_SYSEX && message[1] === id;
}

/** firmata-io throws on one that lacks its version. */
function isIdentity(message: Message): boolean {
  return isSysex(message, FIRMWARE_SYSEX) && message.length >= 5 && message.length % 2 === 1;
}

/** For each pin of a capabilities reply, whether it is an analogue input. */
function analogueInputsIn(capabilities: Message): boolean[] {
  const pins: boolean[] = [];
  let isAnalogue = false;
  for (let at = 2; at < capabilities.length - 1; at++) {
    if (capabilities[at] === END_OF_PIN) {
      pins.push(isAnalogue);
      isAnalogue = false;
    } else {
      isAnalogue ||= capabilities[at] === ANALOGUE_MODE;
      // The mode's resolution follows it.
      at++;
    }
  }
  return pins;
}

/** In place of a reply that never comes: the analogue inputs, if any, counted in their order. */
function analogueMapOf(inputs: readonly boolean[]): Message {
  let channel = 0;
  const channels = inputs.map((isAnalogue) => (isAnalogue ? channel++ : NOT_ANALOGUE));
  return [START_SYSEX, ANALOGUE_MAP.reply, ...channels, END_SYSEX];
}

/** A board's half of Firmata's handshake: its version, name, capabilities and analogue pins. */
export type Handshake = readonly Message[];

/** Whole messages over one open port. */
export class Line {
  baudRate = START_BAUD;
  /** Why the port went away, if it has. */
  lostBecause: string | undefined;
  readonly port: Port;
  #listener: (message: Message) => void = () => {};
  #message: number[] = [];
  #batch: number[] | undefined;

  constructor(port: Port) {
    this.port = port;
    port.onData((bytes) => bytes.forEach((byte) => this.#take(byte)));
    port.onLost((reason) => (this.lostBecause = reason));
  }

  get whyUnanswered(): string {
    return this.lostBecause ?? stoppedAnswering(this.port.name);
  }

  write(bytes: Iterable<number>): void {
    if (this.#batch) this.#batch.push(...bytes);
    else this.port.write(Uint8Array.from(bytes));
  }

  /** Makes one write of all that `writes` writes, since each costs a USB transfer. */
  readonly batch = <T>(writes: () => T): T => {
    const bytes: number[] = (this.#batch = []);
    try {
      return writes();
    } finally {
      this.#batch = undefined;
      this.write(bytes);
    }
  };

  /** Asks what is there, and changes nothing on it. Rejects with a `Failure` unless it is stock. */
  async greet(stop?: AbortSignal): Promise<Handshake> {
    const version = await this.#findVersion(stop);
    const identity = await this.#identify(stop);
    const letters = identity.slice(4, -1).filter((_, at) => at % 2 === 0);
    if (String.fromCharCode(...letters) === FIRMWARE_NAME) {
      throw new Failure(
        `The board on ${printable(this.port.name)} has Ninelight's own firmware. Use --board serial.`,
      );
    }
    const capabilities = await this.#query(CAPABILITIES, () => true, stop);
    if (!capabilities) {
      await this.#identify(stop);
      throw new Failure(
        `The board on ${printable(this.port.name)} answers, but does not list its pins. ` +
          'Upload StandardFirmata to it, or ConfigurableFirmata with FirmataExt.',
      );
    }
    // ConfigurableFirmata without its analogue module never answers the query for the map.
    const inputs = analogueInputsIn(capabilities);
    const analogue = inputs.includes(true)
      ? await this.#query(ANALOGUE_MAP, (it) => it.length - 3 <= inputs.length, stop)
      : undefined;
    if (!analogue) await this.#identify(stop);
    return [version, identity, capabilities, analogue ?? analogueMapOf(inputs)];
  }

  /** From now on it carries this transport's bytes, and the replies that are of use. */
  carry(transport: Transport): void {
    transport.target = this;
    this.#listener = (message) => {
      if (message[0] !== START_SYSEX || isIdentity(message)) transport.deliver(message);
    };
  }

  async #findVersion(stop: AbortSignal | undefined): Promise<Message> {
    for (const { baudRate, greetings } of SPEEDS) {
      if (baudRate !== this.baudRate) await this.port.setBaudRate(baudRate).catch(() => {});
      this.baudRate = baudRate;
      for (let tried = 0; tried < greetings; tried++) {
        // An earlier host may have left the board in the middle of a message.
        const reply = this.#ask([END_SYSEX, REPORT_VERSION], (it) => it[0] === REPORT_VERSION);
        const version = await this.#wait(reply, stop);
        if (version) return version;
      }
    }
    throw new Failure(
      `The board on ${printable(this.port.name)} does not answer as Firmata does, at 57600 or 115200 baud. ` +
        'Upload StandardFirmata to it, or check that this is the right port.',
    );
  }

  /** Every Firmata gives its name, so silence here means that the link has failed. */
  async #identify(stop: AbortSignal | undefined): Promise<Message> {
    const identity = await this.#query(IDENTITY, isIdentity, stop);
    if (!identity) throw new Failure(this.whyUnanswered);
    return identity;
  }

  async #query(
    { query, reply }: typeof IDENTITY,
    isSound: (reply: Message) => boolean,
    stop: AbortSignal | undefined,
  ): Promise<Message | undefined> {
    const fits = (it: Message): boolean => isSysex(it, reply) && isSound(it);
    for (let tried = 0; tried < QUERY_TRIES; tried++) {
      const answer = this.#ask([START_SYSEX, query, END_SYSEX], fits);
      let arrived = 0;
      for (let quiet = 0; quiet < QUERY_WAITS; quiet++) {
        const message = await this.#wait(answer, stop);
        if (message) return message;
        // A long reply is waited for while it grows.
        if (isSysex(this.#message, reply) && this.#message.length > arrived) {
          arrived = this.#message.length;
          quiet = 0;
        }
      }
    }
    return undefined;
  }

  #ask(request: Message, fits: (reply: Message) => boolean): Promise<Message> {
    return new Promise((resolve) => {
      this.#listener = (message) => fits(message) && resolve(message);
      this.write(request);
    });
  }

  #wait(reply: Promise<Message>, stop: AbortSignal | undefined): Promise<Message | undefined> {
    if (stop?.aborted || this.lostBecause !== undefined) throw new Failure(this.whyUnanswered);
    return within(REPLY_MS, reply);
  }

  #take(byte: number): void {
    if (byte >= 0x80 && byte !== END_SYSEX) this.#message = [];
    const message = this.#message;
    message.push(byte);
    const [first = 0] = message;
    const hasThreeBytes = first === REPORT_VERSION || (first & 0xf0) === DIGITAL_REPORT;
    const whole =
      byte === END_SYSEX ? first === START_SYSEX : hasThreeBytes && message.length === 3;
    if (whole || byte === END_SYSEX || message.length >= LONGEST_MESSAGE) this.#message = [];
    if (whole) this.#listener(message);
  }
}

/** A firmata-io that is ready at once, so that none of its own timeouts ever runs. */
export function firmataAfter(handshake: Handshake): {
  readonly transport: Transport;
  readonly plugin: FirmataPlugin;
} {
  const transport = new Transport();
  const plugin: unknown = new (loadLibraries().Firmata)(transport, {});
  for (const message of handshake) transport.deliver(message);
  return { transport, plugin: plugin as FirmataPlugin };
}
