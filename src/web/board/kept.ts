// What the device keeps about its board. See docs/formats.md.
import * as v from 'valibot';
import { CELLS } from '../../grid/cell.ts';
import { BUTTONS } from '../../grid/input.ts';
import { COLOUR_ORDERS, LEVELS, MAX_LEDS, USABLE_PINS } from '../../grid/wiring.ts';
import type { Output, Wiring } from '../../grid/wiring.ts';
import type { Store } from '../store.ts';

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
