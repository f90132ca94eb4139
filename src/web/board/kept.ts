// What the device keeps about its board. See docs/formats.md.
import * as v from 'valibot';
import { phrases } from '../../board/phrases.ts';
import { Failure } from '../../common/errors.ts';
import { CELLS } from '../../grid/cell.ts';
import { BUTTONS } from '../../grid/input.ts';
import {
  COLOUR_ORDERS,
  DEFAULT_WIRING,
  LEVELS,
  MAX_LEDS,
  pinName,
  pinsOf,
  USABLE_PINS,
  type Output,
  type Wiring,
} from '../../grid/wiring.ts';
import type { Store } from '../store.ts';
import { LABELS } from './phrases.ts';

export interface Kept {
  /** Never has a relay, so that nothing which is given it can drive one. */
  readonly wiring?: Wiring | undefined;
  /** Null if there is none. Undefined until the person has said. */
  readonly relay?: Output | null | undefined;
}

const pin = v.picklist(USABLE_PINS);
const led = v.picklist([...Array(MAX_LEDS + 1).keys()]);
const nineOf = (item: v.GenericSchema): v.GenericSchema =>
  v.pipe(
    v.array(item),
    v.check((all) => all.length === CELLS.length),
  );

const KEPT = v.object({
  version: v.literal(1),
  relay: v.nullish(v.object({ pin, active: v.picklist(LEVELS) })),
  wiring: v.optional(
    v.object({
      rowPins: v.array(pin),
      columnPins: v.array(pin),
      keys: v.array(v.array(v.nullable(v.picklist([...CELLS, ...BUTTONS])))),
      keyPins: v.nullish(nineOf(pin)),
      startPin: v.nullable(pin),
      colourPin: v.nullable(pin),
      ledPin: pin,
      ledCount: led,
      cellLeds: nineOf(v.array(led)),
      colourOrder: v.picklist(COLOUR_ORDERS),
      lampPins: v.nullish(nineOf(pin)),
      lampActive: v.optional(v.picklist(LEVELS)),
      piezoPin: v.nullable(pin),
    }),
  ),
});

/** Undefined if there is a value that this version cannot read, which may name a relay. */
export function readKept(store: Store): Kept | undefined {
  if (!store.values.has('board')) return {};
  const { success, output } = v.safeParse(KEPT, store.values.get('board'));
  return success ? (output as Kept) : undefined;
}

export function writeKept(store: Store, kept: Kept): Promise<boolean> {
  return store.set('board', { ...kept, version: 1 });
}

/** The kept wiring, or else the standard one. Throws if that might drive a relay. */
export function safeWiring(kept: Kept | undefined): Wiring {
  if (!kept) throw new Failure(`The kept wiring cannot be read. Run ${phrases.setup}.`);
  const { wiring = DEFAULT_WIRING, relay } = kept;
  if (relay === undefined) {
    throw new Failure(
      `This page drives no pin until it knows whether a relay is wired. Run “${LABELS.allSteps}”.`,
    );
  }
  if (relay && pinsOf(wiring).includes(relay.pin)) {
    throw new Failure(
      `The wiring uses the relay's pin, ${pinName(relay.pin)}. Run ${phrases.setup}.`,
    );
  }
  return wiring;
}

export function withRelay(wiring: Wiring, { relay }: Kept = {}): Wiring {
  return relay ? { ...wiring, relayPin: relay.pin, relayActive: relay.active } : wiring;
}
