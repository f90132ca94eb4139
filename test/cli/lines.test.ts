import fc from 'fast-check';
import { expect, it } from 'vitest';
import { MAX_LINE_LENGTH, readLines } from '../../src/cli/lines.ts';
import { parseLine } from '../../src/engine/lines.ts';
import { holds } from '../support/property.ts';

async function linesOf(bytes, chunkSize = Infinity) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const lines = [];
  for await (const line of readLines(chunks())) lines.push(line);
  return lines;
}

it.each([
  ['CRLF and a byte-order mark', Buffer.from('\ufeffpress A1\r\nquit\r\n')],
  ['CR alone', Buffer.from('press A1\rquit')],
  ['UTF-16 from PowerShell', Buffer.from('\ufeffpress A1\r\nquit\r\n', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffpress A1\nquit', 'utf16le').swap16()],
])('reads lines with %s', async (_, bytes) => {
  expect(await linesOf(bytes, 1)).toEqual(['press A1', 'quit']);
});

it('refuses an endless line before it ends', async () => {
  async function* endless() {
    for (;;) yield Buffer.alloc(MAX_LINE_LENGTH, 'x');
  }
  expect(await readLines(endless()).next()).toEqual({ done: false, value: null });
});

it.each([
  ['PRESS a1', { type: 'press', cell: 0 }],
  ['press\t3', { type: 'press', cell: 8 }],
  ['Color', { type: 'colour' }],
])('reads the input %j', (line, value) => expect(parseLine(line)).toEqual({ ok: true, value }));

it('makes an input or one printable error of any bytes, however they are split', () => {
  const word = fc.oneof(
    fc
      .constantFrom('press', 'A1', 'hint', ' ', '\n', '\r', '0', 'constructor')
      .map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 6 }),
  );
  return holds(
    fc.asyncProperty(
      fc.array(word, { maxLength: 30 }),
      fc.integer({ min: 1, max: 9 }),
      async (words, chunkSize) => {
        const bytes = Buffer.concat(words);
        const lines = await linesOf(bytes, chunkSize);
        expect(lines).toEqual(await linesOf(bytes));
        for (const parsed of lines.map(parseLine))
          if (!parsed.ok) expect(parsed['error']).toMatch(/^\P{Cc}+$/u);
      },
    ),
    300,
  );
});
