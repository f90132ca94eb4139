import { randomUUID } from 'node:crypto';
import type { BrokerConnection, BrokerMessage } from './connection.ts';

const CLAIM_EVERY_MS = 2000;
/** Long enough for one claim of a board that is really there. */
const LISTEN_MS = 3000;
const CLAIM = /^\d{4}-\S+Z [\da-f-]{36}$/;

interface OwnerListener {
  /** The topic is this board's, for as long as the connection lasts. */
  onOwned(): void;
  /** Another board has it. */
  onTaken(): void;
  /** Something else has written over this board's retained messages. */
  onOverwritten(): void;
  /** Whether claims come back from the broker. If not, no other board can be noticed. */
  onReadBack(cameBack: boolean): void;
}

/**
 * Decides which board has a topic. The owner repeats a claim on `/owner`, which is never retained,
 * so an earlier run of this board leaves none behind. A stored id would not do: a copied SD card
 * has the same one. If two boards both claim a topic, the earlier claim keeps it.
 */
export class TopicOwner {
  readonly #topic: string;
  readonly #listener: OwnerListener;
  /** The time of this run's first claim, and a random id. */
  #claim: string | undefined;
  #connection: BrokerConnection | undefined;
  #state: 'listening' | 'claimed' | 'owned' = 'listening';
  #seemsOnline = false;
  #missingClaims = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(topic: string, listener: OwnerListener) {
    this.#topic = topic;
    this.#listener = listener;
  }

  get isOwned(): boolean {
    return this.#state === 'owned';
  }

  async start(connection: BrokerConnection): Promise<void> {
    this.#connection = connection;
    this.#seemsOnline = false;
    this.#missingClaims = 0;
    await Promise.all(
      ['owner', 'status'].map((name) => connection.subscribe(`${this.#topic}/${name}`)),
    );
    // By then a retained status has arrived.
    await connection.roundTrip();
    if (this.#connection !== connection) return;
    if (this.#seemsOnline && this.#claim === undefined) {
      await new Promise((listened) => (this.#timer = setTimeout(listened, LISTEN_MS)));
      await connection.roundTrip();
      if (this.#connection !== connection) return;
    }
    this.#state = 'claimed';
    this.#sendClaim();
    connection.publish(`${this.#topic}/status`, 'online', true);
    this.#timer = setInterval(() => this.#repeatClaim(), CLAIM_EVERY_MS);
    await connection.roundTrip();
    if (this.#connection !== connection) return;
    this.#state = 'owned';
    this.#listener.onOwned();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#connection = undefined;
    this.#state = 'listening';
  }

  handle({ topic, payload, retained }: BrokerMessage): void {
    const text = new TextDecoder().decode(payload);
    if (topic === `${this.#topic}/status`) {
      this.#seemsOnline = text === 'online';
      // The will of a run that lost power can arrive after this run has begun.
      if (text === 'offline' && this.#state !== 'listening') this.#listener.onOverwritten();
    } else if (!retained && CLAIM.test(text)) {
      this.#handleClaim(text);
    }
  }

  #handleClaim(claim: string): void {
    if (claim === this.#claim) {
      this.#missingClaims = 0;
      this.#listener.onReadBack(true);
    } else if (this.#claim === undefined || claim < this.#claim) {
      this.stop();
      this.#listener.onTaken();
    } else if (this.#state !== 'listening') {
      this.#sendClaim();
      this.#listener.onOverwritten();
    }
  }

  #sendClaim(): void {
    this.#claim ??= `${new Date().toISOString()} ${randomUUID()}`;
    this.#connection?.publish(`${this.#topic}/owner`, this.#claim, false);
  }

  #repeatClaim(): void {
    this.#missingClaims++;
    this.#sendClaim();
    // Claims count as missing only while the broker answers pings.
    void this.#connection?.roundTrip().then(() => {
      if (this.#missingClaims > 1) this.#listener.onReadBack(false);
    });
  }
}
