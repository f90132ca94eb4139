import { describe, expect, it, vi } from 'vitest';
import { libraries, loadLibraries } from '../../src/board/libraries.ts';
import { CELLS, nine } from '../../src/grid/cell.ts';
import { BLACK } from '../../src/grid/colour.ts';
import { SILENCE } from '../../src/grid/tune.ts';
import { DEFAULT_WIRING, type Wiring } from '../../src/grid/wiring.ts';
import { onFakeChip, onRealImage, picture, playing } from './rig.ts';

/** A membrane keypad beside an 8×8 panel, with two by two LEDs for each cell. */
const KEYPAD_AND_PANEL: Wiring = {
  rowPins: [12, 11, 10, 9],
  columnPins: [5, 4, 3, 2],
  keys: [
    [2, 1, 0, 'start'],
    [5, 4, 3, 'colour'],
    [8, 7, 6, 'hint'],
    [null, null, null, 'undo'],
  ],
  startPin: 18,
  colourPin: null,
  ledPin: 14,
  ledCount: 64,
  cellLeds: nine((cell) =>
    [0, 1, 8, 9].map((led) => led + 3 * (cell % 3) + 24 * Math.floor(cell / 3)),
  ),
  colourOrder: 'BGR',
  piezoPin: 15,
};

function countBytes(chip) {
  const sent: number[] = [];
  chip.tamper((byte, direction) => (direction === 'to-chip' && sent.push(byte), byte));
  return sent;
}

describe('a wiring of its own', () => {
  it('lights every LED of each cell, and no other', async () => {
    const { chip } = await playing(onRealImage({ wiring: KEYPAD_AND_PANEL }));
    const cellOf = (led) => CELLS.find((cell) => KEYPAD_AND_PANEL.cellLeds[cell].includes(led));
    expect(chip.leds.colours).toEqual(
      Array.from({ length: 64 }, (_, led) => picture()[cellOf(led)] ?? BLACK),
    );
  });

  it('names each key as the wiring does, and passes over the unused ones', async () => {
    const { chip, pass, keys } = await playing(onRealImage({ wiring: KEYPAD_AND_PANEL }));
    for (let place = 0; place < 16; place++) {
      chip.keys.tap({ row: place >> 2, column: place & 3 }, 1);
      await pass(16);
    }
    const used = KEYPAD_AND_PANEL.keys.flat().filter((key) => key !== null);
    expect(keys()).toEqual(used.flatMap((key) => [`${key} down`, `${key} up`]));
  });

  it('takes a Start button and a spare Start key for one key', async () => {
    const { chip, pass, keys } = await playing(onRealImage({ wiring: KEYPAD_AND_PANEL }));
    chip.keys.tap('start', 10);
    await pass(5);
    chip.keys.tap({ row: 0, column: 3 }, 30);
    await pass(25);
    expect(keys()).toEqual(['start down']);
    await pass(25);
    expect(keys()).toEqual(['start down', 'start up']);
  });

  it('sends no tune to a board without a piezo', async () => {
    const wiring = { ...DEFAULT_WIRING, piezoPin: null };
    const { chip, board, pass } = await playing(onFakeChip({ wiring }));
    const sent = countBytes(chip);
    board.play([{ hz: 440, ms: 20 }]);
    await pass(50);
    expect(sent).toEqual([]);
  });
});

