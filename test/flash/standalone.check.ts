import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { openSerialProbe } from '../../src/board/serial/probe.ts';
import { runFlash } from '../../src/cli/board/flash.ts';
import { checkStored } from '../../src/bringup/standalone.ts';
import { B2 } from '../../src/grid/cell.ts';
import { DEFAULT_TUNING } from '../../src/grid/wiring.ts';
import { Emulator, readImage } from '../../src/ports/emulator.ts';
import { THIS_HOST } from '../../src/ports/linux.ts';
import { program, REST } from '../emulator/assemble.ts';
import { BOOTLOADERS, NEEDS_BOOTLOADERS } from '../emulator/fixtures.ts';
import { imageWith, SETTINGS } from '../firmware/alone.ts';
import { BUTTONS } from '../firmware/bench.ts';
import { clockFor, onRealImage, playing, useVirtualTime } from '../link/rig.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';

const RELEASED = fileURLToPath(new URL('../firmware/version-1.1.hex', import.meta.url));
const KEY_PINS = 'key_pins = ["D2", "D3", "D4", "D5", "D10", "D11", "D12", "A0", "A5"]';

/** The command, in this process, on a chip in virtual time. */
function flashing(chip, settings = '') {
  const dataDir = scratchFolder();
  const [port, config] = [join(dataDir, 'ttyNINE0'), join(dataDir, 'settings.toml')];
  writeFileSync(port, '');
  writeFileSync(config, settings);
  const system = { host: THIS_HOST, list: async () => [], open: vi.fn(chip.connector.open) };
  let output = '';
  for (const stream of [process.stdout, process.stderr]) {
    vi.spyOn(stream, 'write').mockImplementation((text) => Boolean((output += text)));
  }
  onTestFinished(() => void vi.restoreAllMocks());
  useVirtualTime();
  const flash = async (flags) => {
    output = '';
    await clockFor(chip).settled(runFlash({ port, config, dataDir, yes: true, ...flags }, system));
    return output;
  };
  return { dataDir, system, flash };
}

describeWith(NEEDS_BOOTLOADERS, 'ninelight flash --standalone', () => {
  it('stores the settings, by which the board then plays, until a plain flash', async () => {
    const bootloader = readImage(BOOTLOADERS.optiboot);
    const chip = new Emulator({ bootloader, image: program(REST), wiring: BUTTONS });
    const { flash } = flashing(chip, `[wiring]\n${KEY_PINS}\n[light]\nbrightness = 20`);
    const said = await flash({ standalone: true });
    expect(said).toContain('plays with no computer');
    expect(said).not.toContain('standard wiring');
    const stored = imageWith({ wiring: BUTTONS, brightness: 20 });
    expect(chip.flash.bytes.slice(0, stored.length)).toEqual(stored);
    expect(chip.runUntil(() => chip.leds.currentMa > 0)).toBe(true);

    await flash({});
    expect(chip.flash.bytes.slice(0, stored.length)).toEqual(readImage());
  }, 120_000);
});

describe('ninelight flash --standalone leaves the port unopened', () => {
  it.each([
    ['for an image with no place for settings', '', { image: RELEASED }, 'has no place'],
    [
      'for pins that an Uno lacks',
      '[board]\nbackend = "firmata"\n[wiring]\nled_pin = "D40"',
      {},
      'D40',
    ],
  ])('%s', async (_, settings, flags, message) => {
    const { flash, system } = flashing(new Emulator(), settings);
    await expect(flash({ standalone: true, ...flags })).rejects.toThrow(message);
    expect(system.open).not.toHaveBeenCalled();
  });

  it('for a damaged wiring file', async () => {
    const { flash, system, dataDir } = flashing(new Emulator());
    writeFileSync(join(dataDir, 'settings.wiring.toml'), '[wiring');
    await expect(flash({ standalone: true })).rejects.toThrow('writes that file afresh');
    expect(system.open).not.toHaveBeenCalled();
  });
});

describe('what a board has stored, against the settings', () => {
  const damaged = imageWith();
  const plain = readImage();
  damaged[damaged.findIndex((byte, at) => byte !== plain[at]) + 9] ^= 1;

  it.each([
    ['the same', imageWith(), /^ok /],
    ['another wiring', imageWith({ wiring: BUTTONS }), /^warning The wiring.*--standalone/],
    ['another brightness', imageWith({ brightness: 9 }), /^warning The light.*--standalone/],
    ['damaged', damaged, /^warning .*damaged.*--standalone/],
    ['nothing', plain, /^$/],
    ['firmware 1.1', readImage(RELEASED), /^$/],
  ])('%s', async (_, image, expected) => {
    useVirtualTime();
    const chip = new Emulator({ image });
    const { settled } = clockFor(chip);
    const probe = await settled(openSerialProbe(chip.openPort(), DEFAULT_TUNING));
    const finding = await settled(checkStored(probe, SETTINGS));
    await settled(probe.close());
    expect(finding ? `${finding.status} ${finding.message}` : '').toMatch(expected);
  });
});

it('plays on the released firmware 1.1, with keys, lights and sound', async () => {
  const { chip, board, pass, keys } = await playing(onRealImage({ image: readImage(RELEASED) }));
  chip.keys.tap(B2);
  board.play([{ hz: 440, ms: 500 }]);
  await pass(200);
  expect([keys(), chip.serial.baudRate]).toEqual([['4 down', '4 up'], 1_000_000]);
  expect(chip.piezo.hz).toBeCloseTo(440, -1);
});
