import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { phrases, setPhrases } from '../../src/board/phrases.ts';
import * as reasons from '../../src/board/reasons.ts';
import { wrongBoard } from '../../src/bringup/flash/other-boards.ts';
import { DEFAULT_WIRING } from '../../src/grid/wiring.ts';
import { readKept } from '../../src/web/board/kept.ts';
import { BROWSER_PHRASES } from '../../src/web/board/phrases.ts';
import { Store } from '../../src/web/store.ts';
import { ROOT } from '../support/command.ts';

const COMMAND_ONLY = /`ninelight|--[a-z]|\[board\]/;

it('leaves the names of commands in flash, setup and doctor to the phrases', () => {
  const folder = join(ROOT, 'src/bringup');
  const lines = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n'))
    // A browser never tries the fast link.
    .filter((line) => !/^\s*\/?[/*]|fast_link/.test(line));
  expect(lines.length).toBeGreaterThan(1000);
  expect(lines.filter((line) => COMMAND_ONLY.test(line))).toEqual([]);
});

it("names the dialog's buttons once it has been given the browser's phrases", () => {
  const before = phrases;
  onTestFinished(() => setPhrases(before));
  setPhrases(BROWSER_PHRASES);
  const messages = [
    wrongBoard('a port', 'an Arduino Mega').message,
    ...Object.values(reasons)
      .filter((reason) => reason !== reasons.ourFirmware)
      .map((reason) => reason('a port', { name: 'Other', major: 9, minor: 0 })),
  ];
  expect(reasons.silent('a port')).toMatch(/Run “Flash”.*“Check the board”/);
  expect(messages.filter((text) => COMMAND_ONLY.test(text))).toEqual([]);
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
