// Tells the kiosk's own screen from those who come through a reverse proxy on the same machine.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { isSameMachine, namesThisMachine, type Endpoints } from './access.ts';

export interface Caller {
  readonly address: string;
  /** The kiosk's own screen. */
  readonly local: boolean;
  /** `address` is that of a proxy that does not pass on its callers' addresses. */
  readonly shared?: boolean;
  /** The browser reaches the kiosk over HTTPS. */
  readonly secure?: boolean;
}

type Request = Pick<IncomingMessage, 'headers' | 'rawHeaders' | 'httpVersion'>;

const PROXY_HEADER = /^(forwarded|x-forwarded-.*|x-real-ip|via)$/;

/**
 * Unless told to, nginx and HAProxy add no header. But nginx always writes the HTTP version and
 * `Connection` itself. HAProxy drops `keep-alive`, and puts every header's name in lower case.
 * So no caller of theirs can look like a browser.
 */
function isFromBrowser({ headers, rawHeaders, httpVersion }: Request): boolean {
  const { connection = '', upgrade } = headers;
  if (httpVersion === '1.0') return false;
  if (upgrade === undefined) return /^keep-alive$/i.test(connection);
  // A caller chooses the headers' values, so only their names are evidence.
  const names = rawHeaders.filter((_, index) => index % 2 === 0);
  if (names.includes('Connection')) return connection.includes('Upgrade');
  // Node's own WebSocket writes what HAProxy does, so a script adds a header with a capital.
  return names.some((name) => /[A-Z]/.test(name));
}

function isProxied(request: Request, ends: Endpoints, publicUrl: URL | undefined): boolean {
  const { headers } = request;
  if (Object.keys(headers).some((name) => PROXY_HEADER.test(name))) return true;
  if (publicUrl && (headers.origin === publicUrl.origin || headers.host === publicUrl.host)) {
    return true;
  }
  // The kiosk has no TLS of its own.
  if (headers.origin?.startsWith('https:')) return true;
  // Even a proxy that changes nothing passes on the name that was called.
  return !namesThisMachine(headers.host ?? '', ends) || !isFromBrowser(request);
}

export function callerOf(request: Request, ends: Endpoints, publicUrl: URL | undefined): Caller {
  const address = ends.remoteAddress ?? 'a client';
  const secure = request.headers.origin?.startsWith('https:');
  if (!isSameMachine(ends)) return { address, local: false, secure };
  if (!isProxied(request, ends, publicUrl)) return { address, local: true };
  if (!publicUrl) return { address, local: false, secure };
  // The proxy adds the last address. Any before it are the caller's own claim.
  const last = String(request.headers['x-forwarded-for']).split(',').at(-1)?.trim() ?? '';
  return {
    ...(isIP(last) ? { address: last } : { address, shared: true }),
    local: false,
    secure: secure ?? publicUrl.protocol === 'https:',
  };
}

/** A proxy may pass its sub-path on or take it off. */
export function withoutSubPath(path: string, publicUrl: URL | undefined): string {
  const subPath = publicUrl?.pathname ?? '/';
  const isPassedOn = subPath !== '/staff/' && path.startsWith(subPath);
  return isPassedOn ? path.slice(subPath.length - 1) : path;
}
