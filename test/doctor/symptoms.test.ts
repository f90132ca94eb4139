import { describe, expect, it } from 'vitest';
import { runChecks } from '../../src/bringup/doctor/run-checks.ts';
import { USUAL_CHECKS } from '../../src/bringup/doctor/check.ts';
import { Failure } from '../../src/common/errors.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { modelBoard } from '../setup/model-board.ts';
import { once, person } from '../setup/person.ts';
import {
  BUTTONS,
  KEYPAD_4X4,
  lamps,
  ledGrid,
  ledsOn,
  mirror,
  NOTHING_ELSE,
  wired,
} from '../setup/wirings.ts';

/** `built` is how the board is wired, and `wiring` how the settings think it is. */
async function doctor({
  wiring = DEFAULT_WIRING,
  built = wiring,
  faults = {},
  held = [],
  answers = {},
  tuning = {},
  attended = true,
  ...overrides
} = {}) {
  const board = modelBoard(built, faults);
  const maker = person(board, { instead: once(answers) });
  const lines: string[] = [];
  for (const key of held) board.setKey(key, true);
  await runChecks({
    checks: USUAL_CHECKS,
    openPort: async () => ({ name: 'COM3', close: async () => void (board.closed = true) }),
    otherUsersOf: () => undefined,
    openBench: async () => board.benchFor(maker),
    wiring,
    tuning: { ...DEFAULT_TUNING, ...tuning },
    attended,
    report: (check, { status, message }) => lines.push(`${status} ${check}: ${message}`),
    ...overrides,
  });
  expect(board.closed || lines[0].startsWith('failed port')).toBe(true);
  return { lines, troubles: lines.filter((line) => !line.startsWith('ok')), board, maker };
}

const refuse = (message) => () => Promise.reject(new Failure(message));

describe('a healthy board', () => {
  it('passes every check, in order', async () => {
    expect((await doctor()).lines).toEqual([
      'ok port: COM3 opens.',
      'ok firmware: Ninelight 1.1 answers.',
      'ok link: 500000 baud.',
      expect.stringContaining('ok link: A round trip takes 2.0 ms'),
      'ok leds: All nine light, in the right colours and places.',
      expect.stringContaining('ok leds: The board kept running'),
      'ok keys: No key is stuck and no wires touch.',
      'ok keys: All nine keys, Start and Colour answer.',
      'ok piezo: The piezo sounds on pin D9.',
    ]);
  });

  it('may be a keypad beside a panel, and stays within the current limit', async () => {
    const wiring = wired({ ...KEYPAD_4X4, ...ledsOn(ledGrid(8, { serpentine: true })) });
    const { troubles, lines, board } = await doctor({ wiring, faults: { diodes: 'none' } });
    expect(troubles).toEqual([]);
    expect(lines).toContain('ok keys: All nine keys, Start, Colour, Hint and Undo answer.');
    expect(board.peakMa).toBeGreaterThan(280);
    expect(board.peakMa).toBeLessThanOrEqual(300);
  });

  it('need not have the optional parts', async () => {
    const { troubles } = await doctor({
      built: wired({ startPin: null, colourPin: null, piezoPin: null }),
    });
    expect(troubles).toEqual([expect.stringMatching(/^skipped piezo/)]);
  });

  it('may stay at 57600 baud when the settings ask', async () => {
    expect(
      (await doctor({ faults: { baudRate: 57600 }, tuning: { fastLink: false } })).troubles,
    ).toEqual([]);
  });

  it('is not blamed for a second tap on a key', async () => {
    expect((await doctor({ answers: { 'key-A2': { press: [0] } } })).troubles).toEqual([]);
  });
});

