import type { Transport } from './libraries.ts';
import { MessageReader, type FirmataMessage } from './messages.ts';
import { START_BAUD, type Port } from './port.ts';
import { stoppedAnswering } from './reasons.ts';

/** The wait for one reply. Timeouts are counted in tries, so a pause of this program is not one. */
export const REPLY_MS = 100;

/** Firmata messages over one open port. It waits for one thing at a time. */
export class Channel {
  readonly port: Port;
  readonly name: string;
  readonly reader = new MessageReader();
  baudRate = START_BAUD;
  bytesReceived = 0;
  /** Why the port went away, if it has. */
  lostBecause: string | undefined;
  protected interrupted = false;

  readonly #stopListening: readonly (() => void)[];
  #transport: Transport | undefined;
  /** Takes each message during a wait. A call with none ends the wait. */
  #waiter: ((message?: FirmataMessage) => void) | undefined;
  #batch: number[] | undefined;

  /** `stop` interrupts it. */
  constructor(port: Port, stop?: AbortSignal) {
    const interrupt = (): void => this.interrupt();
    stop?.addEventListener('abort', interrupt);
    this.port = port;
    this.name = port.name;
    this.#stopListening = [
      () => stop?.removeEventListener('abort', interrupt),
      port.onData((bytes) => this.#receive(bytes)),
      port.onLost((reason) => {
        this.lostBecause = reason;
        this.wake();
      }),
    ];
  }

  /** False once waiting is pointless. Every wait then ends at once. */
  get isLive(): boolean {
    return !this.interrupted && this.lostBecause === undefined;
  }

  get whyUnanswered(): string {
    return this.lostBecause ?? stoppedAnswering(this.name);
  }

  /** Connects johnny-five to this port, or disconnects it. */
  connect(transport: Transport | undefined): void {
    if (this.#transport) this.#transport.target = undefined;
    if (transport) transport.target = this;
    this.#transport = transport;
  }

  write(bytes: Iterable<number>): void {
    if (this.#batch) this.#batch.push(...bytes);
    else if (this.lostBecause === undefined) this.port.write(Uint8Array.from(bytes));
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

  /** Gives the first thing that `pick` finds in a message, or undefined when the time is up. */
  wait<T>(ms: number, pick?: (message: FirmataMessage) => T | undefined): Promise<T | undefined> {
    if (!this.isLive) return Promise.resolve(undefined);
    return new Promise((resolve) => {
      const timer = setTimeout(() => waiter(), ms);
      const waiter = (this.#waiter = (message?: FirmataMessage): void => {
        const found = message && pick?.(message);
        if (message && found === undefined) return;
        clearTimeout(timer);
        this.#waiter = undefined;
        resolve(found);
      });
    });
  }

  /** Ends the wait in progress. */
  wake(): void {
    this.#waiter?.();
  }

  /** Ends the wait in progress, and all later ones. */
  interrupt(): void {
    this.interrupted = true;
    this.wake();
  }

  /** False if the port refuses. */
  async setBaudRate(baudRate: number): Promise<boolean> {
    try {
      await this.port.setBaudRate(baudRate);
      this.baudRate = baudRate;
      return true;
    } catch {
      return false;
    }
  }

  async close(): Promise<void> {
    this.interrupt();
    for (const stop of this.#stopListening) stop();
    await this.port.close();
  }

  #receive(bytes: Uint8Array): void {
    this.bytesReceived += bytes.length;
    for (const byte of bytes) {
      const message = this.reader.take(byte);
      if (!message) continue;
      this.#waiter?.(message);
      this.#transport?.receive(message);
    }
  }
}
