// Generates the sketch's tables, and builds it to firmware/ninelight.hex. With --check, only proves
// that both are up to date.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { codeOf, Failure, UsageError } from '../src/common/errors.ts';
import { tablesHeader } from './tables/header.ts';
import { runTool } from './tool.ts';

const SKETCH = fileURLToPath(new URL('ninelight', import.meta.url));
const IMAGE = fileURLToPath(new URL('ninelight.hex', import.meta.url));
const TABLES = join(SKETCH, 'tables.h');
const PLATFORM = process.env.ARDUINO_AVR ?? '/usr/share/arduino/hardware/arduino/avr';
const CORE = join(PLATFORM, 'cores', 'arduino');
const INSTALL = 'sudo apt-get install gcc-avr avr-libc arduino-core-avr';

const FLASH_LIMIT = 28 * 1024;
/** Of 2048 bytes, 200 stay free, and the tests hold the stack to the rest. */
const RAM_LIMIT = 1648;

// The flags of the Arduino IDE's platform.txt, but for -fpermissive.
const CHIP = ['-mmcu=atmega328p', '-Os', '-flto'];
const COMPILE = [
  ...CHIP,
  '-c',
  '-ffunction-sections',
  '-fdata-sections',
  '-DF_CPU=16000000L',
  '-DARDUINO_AVR_UNO',
  '-DARDUINO_ARCH_AVR',
  `-I${CORE}`,
  `-I${join(PLATFORM, 'variants', 'standard')}`,
];
const CPP = ['-x', 'c++', '-std=gnu++11', '-fno-exceptions', '-fno-threadsafe-statics'];
const STRICT = ['-Wall', '-Wextra', '-Wshadow', '-Werror'];

function run(program: string, args: string[], cwd: string): string {
  try {
    return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] });
  } catch (error) {
    throw new Failure(
      codeOf(error) === 'ENOENT' ? `${program} is missing. Run: ${INSTALL}` : `${program} failed.`,
    );
  }
}

function compile(folder: string): void {
  if (!existsSync(CORE)) {
    throw new Failure(`No Arduino core in ${PLATFORM}. Set ARDUINO_AVR, or run: ${INSTALL}`);
  }
  const sources = readdirSync(SKETCH)
    .filter((name) => name.endsWith('.cpp'))
    .map((name) => join(SKETCH, name));
  run('avr-g++', [...COMPILE, ...CPP, ...STRICT, ...sources], folder);
  const main = ['-include', 'Arduino.h', join(SKETCH, 'ninelight.ino')];
  run('avr-g++', [...COMPILE, ...CPP, ...STRICT, ...main], folder);
  run('avr-g++', [...COMPILE, ...CPP, join(CORE, 'main.cpp')], folder);
  run('avr-gcc', [...COMPILE, '-std=gnu11', join(CORE, 'wiring.c'), join(CORE, 'hooks.c')], folder);
  const objects = readdirSync(folder).toSorted();
  run('avr-gcc', [...CHIP, ...STRICT, '-Wl,--gc-sections', '-o', 'image.elf', ...objects], folder);
  run('avr-objcopy', ['-O', 'ihex', '-R', '.eeprom', 'image.elf', 'image.hex'], folder);
}

function checkSize(folder: string): string {
  const [, figures = ''] = run('avr-size', ['image.elf'], folder).split('\n');
  const [code = NaN, data = NaN, zeroed = NaN] = figures.trim().split(/\s+/).map(Number);
  const [flash, ram] = [code + data, data + zeroed];
  const summary = `flash ${flash} of ${FLASH_LIMIT} bytes, static RAM ${ram} of ${RAM_LIMIT}`;
  if (flash < FLASH_LIMIT && ram < RAM_LIMIT) return summary;
  throw new Failure(`The firmware is too large: ${summary}.`);
}

function build(args: string[], folder: string): string {
  if (args.some((arg) => arg !== '--check')) {
    throw new UsageError('Usage: npm run firmware [-- --check]');
  }
  const tables = tablesHeader();
  if (args.length === 0) writeFileSync(TABLES, tables);
  if (tables !== readFileSync(TABLES, 'utf8')) {
    throw new Failure('firmware/ninelight/tables.h is stale. Run `npm run firmware`, and commit.');
  }
  compile(folder);
  const size = checkSize(folder);
  const image = readFileSync(join(folder, 'image.hex'), 'ascii').replaceAll('\r\n', '\n');
  if (args.length === 0) {
    writeFileSync(IMAGE, image);
    return `Wrote firmware/ninelight.hex: ${size}.`;
  }
  if (!existsSync(IMAGE) || image !== readFileSync(IMAGE, 'ascii')) {
    throw new Failure(
      'The source does not build to firmware/ninelight.hex. ' +
        "Run `npm run firmware` with Debian 12's gcc-avr, and commit the image.",
    );
  }
  return `The source builds to firmware/ninelight.hex: ${size}.`;
}

runTool(build);
