import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { CELL_NAMES, nine } from '../grid/cell.ts';
import type { ServerMessage } from '../page/protocol.ts';
import type { Client } from './client.ts';

/** With many clients, sending waits this long, so that the board's frame goes out first. */
const HEAD_START_MS = 2;
/** Clients written to in one turn of the event loop, so that the serial port is not held up. */
const CLIENTS_PER_TURN = 4;
const SENT_ON_JOINING = ['config', 'scores', 'scene'] as const;

/**
 * Sends messages to every client, asynchronously and a few at a time. The newest message of a type
 * replaces one that still waits, so nothing queues.
 */
export class Broadcaster {
  /** Each client, with the types of message that it has not been sent. */
  readonly #pending = new Map<Client, Set<ServerMessage['type']>>();
  readonly #latest = new Map<ServerMessage['type'], { message: ServerMessage; json?: Buffer }>();
  #sending = false;

  /** Players first, and otherwise in order of arrival. */
  get clients(): Client[] {
    return [...this.#pending.keys()].sort((a, b) => Number(a.viewOnly) - Number(b.viewOnly));
  }

  count(viewOnly: boolean): number {
    return this.clients.filter((client) => client.viewOnly === viewOnly).length;
  }

  join(client: Client, hello: ServerMessage): void {
    this.#pending.set(client, new Set(SENT_ON_JOINING));
    client.send(encode(hello));
    this.#sendPending(client);
  }

  leave(client: Client): void {
    this.#pending.delete(client);
  }

  publish(message: ServerMessage): void {
    this.#latest.set(message.type, { message });
    for (const types of this.#pending.values()) types.add(message.type);
    if (!this.#sending) void this.#sendAll();
  }

  async #sendAll(): Promise<void> {
    this.#sending = true;
    while ([...this.#pending.values()].some((types) => types.size > 0)) {
      if (this.#pending.size > CLIENTS_PER_TURN) await sleep(HEAD_START_MS);
      for (const [index, client] of this.clients.entries()) {
        if (index % CLIENTS_PER_TURN === 0) await nextTurn();
        this.#sendPending(client);
      }
    }
    this.#sending = false;
  }

  #sendPending(client: Client): void {
    const types = this.#pending.get(client) ?? new Set();
    for (const type of types) {
      types.delete(type);
      const latest = this.#latest.get(type);
      if (!latest) continue;
      const masked = client.viewOnly && maskedForViewers(latest.message);
      client.send(masked ? encode(masked) : (latest.json ??= encode(latest.message)));
    }
  }
}

/** Anyone on the network may watch, so they see nothing of how a lock is opened. */
function maskedForViewers(message: ServerMessage): ServerMessage | undefined {
  if (message.type !== 'scene' || !message.scene.secret) return undefined;
  const { scene } = message;
  const blank = {
    colour: [0, 0, 0],
    symbol: ' ',
    piece: null,
    caption: '',
    marks: [],
    affects: [],
  } as const;
  const cells = nine((cell) => ({ ...blank, label: CELL_NAMES[cell] }));
  const words = { message: scene.watcherMessage, announcement: '', clue: null };
  return { type: 'scene', scene: { ...scene, ...words, cells, panel: [] } };
}

function encode(message: ServerMessage): Buffer {
  return Buffer.from(JSON.stringify(message));
}
