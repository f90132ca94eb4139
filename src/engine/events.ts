import type { ArcadeEvent } from '../arcade/state.ts';
import type { Status } from '../arcade/status.ts';
import type { Board, Link } from '../board/board.ts';
import { messageOf } from '../common/errors.ts';
import { Listeners } from '../common/listeners.ts';
import { printable } from '../common/printable.ts';
import { within } from '../common/wait.ts';
import { formatMove } from '../kit/rules.ts';

export interface FaultEvent {
  readonly type: 'fault';
  readonly kind: 'stuck' | 'dead';
  /** `B2`, or a button's name. */
  readonly key: string;
  readonly active: boolean;
}

/** A port that may be a board, and has not been opened. */
export interface PortOffer {
  readonly name: string;
  readonly description: string;
  /** Lets the next attempt to connect open it. */
  accept(): void;
}

/** An input line was wrong, and was skipped. */
export interface WrongLineEvent {
  readonly type: 'error';
  readonly error: string;
}

/** What `play --json` writes. A game's last state waits for the disk. */
export type PlayEvent =
  | { readonly type: 'board'; readonly status: 'connected' }
  | { readonly type: 'board'; readonly status: 'disconnected'; readonly reason: string }
  | ({ readonly type: 'state'; readonly saved?: boolean; readonly id?: string } & Status)
  | { readonly type: 'hint'; readonly move: string }
  | { readonly type: 'kiosk'; readonly url: string }
  /** The players have earned a win, or staff have sent `solve`. */
  | { readonly type: 'solved'; readonly game: string }
  | { readonly type: 'reset' }
  /** A puzzle of a chain begins. */
  | { readonly type: 'step'; readonly step: number; readonly of: number }
  | { readonly type: 'relay'; readonly on: boolean }
  | FaultEvent
  | WrongLineEvent;

/** What the journal keeps. */
type JournalEvent = Extract<
  ArcadeEvent,
  { type: 'finished' | 'abandoned' | 'initials' | 'visitBegan' | 'visitEnded' }
>;

/** Everything that happens. Later releases may add types. */
export type RuntimeEvent =
  | PlayEvent
  /** Something that whoever looks after the kiosk should know. */
  | { readonly type: 'log'; readonly text: string }
  | { readonly type: 'offer'; readonly offer: PortOffer }
  /** `settings` has changed. */
  | { readonly type: 'settings' }
  | JournalEvent;

/** `json` is true for the events that `play --json` writes. */
export type Listener = (event: RuntimeEvent, json: boolean) => void;

/** The events that are printed, and so go through the queue in order. */
type Printed = PlayEvent | Extract<RuntimeEvent, { type: 'log' | 'offer' }>;

/** How long a slow disk may hold up anything but `state` events. */
export const DISK_WAIT_MS = 1000;

/** The one stream that `--json`, the log and every outside listener read. */
export class EventStream {
  readonly #listeners = new Listeners<Parameters<Listener>>();
  #open: () => void = () => undefined;
  #delivered = new Promise<void>((resolve) => (this.#open = resolve));
  /** The same, but without the states that the disk has held up for too long. */
  #deliveredOrOverdue = this.#delivered;
  #waiting = 0;

  /** How many events are in the queue. */
  get waiting(): number {
    return this.#waiting;
  }

