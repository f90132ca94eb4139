import { expect, it } from 'vitest';
import { USUAL_CHECKS } from '../../src/bringup/doctor/check.ts';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { DEFAULT_WIRING, NO_MATRIX, pinsOf } from '../../src/grid/wiring.ts';
import { troublesOf } from '../setup/at-the-bench.ts';
import { person } from '../setup/person.ts';
import { behaviour } from '../setup/wirings.ts';
import { MATRIX, MEGA_LAMPS, probeRig } from './rig.ts';

/** The chip, as `person` sees and touches it. */
const beside = (chip, wiring) => ({
  wiring,
  colours: () => chip.leds.colours,
  lamps: () => (wiring.lampPins ? chip.lamps : []),
  noticed: () => false,
  setKey: (key, down) => chip.setKey(key, down),
  wait: (ms) => new Promise((done) => chip.after(ms, done)),
});

it.each([
  ['uno', MATRIX],
  ['mega', { ...MEGA_LAMPS, ...NO_MATRIX, lampActive: 'high' }],
])("setup learns, and doctor passes, node-pixel's firmware on the %s", async (model, wiring) => {
  const { chip, probe, settled } = await probeRig({ model, wiring });
  // Scanning all the spare pins would take four times as long.
  Object.assign(probe, { pins: probe.pins.filter((pin) => pinsOf(wiring).includes(pin)) });
  const maker = person(beside(chip, wiring), { patienceMs: 2000 });
  const bench = new Workbench(probe, maker);
  const learnt = await settled(learnWiring(bench, DEFAULT_WIRING), 60_000);
  expect([behaviour(learnt), maker.warned]).toEqual([behaviour(wiring), []]);

  const troubles = await settled(troublesOf(bench, learnt, USUAL_CHECKS), 60_000);
  expect([troubles, chip.shorts]).toEqual([[expect.stringMatching(/^skipped piezo/)], 0]);
});
