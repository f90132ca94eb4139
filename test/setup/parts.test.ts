import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { Failure } from '../../src/common/errors.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { holds } from '../support/property.ts';
import { modelBoard } from './model-board.ts';
import { once, person } from './person.ts';
import { anyMix, behaviour, BUTTONS, lamps, MEGA_PINS, NOTHING_ELSE, wired } from './wirings.ts';

const arcade = (active, pins = undefined) =>
  wired({ ...BUTTONS, ...NOTHING_ELSE, ...lamps(active, pins) });
const MEGA = { probe: { pins: MEGA_PINS } };

function setUp(wiring, faults = {}, answers = {}) {
  const board = modelBoard(wiring, faults);
  const maker = person(board, { instead: once(answers) });
  const { relayPin, relayActive } = wiring;
  const learn = async (options = {}) =>
    behaviour(
      await learnWiring(board.benchFor(maker, options), {
        ...DEFAULT_WIRING,
        relayPin,
        relayActive,
      }),
    );
  return { board, maker, learn };
}

describe('setup learns the parts that people own', () => {
  it.each([
    ['buttons with lamps lit when high', arcade('high'), {}],
    ['the same, though the lamps read high', arcade('high'), { lampsReadHigh: true }],
    ['buttons with lamps lit when low', arcade('low'), {}],
    ['buttons with a strip', wired(BUTTONS), {}],
    ['a matrix with lamps', wired({ ...NOTHING_ELSE, ...lamps('high') }), {}],
    ['an RGBW strip', wired({ colourOrder: 'GRBW' }), {}],
    [
      'stock Firmata, with no strip and no sound',
      arcade('high'),
      { probe: { tone: undefined, writeLeds: undefined } },
    ],
  ])('%s', async (_, wiring, faults) => {
    const { learn, maker, board } = setUp(wiring, faults);
    expect(await learn()).toEqual(behaviour(wiring));
    expect([maker.warned, [...board.shorted]]).toEqual([[], []]);
  });

  it('in any mix, and keeps the relay without touching its pin', () =>
    holds(
      fc.asyncProperty(anyMix, async (wiring) => {
        const { learn, maker, board } = setUp(wiring, MEGA);
        expect(await learn()).toEqual(behaviour(wiring));
        expect([maker.warned, [...board.shorted]]).toEqual([[], []]);
        expect([...board.driven, ...board.scanned]).not.toContain(wiring.relayPin);
        expect(maker.asked.filter((id) => id === 'lamp').length).toBeLessThan(70);
      }),
      15,
    ));
});

describe('no pin is shorted through a button', () => {
  it('that is held on the usual pin of the strip or the piezo', async () => {
    const wiring = wired({
      ...BUTTONS,
      ...NOTHING_ELSE,
      ...lamps('low', [11, 12, 13, 14, 15, 16, 17, 18, 19]),
      keyPins: [2, 3, 4, 5, 6, 7, 8, 9, 10],
    });
    const hold = (down) => [4, 7].forEach((key) => board.setKey(key, down));
    const { learn, board } = setUp(wiring, {}, { 'key-A1': () => hold(false) });
    hold(true);
    expect([await learn(), [...board.shorted]]).toEqual([behaviour(wiring), []]);
  });

  it('that was given no job', async () => {
    const wiring = { ...arcade('high', [30, 31, 32, 33, 34, 35, 36, 37, 38]), startPin: 5 };
    const answers = { 'key-start': 'done', 'other-buttons': { press: ['start'] } };
    const { learn, board } = setUp(wiring, MEGA, {
      ...answers,
      lamp() {
        board.setKey('start', true);
      },
    });
    expect(await learn()).toEqual(behaviour({ ...wiring, startPin: null }));
    expect([...board.shorted]).toEqual([]);
  });

  it('that is stuck, and so reads like a lamp', async () => {
    const faults = { ...MEGA, shorts: [['ground', 22]] };
    const { learn, board, maker } = setUp(arcade('high'), faults);
    maker.warn = (text) => (maker.warned.push(text), (faults.shorts = []));
    expect([await learn(), [...board.shorted]]).toEqual([behaviour(arcade('high')), []]);
    expect(maker.warned[0]).toMatch(/More pins read low.*D22/);
  });
});

describe('what cannot be learnt is said', () => {
  it('a dead lamp, until it is mended', async () => {
    const faults = { cutPins: [9] };
    const { learn, maker } = setUp(arcade('low'), faults);
    maker.warn = (text) => (maker.warned.push(text), (faults.cutPins = []));
    expect(await learn()).toEqual(behaviour(arcade('low')));
    expect(maker.warned).toEqual([expect.stringContaining('No lamp was found for key B2')]);
  });

  it('what the firmware refuses, which is no unplug', async () => {
    const writeLeds = () => Promise.reject(new Failure('Not on that pin.'));
    const { learn, board } = setUp(DEFAULT_WIRING, { probe: { writeLeds } });
    await expect(learn({ reopen: async () => board.probe })).rejects.toThrow('Not on that pin.');
  });
});
