// The tables of the chip's four games, taken from their TypeScript rules.
import * as echoEffects from '../../src/games/echo/effects.ts';
import { NO_REPEAT_STEPS } from '../../src/games/echo/game.ts';
import * as echo from '../../src/games/echo/position.ts';
import { GAMES } from '../../src/games/index.ts';
import { HORIZON, pitfalls } from '../../src/games/kings/game.ts';
import * as kings from '../../src/games/kings/position.ts';
import { valueOf } from '../../src/games/kings/solver.ts';
import * as molesEffects from '../../src/games/moles/effects.ts';
import * as moles from '../../src/games/moles/position.ts';
import { ALL_DARK, GROUPS } from '../../src/games/squares/position.ts';
import { solveSquares } from '../../src/games/squares/solver.ts';
import { CELLS, nine, type Cell } from '../../src/grid/cell.ts';
import { OPPONENTS } from '../../src/grid/choices.ts';
import { randomFor, stateFor } from '../../src/kit/random.ts';
import { TUNES } from '../../src/scene/tunes.ts';
import { bitsOf, constants, table, tunesTable, tuneTable } from './cpp.ts';

export const CHIP_GAMES = [GAMES.squares, GAMES.kings, GAMES.echo, GAMES.moles] as const;

/** A value below this is the plies to the end. Above it are the pitfalls of a drawn position. */
const DRAWN = 128;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

function sharedTables(game: (typeof CHIP_GAMES)[number]): string[] {
  const name = game.id.toUpperCase();
  const limitMs = game.modes[0].stages[0].deal(randomFor('sample')).rules?.timeLimitMs;
  return [
    ...constants({
      [`${name}_LABEL`]: stateFor(game.id, ''),
      ...(limitMs && { [`${name}_LIMIT_MS`]: limitMs }),
    }),
    tuneTable(`${name}_START_TUNE`, game.tunes?.start ?? TUNES.start),
  ];
}

function squaresTables(): string[] {
  const solutions = CELLS.map((lit) =>
    solveSquares({ cells: nine((cell) => Number(cell === lit)), target: ALL_DARK, states: 2 }),
  );
  return [
    table('uint16_t', 'SQUARES_FLIPS', GROUPS.map(bitsOf)),
    '// The presses that change one cell alone.',
    table('uint16_t', 'SQUARES_SOLUTIONS', solutions.map(bitsOf)),
  ];
}

/** The rules are the same for both sides, so the mover is taken to be Green. */
function kingsTables(): string[] {
  const triples = upTo(512).filter((bits) => CELLS.filter((c) => bits & (1 << c)).length === 3);
  const values = triples.flatMap((green) =>
    triples
      .filter((red) => !(red & green))
      .map((red) => {
        const position = { green, red, turn: 'green' } as const;
        return valueOf(position).plies ?? DRAWN + pitfalls(position, []);
      }),
  );
  const lines = triples.filter((red) => kings.isFinished({ green: 0, red, turn: 'green' }));
  const neighbours = CELLS.map((cell) =>
    kings.legalMoves({ green: 1 << cell, red: 0, turn: 'green' }).map(([, to]) => to),
  );
  const horizons = OPPONENTS.map((one) => (one === 'human' ? 0 : Math.min(HORIZON[one], DRAWN)));
  const { green, red } = kings.START;
  return [
    ...constants({ KINGS_GREEN: green, KINGS_RED: red, KINGS_DRAWN: DRAWN }),
    table('uint16_t', 'KINGS_LINES', lines),
    table('uint16_t', 'KINGS_NEIGHBOURS', neighbours.map(bitsOf)),
    table('uint8_t', 'KINGS_HORIZONS', horizons),
    '// The place of each set of three cells among all such sets.',
    table(
      'uint8_t',
      'KINGS_RANKS',
      upTo(512).map((bits) => Math.max(0, triples.indexOf(bits))),
    ),
    "// The plies to the end under best play, or KINGS_DRAWN and how many of the mover's moves lose.",
    table('uint8_t', 'KINGS_VALUES', values),
  ];
}

