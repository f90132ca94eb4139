import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tablesHeader } from '../../firmware/tables/header.ts';
import { decodeStatus, KIND, toSeptets } from '../../src/board/serial/protocol.ts';
import { setupPayload } from '../../src/board/serial/setup.ts';
import { decodeStored, standaloneImage, storedFor } from '../../src/board/standalone/stored.ts';
import { A2, B1, B2, B3, C2, CELLS } from '../../src/grid/cell.ts';
import { DARK_FRAME } from '../../src/grid/colour.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, USABLE_PINS } from '../../src/grid/wiring.ts';
import { randomFor } from '../../src/kit/random.ts';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { checkStored } from '../../src/bringup/standalone.ts';
import { clockFor, drive, useVirtualTime } from '../link/rig.ts';
import { alone, imageWith, SETTINGS, untouchedRam } from './alone.ts';
import { bare, BUTTONS, EVERYTHING, LAMPS, OLD_IMAGE, PANEL, PIXEL, range } from './bench.ts';

const drives = (chip) => new Set(USABLE_PINS.map((pin) => chip.pin(pin)));
const isDark = (chip) => chip.lights.flat().every((channel) => channel === 0);

describe('what the chip has stored', () => {
  it('has tables that are up to date; if not, run `npm run firmware`', () => {
    const path = new URL('../../firmware/ninelight/tables.h', import.meta.url);
    expect(readFileSync(path, 'utf8')).toBe(tablesHeader());
  });

  it('is told to a host, and lies within the image, so that a plain one takes it away', () => {
    const recalled = (image) => decodeStored(bare({ image }).ask(KIND.recall)!);
    expect(imageWith()).toHaveLength(readImage().length);
    expect(recalled(imageWith())).toEqual(storedFor(SETTINGS));
    expect(recalled(imageWith({ wiring: BUTTONS }))).not.toEqual(storedFor(SETTINGS));
    expect([recalled(readImage()), recalled(OLD_IMAGE)]).toEqual([
      { state: 'none' },
      { state: 'none' },
    ]);
    expect(() => standaloneImage(OLD_IMAGE, SETTINGS)).toThrow('has no place');
  });

  it('leaves every pin floating if it is damaged', () => {
    const [image, plain] = [imageWith({ wiring: EVERYTHING }), readImage()];
    image[image.findIndex((byte, at) => byte !== plain[at]) + 200] ^= 1;
    const { chip, ask, latches } = bare({ image, wiring: EVERYTHING });
    chip.run(3000);
    expect([latches, drives(chip)]).toEqual([[], new Set(['floating'])]);
    expect(decodeStored(ask(KIND.recall)!)).toEqual({ state: 'damaged' });
  });

  it.each(Object.entries({ BUTTONS, PANEL, EVERYTHING, LAMPS }))('plays on %s', (_, wiring) => {
    const { chip, waitForPlay, tap, lit } = alone({ wiring, brightness: 100 });
    let mostMa = 0;
    chip.leds.onLatch(({ currentMa }) => (mostMa = Math.max(mostMa, currentMa)));
    waitForPlay();
    expect(chip.nowMs).toBeLessThan(1100);
    tap(B2);
    expect(lit()).toEqual([A2, B1, B3, C2]);
    if (wiring.lampPins) expect(CELLS.filter((cell) => chip.lamps[cell].on)).toEqual(lit());
    tap(B1);
    expect(lit()).toEqual(CELLS);
    expect(mostMa).toBeLessThanOrEqual(DEFAULT_TUNING.currentLimitMa);
    expect([chip.shorts, chip.leds.violations, chip.relay.on]).toEqual([0, [], false]);
    expect(untouchedRam(chip)).toBeGreaterThanOrEqual(200);
  });
});

