import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import * as reasons from '../../src/board/reasons.ts';
import { wrongBoard } from '../../src/bringup/flash/other-boards.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { readKept } from '../../src/web/board/kept.ts';
import { forBrowser } from '../../src/web/board/wording.ts';
import { Store } from '../../src/web/store.ts';
import { ROOT } from '../support/command.ts';

const TERMINAL_TALK = /`ninelight|--[a-z]|\[board\]|\b[Rr]un “/;

it('rewords every message of flash, setup and doctor that names a command', () => {
  const folder = join(ROOT, 'src/bringup');
  const lines = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').replaceAll('\\`', '`').split('\n'))
    .filter((line) => !/^\s*\/[/*]/.test(line) && /`ninelight|\[board\]/.test(line))
    // The first is reworded whole, below. A browser never tries the fast link.
    .filter((line) => !/`ninelight play`|fast_link/.test(line));
  const firmware = { name: 'Other', major: 9, minor: 0 };
  const messages = [
    ...lines,
    wrongBoard('a port', 'an Arduino Mega').message,
    ...Object.values(reasons)
      .filter((reason) => reason !== reasons.ourFirmware)
      .map((reason) => reason('a port', firmware)),
  ];
  expect(lines.length).toBeGreaterThan(10);
  expect(messages.map(forBrowser).filter((text) => TERMINAL_TALK.test(text))).toEqual([]);
});

it.each([
  [
    { version: 1, wiring: { ...DEFAULT_WIRING, relayPin: 10 } },
    { version: 1, wiring: DEFAULT_WIRING },
  ],
  [{ version: 2, wiring: DEFAULT_WIRING }, undefined],
  [{ version: 1, wiring: { ...DEFAULT_WIRING, ledPin: 1 } }, undefined],
])('reads a kept wiring only if it is whole, and never with a relay: %#', (kept, expected) => {
  const store = Object.create(Store.prototype, { values: { value: new Map([['board', kept]]) } });
  expect(readKept(store)).toEqual(expected);
});
