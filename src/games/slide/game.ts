import {
  A3,
  B2,
  B3,
  C3,
  CELL_NAMES,
  mix,
  nine,
  PALETTES,
  pressSolution,
  WHITE,
  type Change,
  type Frame,
  type Game,
  type Look,
  type Nine,
  type PaletteName,
  type Rgb,
  type RoundView,
  type Stage,
  type Tune,
} from 'ninelight/game';
import { dealAt, GAP, gapOf, slideRules, solution, SOLVED, type Tiles } from './rules.ts';

/** By tile: the rainbow, or for the colour-blind a run from deep blue through white to amber. */
const COLOURS: Readonly<Record<PaletteName, readonly Rgb[]>> = {
  standard: [
    [255, 0, 0],
    [255, 130, 0],
    [255, 240, 0],
    [0, 255, 0],
    [0, 255, 255],
    [0, 80, 255],
    [160, 40, 255],
    [255, 130, 200],
  ],
  'colour-blind': [
    [0, 30, 190],
    [0, 130, 255],
    [120, 205, 255],
    [255, 255, 255],
    [255, 240, 150],
    [255, 225, 0],
    [235, 140, 0],
    [150, 65, 0],
  ],
};

/** By tile: one octave of C major. */
const PITCHES = [523, 587, 659, 698, 784, 880, 988, 1047];
const SCALE_STEP_MS = 110;
const HOME_MS = 350;

function look(tiles: Tiles, palette = PALETTES.standard): Nine<Look> {
  return nine((cell) => {
    const colour = COLOURS[palette.name][tiles[cell] - 1];
    return colour ? { look: colour, label: String(tiles[cell]) } : 'dark';
  });
}

/** A tile gleams as it comes home, which shows the goal to a player with no screen. */
function lights(still: Frame, view: RoundView<Tiles>): Frame | undefined {
  const { position, change, end, effects, moment } = view;
  if (!change || effects !== 'full') return undefined;
  if (end) {
    const step = Math.floor(9 * moment.progress(end.atMs, 9 * SCALE_STEP_MS));
    if (end.result !== 'won' || step === 9) return undefined;
    return nine((cell) => mix(still[cell], WHITE, cell === step - 1 ? 0.7 : 0));
  }
  const to = gapOf(change.from);
  const left = position[to] === SOLVED[to] ? 1 - moment.progress(change.atMs, HOME_MS) : 0;
  if (left === 0) return undefined;
  return nine((cell) => mix(still[cell], WHITE, cell === to ? 0.7 * left : 0));
}

function sound({ from, to }: Change<Tiles>): Tune {
  const cell = gapOf(from);
  const hz = PITCHES[to[cell] - 1] ?? 0;
  const home = to[cell] === SOLVED[cell] ? [{ hz: 2 * hz, ms: 60 }] : [];
  return [{ hz, ms: 50 }, ...home];
}

function announce({ position, change, say }: RoundView<Tiles>): string {
  if (change) {
    const [to, gap] = [gapOf(change.from), gapOf(position)];
    return say('slide.moved', { tile: position[to], cell: CELL_NAMES[to], gap: CELL_NAMES[gap] });
  }
  const names = position.map((tile) => (tile === GAP ? say('slide.gap') : tile));
  return [0, 3, 6].map((first) => names.slice(first, first + 3).join(', ')).join('; ');
}

function stage(moves: number, seconds?: number): Stage<Tiles> {
  return {
    suits: ({ deadKeys, colour }) => colour && deadKeys.length === 0,
    deal: (random) => ({
      position: dealAt(moves, random),
      rules: seconds ? { timeLimitMs: 1000 * seconds } : {},
    }),
  };
}

export const slide: Game<Tiles> = {
  id: 'slide',
  rules: slideRules,
  look,
  modes: [
    { id: 'classic', key: { cell: B2, tint: 'blue' }, ranking: 'time', stages: [stage(10)] },
    {
      id: 'campaign',
      key: { cell: A3, tint: 'orange' },
      campaign: true,
      stages: [
        stage(3, 45),
        stage(5, 45),
        stage(8, 60),
        stage(12, 90),
        stage(16, 120),
        stage(20, 150),
      ],
    },
  ],
  pieces: { lit: { name: 'slide.tile' }, dark: { name: 'slide.gap' } },
  panel: ({ palette, say }) => [{ text: say('slide.goal'), board: look(SOLVED, palette) }],
  words: { prompt: ({ say }) => say('slide.prompt'), announce },
  lights,
  sound,
  tunes: {
    // A getter, because a game runs no code until it is played.
    get win(): Tune {
      return PITCHES.map((hz) => ({ hz, ms: SCALE_STEP_MS }));
    },
  },
  solve: (tiles) => pressSolution(solution(tiles)),
  examples: [
    { position: '123/4.5/786', move: [B3], text: 'slide.example.move' },
    { position: '123/45./786', move: [C3], text: 'slide.example.goal' },
  ],
  texts: {
    'game.slide': 'Sliding Tiles',
    'game.slide.rule1': 'Press a tile next to the gap to slide it.',
    'game.slide.rule2': 'Put the tiles in order from 1 to 8, with the gap last.',
    'game.slide.refusal.no_move': 'Only a tile next to the gap can slide.',
    'slide.example.move': 'A tile slides into the gap',
    'slide.example.goal': 'All in order wins',
    'slide.prompt': 'Slide the tiles into order.',
    'slide.goal': 'Goal',
    'slide.tile': 'tile',
    'slide.gap': 'gap',
    'slide.moved': '{tile} to {cell}. The gap is at {gap}.',
  },
  translations: () => import('./languages.ts'),
};
