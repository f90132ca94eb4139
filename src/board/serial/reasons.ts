// Why there is no link, for people: the cause, then the fix.
import { printable, quoted } from '../../common/printable.ts';
import { PROTOCOL_MAJOR } from './protocol.ts';
import type { Identity } from './reader.ts';

const FLASH = 'Run `ninelight flash`';

const DOCTOR = 'If you have just done so, `ninelight doctor` looks further.';

function boardOn(port: string): string {
  return `The board on ${printable(port)}`;
}

export function silent(port: string): string {
  return `${boardOn(port)} does not answer. ${FLASH} to give it Ninelight's firmware, or check that this is the right port. ${DOCTOR}`;
}

export function gibberish(port: string): string {
  return `${boardOn(port)} is sending something that is not Firmata at 57600 baud, so it runs another sketch. ${FLASH} to replace it. ${DOCTOR}`;
}

export function otherFirmware(port: string, { name, major, minor }: Identity): string {
  return `${boardOn(port)} runs another firmware, ${quoted(name)} ${major}.${minor}. ${FLASH} to replace it on an Uno or a Nano, or keep it and play with \`--board firmata\`.`;
}

export function tooOld(port: string, parts: readonly string[]): string {
  return `${boardOn(port)} has version 1.0 of Ninelight's firmware, which cannot work ${new Intl.ListFormat('en', { type: 'disjunction' }).format(parts)}. ${FLASH} to update it.`;
}

export function otherVersion(port: string, { major, minor }: Identity): string {
  const fix = major > PROTOCOL_MAJOR ? 'Update Ninelight, or run `ninelight flash`' : FLASH;
  return `${boardOn(port)} runs version ${major}.${minor} of Ninelight's firmware, and this program needs version ${PROTOCOL_MAJOR}. ${fix} to put that on it.`;
}

export function stoppedAnswering(port: string): string {
  return `${boardOn(port)} stopped answering. If it does not come back, check its cable and its power.`;
}

export function restarted(port: string): string {
  return `${boardOn(port)} restarted. If that keeps happening, check its power, or lower the LEDs' current limit.`;
}

export function tooNoisy(port: string): string {
  return `${boardOn(port)} loses too many bytes at this speed, so the link is slowing down. A shorter cable may cure it.`;
}

export function refusedWiring(port: string): string {
  return `${boardOn(port)} refused its wiring: a pin is used twice, or a number is out of range. Check \`ninelight config\`, or run \`ninelight setup\`.`;
}

export function damagesBytes(port: string): string {
  return `${boardOn(port)} keeps receiving damaged bytes. Try another cable, or turn the fast link off.`;
}
