import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { suitableChip } from '../../src/bringup/flash/other-boards.ts';
import { checkImage, parseImage } from '../../src/board/image.ts';
import { readImage } from '../../src/ports/image-file.ts';
import { ProgressDisplay } from '../../src/cli/board/progress.ts';
import { UsageError } from '../../src/common/errors.ts';
import { holds } from '../support/property.ts';
import { scratchFolder } from '../support/scratch.ts';
import { END, hexRecord, toHex } from './hex.ts';

const IMAGE = Uint8Array.from({ length: 40 }, (_, index) => index);
const TEXT = toHex(IMAGE);

describe('an image file', () => {
  it.each([
    ['CRLF and a byte-order mark', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['lower case, blank lines and spaces', TEXT.toLowerCase().replaceAll('\n', ' \n\n')],
    ['no last line break', TEXT.trimEnd()],
  ])('reads the same with %s', (_, content) => {
    const path = join(scratchFolder(), 'sketch.hex');
    writeFileSync(path, content);
    expect(readImage(path)).toEqual(IMAGE);
  });

  it.each([
    ['is empty', '', /stops before its end record/],
    ['was cut short', TEXT.replace(END, ''), /stops before its end record/],
    ['is a sketch in source form', 'void setup() {}', /line 1 is not a record/],
    ['has only an end record', END, /holds no program/],
    ['is two files joined', TEXT + TEXT, /goes on after its end record/],
    ['has an unknown record', hexRecord(9, 0, [1]) + END, /line 1 has an unknown record type/],
    ['is for a large chip', hexRecord(4, 0, [0x7f, 0xff]) + TEXT, /more than 64 KB/],
  ])('is refused if it %s', (_, text, message) => {
    expect(() => parseImage(text)).toThrow(message);
  });

  it('is refused if any one digit has changed', async () => {
    const digits = fc.constantFrom(...'0123456789ABCDEFx'.split(''));
    await holds(
      fc.property(fc.nat(TEXT.length - 1), digits, (at, digit) => {
        fc.pre(TEXT[at] !== digit);
        const damaged = TEXT.slice(0, at) + digit + TEXT.slice(at + 1);
        expect(() => parseImage(damaged)).toThrow(UsageError);
      }),
    );
  });

  it('is named when it is missing or is a folder', () => {
    const folder = scratchFolder();
    expect(() => readImage(join(folder, 'gone.hex'))).toThrow(/gone\.hex: there is no such file/);
    expect(() => readImage(folder)).toThrow(/it is not a file/);
  });

  it('must fit beside the bootloader, and start at address 0', () => {
    expect(() => checkImage(new Uint8Array(30720), 'x')).not.toThrow();
    expect(() => checkImage(new Uint8Array(30721), 'x')).toThrow(/30721 bytes.*only 30720/);
    expect(() => checkImage(parseImage(toHex(IMAGE, 0x100)), 'x')).toThrow(/no code at address 0/);
  });
});

it('takes an ATmega328PB, and refuses a chip that it does not know', () => {
  expect(suitableChip('COM3', '1E9516')).toBe('ATmega328PB');
  expect(() => suitableChip('COM3', '1E9801')).toThrow(/is an Arduino Mega.*--board firmata/);
  expect(() => suitableChip('COM3', '1E9705')).toThrow(/signature 1E9705.*--board firmata/);
});

describe('progress', () => {
  function shown(screen) {
    let text = '';
    const display = new ProgressDisplay({ ...screen, write: (more) => (text += more) });
    for (const done of [1, 2]) display.show({ step: 'writing', done, total: 2 });
    display.end();
    return text;
  }

  it('is a bar that fits a narrow terminal', () => {
    expect(shown({ isTTY: true, columns: 31 })).toBe(
      '\rWriting      [#####.....]  50%\rWriting      [##########] 100%\n',
    );
  });

  it('is one line a step in a log', () => {
    expect(shown({ isTTY: false })).toBe('Writing\n');
  });
});
