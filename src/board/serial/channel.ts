import type { Transport } from '../libraries.ts';
import { START_BAUD, type Port } from '../port.ts';
import { encodeChecked, KIND, type Checked } from './protocol.ts';
import { Reader, type Incoming } from './reader.ts';
import { TIMING } from './timing.ts';

export interface Reply extends Checked {
  /** Whether the request had to be sent more than once. */
  readonly retried: boolean;
}

interface Waiter {
  offer(message: Incoming): void;
  giveUp(): void;
}

/** Messages over one open port. It waits for one thing at a time. */
export class Channel {
  readonly name: string;
  baudRate = START_BAUD;
  bytesHeard = 0;
  /** Why the port went away, if it has. */
  lostBecause: string | undefined;

  readonly #port: Port;
  readonly #reader = new Reader();
  readonly #stopListening: readonly (() => void)[];
  #transport: Transport | undefined;
  #waiter: Waiter | undefined;
  #batch: number[] | undefined;
  #tag = 0;
  #interrupted = false;

  constructor(port: Port) {
    this.#port = port;
    this.name = port.name;
    this.#stopListening = [
      port.onData((bytes) => this.#hear(bytes)),
      port.onLost((reason) => {
        this.lostBecause = reason;
        this.wake();
      }),
    ];
  }

  /** False once waiting is pointless. Every wait then ends at once. */
  get isLive(): boolean {
    return !this.#interrupted && this.lostBecause === undefined;
  }

  /** Joins johnny-five to this port, or parts them. Only checked messages go up to it. */
  connect(transport: Transport | undefined): void {
    if (this.#transport) this.#transport.target = undefined;
    if (transport) transport.target = this;
    this.#transport = transport;
  }

  write(bytes: Iterable<number>): void {
    if (this.#batch) this.#batch.push(...bytes);
    else if (this.lostBecause === undefined) this.#port.write(Uint8Array.from(bytes));
  }

  /** Makes one write of all that `action` writes, since each write costs a USB transfer. */
  batch<T>(action: () => T): T {
    const bytes: number[] = (this.#batch = []);
    try {
      return action();
    } finally {
      this.#batch = undefined;
      this.write(bytes);
    }
  }

  /** Sends a checked message once, and gives its tag. */
  send(kind: number, payload: readonly number[] = []): number {
    const tag = (this.#tag = (this.#tag + 1) & 0x7f);
    this.write(encodeChecked({ kind, tag, payload }));
    return tag;
  }

  /** Sends a request until it is answered. Its first sending is done before this returns. */
  async ask(
    kind: number,
    payload: readonly number[] = [],
    tries: number = TIMING.replyTries,
  ): Promise<Reply | undefined> {
    if (!this.isLive) return undefined;
    const tag = this.send(kind, payload);
    const replyKind = kind === KIND.scan ? KIND.contacts : KIND.status;
    for (let tried = 1; ; tried++) {
      const reply = await this.wait(TIMING.replyMs, (message) =>
        message.type === 'checked' &&
        message.checked.kind === replyKind &&
        message.checked.tag === tag
          ? message.checked
          : undefined,
      );
      if (reply) return { ...reply, retried: tried > 1 };
      if (tried >= tries || !this.isLive) return undefined;
      this.write(encodeChecked({ kind, tag, payload }));
    }
  }

  /** Gives the first thing that `pick` finds in a message, or undefined when the time is up. */
  wait<T>(ms: number, pick?: (message: Incoming) => T | undefined): Promise<T | undefined> {
    if (!this.isLive) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const finish = (found?: T): void => {
        clearTimeout(timer);
        this.#waiter = undefined;
        resolve(found);
      };
      const timer = setTimeout(finish, ms);
      this.#waiter = {
        giveUp: finish,
        offer(message) {
          const found = pick?.(message);
          if (found !== undefined) finish(found);
        },
      };
    });
  }

  /** Ends the wait in progress. */
  wake(): void {
    this.#waiter?.giveUp();
  }

  /** Ends the wait in progress, and all later ones. */
  interrupt(): void {
    this.#interrupted = true;
    this.wake();
  }

  /** False if the port refuses. */
  async setBaudRate(baudRate: number): Promise<boolean> {
    try {
      await this.#port.setBaudRate(baudRate);
      this.baudRate = baudRate;
      return true;
    } catch {
      return false;
    }
  }

  /** Leaves the chip dark, silent and at its starting speed. */
  async sayGoodbye(): Promise<void> {
    this.#interrupted = false;
    await this.ask(KIND.goodbye, [], TIMING.goodbyeTries);
  }

  async close(): Promise<void> {
    this.interrupt();
    for (const stop of this.#stopListening) stop();
    await this.#port.close();
  }

  #hear(bytes: Uint8Array): void {
    this.bytesHeard += bytes.length;
    for (const byte of bytes) {
      const message = this.#reader.take(byte);
      if (!message) continue;
      this.#waiter?.offer(message);
      if (message.type === 'checked') this.#transport?.deliver(message.bytes);
    }
  }
}
