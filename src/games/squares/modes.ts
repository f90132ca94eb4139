import {
  A1,
  A2,
  A3,
  B1,
  B2,
  B3,
  C1,
  C2,
  C3,
  CELLS,
  formatRows,
  nine,
  pick,
  type Cell,
  type Game,
  type Random,
  type RoundRules,
  type Stage,
} from 'ninelight/game';
import { ALL_DARK, isSolved, press, type SquaresPosition, type StateCount } from './position.ts';
import { solveSquares } from './solver.ts';

// A seed must deal the same boards in every release: do not change how `random` is used here.

const CLASSIC_MS = 30_000;
const LONG_MS = 45_000;
const LONGEST_MS = 60_000;

const PATTERNS = [
  [0, 1, 0, 1, 1, 1, 0, 1, 0],
  [1, 0, 1, 0, 1, 0, 1, 0, 1],
  [1, 1, 1, 1, 0, 1, 1, 1, 1],
  [0, 1, 0, 1, 0, 1, 0, 1, 0],
  [1, 1, 1, 0, 1, 0, 0, 1, 0],
] as const;

interface Recipe {
  readonly presses: number;
  readonly rules?: RoundRules;
  readonly keys?: readonly Cell[];
  readonly states?: StateCount;
  readonly pattern?: boolean;
  readonly cross?: boolean;
}

/** Every press that a solution may hold. With three states a key can be needed twice. */
function pressesFor({ keys = CELLS, states = 2 }: Recipe, deadKeys: readonly Cell[]): Cell[] {
  return keys.flatMap((key) => (deadKeys.includes(key) ? [] : Array<Cell>(states - 1).fill(key)));
}

/** Works back from the goal by random presses. Solutions are unique, so the board needs exactly those. */
function scrambled(
  goal: SquaresPosition,
  unused: Cell[],
  count: number,
  random: Random,
): SquaresPosition {
  let position = goal;
  for (let made = 0; made < count; made++) {
    for (const key of unused.splice(random(unused.length), 1))
      position = press(position, key, goal.states - 1);
  }
  return position;
}

function stage(topic: string, recipe: Recipe): Stage<SquaresPosition> {
  const { states = 2, pattern, cross } = recipe;
  return {
    topic,
    // A pattern is drawn into the position in a second colour.
    suits: ({ deadKeys, colour }) =>
      pressesFor(recipe, deadKeys).length >= recipe.presses && (colour || !pattern),
    deal(random, deadKeys = []) {
      const target = pattern ? pick(PATTERNS, random) : ALL_DARK;
      const goal = { cells: target, target, states, ...(cross && { cross }) };
      return {
        position: scrambled(goal, pressesFor(recipe, deadKeys), recipe.presses, random),
        rules: {
          ...recipe.rules,
          ...(states !== 2 && { states }),
          ...(cross && { cross }),
          ...(pattern && { target: formatRows(target) }),
        },
      };
    },
  };
}

function guided(topic: string, keys: readonly Cell[]): Stage<SquaresPosition> {
  return { ...stage(topic, { presses: 1, keys }), guided: true };
}

const classic: Stage<SquaresPosition> = {
  suits: ({ deadKeys }) => deadKeys.length < CELLS.length,
  deal(random, deadKeys = []) {
    const bits = 1 + random(511);
    const cells = nine((cell) => (bits >> cell) & 1);
    const drawn: SquaresPosition = { cells, target: ALL_DARK, states: 2 };
    // The presses of dead keys are made for the player.
    const position = solveSquares(drawn)
      .filter((key) => deadKeys.includes(key))
      .reduce((before, key) => press(before, key), drawn);
    if (isSolved(position)) return classic.deal(random, deadKeys);
    return { position, rules: { timeLimitMs: CLASSIC_MS } };
  },
};

export const MODES: Game<SquaresPosition>['modes'] = [
  {
    id: 'classic',
    key: { cell: B2, tint: 'blue' },
    ranking: 'time',
    rankedFrom: 4,
    stages: [classic],
  },
  {
    id: 'lesson',
    key: { cell: A1, tint: 'green' },
    stages: [
      guided('corner', [A1, A3, C1, C3]),
      guided('side', [A2, B1, B3, C2]),
      guided('centre', [B2]),
      stage('alone', { presses: 2 }),
    ],
  },
  {
    id: 'campaign',
    key: { cell: A3, tint: 'orange' },
    campaign: true,
    stages: [
      stage('plain', { presses: 1, rules: { timeLimitMs: CLASSIC_MS } }),
      stage('plain', { presses: 2, rules: { timeLimitMs: CLASSIC_MS } }),
      stage('plain', { presses: 3, rules: { timeLimitMs: CLASSIC_MS } }),
      stage('plain', { presses: 4, rules: { timeLimitMs: CLASSIC_MS } }),
      stage('limit', { presses: 3, rules: { timeLimitMs: LONG_MS, pressLimit: 5 } }),
      stage('limit', { presses: 4, rules: { timeLimitMs: LONG_MS, pressLimit: 4 } }),
      stage('target', { presses: 2, pattern: true, rules: { timeLimitMs: LONG_MS } }),
      stage('target', { presses: 4, pattern: true, rules: { timeLimitMs: LONG_MS } }),
      stage('memory', { presses: 2, rules: { timeLimitMs: LONG_MS, fadeAfterMs: 4000 } }),
      stage('memory', { presses: 3, rules: { timeLimitMs: LONG_MS, fadeAfterMs: 4000 } }),
      stage('three', { presses: 3, states: 3, rules: { timeLimitMs: LONGEST_MS } }),
      stage('three', { presses: 5, states: 3, rules: { timeLimitMs: LONGEST_MS } }),
    ],
  },
  {
    id: 'daily',
    key: { cell: C3, tint: 'violet' },
    daily: true,
    stages: [stage('daily', { presses: 5, rules: { timeLimitMs: LONGEST_MS } })],
  },
  {
    id: 'cross',
    key: { cell: C2, tint: 'yellow' },
    ranking: 'time',
    stages: [stage('cross', { presses: 4, cross: true, rules: { timeLimitMs: LONGEST_MS } })],
    examples: [
      { position: '110/100/000', move: [A1], text: 'example.cross.corner' },
      { position: '111/010/000', move: [A2], text: 'example.cross.side' },
      { position: '010/111/010', move: [B2], text: 'example.centre' },
    ],
  },
];
