import { printable } from '../common/printable.ts';

export const LIMITS = {
  messageBytes: 256,
  messagesPerSecond: 100,
  /** Messages that may arrive at once after a pause. */
  messageBurst: 200,
  /** Counted separately for this machine and for others, so viewers cannot lock the exhibit out. */
  clients: 64,
  /** TCP connections from other machines. A browser opens several while it loads. */
  remoteConnections: 512,
  /** Data that may be queued for a client that is not reading. */
  backlogBytes: 128 * 1024,
  requestMs: 10_000,
} as const;

/** A token bucket. Each call spends one message, and says whether it was within the limit. */
export function messageAllowance(): () => boolean {
  let left: number = LIMITS.messageBurst;
  let countedAt = performance.now();
  return () => {
    const time = performance.now();
    const earned = ((time - countedAt) / 1000) * LIMITS.messagesPerSecond;
    left = Math.min(LIMITS.messageBurst, left + earned);
    countedAt = time;
    if (left < 1) return false;
    left -= 1;
    return true;
  };
}

const QUIET_MS = 60_000;

/** Counts refused and dropped clients. Each kind is logged once a minute, so no client fills a disk. */
export class Incidents {
  readonly counts = { refused: 0, dropped: 0 };
  readonly #log: (line: string) => void;
  readonly #kinds = new Map<string, { loggedAt: number; unlogged: number }>();

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  record(outcome: 'refused' | 'dropped', peer: string, kind: string, text = kind): void {
    this.counts[outcome] += 1;
    const now = performance.now();
    const last = this.#kinds.get(kind);
    if (last && now - last.loggedAt < QUIET_MS) {
      last.unlogged += 1;
      return;
    }
    this.#kinds.set(kind, { loggedAt: now, unlogged: 0 });
    const more = last?.unlogged ? ` (and ${last.unlogged} more like it)` : '';
    this.#log(printable(`kiosk ${outcome} ${peer}: ${text}${more}`));
  }
}
