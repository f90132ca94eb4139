import { once } from 'node:events';
import firmata from 'firmata-io';
import five from 'johnny-five';
import pixel from 'node-pixel';
import { expect, it, onTestFinished } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';

it("runs a maker's own johnny-five script, as docs/emulator.md shows", async () => {
  const chip = new Emulator().pace();
  onTestFinished(() => chip.stop());
  const port = chip.openStream();
  const io = new firmata.Firmata(port);
  const board = new five.Board({ io, repl: false, sigint: false, debug: false });
  await once(board, 'ready');

  const strip = new pixel.Strip({
    board,
    controller: 'FIRMATA',
    strips: [{ pin: 6, length: 9 }],
    gamma: 2.8,
    skip_firmware_check: true,
  });
  await once(strip, 'ready');
  new five.Button({ board, pin: 7, isPullup: true }).on('press', () => {
    strip.color([0, 0, 255]);
    strip.show();
  });

  chip.after(50, () => chip.keys.set('start', true));
  await expect.poll(() => chip.lights[4]).toEqual([0, 0, 255]);
  const closed = once(port, 'close');
  chip.unplug();
  await closed;
  expect(port.isOpen).toBe(false);
});
