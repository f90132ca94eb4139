import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkedIn, encodeChecked, KIND } from '../../src/board/serial/protocol.ts';
import { MessageReader } from '../../src/board/messages.ts';
import { sameFrame } from '../../src/grid/colour.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { holds } from '../support/property.ts';
import {
  damageOnce,
  drive,
  onFakeChip,
  onRealImage,
  picture,
  playing,
  useVirtualTime,
} from './rig.ts';

const DAMAGE = {
  dropped: () => null,
  'with one bit flipped': (byte) => byte ^ 0x02,
  'turned into a system reset': () => 0xff,
  'turned into a pin mode': () => 0xf4,
  'turned into an end of message': () => 0xf7,
};
/** Nine pixels, a show and a heartbeat. */
const FRAME_BYTES = 102;
/** The first pixel, the last, the show and the heartbeat. */
const TELLING_PLACES = [0, 1, 2, 3, 5, 9, 89, 90, 92, 93, 94, 97, 101];
const range = (count) => Array.from({ length: count }, (_, index) => index);

describe.each(Object.entries(DAMAGE))('a byte %s', (_, replace) => {
  it.each([
    ['the real image', onRealImage, TELLING_PLACES],
    ['the fake', onFakeChip, range(FRAME_BYTES)],
  ])('in a frame for %s leaves no wrong LED for long', async (_name, start, places) => {
    const { chip, board, events, showing, pass } = await playing(start());
    for (const place of places) {
      damageOnce(chip, 'to-chip', place, replace);
      board.show(picture(place + 1));
      expect(await showing(picture(place + 1))).toBeLessThan(250);
      // Quiet heartbeats between the faults, so that the link does not count as noisy.
      await pass(start === onFakeChip ? 1000 : 5);
    }
    expect(events).toEqual([]);
  });

  it('anywhere in a key report loses no press, and makes none', async () => {
    const { chip, keys, pass, statuses } = await playing(onRealImage());
    for (const place of range(11)) {
      damageOnce(chip, 'to-host', place, replace);
      chip.keys.tap(4, 1);
      await pass(25);
    }
    expect(keys()).toEqual(range(11).flatMap(() => ['4 down', '4 up']));
    expect(statuses()).toEqual([]);
  });

  it.each(['to-chip', 'to-host'])('anywhere in the handshake %s only delays it', async (way) => {
    useVirtualTime();
    for (const place of range(100)) {
      const rig = drive(new FakeChip(), {});
      damageOnce(rig.chip, way, place, replace);
      rig.board.show(picture());
      expect(await rig.showing(picture())).toBeLessThan(1000);
      expect(rig.statuses()).toEqual(['connected']);
      await rig.close();
    }
  });
});

const byte = fc.oneof(fc.nat(255), fc.constantFrom(0xf0, 0xf7, 0xf9, 0x79, 0x09, 0x90, 0));
const mutated = fc
  .tuple(fc.nat(2 ** 20), fc.nat(10), fc.integer({ min: 1, max: 255 }))
  .map(([bits, place, flip]) => {
    const payload = [bits & 0x7f, (bits >> 7) & 0x7f, bits >> 14];
    const bytes = encodeChecked({ kind: KIND.keys, tag: 1, payload });
    return bytes.with(place, bytes[place] ^ flip);
  });
/** Messages on which firmata-io throws or presses a button, if they reach it. */
const HOSTILE = [
  [0xf0, 0x79, 0xf7],
  [0xf0, 0x6e, 0x7f, 0, 0, 0xf7],
  [0xf0, 0x6a, ...range(100), 0xf7],
  [0xf0, 0x09, 0xf7],
  [0x90, 0x7f, 0x01],
];
const noise = fc.oneof(fc.array(byte, { maxLength: 60 }), mutated, fc.constantFrom(...HOSTILE));

describe('any bytes from the chip', () => {
  it('leave the reader able to find the next message', async () => {
    const message = { kind: KIND.keys, tag: 5, payload: [1, 2, 3] };
    await holds(
      fc.property(fc.array(noise), (pieces) => {
        const reader = new MessageReader();
        const found = [...pieces.flat(), ...encodeChecked(message)].map((b) => reader.take(b));
        expect(checkedIn(found.at(-1))).toEqual(message);
      }),
      300,
    );
  });

  it('never crash the driver or press a key, from the handshake on', async () => {
    useVirtualTime();
    const bursts = fc.array(fc.tuple(noise, fc.constantFrom(0, 1, 2, 50)), { maxLength: 30 });
    await holds(
      fc.asyncProperty(bursts, async (pieces) => {
        const chip = new FakeChip();
        let inject;
        const open = async () => {
          const port = chip.openPort();
          return { ...port, onData: (listener) => port.onData((inject = listener)) };
        };
        const rig = drive(chip, { connector: { open } });
        rig.board.show(picture());
        await rig.pass(0);
        for (const [bytes, pauseMs] of pieces) {
          // The end mark keeps a cut message from being mended by the next piece.
          inject(Uint8Array.of(...bytes, 0xff));
          await rig.pass(pauseMs);
        }
        await rig.pass(4000);
        expect([rig.keys(), rig.isConnected(), chip.lights]).toEqual([[], true, picture()]);
        await rig.close();
      }),
    );
  });
});

describe('any mix of faults', () => {
  const key = fc.constantFrom(0, 4, 8, 'start', 'colour');
  const step = fc.oneof(
    fc.record({ key, down: fc.boolean() }),
    fc.record({ show: fc.nat(4000) }),
    fc.record({ wait: fc.nat(900) }),
    fc.record({ every: fc.integer({ min: 5, max: 200 }), flip: fc.option(fc.nat(255)) }),
    fc.record({
      fault: fc.constantFrom('reset', 'brownOut', 'unplug', 'plugIn', 'silence', 'tamper'),
    }),
  );

  it('reports only keys that were pressed, by turns, and ends on the newest frame', async () => {
    useVirtualTime();
    const setting = fc.record({ autoReset: fc.boolean(), bootMs: fc.constantFrom(0, 1500) });
    await holds(
      fc.asyncProperty(setting, fc.array(step, { size: 'medium' }), async (options, steps) => {
        const chip = new FakeChip(options);
        const { board, pass, close, isConnected } = drive(chip, {});
        const [closed, reported, wrong] = [new Set(), new Set(), [] as unknown[]];
        board.subscribe((event) => {
          if (event.type !== 'key') return;
          const unfounded = event.down && !closed.has(event.key);
          if (unfounded || reported.has(event.key) === event.down) wrong.push(event);
          reported[event.down ? 'add' : 'delete'](event.key);
        });
        let newest = picture();
        board.show(newest);
        for (const next of steps) {
          let count = 0;
          if ('key' in next) {
            closed[next.down ? 'add' : 'delete'](next.key);
            chip.setKey(next.key, next.down);
          } else if ('show' in next) board.show((newest = picture(next.show)));
          else if ('wait' in next) await pass(next.wait);
          else if ('fault' in next) chip[next.fault]();
          else chip.tamper((b) => (++count % next.every ? b : next.flip && b ^ next.flip));
        }
        chip.tamper();
        chip.plugIn();
        await pass(2500 + 2 * options.bootMs);
        expect([wrong, isConnected(), sameFrame(chip.lights, newest)]).toEqual([[], true, true]);
        await close();
      }),
    );
  });
});