describe('frames', () => {
  it('offered faster than the link carries them never queue: only the newest waits', async () => {
    const { chip, board, pass } = await playing(onRealImage());
    const shown: number[] = [];
    chip.leds.onLatch(({ colours }) => shown.push(colours[0][0]));
    for (let frame = 1; frame <= 50; frame++) board.show(picture(frame));
    await pass(20);
    expect(shown).toEqual([1, 50]);
  });

  it.each([9, 64])(
    'that answer a press wait for no other, and lose no byte, on %i LEDs',
    async (ledCount) => {
      const wiring = { ...DEFAULT_WIRING, ledCount };
      const { chip, board, pass } = await playing(onRealImage({ wiring }));
      const sent = countBytes(chip);
      let waiting;
      board.subscribe((event) => {
        if (event.type !== 'key' || !event.down) return;
        board.show(picture(2));
        board.play([{ hz: 440, ms: 5 }]);
        waiting = chip.serial.backlog;
      });
      const costs = new Set();
      for (let delay = 0; delay < 1.2; delay += 0.1) {
        board.show(picture(1));
        chip.after(delay, () => chip.keys.tap(4, 2));
        await pass(30);
        expect(waiting).toBeGreaterThanOrEqual(40);
        expect(chip.lights).toEqual(picture(2));
        costs.add(sent.splice(0).length);
      }
      // A lost byte would have cost a third frame.
      expect([[...costs], chip.serial.overruns]).toEqual([
        [expect.toSatisfy((bytes) => bytes < 130)],
        0,
      ]);
    },
  );

  it('cost only the cells that changed, one fill when most are alike, and nothing unchanged', async () => {
    const { chip, board, pass } = await playing(onFakeChip());
    const sent = countBytes(chip);
    const cost = async (frame) => {
      board.show(frame);
      await pass(5);
      expect(chip.lights).toEqual(frame);
      return sent.splice(0).length;
    };
    const [PIXEL, FILL, SHOW_AND_HEARTBEAT] = [10, 8, 12];
    expect(await cost(picture())).toBe(0);
    expect(await cost(picture().with(4, [1, 2, 3]))).toBe(PIXEL + SHOW_AND_HEARTBEAT);
    const mostlyBlue = nine((cell) => (cell ? [0, 0, 9] : [9, 0, 0]));
    expect(await cost(mostlyBlue)).toBe(FILL + PIXEL + SHOW_AND_HEARTBEAT);
  });

  it('reach the LEDs with every value unchanged, and strays brought into range', async () => {
    const { chip, board, pass } = await playing(onFakeChip({ tuning: { currentLimitMa: 4000 } }));
    for (let value = 0; value < 256; value++) {
      board.show(nine(() => [value, 255 - value, value]));
      await pass(1);
      expect(chip.lights[8]).toEqual([value, 255 - value, value]);
    }
    board.show(nine((cell) => [300, cell + 0.4, NaN]));
    await pass(5);
    expect(chip.lights[8]).toEqual([255, 8, 0]);
  });
});

describe('tunes', () => {
  const TUNE = [500, 0, 1000].map((hz) => ({ hz, ms: 100 }));

  it('play note by note, with rests, and then end', async () => {
    const { chip, board, pass } = await playing(onFakeChip());
    board.play(TUNE);
    const heard = [];
    for (const ms of [50, 100, 100, 100]) heard.push(await pass(ms).then(() => chip.toneHz));
    expect(heard).toEqual([500, 0, 1000, 0]);
  });

  it('replace each other, and the empty one is silence', async () => {
    const { chip, board, pass } = await playing(onFakeChip());
    board.play(TUNE);
    await pass(10);
    board.play([{ hz: 250, ms: 1000 }]);
    await pass(240);
    expect(chip.toneHz).toBe(250);
    board.play(SILENCE);
    await pass(5);
    expect(chip.toneHz).toBe(0);
  });

  it('are dropped without a link, not kept for later', async () => {
    const { chip, board, connected, pass } = onFakeChip();
    board.play([{ hz: 250, ms: 1000 }]);
    await connected();
    await pass(20);
    expect(chip.toneHz).toBe(0);
  });
});

describe('the libraries', () => {
  it('print nothing, take no signal, and keep no closed board', async () => {
    const printers = ['log', 'info', 'warn', 'error'].map((name) => vi.spyOn(console, name));
    const signals = process.listenerCount('SIGINT');
    // Other test files in this process may have left boards of their own.
    const others = [...(await loadLibraries()).five.Board.cache];
    const ours = () => libraries().five.Board.cache.filter((board) => !others.includes(board));
    const { close } = await playing(onFakeChip());
    expect(ours()).toHaveLength(1);
    await close();
    expect([ours(), process.listenerCount('SIGINT')]).toEqual([[], signals]);
    expect(printers.flatMap((printer) => printer.mock.calls)).toEqual([]);
  });
});
