import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readImage } from '../../src/ports/emulator.ts';
import { ROOT } from '../support/command.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PANEL, PIXEL, setUp } from './bench.ts';

const FIRMWARE = join(ROOT, 'firmware');
const HARDWARE = '/usr/share/arduino/hardware';
const TOOLCHAIN = {
  'avr-g++': 'gcc-avr avr-libc',
  [`${HARDWARE}/arduino/avr`]: 'arduino-core-avr',
};

const run = (program, args) => spawnSync(program, args, { encoding: 'utf8' });
const runScript = (script, ...args) =>
  run(process.execPath, ['--import', import.meta.resolve('tsx'), join(FIRMWARE, script), ...args]);

describeWith(TOOLCHAIN, 'the source of the firmware', () => {
  it('builds to the committed image, with no warning and within its size', () => {
    expect(runScript('build.ts', '--check')).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringContaining('The source builds to firmware/ninelight.hex'),
    });
  });
});

describeWith({ ...TOOLCHAIN, 'arduino-builder': 'arduino-builder' }, 'the sketch', () => {
  it('builds as the Arduino IDE builds it, with no library, and that image works', () => {
    const folder = scratchFolder();
    const { status, stderr } = run('arduino-builder', [
      '-compile',
      `-hardware=${HARDWARE}`,
      '-hardware=/usr/share/arduino-builder',
      '-tools=/usr/bin',
      '-fqbn=arduino:avr:nano:cpu=atmega328old',
      '-warnings=all',
      // Without this, Debian 12's compiler cannot build Debian 12's core, whatever the sketch.
      '-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__',
      `-build-path=${folder}`,
      join(FIRMWARE, 'ninelight', 'ninelight.ino'),
    ]);
    expect(status, stderr).toBe(0);
    expect(stderr).not.toMatch(/(sketch|ninelight)\/[\w.]+:\d+:\d+: warning/);

    const image = readImage(join(folder, 'ninelight.ino.hex'));
    const { chip, say, changes } = setUp({ image, wiring: PANEL });
    chip.keys.set(0, true);
    say(PIXEL.fill([1, 2, 3]), PIXEL.show, ...Array(10).fill(PIXEL.fill([1, 2, 3])));
    expect([chip.leds.colours[63], chip.leds.violations]).toEqual([[1, 2, 3], []]);
    expect(changes()).toMatchObject([{ switches: 1 }]);
  });
});

describeWith({ 'clang++': 'clang libclang-rt-dev' }, 'the firmware under libFuzzer', () => {
  it('survives a short round with the sanitizers on', () => {
    expect(runScript('fuzz/run.ts', '0')).toMatchObject({
      status: 0,
      stdout: 'The firmware survived 10000 inputs.\n',
    });
  });
});

describeWith({ 'clang-format': 'clang-format' }, 'the layout of the firmware', () => {
  it('is as clang-format leaves it', () => {
    const files = readdirSync(FIRMWARE, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(cpp|h|ino)$/.test(name))
      .map((name) => join(FIRMWARE, name));
    const result = run('clang-format', ['--dry-run', '--Werror', ...files]);
    expect(result).toMatchObject({ status: 0, stderr: '' });
  });
});