  /** An error that a listener throws is logged. */
  subscribe(listener: Listener): () => void {
    return this.#listeners.add((event, json) => {
      try {
        listener(event, json);
      } catch (error) {
        // Logging a failure on a log line would call the same listener for ever.
        if (event.type !== 'log') this.log(`A listener failed: ${messageOf(error)}`);
      }
    });
  }

  /**
   * Queues an event, or the promise of a state that waits for the disk. Later states wait for
   * it. Other events wait `DISK_WAIT_MS` at most, since a prop's command and MQTT depend on them.
   */
  queue(event: Printed | Promise<Printed>): void {
    this.#waiting += 1;
    const deliver = async (): Promise<void> => {
      const known = await event;
      this.#waiting -= 1;
      this.#listeners.emit(known, known.type !== 'log' && known.type !== 'offer');
    };
    if (event instanceof Promise || event.type === 'state') {
      this.#delivered = this.#delivered.then(deliver);
      const onTime = within(DISK_WAIT_MS, this.#delivered);
      this.#deliveredOrOverdue = this.#deliveredOrOverdue.then(() => onTime);
    } else {
      const delivered = (this.#deliveredOrOverdue = this.#deliveredOrOverdue.then(deliver));
      this.#delivered = this.#delivered.then(() => delivered);
    }
  }

  log(text: string): void {
    this.queue({ type: 'log', text });
  }

  /** Emits the board's link, each change of it or of the relay, and the board's warnings. */
  watchBoard(board: Board): void {
    if (board.link.status === 'connected') this.queue(linkEvent(board.link));
    board.subscribe((event) => {
      if (event.type === 'link') this.queue(linkEvent(event.link));
    });
    board.relay?.onChange?.((on) => this.queue({ type: 'relay', on }));
    board.onWarning?.((text) => this.log(text));
  }

  /** Emits an event of the arcade, unless it only cues a sound. */
  forward(event: ArcadeEvent): void {
    switch (event.type) {
      case 'hint':
        return this.queue({ type: 'hint', move: formatMove(event.move) });
      case 'solved':
      case 'reset':
      case 'step':
        return this.queue(event);
      case 'threw':
        return this.log(gameErrorText(event));
      case 'finished':
      case 'abandoned':
      case 'initials':
      case 'visitBegan':
      case 'visitEnded':
        return this.announce(event);
      default:
    }
  }

  /** Emits at once, ahead of the queue, which may be waiting for the journal. */
  announce(event: Exclude<RuntimeEvent, Printed>): void {
    this.#listeners.emit(event, false);
  }

  /** Resolves when the queue is empty. Nothing leaves the queue before the first call. */
  flush(): Promise<void> {
    this.#open();
    return this.#delivered;
  }
}

export function gameErrorText({ game, error }: Extract<ArcadeEvent, { type: 'threw' }>): string {
  return `The game ${game} failed, and lost its round: ${messageOf(error)}`;
}

function linkEvent(link: Link): PlayEvent {
  return link.status === 'connected'
    ? { type: 'board', status: 'connected' }
    : { type: 'board', status: 'disconnected', reason: link.reason };
}

function wordsFor(event: RuntimeEvent): string | undefined {
  switch (event.type) {
    case 'log':
      return event.text;
    case 'error':
      return event.error;
    case 'kiosk':
      return `The kiosk is at ${event.url}`;
    case 'offer': {
      const { name, description } = event.offer;
      return `${name} (${description}) may be a board, and was not opened. To use it, add --port ${name}`;
    }
    case 'board':
      return event.status === 'connected'
        ? 'board connected'
        : `board disconnected: ${event.reason}`;
    case 'fault':
      if (!event.active) return `key ${event.key} works again`;
      return `key ${event.key} ${event.kind === 'stuck' ? 'is stuck' : 'seems dead: it has gone silent'}`;
    case 'state': {
      const { game, phase, winner, level, saved, id } = event;
      if (saved === undefined) return undefined;
      const details = Object.entries({ winner, level, saved, id }).filter(
        ([, value]) => value !== undefined,
      );
      return `game ${game} ${phase} ${details.map(([name, value]) => `${name}=${value}`).join(' ')}`;
    }
    default:
      return undefined;
  }
}

/** An event as one line of a log. Undefined for what a log can do without, such as each move. */
export function logLine(event: RuntimeEvent): string | undefined {
  const words = wordsFor(event);
  return words && printable(words.replace(/\s*\n\s*/g, ' '));
}
