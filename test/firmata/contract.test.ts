import { describe, onTestFinished } from 'vitest';
import { openFirmataBoard } from '../../src/board/firmata/board.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { everyBoard, everyBoardWithAPlug } from '../board/contract.ts';
import { pacedChip } from './pty.ts';
import { BUTTONS } from './rig.ts';

describe.each([
  ['a matrix on an Uno', 'uno', DEFAULT_WIRING],
  ['buttons on a Mega', 'mega', BUTTONS],
])('the firmata board, with %s', (_, model, wiring) => {
  async function start() {
    const chip = pacedChip({ model, wiring });
    const board = openFirmataBoard({ connector: chip.connector, wiring, tuning: DEFAULT_TUNING });
    onTestFinished(() => board.close());
    return {
      board,
      setKey: (key, down) => chip.setKey(key, down),
      lights: () => chip.lights,
      toneHz: () => 0,
      wait: (ms) => new Promise((done) => chip.after(ms, done)),
      unplug: () => chip.unplug(),
      plugIn: () => chip.plugIn(),
    };
  }
  everyBoard(start, { silent: true });
  everyBoardWithAPlug(start);
});