describe('each symptom gets one piece of advice', () => {
  it.each([
    ['a cut row', { faults: { cutPins: [3] } }, 'failed keys: No key in row B answers: check D3'],
    ['a cut column', { faults: { cutPins: [16] } }, 'No key in column 3 answers: check pin A2'],
    [
      'a cut keypad row',
      { wiring: wired(KEYPAD_4X4), faults: { cutPins: [5] } },
      'None of keys Hint and Undo answers: check D5',
    ],
    [
      'no keys at all',
      { faults: { cutPins: [2, 3, 4] } },
      'No key answers: check that the rows go to pins D2, D3 and D4',
    ],
    [
      'a dead key',
      { faults: { broken: [5] } },
      'Key B3 does not answer: check its switch and diode, between pins D3 and A2',
    ],
    [
      'a dead button',
      { faults: { broken: ['start'] } },
      'Key Start does not answer: check its switch, between pin D7 and ground',
    ],
    ['one diode backwards', { faults: { backwards: [4] } }, 'The diode is backwards at key B2'],
    [
      'all diodes backwards',
      { faults: { diodes: 'reversed' } },
      'The diodes all face the other way',
    ],
    ['mirrored keys', { built: wired({ keys: mirror(DEFAULT_WIRING.keys) }) }, 'A1 acts as A3'],
    ['a row on another pin', { built: wired({ rowPins: [2, 3, 5] }) }, 'C1 joins pins D5 and A0'],
    [
      'LEDs on another pin',
      { built: wired({ ledPin: 10 }) },
      'failed leds: Nothing lights on pin D6',
    ],
    ['RGB LEDs', { built: wired({ colourOrder: 'RGB' }) }, 'What should be red shows as green'],
    [
      'green and blue swapped',
      { built: wired({ colourOrder: 'BRG' }) },
      'What should be green shows as blue',
    ],
    ['RGBW LEDs', { built: wired({ colourOrder: 'GRBW' }) }, 'are RGBW parts'],
    [
      'RGB LEDs set as RGBW',
      { wiring: wired({ colourOrder: 'GRBW' }), built: DEFAULT_WIRING },
      'are RGB parts',
    ],
    [
      'an LGT8F328P',
      { faults: { probe: { wrongTiming: true } } },
      'warning firmware: A "Nano" whose chip is marked LGT8F328P',
    ],
    [
      'a broken chain',
      { faults: { workingLeds: 4 } },
      'key B2 is dark. The chain stops before LED 5',
    ],
    [
      'serpentine LEDs',
      { built: wired(ledsOn(ledGrid(3, { serpentine: true }))) },
      'chained in another order',
    ],
    [
      'a piezo on another pin',
      { built: wired({ piezoPin: 10 }) },
      'failed piezo: Nothing sounds on pin D9',
    ],
    ['a slow link', { faults: { baudRate: 57600 } }, 'warning link: 57600 baud: the step up'],
    ['an FTDI holding replies', { faults: { roundTripMs: 16 } }, 'latency timer'],
    [
      'a serial monitor on the port',
      { otherUsersOf: () => 'minicom (process 7)' },
      'warning port: COM3 opens, but minicom',
    ],
  ])('%s', async (_, scene, advice) => {
    expect((await doctor(scene)).troubles).toEqual([expect.stringContaining(advice)]);
  });

  it.each([
    ['a stuck key', { held: [4] }, 'Key B2 (pins D3 and A1) is down'],
    ['a bridge of solder', { faults: { shorts: [[2, 3]] } }, 'Something joins pins D2 and D3'],
    [
      'a column on ground',
      { faults: { shorts: [['ground', 14]] } },
      'Something joins pin A0 and ground',
    ],
  ])('%s is found with nobody there', async (_, scene, advice) => {
    const { troubles } = await doctor({ ...scene, attended: false, checks: ['keys'] });
    expect(troubles).toEqual([
      expect.stringContaining(advice),
      expect.stringMatching(/^skipped keys/),
    ]);
  });

  it('a board that browns out under its LEDs', async () => {
    const { troubles } = await doctor({ faults: { weakSupplyMa: 200 } });
    expect(troubles[0]).toContain('its supply is too weak');
    expect(troubles.slice(1).map((line) => line.split(':')[0])).toEqual([
      'skipped keys',
      'skipped piezo',
    ]);
  });
});

