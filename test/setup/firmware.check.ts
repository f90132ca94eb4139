// Setup and doctor against the shipped image on the emulated chip, in virtual time.
import { expect, it, onTestFinished } from 'vitest';
import { CHECKS } from '../../src/bringup/doctor/check.ts';
import { Emulator, type EmulatorOptions } from '../../src/ports/emulator.ts';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { DEFAULT_TUNING, relayOf } from '../../src/grid/wiring.ts';
import { imageWith, SETTINGS } from '../firmware/alone.ts';
import { clockFor, useVirtualTime } from '../link/rig.ts';
import { besideChip, troublesOf } from './at-the-bench.ts';
import { person } from './person.ts';
import { behaviour, BUTTONS, lamps, NOTHING_ELSE, wired } from './wirings.ts';

async function atTheBench(wiring, flashed?: EmulatorOptions) {
  useVirtualTime();
  const chip = new Emulator({ wiring, bounceMs: 3, ...flashed });
  // Until its own play has begun.
  if (flashed) chip.run(1100);
  const { settled } = clockFor(chip);
  const switchings = [];
  chip.relay.onSwitch(() => switchings.push(chip.nowMs));
  const probe = await settled(openSerialProbe(chip.openPort(), DEFAULT_TUNING, relayOf(wiring)));
  onTestFinished(() => settled(probe.close()));
  const maker = person(besideChip(chip));
  const bench = new Workbench(probe, maker);
  const { relayPin, relayActive } = wiring;
  return {
    chip,
    maker,
    switchings,
    setUp: () => settled(learnWiring(bench, wired({ relayPin, relayActive }))),
    doctor: () => settled(troublesOf(bench, wiring, CHECKS, { ...SETTINGS, wiring })),
  };
}

it.each([
  ['the build with lamps', { ...BUTTONS, ...NOTHING_ELSE, ...lamps('high') }],
  [
    'buttons, a relay, and an RGBW strip and a piezo on unusual pins',
    { ...BUTTONS, ledPin: 11, piezoPin: 6, colourOrder: 'GRBW', relayPin: 12, relayActive: 'high' },
  ],
  [
    'a matrix, a strip, and lamps and a relay that are active low',
    {
      ...lamps('low', [5, 7, 8, 10, 11, 12, 13, 17, 18]),
      startPin: null,
      colourPin: null,
      relayPin: 19,
      relayActive: 'low',
    },
  ],
])('setup learns and doctor passes %s', async (_, parts) => {
  const wiring = wired(parts);
  const { chip, maker, switchings, setUp, doctor } = await atTheBench(wiring);
  expect(behaviour(await setUp())).toEqual(behaviour(wiring));
  expect([maker.warned, switchings]).toEqual([[], []]);

  expect((await doctor()).filter((line) => !line.includes('The wiring has no'))).toEqual([]);
  const [on, off, ...more] = switchings;
  expect([on && Math.round((off - on) / 100), more]).toEqual([wiring.relayPin && 10, []]);
  expect([chip.shorts, chip.lights.flat().some(Boolean)]).toEqual([0, false]);
});

it('setup and doctor take over a board that is playing by itself, and doctor finds its wiring old', async () => {
  const wiring = wired({ ...BUTTONS });
  const image = imageWith({ wiring: { ...wiring, colourOrder: 'RGB' } });
  const { chip, maker, setUp, doctor } = await atTheBench(wiring, { image, autoReset: false });
  expect(behaviour(await setUp())).toEqual(behaviour(wiring));
  expect((await doctor()).filter((line) => !line.includes('The wiring has no'))).toEqual([
    expect.stringMatching(/^warning firmware: The wiring that the board has stored/),
  ]);
  expect([maker.warned, chip.shorts]).toEqual([[], 0]);
});
