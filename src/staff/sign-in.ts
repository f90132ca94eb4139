import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TTLCache } from '@isaacs/ttlcache';
import { parse, serialize } from 'cookie';
import type { Notice } from './html.ts';

const IDLE_MS = 10 * 60_000;
const MAX_SESSIONS = 100;

export interface StaffSession {
  /** What the next page will say of the last form. */
  notice?: Notice | undefined;
}

/** Cookies know no ports, and one machine may run several kiosks. */
function cookieName({ socket }: IncomingMessage): string {
  return `ninelight-staff-${socket.localPort}`;
}

const COOKIE = { path: '/staff', httpOnly: true, sameSite: 'strict' } as const;

/** Who has given the PIN. `begin` and `end` give the `Set-Cookie` header to send. */
export class StaffSessions {
  readonly #byToken = new TTLCache<string, StaffSession>({
    ttl: IDLE_MS,
    max: MAX_SESSIONS,
    updateAgeOnGet: true,
    checkAgeOnGet: true,
  });

  begin(request: IncomingMessage): string {
    const token = randomUUID();
    this.#byToken.set(token, {});
    return serialize(cookieName(request), token, COOKIE);
  }

  of(request: IncomingMessage): StaffSession | undefined {
    return this.#byToken.get(tokenOf(request));
  }

  end(request: IncomingMessage): string {
    this.#byToken.delete(tokenOf(request));
    return serialize(cookieName(request), '', { ...COOKIE, maxAge: 0 });
  }
}

function tokenOf(request: IncomingMessage): string {
  return parse(request.headers.cookie ?? '')[cookieName(request)] ?? '';
}
