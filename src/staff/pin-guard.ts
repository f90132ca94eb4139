import { hash, timingSafeEqual } from 'node:crypto';
import { join } from 'node:path';
import * as v from 'valibot';
import { oneAtATime, sleep } from '../common/wait.ts';
import type { Caller } from '../kiosk/proxy.ts';
import { JsonStore } from '../store/json-store.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const FIRST_LOCKOUT_MS = 15 * MINUTE_MS;
/** The delay before a second try is answered. It doubles with each further try. */
const DELAY_MS = { first: 500, longest: 4000 };

interface Limit {
  /** The count of wrong PINs that brings the first lockout. Each one more doubles it. */
  readonly tries: number;
  /** The count falls by one in this time, so in the long run it allows one guess in this time. */
  readonly forgetMs: number;
}

/** Its count runs out during the first lockout, so a visitor cannot lock staff out for longer. */
const SCREEN: Limit = { tries: 5, forgetMs: FIRST_LOCKOUT_MS / 5 };
const ADDRESS: Limit = { tries: 5, forgetMs: 6 * HOUR_MS };
const NETWORK: Limit = { tries: 20, forgetMs: 6 * HOUR_MS };
/** A restart forgets a count that could not be saved, so few tries are allowed in that case. */
const TRIES_LEFT_UNSAVED = 2;

const FILE_VERSION = 1;
const upTo = (max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(0), v.maxValue(max));
const SAVED = v.object({ at: v.number(), wrong: upTo(30), lockedMs: upTo(24 * HOUR_MS) });

type PinResult =
  | { readonly kind: 'right' }
  | { readonly kind: 'wrong'; readonly triesLeft: number }
  | { readonly kind: 'locked'; readonly seconds: number; readonly justNow: boolean };

/** A count of wrong PINs and its lockout, on the monotonic clock. */
class WrongPins {
  readonly #limit: Limit;
  #forgottenAt = 0;
  #unlockedAt = 0;

  constructor(limit: Limit) {
    this.#limit = limit;
  }

  /** Has a fraction, as it falls steadily. */
  get count(): number {
    return Math.max(0, this.#forgottenAt - performance.now()) / this.#limit.forgetMs;
  }

  get lockedMs(): number {
    return Math.max(0, this.#unlockedAt - performance.now());
  }

  get triesLeft(): number {
    return this.#limit.tries - Math.ceil(this.count);
  }

  set(count: number, lockedMs: number): void {
    const now = Math.floor(performance.now());
    this.#forgottenAt = now + Math.floor(count * this.#limit.forgetMs);
    this.#unlockedAt = now + lockedMs;
  }

  add(): void {
    this.set(this.count + 1, 0);
    if (this.triesLeft <= 0) this.set(this.count, FIRST_LOCKOUT_MS * 2 ** -this.triesLeft);
  }
}

function isSame(a: string, b: string): boolean {
  return timingSafeEqual(hash('sha256', a, 'buffer'), hash('sha256', b, 'buffer'));
}

function lockout(counts: readonly WrongPins[], justNow: boolean): PinResult | undefined {
  const ms = Math.max(...counts.map(({ lockedMs }) => lockedMs));
  return ms > 0 ? { kind: 'locked', seconds: Math.ceil(ms / 1000), justNow } : undefined;
}

/**
 * Makes guessing slow. Only time lowers the network's count: no right PIN, new address or restart
 * does. The kiosk's own screen is counted separately, so the network cannot lock it.
 */
export class PinGuard {
  readonly #screen = new WrongPins(SCREEN);
  readonly #network = new WrongPins(NETWORK);
  /** Stays small, because the network's lockout stops new entries. */
  readonly #addresses = new Map<string, WrongPins>();
  readonly #store: JsonStore<v.InferOutput<typeof SAVED>>;
  readonly #inTurn = oneAtATime();

  constructor(dataDir: string) {
    this.#store = new JsonStore(join(dataDir, 'sign-in.json'), FILE_VERSION, SAVED);
    const { contents } = this.#store.read();
    if (!contents) return;
    const sinceMs = Math.max(0, Date.now() - contents.at);
    this.#network.set(contents.wrong - sinceMs / NETWORK.forgetMs, contents.lockedMs - sinceMs);
  }

  async check(typed: string, pin: string, { address, local, shared }: Caller): Promise<PinResult> {
    const own = local ? this.#screen : this.#countOf(address);
    // A count for an address that all phones share would let five wrong PINs lock them all out.
    const counts = local ? [own] : shared ? [this.#network] : [own, this.#network];
    const locked = lockout(counts, false);
    if (locked) return locked;

    // Counting comes before the first await, so that sending many PINs at once gains nothing.
    const earlier = Math.ceil(own.count);
    const isRight = isSame(typed.normalize('NFKC').replace(/\s/g, ''), pin);
    if (isRight) own.set(0, 0);
    else for (const count of counts) count.add();
    const justLocked = lockout(counts, true);
    const triesLeft = (): number => Math.max(1, Math.min(...counts.map((one) => one.triesLeft)));
    if (!isRight && !local) {
      this.#addresses.set(address, own);
      await this.#inTurn(() => this.#save());
    }
    // A right PIN is delayed too. Otherwise a guesser could take any delay as a refusal.
    if (earlier > 0) await sleep(Math.min(DELAY_MS.first * 2 ** (earlier - 1), DELAY_MS.longest));
    if (isRight) return { kind: 'right' };
    return justLocked ?? { kind: 'wrong', triesLeft: triesLeft() };
  }

  #countOf(address: string): WrongPins {
    for (const [other, { count }] of this.#addresses) {
      if (count === 0) this.#addresses.delete(other);
    }
    return this.#addresses.get(address) ?? new WrongPins(ADDRESS);
  }

  async #save(): Promise<void> {
    const { count: wrong, lockedMs } = this.#network;
    await this.#store.write({ at: Date.now(), wrong, lockedMs }).catch(() => {
      const count = Math.max(this.#network.count, NETWORK.tries - TRIES_LEFT_UNSAVED);
      this.#network.set(count, this.#network.lockedMs);
    });
  }
}
