import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import { hostname } from 'node:os';
import { domainToASCII } from 'node:url';
import { quoted } from '../common/printable.ts';

/** The two ends of a connection. */
export interface Endpoints {
  readonly remoteAddress?: string | undefined;
  readonly localAddress?: string | undefined;
}

const HOST_HEADER = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/i;

/** One spelling for a name or an address. */
function normalHost(host: string): string {
  return host
    .toLowerCase()
    .replace(/^\[|\]$|\.$/g, '')
    .replace(/^::ffff:(?=\d+\.)/, '');
}

/** The name in a `Host` header, without its port. Empty if the header is malformed. */
function nameIn(host: string): string {
  return normalHost(HOST_HEADER.exec(host)?.[1] ?? '');
}

function isLoopback(host: string): boolean {
  const plain = normalHost(host);
  return plain === 'localhost' || plain === '::1' || (isIPv4(plain) && plain.startsWith('127.'));
}

export function isSameMachine({ remoteAddress, localAddress }: Endpoints): boolean {
  if (remoteAddress === undefined) return false;
  return isLoopback(remoteAddress) || remoteAddress === localAddress;
}

/** Whether `Host` is this machine's address or name, and not one that was given out to viewers. */
export function namesThisMachine(host: string, { localAddress = '' }: Endpoints): boolean {
  const name = nameIn(host);
  const own = [localAddress, '0.0.0.0', '::', hostname(), `${hostname()}.local`];
  return isLoopback(name) || own.map(normalHost).includes(name);
}

/** The names that the kiosk answers to, besides loopback and the address that was called. */
export function ownNames(host: string, allowedHosts: readonly string[]): ReadonlySet<string> {
  const machine = isLoopback(host) ? [] : [hostname(), `${hostname()}.local`];
  const withoutPort = (name: string): string => HOST_HEADER.exec(name)?.[1] ?? name;
  const names = [host, ...machine, ...allowedHosts].map(withoutPort);
  return new Set(names.map((name) => normalHost(domainToASCII(name) || name)));
}

/**
 * Why a request must be refused, if it must. A foreign Host may be DNS rebinding, and a
 * foreign Origin may be another site's script in the kiosk's own browser.
 */
export function reasonToRefuse(
  { host = '', origin }: IncomingHttpHeaders,
  { localAddress = '' }: Endpoints,
  names: ReadonlySet<string>,
  publicUrl?: URL,
): { kind: 'host' | 'origin'; text: string } | undefined {
  const name = nameIn(host);
  const known = isLoopback(name) || name === normalHost(localAddress) || names.has(name);
  if (name === '' || !(known || name === normalHost(publicUrl?.hostname ?? ''))) {
    const text = `unknown host ${quoted(host)}; if it is this kiosk, add it to kiosk.allowed_hosts, or behind a proxy set kiosk.public_url`;
    return { kind: 'host', text };
  }
  const own = [`http://${host.toLowerCase()}`, `https://${host.toLowerCase()}`, publicUrl?.origin];
  if (origin !== undefined && !own.includes(origin.toLowerCase())) {
    const text = `foreign origin ${quoted(origin)}; if it is this kiosk's proxy, set kiosk.public_url`;
    return { kind: 'origin', text };
  }
  return undefined;
}
