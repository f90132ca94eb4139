import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import { TTLCache } from '@isaacs/ttlcache';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { Caller } from '../kiosk/proxy.ts';
import type { Notice } from './html.ts';

const IDLE_MS = 10 * 60_000;
const MAX_SESSIONS = 100;
/** With no path, a browser keeps it for the folder of `staff/sign-in`, wherever a proxy puts that. */
const COOKIE = { path: '', httpOnly: true, sameSite: 'Strict' } as const;

interface StaffSession {
  /** The result of the last form, for the next page to show. */
  notice?: Notice | undefined;
}

export interface StaffEnv {
  Bindings: HttpBindings & Caller;
  Variables: { session: StaffSession };
}

export type StaffContext = Context<StaffEnv>;

/** Browsers share cookies between ports, and one machine may run several kiosks. */
function cookieName(c: StaffContext): string {
  return `ninelight-staff-${c.env.incoming.socket.localPort}`;
}

/** The browsers that have given the PIN. */
export class StaffSessions {
  readonly #byToken = new TTLCache<string, StaffSession>({
    ttl: IDLE_MS,
    max: MAX_SESSIONS,
    updateAgeOnGet: true,
    checkAgeOnGet: true,
  });

  begin(c: StaffContext): void {
    const token = randomUUID();
    this.#byToken.set(token, {});
    setCookie(c, cookieName(c), token, { ...COOKIE, secure: c.env.secure });
  }

  of(c: StaffContext): StaffSession | undefined {
    return this.#byToken.get(getCookie(c, cookieName(c)) ?? '');
  }

  end(c: StaffContext): void {
    this.#byToken.delete(deleteCookie(c, cookieName(c), COOKIE) ?? '');
  }
}
