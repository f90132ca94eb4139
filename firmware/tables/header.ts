// The text of ninelight/tables.h, which holds all that the chip's own games take from the host's.
import { TIMING } from '../../src/arcade/timing.ts';
import { paletteEntries } from '../../src/board/standalone/palette.ts';
import { CELLS, nine, RING } from '../../src/grid/cell.ts';
import { EFFECT_LEVELS, OPPONENTS } from '../../src/grid/choices.ts';
import { dim, WHITE } from '../../src/grid/colour.ts';
import { PALETTES } from '../../src/kit/palette.ts';
import { ALL_OFF_MS, ENDING_PATTERNS, FAST, SLOW, TICK, WINK } from '../../src/scene/lamps.ts';
import { DIMMED, toLedFrame } from '../../src/scene/lights.ts';
import { REFUSAL_MS, WARNING_MS } from '../../src/scene/view.ts';
import { BLINK_MS, TRAIL_MS } from '../../src/scene/play-lights.ts';
import { tuneOf, TUNES } from '../../src/scene/tunes.ts';
import { constants, enumeration, table, tunesTable, tuneTable } from './cpp.ts';
import { gameTables } from './games.ts';
import { menuTables } from './menus.ts';
import * as stored from '../../src/board/standalone/stored.ts';

const ENDINGS = ['win', 'perfect', 'loss', 'draw'] as const;

const named = (prefix: string, names: readonly string[]): string[] =>
  names.map((name) => `${prefix}_${name.toUpperCase()}`);

/** Its first digit is bit 0. */
const bitsIn = (digits: string): number => parseInt(digits.split('').reverse().join(''), 2);

function storedTables(): string[] {
  const letters = stored.MARKER.split('').map((letter) => `'${letter}'`);
  return [
    `#define MARKER_LETTERS {${letters.join(', ')}}`,
    ...constants({
      MARKER_BYTES: letters.length,
      STORED_VERSION: stored.STORED_VERSION,
      SETUP_BYTES: stored.SETUP_BYTES,
      SWITCHES: stored.SWITCHES,
      KEY_START: stored.BUTTON_KEYS.start,
      KEY_COLOUR: stored.BUTTON_KEYS.colour,
    }),
    enumeration('PaletteIndex', [
      ...named('PALETTE', Object.keys(paletteEntries(PALETTES.standard))),
      'PALETTE_SIZE',
    ]),
    enumeration('Effects', named('EFFECTS', EFFECT_LEVELS)),
  ];
}

function arcadeTables(): string[] {
  return [
    enumeration('Opponent', named('OPPONENT', OPPONENTS)),
    enumeration('Ending', ['NO_ENDING', ...named('ENDING', ENDINGS)]),
    table(
      'uint16_t',
      'CELL_BITS',
      CELLS.map((cell) => 1 << cell),
    ),
    table('uint8_t', 'RING', RING),
    ...constants({
      HOLD_MS: TIMING.hold,
      JAM_MS: TIMING.jam,
      PALM_MS: TIMING.palm,
      DOUBLE_TAP_MS: TIMING.doubleTap,
      ROUND_MENU_MS: TIMING.roundMenu,
      INTRO_MS: TIMING.intro,
      REPLY_MS: TIMING.reply,
      ENDING_MS: TIMING.ending,
      ENDING_STAYS_MS: TIMING.idleWarning,
      LAST_SECONDS_MS: TIMING.lastSeconds,
      REAL_TIME_IDLE_MS: TIMING.realTimeIdle,
    }),
  ];
}

function sceneTables(): string[] {
  const [[dimmedWhite]] = toLedFrame(
    nine(() => dim(WHITE, DIMMED)),
    100,
  );
  return [
    ...constants({
      WARNING_MS,
      REFUSAL_MS,
      ALL_OFF_MS,
      BLINK_MS,
      TRAIL_MS,
      DIMMED_SHARE: dimmedWhite,
    }),
    'struct Rhythm { uint16_t stepMs, steps; uint8_t length; };',
    ...Object.entries({ SLOW, FAST, WINK, TICK }).map(
      ([name, { stepMs, steps }]) =>
        `constexpr Rhythm ${name} = {${stepMs}, ${bitsIn(steps)}, ${steps.length}};`,
    ),
    table('uint16_t', 'ENDING_LAMPS', [0, ...ENDINGS.map((one) => bitsIn(ENDING_PATTERNS[one]))]),
    '// A rest has no period, and a note with no length ends a tune.',
    'struct Note { uint16_t halfPeriodUs, ms; };',
    tunesTable(
      'KEY_TUNES',
      CELLS.map((cell) => tuneOf([{ type: 'note', cell }])),
    ),
    tunesTable('ENDING_TUNES', [[], ...ENDINGS.map((ending) => TUNES[ending])]),
    tuneTable('REFUSAL_TUNE', TUNES.refusal),
    tuneTable('LAST_SECONDS_TUNE', TUNES.lastSeconds),
  ];
}

export function tablesHeader(): string {
  const parts = [
    [
      '// Generated from the TypeScript source by `npm run firmware`. Do not edit.',
      '// clang-format off',
      '#pragma once',
    ],
    ['#include "rom.h"'],
    storedTables(),
    arcadeTables(),
    sceneTables(),
    menuTables(),
    ...gameTables(),
  ];
  return `${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}