function echoTables(): string[] {
  const start = echo.startOf(upTo(echo.LONGEST + 1).map(() => 0));
  const showings = upTo(echo.LONGEST).map((last) => echo.showingOf({ ...start, length: last + 1 }));
  const soundOf = (cell: Cell, failure: 'wrong' | null): ReturnType<typeof echoEffects.sound> => {
    const from = { ...echo.startOf([cell]), now: echo.showingEnd(start) };
    return echoEffects.sound({ from, to: { ...from, failure }, move: [cell], atMs: from.now });
  };
  return [
    ...constants({
      ECHO_LONGEST: echo.LONGEST,
      ECHO_GOAL: echo.goalOf(start),
      ECHO_NO_REPEAT_STEPS: NO_REPEAT_STEPS,
      ECHO_PAUSE_MS: echo.PAUSE_MS,
      ECHO_PRESS_LIT_MS: echo.PRESS_LIT_MS,
      ECHO_TIMEOUT_MS: echo.deadlineOf(start) - echo.showingEnd(start),
      ECHO_CORRECTION_MS: echoEffects.CORRECTION_MS,
      ECHO_CORRECTION_BLINK_MS: echoEffects.CORRECTION_BLINK_MS,
    }),
    '// For each length: how long a cell is lit, and the time from one to the next.',
    table(
      'uint16_t',
      'ECHO_LIT_MS',
      showings.map(([first]) => (first ? first.until - first.at : 0)),
    ),
    table(
      'uint16_t',
      'ECHO_STEP_MS',
      showings.map(([, second]) => (second ? second.at - start.showAt : 0)),
    ),
    tunesTable(
      'ECHO_PRESS_TUNES',
      CELLS.map((cell) => soundOf(cell, null)),
    ),
    tunesTable(
      'ECHO_FAILURE_TUNES',
      CELLS.map((cell) => soundOf(cell, 'wrong')),
    ),
  ];
}

function molesTables(): string[] {
  const from = moles.startOf(1, []);
  const soundOf = (score: number, hit: boolean): ReturnType<typeof molesEffects.sound> => {
    const to = { ...from, score, presses: nine(() => ({ at: 0, hit })) };
    return molesEffects.sound({ from, to, move: [0], atMs: 0 });
  };
  const hits = upTo(from.moles.length + 1).map((score) => soundOf(score, true));
  const top = hits.findIndex((tune) => tune?.[0]?.hz === hits.at(-1)?.[0]?.hz);
  const firstUp = { from, to: { ...from, now: moles.FIRST_AT_MS }, atMs: moles.FIRST_AT_MS };
  return [
    ...constants({
      MOLES_GOAL: moles.GOAL,
      MOLES_MOST_AT_ONCE: moles.MOST_AT_ONCE,
      MOLES_COOLDOWN_MS: moles.COOLDOWN_MS,
      MOLES_FIRST_AT_MS: moles.FIRST_AT_MS,
      MOLES_FIRST_STAY_MS: moles.STAY_MS[0],
      MOLES_LAST_STAY_MS: moles.STAY_MS[1],
      MOLES_FIRST_GAP_MS: moles.GAP_MS[0],
      MOLES_LAST_GAP_MS: moles.GAP_MS[1],
      MOLES_LEAST_PERCENT: moles.UNEVEN.least,
      MOLES_PERCENT_STEPS: moles.UNEVEN.steps,
      MOLES_MARK_MS: molesEffects.MARK_MS,
      MOLES_TALLY_AFTER_MS: molesEffects.TALLY_AFTER_MS,
      MOLES_POINTS_PER_CELL: molesEffects.POINTS_PER_CELL,
      MOLES_TOP_HIT: top,
    }),
    tuneTable('MOLES_UP_TUNE', molesEffects.sound(firstUp)),
    tuneTable('MOLES_MISS_TUNE', soundOf(0, false)),
    tunesTable('MOLES_HIT_TUNES', hits.slice(0, top + 1)),
  ];
}

export function gameTables(): string[][] {
  return [
    CHIP_GAMES.flatMap(sharedTables),
    squaresTables(),
    kingsTables(),
    echoTables(),
    molesTables(),
  ];
}
