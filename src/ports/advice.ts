import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Failure, messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import {
  holdersOf,
  isRunning,
  sysfsPorts,
  sysfsUsbDevices,
  textOf,
  type HostSystem,
} from './linux.ts';
import { CH340, describePort, isLikely } from './port-info.ts';

const CABLE = 'Plug the board in with a cable that carries data; some only charge.';
const GOOD_CH340_DRIVER = '3.5.2019.1';

/** A board that Linux sees on USB but has given no port. */
export function explainPortless(host: HostSystem): string | undefined {
  if (host.platform !== 'linux') return undefined;
  const ported = sysfsPorts(host.root, { usbOnly: true }).map((port) => port.usb?.socket);
  const device = sysfsUsbDevices(host.root).find(
    ({ usb }) => isLikely(usb) && !ported.includes(usb.socket),
  );
  if (!device) return undefined;
  const seen = `A likely board (${describePort({ path: '', usb: device.usb })}) is plugged in`;
  const hasBrltty = ['usr/bin', 'bin', 'usr/sbin', 'sbin'].some((folder) =>
    existsSync(join(host.root, folder, 'brltty')),
  );
  if (hasBrltty && (device.driver === 'usbfs' || device.usb.id === CH340)) {
    return (
      `${seen}, but brltty has taken it for a braille display. Unless you use one, ` +
      'run `sudo apt remove brltty` and plug the board in again.'
    );
  }
  return (
    `${seen}, but Linux has given it no port. Plug it in again; ` +
    'if the kernel was updated lately, restart so that its driver can load.'
  );
}

/** Why a board might have no port at all. */
export function explainAbsence(host: HostSystem): string {
  if (host.platform === 'linux') return explainPortless(host) ?? CABLE;
  const version = host.platform === 'win32' ? ` Take version ${GOOD_CH340_DRIVER}.` : '';
  return `${CABLE} A clone with a CH340 chip may also need the CH340 driver from its maker, WCH.${version}`;
}

/** What went wrong in Windows' SetCommState, if it is the fault of the CH340's driver. */
export function explainDriverFault(path: string, error: unknown): string | undefined {
  if (!/SetCommState.*\b31\b/.test(messageOf(error))) return undefined;
  return (
    `Windows could not set up ${printable(path)} (error 31). Version 3.8 of the CH340 driver does ` +
    `this with clone chips. In Device Manager, go back to version ${GOOD_CH340_DRIVER}, and plug the board in again.`
  );
}

function groupOwning(path: string, { root }: HostSystem): string {
  const gid = statSync(path, { throwIfNoEntry: false })?.gid;
  const groups = (textOf(join(root, 'etc/group')) ?? '').split('\n').map((line) => line.split(':'));
  // Joining root's own group is never the answer.
  return (gid ? groups.find((fields) => fields[2] === String(gid))?.[0] : undefined) ?? 'dialout';
}

function explainPermission(path: string, host: HostSystem): string {
  const fix =
    host.platform === 'linux' && existsSync(path)
      ? `Run \`sudo usermod -aG ${groupOwning(path, host)} $USER\`, then log out and in again.`
      : 'Ask for read and write access to it.';
  return `You have no permission to open ${printable(path)}. ${fix}`;
}

function explainBusy(path: string, host: HostSystem): string {
  const busy = `${printable(path)} is busy`;
  const holders = holdersOf(path, host);
  const modemFix =
    'It lets go of a new port after about 20 seconds; ' +
    '`ninelight service` prints a udev rule that keeps it off for good.';
  if (holders?.includes('ModemManager')) return `${busy}: ModemManager has it open. ${modemFix}`;
  if (holders) return `${busy}: ${holders} has it open. Close that first.`;
  const closeOthers = "the Arduino IDE's serial monitor and any other copy of ninelight";
  // It runs as root, so an ordinary user cannot see which files it holds.
  if (isRunning('ModemManager', host)) {
    return `${busy}, probably with ModemManager. ${modemFix} Otherwise close ${closeOthers}.`;
  }
  return `${busy}: another program has it open. Close ${closeOthers}.`;
}

/** Looking through every process is too slow to repeat at each attempt of a waiting kiosk. */
const BUSY_ADVICE_LASTS_MS = 10_000;
let lastBusy: { path: string; host: HostSystem; at: number; advice: string } | undefined;

function explainBusyAgain(path: string, host: HostSystem): string {
  const now = performance.now();
  if (
    lastBusy?.path !== path ||
    lastBusy.host !== host ||
    now - lastBusy.at > BUSY_ADVICE_LASTS_MS
  ) {
    lastBusy = { path, host, at: now, advice: explainBusy(path, host) };
  }
  return lastBusy.advice;
}

/** Another program has the port, and may let go of it. */
export class PortBusy extends Failure {}

/** The cause and the fix for a port that would not open. serialport gives texts, not codes. */
export function openFailure(path: string, error: unknown, host: HostSystem): Failure {
  const text = messageOf(error)
    .replace(path, '')
    .replace(/^Error:? /, '');
  // Windows has no permissions on ports: it says "Access denied" of one that is in use.
  return /busy|cannot lock|access denied/i.test(text)
    ? new PortBusy(explainBusyAgain(path, host))
    : new Failure(explainRefusal(path, text, host));
}

function explainRefusal(path: string, text: string, host: HostSystem): string {
  const name = printable(path);
  if (/no such (file|device)|not found|not a directory/i.test(text)) {
    return `There is no port ${name}. ${explainAbsence(host)} \`ninelight ports\` lists the ports.`;
  }
  if (/permission denied|not permitted/i.test(text)) return explainPermission(path, host);
  if (/inappropriate ioctl|is a directory|not supported by device/i.test(text)) {
    return `${name} is not a serial port. \`ninelight ports\` lists the ones there are.`;
  }
  return (
    explainDriverFault(path, text) ??
    `${name} would not open (${printable(text.trim())}). Unplug the board and plug it in again.`
  );
}
