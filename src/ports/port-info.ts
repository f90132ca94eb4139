import { printable } from '../common/printable.ts';

export interface UsbDevice {
  /** Vendor and product, as in `2341:0043`. */
  readonly id: string;
  readonly serialNumber?: string;
  /** The socket that it is plugged into, which outlasts a change of port name. */
  readonly socket?: string;
  readonly label?: string;
}

export interface PortInfo {
  readonly path: string;
  readonly usb?: UsbDevice;
}

export interface KnownBoard {
  /** From `identityOf`. */
  readonly identity: string;
  /** The port name under which it was last used. */
  readonly path: string;
  readonly description: string;
}

export const CH340 = '1a86:7523';

const LIKELY_BOARDS: Readonly<Record<string, string>> = {
  '2341:0043': 'Arduino Uno',
  '2341:0001': 'Arduino Uno',
  '2341:0243': 'Arduino Uno',
  '2a03:0043': 'Arduino Uno',
  '2341:006a': 'Arduino Uno',
  '2341:0062': 'Arduino Uno Mini',
  '0403:6001': 'FTDI bridge, as on a Nano',
  [CH340]: 'CH340 bridge, as on many clones',
  '10c4:ea60': 'CP210x bridge, as on some clones',
};

export const LIKELY_USB_IDS: readonly string[] = Object.keys(LIKELY_BOARDS);

export function usbId(vendor: string, product: string): string {
  return `${vendor}:${product}`.toLowerCase();
}

/** Whether an Uno or a Nano has this USB id. Printers and much else have the same ones. */
export function isLikely(usb: UsbDevice | undefined): boolean {
  return usb !== undefined && Object.hasOwn(LIKELY_BOARDS, usb.id);
}

export function describePort({ path, usb }: PortInfo): string {
  if (usb) return LIKELY_BOARDS[usb.id] ?? printable(usb.label ?? 'USB serial device');
  return /\bserial0$/.test(path) ? "Raspberry Pi's serial pins" : 'serial port';
}

/** The serial number of every counterfeit FT232R. */
const CLONED_SERIAL = 'A50285BI';

/** Bridges leave the factory with no serial number, or all with the same one. */
export function hasOwnSerialNumber(usb: UsbDevice): boolean {
  return !/^0*1?$/.test(usb.serialNumber ?? '') && usb.serialNumber !== CLONED_SERIAL;
}

/**
 * What a board is remembered by: its serial number, else its kind and socket, else its path.
 * These texts are stored, so their form must not change.
 */
export function identityOf({ path, usb }: PortInfo): string {
  if (!usb) return `path ${path}`;
  return hasOwnSerialNumber(usb)
    ? `usb ${usb.id} serial ${usb.serialNumber}`
    : `usb ${usb.id} socket ${usb.socket ?? path}`;
}

/** Version 1.0 stored an FTDI clone by the shared number. It is replaced when the board next answers. */
export function formerIdentityOf({ usb }: PortInfo): string | undefined {
  return usb?.serialNumber === CLONED_SERIAL ? `usb ${usb.id} serial ${CLONED_SERIAL}` : undefined;
}

/** Whether this port leads to that known board. */
export function isBoard(port: PortInfo, { identity }: Pick<KnownBoard, 'identity'>): boolean {
  return identity === identityOf(port) || identity === formerIdentityOf(port);
}

/** The path in an identity that is only a path. */
export function pathInIdentity(identity: string): string | undefined {
  return /^path (.+)$/s.exec(identity)?.[1];
}
