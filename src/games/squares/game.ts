import {
  A1,
  A2,
  B2,
  dim,
  formatRows,
  nine,
  PALETTES,
  pressSolution,
  type Game,
  type Look,
  type Nine,
  type PanelRow,
  type PlainLook,
  type RoundView,
} from 'ninelight/game';
import { MODES } from './modes.ts';
import type { SquaresPosition, StateCount } from './position.ts';
import { squaresRules } from './rules.ts';
import { solveSquares } from './solver.ts';
import { TEXTS } from './texts.ts';

const LOOKS: Readonly<Record<StateCount, readonly PlainLook[]>> = {
  2: ['dark', 'lit'],
  3: ['dark', 'half', 'lit'],
};

const UNLIT_TARGET = 0.3;

/** A pattern is drawn into the position, dim where it is still dark, so that the LEDs show both. */
function look({ cells, states, target }: SquaresPosition, palette = PALETTES.standard): Nine<Look> {
  return nine((cell) => {
    const look = LOOKS[states][cells[cell]] ?? 'dark';
    if (!target[cell]) return look;
    const [share, symbol] = look === 'dark' ? [UNLIT_TARGET, 'o'] : [1, '@'];
    return { look, colour: dim(palette.target, share), symbol, name: 'cell.wanted' };
  });
}

function panel({ position: { target }, palette, say }: RoundView<SquaresPosition>): PanelRow[] {
  const board = nine((cell): Look => (target[cell] ? palette.target : 'dark'));
  return target.some(Boolean) ? [{ text: say('stat.target'), board }] : [];
}

/** The lesson describes the key that is marked now, which can change after a wrong press. */
function prompt({ mode, topic, position, say }: RoundView<SquaresPosition>): string | undefined {
  if (mode !== 'lesson') return undefined;
  const presses = solveSquares(position);
  if (topic === 'alone') {
    const left = presses.length;
    return left === 2 ? say('stage.alone.prompt') : say('stage.alone.left', { left });
  }
  const [marked = B2] = presses;
  return say(`stage.${marked === B2 ? 'centre' : marked % 2 === 0 ? 'corner' : 'side'}.prompt`);
}

export const squares: Game<SquaresPosition> = {
  id: 'squares',
  rules: squaresRules,
  look,
  panel,
  modes: MODES,
  translations: () => import('./languages.ts'),
  texts: TEXTS,
  words: { prompt },
  solve: (position) => pressSolution(solveSquares(position)),
  goal: ({ target }) => (target.some(Boolean) ? formatRows(target) : undefined),
  examples: [
    { position: '110/110/000', move: [A1], text: 'example.corner' },
    { position: '111/000/000', move: [A2], text: 'example.side' },
    { position: '010/111/010', move: [B2], text: 'example.centre' },
  ],
};
