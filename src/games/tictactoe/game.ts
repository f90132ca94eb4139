import {
  C3,
  dim,
  formatMove,
  mix,
  nine,
  WHITE,
  type Change,
  type Frame,
  type Game,
  type RoundView,
  type Solution,
  type Tune,
} from 'ninelight/game';
import { reply, tictactoeRules, type Marks } from './rules.ts';

const GLEAM_MS = 300;
const OPENING_MS = 900;

/** The empty board glows once in the first side's colour, and each new mark lands with a gleam. */
function lights(still: Frame, view: RoundView<Marks>): Frame | undefined {
  const { position, change, end, effects, moment, palette } = view;
  if (end || effects !== 'full') return undefined;
  const left = 1 - moment.progress(change?.atMs ?? 0, change ? GLEAM_MS : OPENING_MS);
  if (left === 0) return undefined;
  if (!change) {
    const glow = dim(palette.sides[tictactoeRules.turn(position)], 0.28 * left);
    return nine((cell) => (position[cell] === 'dark' ? glow : still[cell]));
  }
  return nine((cell) => mix(still[cell], WHITE, cell === change.move?.[0] ? 0.6 * left : 0));
}

/** Two quick strokes for a cross, and one round note for a nought. Both rise as the board fills. */
function sound({ from }: Change<Marks>): Tune {
  const hz = Math.round(523 * 2 ** (from.filter((mark) => mark !== 'dark').length / 12));
  if (tictactoeRules.turn(from) === 'red') return [{ hz, ms: 140 }];
  const stroke = { hz: 2 * hz, ms: 40 };
  return [stroke, { hz: 0, ms: 40 }, stroke];
}

function solve(marks: Marks): Solution {
  const outcome = tictactoeRules.verdict(marks);
  const best = tictactoeRules.best(marks).map(formatMove);
  const mover = tictactoeRules.turn(marks) === 'green' ? 'X' : 'O';
  const verdict = outcome === 'draw' ? 'a draw' : `a ${outcome} for ${mover}`;
  return {
    words: best.length > 0 ? `${verdict}; best ${best.join(' ')}` : verdict,
    json: { outcome, best },
  };
}

export const tictactoe: Game<Marks> = {
  id: 'tictactoe',
  rules: tictactoeRules,
  look: (marks) => marks,
  modes: [{ id: 'match', stages: [{ deal: () => ({ position: nine(() => 'dark') }) }] }],
  pieces: {
    green: { name: 'tictactoe.cross', shape: 'cross', symbol: 'X' },
    red: { name: 'tictactoe.nought', shape: 'ring', symbol: 'O' },
  },
  reply,
  lights,
  sound,
  solve,
  examples: [{ position: 'XO./.XO/...', move: [C3], text: 'tictactoe.example' }],
  texts: {
    'game.tictactoe': 'Noughts and Crosses',
    'game.tictactoe.rule1': 'Take turns to press an empty cell.',
    'game.tictactoe.rule2': 'Three in a line wins: across, down or corner to corner.',
    'game.tictactoe.refusal.no_move': 'That cell is taken.',
    'tictactoe.cross': 'Cross',
    'tictactoe.nought': 'Nought',
    'tictactoe.example': 'Three in a line wins',
  },
  translations: () => import('./languages.ts'),
};
