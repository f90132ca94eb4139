import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { NOBODY, Stopped } from '../../src/bringup/guide.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { Failure } from '../../src/common/errors.ts';
import { DEFAULT_TUNING, USABLE_PINS } from '../../src/grid/wiring.ts';
import { PANEL } from '../firmware/bench.ts';
import { FakeChip } from '../support/fake-chip.ts';
import { clockFor, damageOnce, useVirtualTime } from './rig.ts';

async function probing(chip, fastLink = true) {
  useVirtualTime();
  const clock = clockFor(chip);
  const probe = await clock.settled(
    openSerialProbe(chip.openPort(), { ...DEFAULT_TUNING, fastLink }),
  );
  onTestFinished(() => clock.settled(probe.close()));
  return { ...clock, chip, probe };
}

describe.each([
  [500_000, true],
  [57_600, false],
])('the probe at %i baud', (baudRate, fastLink) => {
  it('tells the firmware, the speed and the round trip', async () => {
    const { probe, settled } = await probing(new Emulator(), fastLink);
    expect(probe).toMatchObject({ firmware: { name: 'Ninelight', version: '1.2' }, baudRate });
    const wireMs = (28 * 10_000) / baudRate;
    expect(Math.abs((await settled(probe.roundTrip())) - wireMs)).toBeLessThan(2);
  });

  it('sends 64 LEDs their bytes as given, again if one is damaged', async () => {
    const { chip, probe, settled, pass } = await probing(new Emulator({ wiring: PANEL }), fastLink);
    const bytes = Uint8Array.from({ length: 192 }, (_, index) => index % 29);
    let written;
    chip.leds.onLatch((latch) => (written = latch.bytes));
    damageOnce(chip, 'to-chip', 300, () => null);
    await settled(probe.writeLeds(6, bytes));
    await pass(4);
    expect(written).toEqual(bytes);
  });
});

describe('the probe', () => {
  it.each([
    ['forward', [{ from: 3, to: 16 }]],
    ['reversed', [{ from: 16, to: 3 }]],
    ['none', [{ from: 3, to: 16 }].concat({ from: 16, to: 3 })],
  ] as const)('finds a key with %s diodes, and a button', async (diodes, contacts) => {
    const { chip, probe, settled } = await probing(new Emulator({ diodes }));
    expect(await settled(probe.contacts(USABLE_PINS))).toEqual([]);
    chip.keys.set(5, true);
    chip.keys.set('start', true);
    expect(await settled(probe.contacts(USABLE_PINS))).toEqual([
      { from: 'ground', to: 7 },
      ...contacts,
    ]);
  });

  it('shorts nothing when every pin is joined to the next, even those it has driven', async () => {
    const { chip, probe, settled } = await probing(new Emulator());
    await settled(probe.writeLeds(6, Uint8Array.of(1, 2, 3)));
    await settled(probe.tone(6, 1000, 5));
    await settled(probe.writeLeds(5, Uint8Array.of(1, 2, 3)));
    for (const pin of USABLE_PINS.slice(1)) chip.keys.bridge(pin, pin - 1);
    expect(await settled(probe.contacts(USABLE_PINS))).toHaveLength(18 * 17);
    expect(chip.shorts).toBe(0);
  });

  it('holds its picture through a long tone and a long pause, and closes dark', async () => {
    const { chip, probe, settled, pass } = await probing(new FakeChip());
    await settled(probe.writeLeds(6, Uint8Array.of(1, 2, 3)));
    const tone = probe.tone(9, 1000, 2000);
    await pass(1900);
    expect(chip.toneHz).toBe(1000);
    await settled(tone);
    expect(chip.toneHz).toBe(0);
    await pass(60_000);
    expect(chip.lights[0]).toEqual([2, 1, 3]);
    await settled(probe.close());
    expect([chip.lights[0], chip.isOpen, vi.getTimerCount()]).toEqual([[0, 0, 0], false, 0]);
  });

  it('answers calls made at the same time', async () => {
    const { chip, probe, settled } = await probing(new FakeChip());
    chip.setKey(0, true);
    const calls = Promise.all([probe.contacts([2, 14]), probe.contacts([3, 14])]);
    expect(await settled(calls)).toEqual([[{ from: 2, to: 14 }], []]);
  });

  it.each([
    ['unplug', /unplugged/],
    ['silence', /stopped answering/],
  ])('fails every call after %s', async (fault, message) => {
    const { chip, probe, settled } = await probing(new FakeChip());
    chip[fault]();
    await expect(settled(probe.contacts([2, 3]))).rejects.toThrow(message);
    await expect(settled(probe.tone(9, 440, 10))).rejects.toThrow(Failure);
  });

  it.each([true, false])(
    'outlasts a pause in which the chip gives up its host, and paints again (fast link: %s)',
    async (fastLink) => {
      const { chip, probe, settled, pass } = await probing(new Emulator(), fastLink);
      await settled(probe.writeLeds(6, new Uint8Array(27).fill(9)));
      const [shown, speed] = [chip.lights, chip.serial.baudRate];
      chip.run(900);
      const now = performance.now.bind(performance);
      vi.spyOn(performance, 'now').mockImplementation(() => now() + 900);
      expect(chip.lights).not.toEqual(shown);
      expect(await settled(probe.contacts([2, 3]))).toEqual([]);
      await pass(5);
      expect([chip.lights, chip.serial.baudRate]).toEqual([shown, speed]);
    },
  );

  it('does not hold up a cancelled question while it looks for a silent board', async () => {
    const { chip, probe, settled, pass } = await probing(new FakeChip());
    let cancel;
    const ask = () => new Promise<never>((_, reject) => (cancel = reject));
    const bench = new Workbench(probe, { ...NOBODY, ask });
    chip.silence();
    const asking = bench.ask({ id: 'any', text: 'Well?', choices: { yes: 'Yes' } });
    await pass(700);
    const start = Date.now();
    cancel(new Stopped('Cancelled.'));
    await expect(settled(asking)).rejects.toThrow('Cancelled.');
    expect(Date.now() - start).toBeLessThan(1000);
  });

  it('outlasts two seconds of silence', async () => {
    const { chip, probe, settled, pass } = await probing(new FakeChip());
    chip.silence();
    await pass(2000);
    chip.tamper();
    expect(await settled(probe.contacts([2, 3]))).toEqual([]);
  });

  it.each([
    [0, false],
    [1000, false],
    [0, true],
  ])('tells of a restart %i ms before a call (fast link: %s)', async (ms, fastLink) => {
    const { chip, probe, settled, pass } = await probing(new FakeChip(), fastLink);
    chip.brownOut();
    await pass(ms);
    await expect(settled(probe.writeLeds(6, Uint8Array.of(1, 2, 3)))).rejects.toThrow(/restarted/);
    await expect(settled(probe.roundTrip())).rejects.toThrow(/restarted/);
  });

  it.each([
    [{ bootMs: 60_000 }, /does not answer/],
    [{ firmwareName: 'Blink' }, /another firmware, "Blink"/],
    [{ version: [2, 0] as const }, /runs version 2\.0/],
  ])('refuses a board with %j, and frees its port', async (options, message) => {
    useVirtualTime();
    const chip = new FakeChip(options);
    await expect(probing(chip)).rejects.toThrow(message);
    expect(chip.isOpen).toBe(false);
  });
});
