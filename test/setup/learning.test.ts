import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { wiringProblems } from '../../src/store/settings/wiring.ts';
import { holds } from '../support/property.ts';
import { modelBoard } from './model-board.ts';
import { person } from './person.ts';
import {
  anyBuild,
  behaviour,
  KEYPAD_3X4,
  KEYPAD_4X4,
  ledGrid,
  ledsOn,
  mirror,
  rotate,
  transpose,
  wired,
} from './wirings.ts';

async function expectLearnt(wiring, { diodes = 'forward', layout = 'nine' } = {}) {
  const board = modelBoard(wiring, { diodes });
  const maker = person(board, { layout });
  const learnt = await learnWiring(board.benchFor(maker), DEFAULT_WIRING);
  expect(behaviour(learnt, diodes === 'none' ? 'none' : 'forward')).toEqual(
    behaviour(wiring, diodes),
  );
  expect(wiringProblems(learnt, String)).toEqual([]);
  expect(maker.warned).toEqual([]);
  expect(board.peakMa).toBeLessThanOrEqual(150);
  return { learnt, maker };
}

describe('setup learns a board as it was wired', () => {
  it('finds the standard board to be exactly the default, with or without diodes', async () => {
    expect((await expectLearnt(DEFAULT_WIRING)).learnt).toEqual(DEFAULT_WIRING);
    expect((await expectLearnt(DEFAULT_WIRING, { diodes: 'none' })).learnt).toEqual(DEFAULT_WIRING);
  });

  it.each([
    ['rotated keys', { keys: rotate(DEFAULT_WIRING.keys) }],
    ['mirrored keys', { keys: mirror(DEFAULT_WIRING.keys) }],
    ['swapped rows and columns', { keys: transpose(DEFAULT_WIRING.keys) }],
    ['rows on the column pins', { rowPins: [14, 15, 16], columnPins: [2, 3, 4] }],
    ['serpentine LEDs', ledsOn(ledGrid(3, { serpentine: true }))],
    ['LEDs chained from the far corner', ledsOn(ledGrid(3, { turns: 2 }))],
    ['RGB LEDs', { colourOrder: 'RGB' }],
    ['LEDs and piezo on each other’s pins', { ledPin: 9, piezoPin: 6 }],
    ['no buttons and no piezo', { startPin: null, colourPin: null, piezoPin: null }],
  ])('%s', (_, changes) => expectLearnt(wired(changes)));

  it('scans from the other side when every diode is reversed', async () => {
    const { learnt } = await expectLearnt(DEFAULT_WIRING, { diodes: 'reversed' });
    expect(learnt).toMatchObject({ rowPins: [14, 15, 16], columnPins: [2, 3, 4] });
  });

  it.each([
    ['3×4', KEYPAD_3X4],
    ['4×4', KEYPAD_4X4],
  ])('turns the spare keys of a %s keypad into buttons', async (_, keypad) => {
    expect((await expectLearnt(wired(keypad), { diodes: 'none' })).learnt).toMatchObject(keypad);
  });

  it.each([4, 8])(
    'maps a panel of side %i in three presses, whichever way it runs',
    async (side) => {
      for (let bits = 0; bits < 16; bits++) {
        const grid = ledGrid(side, {
          turns: bits & 3,
          mirrored: !!(bits & 4),
          serpentine: !!(bits & 8),
        });
        const { learnt, maker } = await expectLearnt(wired(ledsOn(grid)), {
          layout: `${side}x${side}`,
        });
        expect(learnt.ledCount).toBe(side * side);
        expect(maker.asked.filter((id) => id === 'led-corner')).toHaveLength(3);
      }
    },
  );

  it('maps a strip with two LEDs a key and some skipped at the bends', async () => {
    const cellLeds = [
      [0, 1],
      [2, 3],
      [4, 5],
      [12, 13],
      [10, 11],
      [8, 9],
      [16, 17],
      [18, 19],
      [20, 21],
    ];
    const { learnt } = await expectLearnt(wired({ ledCount: 30, cellLeds }), { layout: 'strip' });
    expect(learnt.ledCount).toBe(22);
  });

  it('learns any build at all', () =>
    holds(
      fc.asyncProperty(anyBuild, async ({ wiring, ...build }) => {
        await expectLearnt(wiring, build);
      }),
      60,
    ));
});
