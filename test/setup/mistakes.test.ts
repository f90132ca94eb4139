import { describe, expect, it } from 'vitest';
import { learnWiring } from '../../src/bringup/setup/learn.ts';
import { wireKeys } from '../../src/bringup/setup/matrix.ts';
import { PressDetector } from '../../src/bringup/switches.ts';
import { Failure } from '../../src/common/errors.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { modelBoard } from './model-board.ts';
import { once, person } from './person.ts';
import { ledGrid, ledsOn, wired } from './wirings.ts';

function setUp({ wiring = DEFAULT_WIRING, faults = {}, answers = {}, layout = 'nine' } = {}) {
  const board = modelBoard(wiring, faults);
  const maker = person(board, { layout, instead: once(answers) });
  return {
    board,
    maker,
    learn: (options = {}) => learnWiring(board.benchFor(maker, options), DEFAULT_WIRING),
  };
}

describe('slips of the person do no harm', () => {
  it.each([
    ['the same key twice', { 'key-A2': { press: [0] } }, /That is key A1 again/],
    [
      'a palm on several keys',
      { 'key-B1': { press: [3, 4, 8], holdMs: 5000 } },
      /Several switches/,
    ],
    [
      'the Start button for a grid key',
      { 'key-A1': { press: ['start'] } },
      /only Start and Colour may go to ground/,
    ],
    ['a grid key for Start', { 'key-start': { press: [4] } }, /That is key B2 again/],
    ['a button for an LED', { led: { press: ['start'] } }, /not one of the nine keys/],
    ['the same colour twice', { colour: 'red' }, /two different colours/],
    ['a panel that is no panel', { layout: '4x4' }, /does not fit a whole 4×4 panel/],
    [
      'a strip that ends too soon',
      { layout: 'strip', 'led-strip': 'done' },
      /leaves keys A1, .* with no LED/,
    ],
  ])('%s', async (_, answers, warning) => {
    const { learn, maker } = setUp({ answers });
    expect(await learn()).toEqual(DEFAULT_WIRING);
    expect(maker.warned).toEqual([expect.stringMatching(warning)]);
  });

  it('lets a wrong key and a wrong LED be taken back', async () => {
    const { board } = setUp();
    const leds = [{ press: [5] }, 'back'];
    const keys = once({ 'key-A1': { press: [8] }, 'key-A2': 'back' });
    const maker = person(board, {
      instead: (question) => (question.id === 'led' ? leds.shift() : keys(question)),
    });
    expect(await learnWiring(board.benchFor(maker), DEFAULT_WIRING)).toEqual(DEFAULT_WIRING);
  });

  it('repeats only the LEDs, or everything, when the result looks wrong', async () => {
    const count = (maker, id) => maker.asked.filter((asked) => asked === id).length;
    const leds = setUp({ answers: { save: 'leds' } });
    const again = setUp({ answers: { save: 'again' } });
    expect([await leds.learn(), await again.learn()]).toEqual([DEFAULT_WIRING, DEFAULT_WIRING]);
    expect([count(leds.maker, 'key-A1'), count(leds.maker, 'led')]).toEqual([1, 18]);
    expect([count(again.maker, 'key-A1'), count(again.maker, 'led')]).toEqual([2, 18]);
  });

  it('finds the LED pin after one wrong answer in the search', async () => {
    const board = modelBoard(wired({ ledPin: 5 }));
    const answers = [undefined, 'no'];
    const maker = person(board, {
      instead: ({ id }) => (id === 'leds-search' ? answers.shift() : undefined),
    });
    expect((await learnWiring(board.benchFor(maker), DEFAULT_WIRING)).ledPin).toBe(5);
  });

  it('lights the pressed key green during the try-out', async () => {
    const { board } = setUp();
    let seen;
    const maker = person(board, {
      instead({ id }) {
        if (id !== 'save') return undefined;
        board.setKey(4, true);
        void board.wait(50).then(() => {
          seen = board.colours().map(([, green]) => green > 0);
          board.unplug();
        });
        return {};
      },
    });
    await expect(learnWiring(board.benchFor(maker), DEFAULT_WIRING)).rejects.toThrow('gone');
    expect(seen).toEqual([false, false, false, false, true, false, false, false, false]);
  });
});

