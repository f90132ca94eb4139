import { MAX_AGE_MS, type BrokerConnection } from './connection.ts';

export const MAX_WAITING_EVENTS = 100;

interface Waiting {
  readonly json: string;
  readonly isWin: boolean;
  readonly at: number;
}

/**
 * Events on their way to the broker. Bytes in a stalled link cannot always be called back, so an
 * event is written only once the broker has answered a ping that was sent after it.
 */
export class Outbox {
  readonly #topic: string;
  readonly #log: (text: string) => void;
  #waiting: Waiting[] = [];
  #dropped = 0;
  /** A `solved` has been written, and the broker has not answered since. */
  #winUnconfirmed = false;
  #connection: BrokerConnection | undefined;
  #sending: Promise<void> | undefined;

  constructor(topic: string, log: (text: string) => void) {
    this.#topic = topic;
    this.#log = log;
  }

  add(event: { readonly type: string }): void {
    const isWin = event.type === 'solved';
    this.#waiting.push({ json: JSON.stringify(event), isWin, at: performance.now() });
    void this.flush();
    this.dropStale();
  }

  /** Sends through this connection from now on, or with none lets events wait. */
  use(connection: BrokerConnection | undefined): void {
    if (this.#winUnconfirmed) this.#log('did not confirm `solved`, which may be lost.');
    this.#winUnconfirmed = false;
    this.#connection = connection;
    this.#sending = undefined;
    if (connection) this.#logDropped();
    void this.flush();
  }

  /** Resolves when nothing waits any more, or at once if there is no connection. */
  async flush(): Promise<void> {
    if (this.#connection && this.#waiting.length > 0) {
      this.#sending ??= this.#send(this.#connection);
    }
    await this.#sending;
  }

  dropStale(): void {
    // A burst may pass the usual limit while a connection is taking it away.
    const limit = this.#connection ? 20 * MAX_WAITING_EVENTS : MAX_WAITING_EVENTS;
    const oldest = performance.now() - MAX_AGE_MS;
    for (let first = this.#waiting[0]; first; first = this.#waiting[0]) {
      if (first.at > oldest && this.#waiting.length <= limit) return;
      this.#drop(first);
      this.#waiting.shift();
    }
  }

  dropAll(): void {
    for (const event of this.#waiting.splice(0)) this.#drop(event);
  }

  async #send(connection: BrokerConnection): Promise<void> {
    do {
      const asked = new Set(this.#waiting);
      await connection.roundTrip();
      if (connection !== this.#connection) return;
      this.#winUnconfirmed = false;
      this.dropStale();
      const ready = this.#waiting.filter((event) => asked.has(event));
      this.#waiting = this.#waiting.slice(ready.length);
      this.#logDropped();
      for (const event of ready) {
        if (!connection.publish(this.#topic, event.json, false)) this.#drop(event);
        else if (event.isWin) this.#winUnconfirmed = true;
      }
    } while (this.#waiting.length > 0 || this.#winUnconfirmed);
    this.#sending = undefined;
  }

  #drop({ isWin }: Waiting): void {
    if (isWin) this.#log('could not be sent `solved` in time, so it was dropped.');
    else this.#dropped++;
  }

  /** One line when the broker is back, however long it was away. */
  #logDropped(): void {
    if (this.#dropped === 0) return;
    const events =
      this.#dropped === 1 ? '1 event, which was' : `${this.#dropped} events, which were`;
    this.#log(`missed ${events} dropped rather than sent late.`);
    this.#dropped = 0;
  }
}
