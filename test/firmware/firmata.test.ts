import { createRequire } from 'node:module';
import { describe, expect, it, vi } from 'vitest';
import { Emulator } from '../../src/ports/emulator.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { USABLE_PINS } from '../../src/grid/wiring.ts';
import { clockFor, useVirtualTime } from '../link/rig.ts';
import { imageWith } from './alone.ts';
import { bare, PANEL, PIXEL, range } from './bench.ts';

const require = createRequire(import.meta.url);

const NAME = [...Buffer.from('Ninelight', 'utf16le')];
const GREETING = [0xf9, 2, 5, 0xf0, 0x79, 1, 2, ...NAME, 0xf7];
const drives = (chip) => new Set(USABLE_PINS.map((pin) => chip.pin(pin)));

describe('the firmware as a Firmata device', () => {
  it('announces itself at 57600 baud, and again when asked', () => {
    const { heard, say } = bare();
    expect(heard).toEqual(GREETING);
    expect(say([0xf9, 0xf0, 0x79, 0xf7])).toEqual(GREETING);
  });

  it('stays dark and quiet, with every pin floating, until a host sets it up', () => {
    const { chip, heard, latches, say } = bare();
    say(PIXEL.fill([9, 9, 9]), PIXEL.show);
    chip.keys.tap(4);
    chip.run(2000);
    expect([heard, latches, drives(chip)]).toEqual([GREETING, [], new Set(['floating'])]);
  });

  it('drives outputs by port and by pin, and tells their state', () => {
    const { chip, say } = bare();
    say([0xf4, 13, 1], [0xf4, 19, 1], [0x91, 0x20, 0]);
    expect([chip.pin(13), chip.pin(19), chip.pin(12)]).toEqual(['high', 'low', 'floating']);
    say([0xf5, 19, 1], [0xf5, 13, 0]);
    expect([chip.pin(13), chip.pin(19)]).toEqual(['low', 'high']);
    expect(say([0xf0, 0x6d, 19, 0xf7])).toEqual([0xf0, 0x6e, 19, 1, 1, 0xf7]);
  });

  it('reports inputs when asked to, then each change, until told to stop', () => {
    const { chip, say } = bare();
    expect(say([0xf4, 7, 0x0b], [0xd0, 1])).toEqual([0x90, 0, 1]);
    chip.keys.set('start', true);
    expect(say()).toEqual([0x90, 0, 0]);
    say([0xd0, 0]);
    chip.keys.set('start', false);
    expect(say()).toEqual([]);
  });

  it('keeps the pins of the serial link to itself', () => {
    const { say } = bare();
    say([0xf4, 0, 1], [0xf4, 1, 1], [0x90, 3, 0], PIXEL.configure(1, 9), PIXEL.show);
    expect(say([0xf9])).toEqual([0xf9, 2, 5]);
  });

  it('goes dark and lets every pin go on a system reset', () => {
    const { chip, say } = bare();
    say(PIXEL.configure(6, 9), PIXEL.fill([9, 9, 9]), PIXEL.show, [0xf5, 13, 1], [0xf4, 7, 0x0b]);
    expect(chip.lights[0]).toEqual([9, 9, 9]);
    say([0xff]);
    expect([chip.lights, drives(chip)]).toEqual([DARK_FRAME, new Set(['floating'])]);
  });
});

const IMAGES = { plain: {}, standalone: { image: imageWith({ wiring: PANEL }) } };

describe.each(Object.entries(IMAGES))(
  'an ordinary johnny-five script, on a %s image',
  (_, flashed) => {
    it('works a lamp, a button and a strip of 64 pixels, and never meets the waiting pattern', async () => {
      const five = require('johnny-five');
      const { Firmata } = require('firmata-io');
      const pixel = require('node-pixel');
      useVirtualTime();
      const chip = new Emulator({ wiring: PANEL, ...flashed });
      const { until, pass } = clockFor(chip);
      const pressed = vi.fn();
      let strip;

      const board = new five.Board({
        io: new Firmata(chip.openStream()),
        repl: false,
        sigint: false,
        debug: false,
      });
      board.on('ready', () => {
        const lamp = new five.Led({ board, pin: 13 });
        const button = new five.Button({ board, pin: 7, isPullup: true });
        strip = new pixel.Strip({
          board,
          controller: 'FIRMATA',
          strips: [{ pin: 6, length: 64 }],
          gamma: 1.000001,
          skip_firmware_check: true,
        });
        strip.on('ready', () => {
          strip.color('#000002');
          for (let index = 0; index < 60; index++) strip.pixel(index).color([index, 1, 0]);
          strip.show();
        });
        button.on('press', () => {
          pressed();
          lamp.on();
          strip.shift(3, pixel.FORWARD, true);
          strip.show();
        });
      });

      const drawn = range(64).map((index) => (index < 60 ? [index, 1, 0] : [0, 0, 2]));
      await until(() => chip.leds.currentMa > 0);
      await pass(1000);
      expect(chip.leds.colours).toEqual(drawn);
      chip.keys.tap('start');
      await pass(100);
      expect(pressed).toHaveBeenCalledOnce();
      expect(chip.pin(13)).toBe('high');
      expect(chip.leds.colours).toEqual([...drawn.slice(61), ...drawn.slice(0, 61)]);
      strip.off();
      await pass(10);
      expect([chip.leds.currentMa, chip.leds.violations, chip.serial.overruns]).toEqual([0, [], 0]);
    });
  },
);
