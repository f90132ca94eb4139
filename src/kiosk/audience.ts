import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { ServerMessage } from '../page/protocol.ts';

/** The board's frame gets this head start on a crowd, so that it never competes for a core. */
const HEAD_START_MS = 2;
/** Clients written to between two looks at the serial port. */
const CLIENTS_PER_TURN = 4;
/** What a newcomer needs in order to catch up. */
const LASTING = ['config', 'scores', 'scene'] as const;

interface Member {
  readonly viewOnly: boolean;
  send(json: Buffer): void;
}

/**
 * Tells every client the news, later and a few clients at a time. The newest message of a type
 * replaces one that still waits, so nothing queues.
 */
export class Audience<Client extends Member> {
  /** Each client, with the types of message that it has yet to hear. */
  readonly #unheard = new Map<Client, Set<ServerMessage['type']>>();
  readonly #news = new Map<ServerMessage['type'], { message: ServerMessage; json?: Buffer }>();
  #serving = false;

  /** Players first, and otherwise in order of arrival. */
  get members(): Client[] {
    return [...this.#unheard.keys()].sort((a, b) => Number(a.viewOnly) - Number(b.viewOnly));
  }

  count(viewOnly: boolean): number {
    return this.members.filter((client) => client.viewOnly === viewOnly).length;
  }

  join(client: Client, greeting: ServerMessage): void {
    this.#unheard.set(client, new Set(LASTING));
    client.send(encode(greeting));
    this.#tell(client);
  }

  leave(client: Client): void {
    this.#unheard.delete(client);
  }

  publish(message: ServerMessage): void {
    this.#news.set(message.type, { message });
    for (const types of this.#unheard.values()) types.add(message.type);
    if (!this.#serving) void this.#serve();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    while ([...this.#unheard.values()].some((types) => types.size > 0)) {
      if (this.#unheard.size > CLIENTS_PER_TURN) await sleep(HEAD_START_MS);
      for (const [index, client] of this.members.entries()) {
        if (index % CLIENTS_PER_TURN === 0) await nextTurn();
        this.#tell(client);
      }
    }
    this.#serving = false;
  }

  #tell(client: Client): void {
    const types = this.#unheard.get(client) ?? new Set();
    for (const type of types) {
      types.delete(type);
      const news = this.#news.get(type);
      if (news) client.send((news.json ??= encode(news.message)));
    }
  }
}

function encode(message: ServerMessage): Buffer {
  return Buffer.from(JSON.stringify(message));
}