describe('the handover', () => {
  const playing = (wiring = DEFAULT_WIRING) => {
    const bench = bare({ image: imageWith({ wiring }), wiring });
    bench.chip.run(1050);
    bench.chip.keys.tap(B2);
    bench.chip.run(20);
    return bench;
  };

  it('gives way to a host with no stray key or note, and plays again within 5 s of losing it', () => {
    const { chip, ask, messages } = playing();
    expect(chip.piezo.hz).toBeGreaterThan(0);
    expect(decodeStatus(ask(KIND.heartbeat)!).setupCrc).toBeUndefined();
    chip.run(10);
    expect([chip.lights, chip.piezo.hz, drives(chip)]).toEqual([
      DARK_FRAME,
      0,
      new Set(['floating']),
    ]);
    expect(messages.map(({ kind }) => kind)).toEqual([KIND.status]);
    chip.run(3900);
    expect(isDark(chip)).toBe(true);
    chip.run(200);
    expect(isDark(chip)).toBe(false);
  });

  it('plays on through noise, even with a forged query in it', () => {
    const { chip, write } = playing();
    const menu = chip.lights;
    const random = randomFor('noise');
    const noise = () => range(900).map(() => random(256));
    write(
      noise(),
      [0xf0, 0x79, 0xf7, 0xff, 0xf4, 6, 0],
      PIXEL.fill([9, 9, 9]),
      PIXEL.show,
      noise(),
    );
    chip.runUntil(() => chip.serial.backlog === 0);
    expect(chip.lights).toEqual(menu);
    chip.keys.tap(B1);
    chip.run(10);
    expect(chip.lights).not.toEqual(menu);
    expect(isDark(chip)).toBe(false);
  });

  it('leaves the board to a script, however long that is silent', () => {
    const { chip, say } = playing();
    say([0xf9, 0xf0, 0x79, 0xf7]);
    expect(isDark(chip)).toBe(true);
    say([0xf0, 0x6b, 0xf7]);
    chip.run(5000);
    say([0xf4, 13, 1, 0xf5, 13, 1]);
    expect([isDark(chip), chip.pin(13)]).toEqual([true, 'high']);
  });

  it.each([
    ['high', 'low'],
    ['low', 'high'],
  ] as const)('holds a relay that is active %s off from the start', (relayActive, off) => {
    const wiring = { ...EVERYTHING, relayActive };
    const { chip } = bare({ image: imageWith({ wiring }), wiring });
    while (chip.nowMs < 1100) {
      expect(chip.pin(19)).toBe(off);
      chip.run(5);
    }
  });

  it("does not play with a stored wiring that could switch a host's relay on", () => {
    const wiring = { ...DEFAULT_WIRING, piezoPin: null, relayPin: 9 };
    const { chip, ask } = bare({ image: imageWith(), wiring });
    ask(
      KIND.setup,
      setupPayload(
        { ...wiring, rowPins: [], columnPins: [], startPin: null, colourPin: null },
        DEFAULT_TUNING,
      ),
    );
    chip.run(4500);
    expect([chip.pin(9), chip.pin(14)]).toEqual(['low', 'floating']);
  });
});

describe('a board that has been rewired', () => {
  const STORED = { ...EVERYTHING, relayActive: 'low' as const };
  const rewired = () => new Emulator({ image: imageWith({ wiring: STORED }), wiring: BUTTONS });
  const restart = (chip) => {
    chip.unplug();
    chip.plugIn();
    chip.run(1100);
  };

  it.each(['setup', 'play'])('drives no pin at its next start, once %s has met it', async (by) => {
    useVirtualTime();
    const chip = rewired();
    const { settled } = clockFor(chip);
    const warnings = [];
    if (by === 'setup') {
      const probe = await settled(openSerialProbe(chip.openPort(), DEFAULT_TUNING));
      warnings.push((await settled(checkStored(probe, { ...SETTINGS, wiring: BUTTONS }))).message);
      await settled(probe.close());
    } else {
      const { board, connected, close } = drive(chip, { wiring: BUTTONS });
      board.onWarning((text) => warnings.push(text));
      await connected();
      await close();
    }
    restart(chip);
    expect(drives(chip)).toEqual(new Set(['floating']));
    expect(warnings).toEqual([expect.stringContaining('stopped playing with no computer')]);
  });

  it('stays dark when that host has gone, and plays again after one with the stored wiring', () => {
    const { chip, ask } = bare({ image: imageWith() });
    const tell = (wiring) =>
      ask(KIND.recall, toSeptets(storedFor({ ...SETTINGS, wiring }).wiringCrc, 3));
    tell(BUTTONS);
    chip.run(4200);
    expect(drives(chip)).toEqual(new Set(['floating']));
    tell(DEFAULT_WIRING);
    chip.run(10);
    restart(chip);
    expect(isDark(chip)).toBe(false);
  });
});
