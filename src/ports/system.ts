import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Port } from '../board/port.ts';
import { loadBinding, type Binding } from './binding.ts';
import { sysfsPorts, targetOf, THIS_HOST, type HostSystem } from './linux.ts';
import { isBoard, isLikely, pathInIdentity, usbId, type PortInfo } from './port-info.ts';
import { openSerialPort } from './port.ts';

type Listed = Awaited<ReturnType<Binding['list']>>[number];

export function fromListed(port: Listed): PortInfo {
  if (!port.vendorId || !port.productId) return { path: port.path };
  const usb = {
    id: usbId(port.vendorId, port.productId),
    // Windows makes one up, with ampersands in it, for a device that has none.
    serialNumber: port.serialNumber?.includes('&') ? undefined : port.serialNumber,
    socket: port.locationId,
    label: port.manufacturer,
  };
  return { path: port.path, usb };
}

function rank({ usb }: PortInfo): number {
  if (isLikely(usb)) return 0;
  return usb ? 1 : 2;
}

export function likelyFirst(ports: readonly PortInfo[]): PortInfo[] {
  return ports.toSorted(
    (a, b) => rank(a) - rank(b) || a.path.localeCompare(b.path, 'en', { numeric: true }),
  );
}

/** One spelling for all the names of a port. */
function canonicalName(path: string, { platform }: HostSystem): string {
  if (platform === 'win32') return path.replace(/^\\\\\.\\/, '').toUpperCase();
  return (targetOf(path) ?? resolve(path)).replace(/^\/dev\/cu\./, '/dev/tty.');
}

/** The listed port that a user means by this name, which may be a link or another spelling. */
export function findListed(
  ports: readonly PortInfo[],
  path: string,
  host: HostSystem,
): PortInfo | undefined {
  const wanted = canonicalName(path, host);
  return ports.find((port) => canonicalName(port.path, host) === wanted);
}

/** A computer's serial ports. */
export interface SerialSystem {
  readonly host: HostSystem;
  /** Likely boards first; none is opened. `usbOnly` leaves others out where that is cheaper. */
  list(options?: { usbOnly: boolean }): Promise<PortInfo[]>;
  open(path: string): Promise<Port>;
}

export function serialSystem(host = THIS_HOST): SerialSystem {
  async function list({ usbOnly = false } = {}): Promise<PortInfo[]> {
    if (host.platform === 'linux') return likelyFirst(sysfsPorts(host.root, { usbOnly }));
    return likelyFirst((await (await loadBinding()).list()).map(fromListed));
  }
  return { host, list, open: openSerialPort };
}

function isPresent(path: string, listed: readonly PortInfo[], host: HostSystem): boolean {
  return host.platform === 'win32' ? !!findListed(listed, path, host) : existsSync(path);
}

/** The ports that are there now, with known boards that no listing shows, such as links. */
export async function surveyPorts(
  system: SerialSystem,
  known: readonly { readonly identity: string }[],
  { usbOnly = false } = {},
): Promise<PortInfo[]> {
  const { host } = system;
  const listed = await system.list({ usbOnly });
  const unlisted = known
    .filter((board) => !listed.some((port) => isBoard(port, board)))
    .flatMap(({ identity }) => pathInIdentity(identity) ?? [])
    // A path that now leads to a USB device leads to some other board.
    .filter((path) => isPresent(path, listed, host) && !findListed(listed, path, host)?.usb);
  return [...listed, ...unlisted.map((path) => ({ path }))];
}

/** What is behind a name that the user gave; undefined if nothing is. */
export function portNamed(
  path: string,
  listed: readonly PortInfo[],
  host: HostSystem,
): PortInfo | undefined {
  if (!isPresent(path, listed, host)) return undefined;
  return findListed(listed, path, host) ?? { path: resolve(path) };
}
