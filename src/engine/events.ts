import type { ArcadeEvent } from '../arcade/state.ts';
import type { Status } from '../arcade/status.ts';
import type { Board, Link } from '../board/board.ts';
import type { Offer } from '../ports/connectors.ts';
import { messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import { formatMove } from '../kit/rules.ts';

export interface FaultEvent {
  readonly type: 'fault';
  readonly kind: 'stuck' | 'dead';
  /** `B2`, or a button's name. */
  readonly key: string;
  readonly active: boolean;
}

/** An input line was wrong, and was skipped. */
export interface WrongLineEvent {
  readonly type: 'error';
  readonly error: string;
}

/** What `play --json` writes. These arrive in order, and a game's last state waits for the disk. */
export type PlayEvent =
  | { readonly type: 'board'; readonly status: 'connected' }
  | { readonly type: 'board'; readonly status: 'disconnected'; readonly reason: string }
  | ({ readonly type: 'state'; readonly saved?: boolean; readonly id?: string } & Status)
  | { readonly type: 'hint'; readonly move: string }
  | { readonly type: 'kiosk'; readonly url: string }
  /** The players have earned a win, or staff have sent `solve`. */
  | { readonly type: 'solved'; readonly game: string }
  | { readonly type: 'reset' }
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
  /** A port that may be a board. It is opened only if the offer is accepted. */
  | { readonly type: 'offer'; readonly offer: Offer }
  /** `settings` has changed. */
  | { readonly type: 'settings' }
  | JournalEvent;

/** `json` is true for the events that `play --json` writes. */
export type Listener = (event: RuntimeEvent, json: boolean) => void;

/** What is written out somewhere, and so must keep its place in line. */
type Printed = PlayEvent | Extract<RuntimeEvent, { type: 'log' | 'offer' }>;

/** The one stream that the journal, `--json`, the log and every outside listener read. */
export class EventStream {
  readonly #listeners = new Set<Listener>();
  #open: () => void = () => undefined;
  #delivered = new Promise<void>((resolve) => (this.#open = resolve));
  #waiting = 0;

  /** How many events are in line. */
  get waiting(): number {
    return this.#waiting;
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Puts an event in line. One that is not known yet holds up those behind it. */
  queue(event: Printed | Promise<Printed>): void {
    this.#waiting += 1;
    this.#delivered = this.#delivered.then(async () => {
      const known = await event;
      this.#waiting -= 1;
      this.#deliver(known, known.type !== 'log' && known.type !== 'offer');
    });
  }

  log(text: string): void {
    this.queue({ type: 'log', text });
  }

  /** Tells of the board's link, from now on, and of its warnings. */
  follow(board: Board): void {
    if (board.link.status === 'connected') this.queue(linkEvent(board.link));
    board.subscribe((event) => {
      if (event.type === 'link') this.queue(linkEvent(event.link));
    });
    board.onWarning?.((text) => this.log(text));
  }

  /** Tells what happened in a step of the arcade, but for its sounds. */
  pass(event: ArcadeEvent): void {
    switch (event.type) {
      case 'hint':
        return this.queue({ type: 'hint', move: formatMove(event.move) });
      case 'solved':
      case 'reset':
        return this.queue(event);
      case 'threw':
        return this.log(lostRound(event));
      case 'finished':
      case 'abandoned':
      case 'initials':
      case 'visitBegan':
      case 'visitEnded':
        return this.announce(event);
      default:
    }
  }

  /** For what the line itself may be waiting on, such as a game that the journal is to write. */
  announce(event: Exclude<RuntimeEvent, Printed>): void {
    this.#deliver(event, false);
  }

  /** Lets the line move, which it does not until there has been time to subscribe. */
  flush(): Promise<void> {
    this.#open();
    return this.#delivered;
  }

  #deliver(event: RuntimeEvent, json: boolean): void {
    for (const listener of this.#listeners) {
      try {
        listener(event, json);
      } catch (error) {
        // Not for a log line, or a listener that always throws would be fed for ever.
        if (event.type === 'log') continue;
        this.log(`A listener failed: ${messageOf(error)}`);
      }
    }
  }
}

export function lostRound({ game, error }: Extract<ArcadeEvent, { type: 'threw' }>): string {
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
