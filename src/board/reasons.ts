// Why there is no link, for people: the cause, then the fix.
import { printable, quoted } from '../common/printable.ts';
import type { FirmwareIdentity } from './messages.ts';
import { phrases } from './phrases.ts';
import { OLDEST_MINOR, PROTOCOL_MAJOR } from './serial/protocol.ts';

function ifJustFlashed(): string {
  return `If you have just done so, ${phrases.doctor} looks further.`;
}

function boardOn(port: string): string {
  return `The board on ${printable(port)}`;
}

export function storesAnotherWiring(): string {
  return `The wiring that the board has stored, with its current limit and key timing, is not the one in use, so it has stopped playing with no computer. Run ${phrases.flashStandalone} again.`;
}

export function silent(port: string): string {
  return `${boardOn(port)} does not answer. Run ${phrases.flash} to give it Ninelight's firmware, or check that this is the right port. ${ifJustFlashed()}`;
}

export function gibberish(port: string): string {
  return `${boardOn(port)} is sending something that is not Firmata at 57600 baud, so it runs another sketch. Run ${phrases.flash} to replace it. ${ifJustFlashed()}`;
}

export function otherFirmware(port: string, { name, major, minor }: FirmwareIdentity): string {
  return `${boardOn(port)} runs another firmware, ${quoted(name)} ${major}.${minor}. Run ${phrases.flash} to replace it on an Uno or a Nano, or keep it and play ${phrases.withFirmata}.`;
}

export function otherVersion(port: string, { major, minor }: FirmwareIdentity): string {
  const fix = major > PROTOCOL_MAJOR ? `${phrases.update}, or run` : 'Run';
  return `${boardOn(port)} runs version ${major}.${minor} of Ninelight's firmware, and this program needs version ${PROTOCOL_MAJOR}.${OLDEST_MINOR}. ${fix} ${phrases.flash} to put that on it.`;
}

export function notFirmata(port: string): string {
  return `${boardOn(port)} does not answer as Firmata does, at 57600 or 115200 baud. Upload StandardFirmata to it, or check that this is the right port.`;
}

export function ourFirmware(port: string): string {
  return `${boardOn(port)} has Ninelight's own firmware. Use --board serial.`;
}

export function listsNoPins(port: string): string {
  return `${boardOn(port)} answers, but does not list its pins. Upload StandardFirmata to it, or ConfigurableFirmata with FirmataExt.`;
}

export function stoppedAnswering(port: string): string {
  return `${boardOn(port)} stopped answering. If it does not come back, check its cable and its power.`;
}

export function restarted(port: string): string {
  return `${boardOn(port)} restarted. If that keeps happening, check its power, or ${phrases.lightenLoad}.`;
}

export function tooNoisy(port: string): string {
  return `${boardOn(port)} loses too many bytes at this speed, so the link is slowing down. A shorter cable may fix it.`;
}

export function refusedWiring(port: string): string {
  return `${boardOn(port)} refused its wiring: a pin is used twice, or a number is out of range. Check ${phrases.wiringList}, or run ${phrases.setup}.`;
}

export function damagesBytes(port: string): string {
  return `${boardOn(port)} keeps receiving damaged bytes. Try another cable, or ${phrases.avoidNoise}.`;
}
