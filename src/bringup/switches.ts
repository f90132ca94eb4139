import type { Key } from '../grid/input.ts';
import type { Contact, Pin } from '../grid/wiring.ts';
import type { Probe } from '../board/probe.ts';
import { pinsNamed } from './words.ts';

/** What one closed switch joins. */
export interface ClosedSwitch extends Contact {
  /** It conducts from `from` to `to` and back, so it has no diode. */
  readonly bothWays: boolean;
}

/** The same whichever way the switch conducts. */
export function switchId({ from, to }: Contact): string {
  return from === 'ground' ? `ground-${to}` : [from, to].map(String).sort().join('-');
}

/** The key whose switch makes this contact. */
export function keyOf(keys: ReadonlyMap<Key, Contact>, contact: Contact): Key | undefined {
  return [...keys].find(([, known]) => switchId(known) === switchId(contact))?.[0];
}

export function switchPins({ from, to }: Contact): Pin[] {
  return from === 'ground' ? [to] : [from, to];
}

export function describeSwitch(contact: Contact): string {
  return `${pinsNamed(switchPins(contact))}${contact.from === 'ground' ? ' and ground' : ''}`;
}

/** The switches that are closed among these pins. */
export async function scan(probe: Probe, pins: readonly Pin[]): Promise<ClosedSwitch[]> {
  const found = new Map<string, ClosedSwitch>();
  for (const contact of await probe.contacts(pins)) {
    const other = found.get(switchId(contact));
    found.set(switchId(contact), { ...(other ?? contact), bothWays: other !== undefined });
  }
  return [...found.values()];
}

/** More scans than the longest bounce lasts. */
const SCANS_TO_SETTLE = 2;

/** Finds a new press in a series of scans, ignoring bounce, glitches and keys already down. */
export class PressDetector {
  /** Switches that were closed from the start, and for how many scans each has since been open. */
  readonly #held: Map<string, number>;
  #last = '';
  #sameScans = 0;

  constructor(closed: readonly ClosedSwitch[]) {
    this.#held = new Map(closed.map((closedSwitch) => [switchId(closedSwitch), 0]));
  }

  /** The switches that have newly and steadily closed; empty until there are some. */
  next(closed: readonly ClosedSwitch[]): ClosedSwitch[] {
    const ids = closed.map(switchId);
    for (const [id, openScans] of this.#held) {
      if (ids.includes(id)) this.#held.set(id, 0);
      else if (openScans + 1 >= SCANS_TO_SETTLE) this.#held.delete(id);
      else this.#held.set(id, openScans + 1);
    }
    const fresh = closed.filter((closedSwitch) => !this.#held.has(switchId(closedSwitch)));
    const reading = JSON.stringify(fresh);
    this.#sameScans = reading === this.#last ? this.#sameScans + 1 : 1;
    this.#last = reading;
    return this.#sameScans >= SCANS_TO_SETTLE ? fresh : [];
  }
}