describe('faults of the board get advice', () => {
  it('names the LGT8F328P when colours are scrambled either way', async () => {
    const board = modelBoard(DEFAULT_WIRING);
    const maker = person(board, { instead: ({ id }) => (id === 'colour' ? 'mixed' : undefined) });
    await expect(learnWiring(board.benchFor(maker), DEFAULT_WIRING)).rejects.toThrow(
      /neither as RGB nor as RGBW.*LGT8F328P/,
    );
  });

  it('says what to check when no pin lights anything', async () => {
    await expect(setUp({ faults: { workingLeds: 0 } }).learn()).rejects.toThrow(/DIN, not DOUT/);
  });

  it('never drives a pin that is joined to ground while it searches', async () => {
    const wiring = wired({ ledPin: 11, piezoPin: 12 });
    const { learn, board, maker } = setUp({ wiring, faults: { shorts: [['ground', 10]] } });
    expect(await learn()).toEqual(wiring);
    expect(board.driven).not.toContain(10);
    expect(maker.warned).toEqual([expect.stringContaining('pin D10 and ground')]);
  });

  it('finds LEDs on D13, which the Arduino’s own LED holds low', async () => {
    const wiring = wired({ ledPin: 13 });
    expect(await setUp({ wiring, faults: { shorts: [['ground', 13]] } }).learn()).toEqual(wiring);
  });

  it('leaves sound off when the piezo is nowhere', async () => {
    const { learn, maker } = setUp({ wiring: wired({ piezoPin: null }), answers: { piezo: 'no' } });
    expect((await learn()).piezoPin).toBeNull();
    expect(maker.warned).toEqual([expect.stringContaining('passive')]);
  });

  it.each([
    ['one diode the wrong way', { backwards: [4] }, /At key B2 the diode faces the other way/],
    [
      'the first diode the wrong way',
      { backwards: [0] },
      /At key A1 the diode faces the other way/,
    ],
    ['a dead switch', { broken: [7] }, /Check the joints of that switch.*D13/],
  ])('names %s, and carries on once it is mended', async (_, fault, advice) => {
    const faults = { ...fault };
    const { learn, maker } = setUp({ faults });
    maker.warn = (text) => {
      maker.warned.push(text);
      Object.assign(faults, { backwards: [], broken: [] });
    };
    expect(await learn()).toEqual(DEFAULT_WIRING);
    expect(maker.warned).toEqual([expect.stringMatching(advice)]);
    expect(maker.asked.filter((id) => /^key-[ABC]/.test(id))).toHaveLength(10);
  });

  it('points at the joint where the chain of LEDs stops', async () => {
    const faults = {};
    const { learn, maker } = setUp({
      faults,
      answers: {
        layout: () => {
          faults.workingLeds = 4;
        },
      },
    });
    maker.warn = (text) => {
      maker.warned.push(text);
      delete faults.workingLeds;
    };
    expect(await learn()).toEqual(DEFAULT_WIRING);
    expect(maker.warned).toEqual([expect.stringContaining('DOUT of LED 4 to DIN of LED 5')]);
  });

  it.each([
    [
      'five rows',
      [
        [2, 14],
        [3, 14],
        [4, 14],
        [5, 14],
        [7, 14],
      ],
    ],
    [
      'a key between two rows',
      [
        [2, 14],
        [3, 14],
        [2, 3],
      ],
    ],
  ])('refuses keys that form no matrix: %s', (_, pairs) => {
    const switches = new Map(pairs.map(([from, to], key) => [key, { from, to, bothWays: true }]));
    expect(wireKeys(switches)).toMatchObject({
      fault: expect.stringContaining('do not form a matrix'),
    });
  });
});

describe('an unplug in the middle loses nothing', () => {
  it.each(['colour', 'piezo', 'key-B2', 'led-corner', 'save'])('at the question %s', async (id) => {
    const wiring = wired(ledsOn(ledGrid(4, { serpentine: true })));
    const { learn, board, maker } = setUp({
      wiring,
      layout: '4x4',
      answers: { [id]: () => (board.unplug(), {}) },
    });
    let attempts = 0;
    const reopen = async () => {
      if (++attempts < 3) throw new Failure('There is no port.');
      board.plugged = true;
      return board.probe;
    };
    expect(await learn({ reopen })).toEqual(wiring);
    expect(
      maker.asked.filter((asked) => ['leds-lit', 'key-A1', 'unplugged'].includes(asked)),
    ).toHaveLength(3);
  });

  it('stops waiting when told to', async () => {
    const { learn, board } = setUp({
      answers: { layout: () => (board.unplug(), {}), unplugged: 'stop' },
    });
    const reopen = () => Promise.reject(new Failure('There is no port.'));
    await expect(learn({ reopen })).rejects.toThrow('did not come back');
  });
});

describe('a press is told from noise', () => {
  const key = { from: 2, to: 14, bothWays: false };
  const pressesIn = (scans: string, held = false) => {
    const detector = new PressDetector(held ? [key] : []);
    return scans.split('').findIndex((scan) => detector.next(scan === '#' ? [key] : []).length > 0);
  };

  it('ignores a glitch and waits out bounce', () => {
    expect(pressesIn('.#..#.')).toBe(-1);
    expect(pressesIn('.#.#.##')).toBe(6);
  });

  it('ignores a key still down from before, and its bounce on release', () => {
    expect(pressesIn('###.##..', true)).toBe(-1);
    expect(pressesIn('##..##', true)).toBe(5);
  });
});
