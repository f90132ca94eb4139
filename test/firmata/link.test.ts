import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { B2, nine } from '../../src/grid/cell.ts';
import { sameFrame } from '../../src/grid/colour.ts';
import { DEFAULT_WIRING, parsePin } from '../../src/grid/wiring.ts';
import { holds } from '../support/property.ts';
import { BUTTONS, connectedRig, frame, MATRIX, MEGA_LAMPS, startRig } from './rig.ts';

const STANDARD = 'StandardFirmataBLE.ino';

describe('a board that does not suit the wiring', () => {
  it.each([
    [{ startPin: parsePin('D22') }, {}, /no digital pin D22. It has D2 to D13, A0 to A5\./],
    [{ startPin: parsePin('A16') }, { model: 'mega' }, /It has D2 to D53, A0 to A15\./],
    [{ colourPin: parsePin('D14') }, {}, /two uses for A0, which is also D14/],
    [{ ledPin: parsePin('D40') }, { model: 'mega' }, /cannot drive a strip on D40/],
    [{}, { name: STANDARD }, /"StandardFirmataBLE.ino" cannot drive a strip. Upload node-pixel's/],
  ])('is refused with the cause: %j %j', async (change, chip, reason) => {
    const { links, until } = startRig({
      ...chip,
      fitted: BUTTONS,
      wiring: { ...BUTTONS, ...change },
    });
    await until(() => links.length > 0);
    expect(links).toEqual([{ status: 'disconnected', reason: expect.stringMatching(reason) }]);
  });

  it("is sent to the other backend if it has Ninelight's firmware", async () => {
    const rig = startRig();
    const ours = new Emulator();
    rig.plugged = ours as never;
    while (rig.links.length === 0) await rig.pass(1, () => ours.run(1));
    expect(rig.links[0].reason).toMatch(/own firmware. Use --board serial/);
  });

  it('says once that sound and strip are off, and lights its lamps', async () => {
    const { ledCount, cellLeds, piezoPin } = DEFAULT_WIRING;
    const wiring = { ...MEGA_LAMPS, ledCount, cellLeds, piezoPin };
    const rig = await connectedRig({ wiring, model: 'mega', name: STANDARD });
    const { chip, board, warnings, becomes, pass } = rig;
    board.play([{ hz: 1047, ms: 1000 }]);
    board.show(frame(1));
    chip.unplug();
    await becomes('disconnected');
    chip.plugIn();
    await becomes('connected');
    await pass(20);
    expect(chip.lamps).toEqual(nine(() => true));
    expect(warnings).toEqual([
      expect.stringMatching(/sound is off/),
      expect.stringMatching(/only the lamps are lit/),
    ]);
  });
});

describe('the link', () => {
  it('finds a board at 115200 baud', async () => {
    const { chip, becomes, board } = startRig();
    let baudRate = 57_600;
    const open = chip.openPort.bind(chip);
    chip.openPort = () =>
      Object.assign(open(), { setBaudRate: async (rate) => void (baudRate = rate) });
    chip.tamper((byte) => (baudRate === 115_200 ? byte : null));
    await becomes('connected');
    expect(board.link.status).toBe('connected');
  });

  it('notices silence within a second, and goes on after a restart that kept the port', async () => {
    const { chip, board, keys, links, pass, becomes } = await connectedRig({ wiring: MATRIX });
    board.show(frame(3));
    chip.leds.losePower();
    chip.reset();
    await pass(1050);
    expect(links.at(-1).reason).toMatch(/stopped answering/);
    await becomes('connected');
    void chip.tap(B2);
    await pass(100);
    expect(keys).toEqual(['4 down', '4 up']);
    expect(chip.lights).toEqual(frame(3));
  });

  it('makes up for a lost release', async () => {
    const { chip, keys, pass } = await connectedRig();
    chip.setKey(B2, true);
    await pass(10);
    chip.tamper(() => null);
    chip.setKey(B2, false);
    await pass(5);
    chip.tamper();
    await pass(250);
    expect(keys).toEqual(['4 down', '4 up']);
  });

  it.each([
    ['buttons', BUTTONS],
    ['a matrix', MATRIX],
  ])('mends itself after any damage to its bytes, with %s', async (_, wiring) => {
    const { chip, board, keys, pass, until } = await connectedRig({ wiring });
    const damage = fc.array(fc.tuple(fc.nat(600), fc.option(fc.nat(255))), {
      minLength: 5,
      maxLength: 40,
    });
    let count = 0;
    await holds(
      fc.asyncProperty(fc.noShrink(damage), async (changes) => {
        const changed = new Map(changes);
        let at = 0;
        chip.tamper((byte) => (changed.has(++at) ? changed.get(at) : byte));
        void chip.tap(B2);
        await pass(120, () => board.show(frame(count++ % 99)));
        chip.tamper();
        const last = frame(100 + (count % 50));
        board.show(last);
        await until(() => board.link.status === 'connected' && sameFrame(chip.lights, last));
        await pass(250);

        // Damage can make up a press, but each key's downs and ups still alternate.
        const told = keys.splice(0);
        for (const key of new Set(told.map((event) => event.split(' ')[0]))) {
          const own = told.filter((event) => event.startsWith(`${key} `));
          expect(own.join().replaceAll(`${key} down,${key} up`, '')).toMatch(/^,*$/);
        }
        void chip.tap(B2);
        await pass(100);
        expect(keys.splice(0)).toEqual(['4 down', '4 up']);
      }),
      2,
    );
  });
});
