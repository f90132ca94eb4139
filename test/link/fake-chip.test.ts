import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { encodeChecked, KIND, toSeptets } from '../../src/board/serial/protocol.ts';
import { bareChainPayload, setupPayload } from '../../src/board/serial/setup.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { bare, PIXEL } from '../firmware/bench.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { holds } from '../support/property.ts';
import { useVirtualTime } from './rig.ts';

const checked = (kind, payload = []) => encodeChecked({ kind, tag: 7, payload });
const SETUP = checked(KIND.setup, setupPayload(DEFAULT_WIRING, DEFAULT_TUNING));

/** Gives both chips the same, and expects the same bytes and lights back. */
function sideBySide() {
  const real = bare();
  const fake = new FakeChip({ version: [1, 2] });
  const port = fake.openPort();
  const heard: number[] = [];
  port.onData((bytes) => heard.push(...bytes));
  real.heard.length = 0;
  return ({ bytes = [], key = undefined, down = false, ms = 26 }) => {
    real.write(bytes);
    port.write(Uint8Array.from(bytes));
    if (key !== undefined) {
      real.chip.keys.set(key, down);
      fake.setKey(key, down);
    }
    real.chip.run(ms);
    vi.advanceTimersByTime(ms);
    expect(heard.splice(0)).toEqual(real.heard.splice(0));
    expect(fake.lights).toEqual(real.chip.lights);
  };
}

describe('the fake chip', () => {
  it('answers and lights as the real image does', async () => {
    useVirtualTime();
    const colour = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
    const bytes = fc.oneof(
      fc.constantFrom(
        [0xf9, 0xf0, 0x79, 0xf7],
        SETUP,
        SETUP.with(9, 1),
        checked(KIND.setup, bareChainPayload(6, 4, DEFAULT_TUNING)),
        checked(KIND.setup, setupPayload({ ...DEFAULT_WIRING, ledPin: 2 }, DEFAULT_TUNING)),
        checked(KIND.goodbye),
        checked(0x30, [1]),
      ),
      fc.tuple(fc.nat(10), colour).map(([index, rgb]) => PIXEL.set(index, rgb)),
      colour.map((rgb) => [...PIXEL.fill(rgb), ...PIXEL.show]),
      fc.constant(PIXEL.show),
      fc.array(fc.tuple(fc.nat(15), colour), { maxLength: 9 }).map(PIXEL.packed),
      fc.nat(2 ** 20 - 1).map((pins) => checked(KIND.scan, toSeptets(pins, 3))),
    );
    const step = fc.oneof(
      {
        weight: 3,
        arbitrary: bytes.map((own) => ({ bytes: own.concat(checked(KIND.heartbeat)) })),
      },
      fc.record({ key: fc.constantFrom(0, 5, 7, 'start', 'colour'), down: fc.boolean() }),
    );
    await holds(
      fc.property(fc.array(step, { minLength: 10, maxLength: 20 }), (steps) => {
        const both = sideBySide();
        for (const next of [{ bytes: SETUP }, ...steps]) both(next);
      }),
      8,
    );
  });

  it('misses its host as the real image does', () => {
    useVirtualTime();
    const both = sideBySide();
    both({ bytes: [...SETUP, ...PIXEL.fill([5, 5, 5]), ...PIXEL.show], ms: 650 });
    both({ ms: 100 });
    both({ ms: 500 });
    both({ bytes: checked(KIND.heartbeat) });
  });
});
