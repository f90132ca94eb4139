// What Linux's /sys and /proc say about ports, and about the programs that hold them.
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { printable } from '../common/printable.ts';
import { usbId, type PortInfo, type UsbDevice } from './port-info.ts';

/** The computer whose ports are in question. */
export interface HostSystem {
  readonly platform: NodeJS.Platform;
  /** The folder that holds Linux's dev, sys, proc and etc. */
  readonly root: string;
}

export const THIS_HOST: HostSystem = { platform: process.platform, root: '/' };

/**
 * Devices and processes come and go while they are being read, so absence is never an error.
 * These files live in the kernel's memory: reading them at once costs less than a worker thread.
 */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function namesIn(folder: string): string[] {
  return unlessGone(() => readdirSync(folder)) ?? [];
}

export function textOf(file: string): string | undefined {
  return unlessGone(() => readFileSync(file, 'utf8').trim()) || undefined;
}

export function targetOf(link: string): string | undefined {
  return unlessGone(() => realpathSync.native(link));
}

/** Consoles and old-style pseudo-terminals, which are most of the list. */
const NEVER_SERIAL = /^(tty\d*|console|ptmx|ttyprintk|[pt]ty[a-ep-z][\da-f])$/;
/** A port's device is the USB interface, or a child of it, which is a child of the USB device. */
const LEVELS_TO_USB_DEVICE = 3;

function usbDeviceAt(folder: string): UsbDevice | undefined {
  const vendor = textOf(join(folder, 'idVendor'));
  const product = vendor && textOf(join(folder, 'idProduct'));
  if (!vendor || !product) return undefined;
  return {
    id: usbId(vendor, product),
    serialNumber: textOf(join(folder, 'serial')),
    socket: basename(folder),
    label: textOf(join(folder, 'product')) ?? textOf(join(folder, 'manufacturer')),
  };
}

function usbDeviceAbove(device: string): UsbDevice | undefined {
  for (let level = 0, folder = device; level < LEVELS_TO_USB_DEVICE; level++) {
    folder = dirname(folder);
    const usb = usbDeviceAt(folder);
    if (usb) return usb;
  }
  return undefined;
}

function ttyNamed(root: string, name: string): PortInfo[] {
  const entry = join(root, 'sys/class/tty', name);
  // The kernel keeps up to 32 ttyS entries of type 0 with no hardware behind them.
  if (name.startsWith('ttyS') && textOf(join(entry, 'type')) === '0') return [];
  const device = targetOf(join(entry, 'device'));
  if (!device) return [];
  const path = join(root, 'dev', name);
  const piAlias = join(root, 'dev/serial0');
  const usb = usbDeviceAbove(device);
  return [
    { path: !usb && existsSync(piAlias) && targetOf(piAlias) === path ? piAlias : path, usb },
  ];
}

/** Linux's serial ports, read from the kernel: no udevadm, and no process to start. */
export function sysfsPorts(root: string, { usbOnly }: { usbOnly: boolean }): PortInfo[] {
  return namesIn(join(root, 'sys/class/tty'))
    .filter((name) => (usbOnly ? /^tty.*(USB|ACM|CH)/.test(name) : !NEVER_SERIAL.test(name)))
    .flatMap((name) => ttyNamed(root, name));
}

/** Everything plugged in, with a port or without, and the driver that has taken it. */
export function sysfsUsbDevices(root: string): { usb: UsbDevice; driver: string | undefined }[] {
  const folder = join(root, 'sys/bus/usb/devices');
  return namesIn(folder)
    .filter((name) => /^\d+-[\d.]+$/.test(name))
    .flatMap((name) => {
      const usb = usbDeviceAt(join(folder, name));
      const driver = targetOf(join(folder, name, `${name}:1.0`, 'driver'));
      return usb ? [{ usb, driver: driver && basename(driver) }] : [];
    });
}

/** Empty where there is no /proc. */
function processIds({ root }: HostSystem): string[] {
  return namesIn(join(root, 'proc')).filter((name) => /^\d+$/.test(name));
}

function nameOf(folder: string): string {
  const name = textOf(join(folder, 'comm')) ?? 'a program';
  const isOurs =
    /^(node|MainThread)/.test(name) &&
    /ninelight|cli.bin\.[jt]s/.test(textOf(join(folder, 'cmdline')) ?? '');
  return isOurs ? 'another copy of ninelight' : printable(name);
}

function openFiles(folder: string): string[] {
  const links = join(folder, 'fd');
  return namesIn(links).flatMap((fd) => unlessGone(() => readlinkSync(join(links, fd))) ?? []);
}

function competesFor(folder: string, device: string): boolean {
  const files = openFiles(folder);
  // The maker of a pseudo-terminal, such as socat, keeps both its ends open.
  const madeIt = device.startsWith('/dev/pts/') && files.some((file) => file.endsWith('/ptmx'));
  return files.includes(device) && !madeIt;
}

/** Names the other processes that have a port open, as far as this user may see them. */
export function holdersOf(path: string, host: HostSystem): string | undefined {
  const device = targetOf(path) ?? path;
  const holders = processIds(host)
    .map((pid) => ({ pid: Number(pid), folder: join(host.root, 'proc', pid) }))
    .filter(({ pid, folder }) => pid !== process.pid && competesFor(folder, device))
    .map(({ pid, folder }) => `${nameOf(folder)} (process ${pid})`);
  return holders.join(' and ') || undefined;
}

export function isRunning(program: string, host: HostSystem): boolean {
  return processIds(host).some((pid) => textOf(join(host.root, 'proc', pid, 'comm')) === program);
}
