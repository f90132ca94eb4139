import { describe, expect, it } from 'vitest';
import { A1, B2, nine } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { pinName } from '../../src/grid/wiring.ts';
import { MATRIX, MEGA_LAMPS, probeRig } from './rig.ts';

describe('the probe on stock Firmata', () => {
  it('finds the contacts among the pins given, and leaves every pin floating', async () => {
    const { chip, probe, settled } = await probeRig({ wiring: MATRIX });
    expect(probe.firmware).toEqual({ name: 'node_pixel_firmata.ino', version: '2.5' });
    expect(await settled(probe.contacts(probe.pins))).toEqual([]);
    chip.setKey(B2, true);
    chip.setKey('start', true);
    expect(await settled(probe.contacts(probe.pins))).toEqual([
      { from: 'ground', to: 7 },
      { from: 3, to: 15 },
    ]);
    expect(await settled(probe.contacts([2, 14, 15]))).toEqual([]);
    expect(new Set(probe.pins.map((pin) => chip.pin(pin)))).toEqual(new Set(['floating']));
    expect(chip.shorts).toBe(0);
  });

  it('sends bytes down a chain as given, within the current limit, and closes dark', async () => {
    const { chip, probe, settled } = await probeRig({ wiring: MATRIX });
    const bytes = Uint8Array.from({ length: 192 }, (_, at) => at % 7);
    const latched = [];
    chip.leds.onLatch((latch) => latched.push(latch.bytes));
    await settled(probe.writeLeds(6, bytes));
    await settled(probe.writeLeds(6, new Uint8Array(27).fill(255)));
    await settled(probe.roundTrip());
    expect(latched[0]).toEqual(bytes);
    expect(Math.round(chip.leds.peakCurrentMa / 10)).toBe(30);
    await settled(probe.close());
    expect(chip.lights).toEqual(DARK_FRAME);
    await expect(probe.roundTrip()).rejects.toThrow(/closed/);
  });

  it("works a Mega's lamps", async () => {
    const wiring = MEGA_LAMPS;
    const name = 'StandardFirmataBLE.ino';
    const { chip, probe, settled } = await probeRig({ wiring, model: 'mega', name });
    expect(probe.pins).toHaveLength(68);
    expect(probe.pins.map(pinName)).toEqual(expect.arrayContaining(['D14', 'D53', 'A0', 'A15']));
    expect(probe).not.toHaveProperty('writeLeds', expect.anything());
    await settled(probe.drive(wiring.lampPins, []));
    await settled(probe.drive([wiring.lampPins[1]], []));
    chip.setKey(A1, true);
    expect(await settled(probe.contacts(wiring.keyPins))).toEqual([{ from: 'ground', to: 22 }]);
    expect(chip.lamps).toEqual(nine((cell) => cell === 1));
    chip.unplug();
    await expect(settled(probe.roundTrip())).rejects.toThrow(/unplugged/);
  });
});
