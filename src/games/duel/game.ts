import {
  A1,
  B3,
  C1,
  CELL_NAMES,
  dim,
  nine,
  PALETTES,
  rowOf,
  WHITE,
  RING,
  type Cell,
  type Change,
  type Frame,
  type Game,
  type Look,
  type Nine,
  type Palette,
  type RoundView,
  type Side,
  type Stage,
  type Tune,
  type Words,
} from 'ninelight/game';
import { GOAL, phaseOf, rules, sideOf, beforeSignal, type DuelPosition } from './rules.ts';

/** The signal's pitch by row, so that it can be played by ear. */
const SIGNAL_HZ = [1568, 1047, 659];
const COLUMN_GLOW = 0.14;
/** The scores stay well under the signal, which must catch the eye. */
const SCORE_GLOW = 0.5;
const MATCH_POINT_MS = 1000;

const stage: Stage<DuelPosition> = {
  suits: ({ deadKeys }) => !deadKeys.some(sideOf),
  deal: (random) => ({ position: beforeSignal(random(1_000_000_000)) }),
};

/** A column fills from the bottom with its side's points. */
function holdsPoint({ scores }: DuelPosition, side: Side, cell: Cell): boolean {
  return scores[side] >= 3 - rowOf(cell);
}

const SHAPES = { green: 'disc', red: 'diamond' } as const;

/** A column has three cells, so a fourth point changes their look, which makes lamps blink. */
function pointLook({ scores }: DuelPosition, side: Side, palette: Palette): Look {
  const isFourth = scores[side] === GOAL - 1;
  const look = { colour: palette.sides[side], shape: SHAPES[side], name: `duel.${side}` };
  return isFourth
    ? { ...look, look: 'half', shape: 'crown', symbol: 'W' }
    : { ...look, look: 'lit', symbol: '@' };
}

/** A new point lights its row from the middle to the scorer. */
function look(position: DuelPosition, palette: Palette = PALETTES.standard): Nine<Look> {
  const { point, signal } = position;
  return nine((cell): Look => {
    const side = sideOf(cell);
    if (point) {
      if (rowOf(cell) !== rowOf(point.key)) return 'dark';
      if (!point.side) return side ?? 'dark';
      return !side || side === point.side ? point.side : 'dark';
    }
    if (!side) return phaseOf(position) === 'go' && cell === signal ? WHITE : 'dark';
    return holdsPoint(position, side, cell) ? pointLook(position, side, palette) : 'dark';
  });
}

/** Each column glows in its player's colour, and pulses at match point. */
function lights(still: Frame, view: RoundView<DuelPosition>): Frame | undefined {
  const { position, moment, effects, palette, end } = view;
  if (end) return undefined;
  if (effects === 'off' || position.point) return still;
  return nine((cell) => {
    const side = sideOf(cell);
    if (!side) return still[cell];
    if (!holdsPoint(position, side, cell)) return dim(palette.sides[side], COLUMN_GLOW);
    if (position.scores[side] < GOAL - 1) return dim(still[cell], SCORE_GLOW);
    const pulse = effects === 'full' ? moment.wave(0, MATCH_POINT_MS) : 1;
    return dim(still[cell], SCORE_GLOW + 0.3 * pulse);
  });
}

/** A point sounds low for the left and high for the right. A mistake buzzes first. */
function sound({ to, move }: Change<DuelPosition>): Tune | undefined {
  if (phaseOf(to) === 'go') return [{ hz: SIGNAL_HZ[rowOf(to.signal)] ?? 0, ms: 120 }];
  if (!move || !to.point) return undefined;
  const { side, why } = to.point;
  const buzz = why === 'first' ? [] : [{ hz: 147, ms: 250 }];
  const cheer = { green: [392, 523], red: [880, 1175] };
  return [...buzz, ...(side ? cheer[side] : []).map((hz) => ({ hz, ms: 110 }))];
}

function pointWords({ position, say }: RoundView<DuelPosition>): string | undefined {
  const { point, signalAt } = position;
  if (!point) return undefined;
  const side = point.side ? say(`duel.${point.side}`) : '';
  return say(`duel.${point.why}`, { side, ms: point.at - signalAt });
}

function scoreWords({ position: { scores }, say }: RoundView<DuelPosition>): string {
  return say('duel.score', { left: scores.green, right: scores.red });
}

const words: Words<DuelPosition> = {
  prompt(view) {
    const { position, say } = view;
    if (phaseOf(position) === 'go') return say('duel.go');
    const deciding = Object.values(position.scores).includes(GOAL - 1);
    return pointWords(view) ?? say(deciding ? 'duel.match_point' : 'duel.wait');
  },
  announce(view) {
    const { position } = view;
    if (position.point) return `${pointWords(view)} ${scoreWords(view)}`;
    return phaseOf(position) === 'go' ? CELL_NAMES[position.signal] : '';
  },
  ending({ position: { scores }, end, say }) {
    if (!end?.winner) return undefined;
    const lost = Math.min(scores.green, scores.red);
    return say('duel.won', { side: say(`duel.${end.winner}`), won: GOAL, lost });
  },
};

export const duel: Game<DuelPosition> = {
  id: 'duel',
  rules,
  look,
  keys: () => RING.filter(sideOf),
  modes: [{ id: 'match', stages: [stage] }],
  pieces: {
    green: { name: 'duel.green' },
    red: { name: 'duel.red' },
    lit: { name: 'duel.signal', shape: 'star', symbol: '*' },
  },
  // Empty until the first point, which leaves room for the examples.
  panel: (view) => (Object.values(view.position.scores).some(Boolean) ? [scoreWords(view)] : []),
  words,
  lights,
  sound,
  examples: [
    { position: '1 lit A2', move: [A1], text: 'duel.example.left' },
    { position: '1 lit B2', move: [B3], text: 'duel.example.right' },
    { position: '1', move: [C1], text: 'duel.example.early' },
  ],
  translations: () => import('./languages.ts'),
  texts: {
    'game.duel': 'Duel',
    'game.duel.rule1':
      'For two, one on each side. When the middle lights, press your key in that row.',
    'game.duel.rule2': 'Too early or the wrong row scores for the other. First to five wins.',
    'duel.green': 'Left',
    'duel.red': 'Right',
    'duel.signal': 'signal',
    'duel.example.left': 'Left is first, and scores',
    'duel.example.right': 'Right is first, and scores',
    'duel.example.early': 'A false start scores for the other',
    'duel.wait': 'Wait for the middle to light…',
    'duel.match_point': 'Match point. Wait for it…',
    'duel.go': 'Now!',
    'duel.first': '{side} scores, in {ms} ms.',
    'duel.early': 'False start! {side} scores.',
    'duel.wrong': 'Wrong row! {side} scores.',
    'duel.tie': 'Both at once! No point.',
    'duel.score': 'Left {left}, Right {right}',
    'duel.won': '{side} wins, {won} to {lost}!',
  },
};