describe('single buttons, lamps and RGBW', () => {
  const arcade = (active = 'high', pins = undefined) =>
    wired({ ...BUTTONS, ...NOTHING_ELSE, ...lamps(active, pins) });
  const checks = ['leds', 'keys'];

  it.each([
    ['lamps lit when high', arcade('high')],
    ['lamps lit when low', arcade('low')],
    ['an RGBW strip', wired({ ...BUTTONS, colourOrder: 'GRBW' })],
  ])('pass with %s', async (_, wiring) => {
    const { troubles, lines, board } = await doctor({ wiring, checks });
    expect([troubles, board.shorted.size]).toEqual([[], 0]);
    expect(lines.join()).toMatch(/ok leds: All nine.*ok keys: All nine keys/);
    expect(board.peakMa).toBeLessThanOrEqual(300);
  });

  it.each([
    ['a dead lamp', { faults: { cutPins: [9] } }, 'The lamp of key B2, on pin D9, is dark'],
    ['the other polarity', { built: arcade('low') }, 'No lamp lights when its pin is high'],
    [
      'two lamps swapped',
      { built: arcade('high', [5, 6, 7, 9, 8, 10, 11, 12, 13]) },
      'in another order',
    ],
    [
      'a dead button',
      { faults: { broken: [4] } },
      'Key B2 does not answer: check its switch, between pin A1 and ground',
    ],
    ['no ground wire', { faults: { cutPins: ['ground'] } }, 'their ground wire reaches GND'],
    [
      'a pin that the board lacks',
      { wiring: arcade('high', [22, 6, 7, 8, 9, 10, 11, 12, 13]) },
      'this board lacks: D22',
    ],
  ])('%s gets one piece of advice', async (_, scene, advice) => {
    const { troubles } = await doctor({ wiring: arcade(), checks, ...scene });
    expect(troubles).toEqual([expect.stringContaining(advice)]);
  });

  it.each([
    ['yes', []],
    ['no', [expect.stringContaining('D5 read low, so no lamp was lit')]],
  ])(
    'a lamp that reads low is lit if it is said to be of another colour: %s',
    async (answer, expected) => {
      const scene = {
        wiring: arcade(),
        checks: ['leds'],
        faults: { lampsReadHigh: true, shorts: [[5, 'ground']] },
        answers: { 'lamps-differ': answer },
      };
      expect((await doctor(scene)).troubles).toEqual(expected);
    },
  );

  it.each([
    ['lamps', arcade()],
    ['a strip and a piezo', DEFAULT_WIRING],
  ])('short nothing when buttons are held where the settings have %s', async (_, wiring) => {
    const built = wired({ ...BUTTONS, ...NOTHING_ELSE, keyPins: [2, 3, 4, 5, 6, 7, 8, 9, 10] });
    const { board, troubles } = await doctor({
      wiring,
      built,
      held: [4, 7],
      checks: ['leds', 'piezo'],
    });
    expect([...board.shorted]).toEqual([]);
    expect(troubles[0]).toMatch(/D6.* reads? low/);
  });
});

describe('the relay', () => {
  const wiring = wired({ relayPin: 12, relayActive: 'low' });

  it('is not touched by the usual checks', async () => {
    const { board, troubles } = await doctor({ wiring });
    expect([troubles, board.noticed('relay')]).toEqual([[], false]);
    expect([...board.driven, ...board.scanned]).not.toContain(12);
  });

  it.each([
    [{}, 'ok relay: The relay switches on pin D12.'],
    [{ answers: { 'relay-ready': 'no' } }, 'skipped relay: The relay was left off.'],
    [{ answers: { relay: 'inverted' } }, 'Set wiring.relay_active to "high"'],
    [{ built: DEFAULT_WIRING }, 'failed relay: The relay does not follow pin D12'],
    [{ wiring: DEFAULT_WIRING }, 'skipped relay: The wiring has no relay'],
  ])('is checked when named: %#', async (scene, finding) => {
    const { lines } = await doctor({ wiring, checks: ['relay'], ...scene });
    expect(lines.at(-1)).toContain(finding);
  });
});

describe('what could not be checked is said', () => {
  it('with nobody there, and nothing is asked', async () => {
    const { troubles, maker } = await doctor({ attended: false });
    expect(troubles.map((line) => line.split(': Not checked')[0])).toEqual([
      'skipped leds',
      'skipped keys',
      'skipped piezo',
    ]);
    expect(maker.asked).toEqual([]);
  });

  it('with no port', async () => {
    expect((await doctor({ checks: ['keys'], openPort: refuse('No port.') })).lines).toEqual([
      'failed port: No port.',
      'skipped keys: Not checked: the board is out of reach.',
    ]);
  });

  it('with no firmware', async () => {
    const { lines } = await doctor({ openBench: refuse('Silence.') });
    expect(lines.slice(0, 2)).toEqual(['ok port: COM3 opens.', 'failed firmware: Silence.']);
    expect(lines.slice(2).map((line) => line.split(' ')[0])).toEqual(Array(4).fill('skipped'));
  });

  it('but the port alone needs no firmware', async () => {
    expect((await doctor({ checks: ['port'], openBench: refuse('Silence.') })).lines).toEqual([
      'ok port: COM3 opens.',
    ]);
  });
});
