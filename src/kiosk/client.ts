import * as v from 'valibot';
import type { RawData, WebSocket } from 'ws';
import { codeOf } from '../common/errors.ts';
import { CELLS, type Cell } from '../grid/cell.ts';
import { ACTIONS } from '../grid/input.ts';
import { LIMITS, messageAllowance } from './limits.ts';
import type { ClientMessage } from '../page/protocol.ts';

const POLICY_VIOLATION = 1008;
const TOO_FAST = `more than ${LIMITS.messagesPerSecond} messages a second`;
const VIEW_ONLY =
  'only the kiosk itself may play; for a script on its machine, see docs/kiosk-server.md';
/** One late answer is forgiven: a busy Raspberry Pi can stall for seconds. */
const PINGS_UNANSWERED = 2;

const INITIALS = v.pipe(v.string(), v.regex(/^[A-Z]{0,3}$/));
const MESSAGE = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant('type', [
    v.strictObject({ type: v.picklist(['press', 'down', 'up']), cell: v.picklist(CELLS) }),
    v.strictObject({ type: v.picklist(['initials', 'letters']), text: INITIALS }),
    v.strictObject({ type: v.literal('cover'), covered: v.boolean() }),
    v.strictObject({ type: v.literal('language'), language: v.string() }),
    v.strictObject({ type: v.picklist([...ACTIONS, 'activity']) }),
  ]),
);

/** A client's message, if it is valid and has no other fields. */
export function parseMessage(json: string): ClientMessage | undefined {
  const { success, output } = v.safeParse(MESSAGE, json);
  return success ? output : undefined;
}

interface ClientEvents {
  message(message: ClientMessage): void;
  dropped(reason: string): void;
  /** Called once, after the client's keys are released. */
  gone(): void;
}

/** One page or script at the far end of a WebSocket. */
export class Client {
  readonly viewOnly: boolean;
  readonly #socket: WebSocket;
  readonly #events: ClientEvents;
  readonly #held = new Set<Cell>();
  readonly #maySend = messageAllowance();
  #unanswered = 0;
  #gone = false;

  constructor(socket: WebSocket, viewOnly: boolean, events: ClientEvents) {
    this.viewOnly = viewOnly;
    this.#socket = socket;
    this.#events = events;
    socket.on('message', (data, binary) => this.#receive(data, binary));
    socket.on('ping', (data) => this.#withinRate() && socket.pong(data));
    socket.on('pong', () => this.#withinRate() && (this.#unanswered = 0));
    socket.on('close', () => this.#leave());
    socket.on('error', (error) => {
      const tooLong = codeOf(error) === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH';
      this.#drop(tooLong ? `a message over ${LIMITS.messageBytes} bytes` : 'a damaged frame');
    });
  }

  send(json: Buffer): void {
    if (this.#socket.bufferedAmount > LIMITS.backlogBytes) this.#terminate('it stopped reading');
    else this.#socket.send(json, { binary: false });
  }

  /** Call once a heartbeat. A client that does not read cannot answer. */
  checkAlive(): void {
    if (this.#unanswered++ >= PINGS_UNANSWERED) this.#terminate('it stopped answering');
    else this.#socket.ping();
  }

  #receive(data: RawData, binary: boolean): void {
    if (!this.#withinRate()) return;
    if (this.viewOnly) return this.#drop(VIEW_ONLY);
    const input = !binary && Buffer.isBuffer(data) ? parseMessage(data.toString()) : undefined;
    if (!input) return this.#drop('an invalid message');
    if (input.type === 'up' && !this.#held.delete(input.cell)) return;
    if (input.type === 'down') {
      if (this.#held.has(input.cell)) return;
      this.#held.add(input.cell);
    }
    this.#events.message(input);
  }

  #withinRate(): boolean {
    // A dropped client that keeps sending is not read any further.
    if (!this.#maySend()) {
      this.#drop(TOO_FAST);
      this.#socket.pause();
    }
    return !this.#gone;
  }

  #drop(reason: string): void {
    if (this.#gone) return;
    this.#events.dropped(reason);
    this.#leave();
    this.#socket.close(POLICY_VIOLATION, reason);
  }

  #terminate(reason: string): void {
    this.#drop(reason);
    this.#socket.terminate();
  }

  #leave(): void {
    if (this.#gone) return;
    this.#gone = true;
    for (const cell of this.#held) this.#events.message({ type: 'up', cell });
    this.#events.gone();
  }
}
