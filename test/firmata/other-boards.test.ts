import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { openFirmataProbe } from '../../src/board/firmata/probe.ts';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { Workbench } from '../../src/bringup/workbench.ts';
import { CELLS, nine } from '../../src/grid/cell.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, NO_MATRIX, NO_STRIP } from '../../src/grid/wiring.ts';
import { troublesOf } from '../setup/at-the-bench.ts';
import { person } from '../setup/person.ts';
import { ESP32, LEONARDO, modelFirmata, NO_ANALOGUE_MODULE } from './model-firmata.ts';
import { frame, pins } from './rig.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const wired = (keys, lamps) => ({
  ...DEFAULT_WIRING,
  ...NO_MATRIX,
  ...NO_STRIP,
  startPin: null,
  colourPin: null,
  piezoPin: null,
  keyPins: pins(keys),
  lampPins: pins(lamps),
});
const LAMPS = 'D11 D13 D14 A0 A1 A2 A3 A4 A5';
const BY_D_NAMES = wired('D2 D3 D4 D5 D6 D7 D8 D9 D10', LAMPS);
const BY_A_NAMES = {
  ...wired('D2 D3 A6 D5 A7 D7 A8 A9 A10', 'A11 D13 D14 D18 A1 A2 A3 A4 A5'),
  // The default, D9, which is the key's A9.
  piezoPin: DEFAULT_WIRING.piezoPin,
};
const BY_GPIO = wired('D4 D5 D14 D15 D18 D19 D32 D33 D34', 'D2 D12 D13 D16 D17 D21 D22 D23 D35');
const UNO = wired('D2 D3 D4 D5 D6 D7 D8 D9 D10', 'D11 D12 D13 A0 A1 A2 A3 A4 A5');

async function settled<T>(work: Promise<T>) {
  const progress = { done: false };
  work.finally(() => (progress.done = true)).catch(() => {});
  while (!progress.done) await vi.advanceTimersByTimeAsync(20);
  return work;
}

const open = (chip, wiring?) => settled(openFirmataProbe(chip.openPort(), DEFAULT_TUNING, wiring));

async function benchOf(chip, wiring?) {
  const maker = person(chip, { patienceMs: 2000 });
  return { maker, bench: new Workbench(await open(chip, wiring), maker) };
}

describe.each([
  ['a Leonardo', LEONARDO, BY_D_NAMES],
  ['a Leonardo, by the second names of its pins', LEONARDO, BY_A_NAMES],
  ['an ESP32', ESP32, BY_GPIO],
  ['an Uno with no analogue module', NO_ANALOGUE_MODULE, UNO],
  ['a Leonardo that never sends its analogue map', { ...LEONARDO, ignores: [0x69] }, BY_A_NAMES],
])('%s', (_, model, wiring) => {
  it('passes doctor', async () => {
    const { bench } = await benchOf(modelFirmata(model, wiring), wiring);
    expect(await settled(troublesOf(bench, wiring, ['leds', 'keys']))).toEqual([]);
  });

  it('plays', async () => {
    const chip = modelFirmata(model, wiring);
    const connector = { open: async () => chip.openPort() };
    const board = openFirmataBoard({ connector, wiring, tuning: DEFAULT_TUNING });
    const pressed = [];
    board.subscribe((event) => event.type === 'key' && event.down && pressed.push(event.key));
    board.show(frame(1));
    await vi.advanceTimersByTimeAsync(3000);
    for (const cell of CELLS) chip.setKey(cell, true);
    await vi.advanceTimersByTimeAsync(50);
    expect([pressed, chip.lamps()]).toEqual([CELLS, nine(() => true)]);
    await settled(board.close());
  });
});

it.each([
  ["a Leonardo's pins, each under one name", LEONARDO, BY_D_NAMES],
  ["an ESP32's pins by their GPIO numbers", ESP32, BY_GPIO],
])('setup learns %s', async (_, model, wiring) => {
  const { bench, maker } = await benchOf(modelFirmata(model, wiring));
  const { keyPins, lampPins } = await settled(learnWiring(bench, DEFAULT_WIRING));
  expect([keyPins, lampPins, maker.warned]).toEqual([wiring.keyPins, wiring.lampPins, []]);
});

it('doctor names a pin that has a use under each of its names', async () => {
  const wiring = wired('D2 D3 D4 D5 D6 D7 D8 D9 A6', LAMPS);
  const { bench } = await benchOf(modelFirmata(LEONARDO, wiring), wiring);
  expect(await settled(troublesOf(bench, wiring, ['keys']))).toEqual([
    expect.stringMatching(/^failed keys: The wiring has two uses for D4, which is also A6\./),
  ]);
});

describe('the handshake', () => {
  it('waits for a long reply while it is still arriving', async () => {
    const probe = await open(modelFirmata({ ...ESP32, sysexByteMs: 10 }, BY_GPIO));
    expect(probe.pins).toHaveLength(38);
  });

  it.each([
    [[0x6b], /answers, but does not list its pins/],
    [[0x79], /does not answer as Firmata does/],
  ])('gives the cause when the queries %j go unanswered', async (ignores, reason) => {
    await expect(open(modelFirmata({ ...ESP32, ignores }, BY_GPIO))).rejects.toThrow(reason);
  });
});
