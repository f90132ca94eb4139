import {
  B1,
  B2,
  C1,
  C2,
  formatMove,
  nine,
  otherSide,
  pick,
  SIDE_NAMES,
  type Game,
  type Move,
  type Solution,
  type Strength,
} from 'ninelight/game';
import { afterLegal, kingAt, legalMoves, START, STEPS, type KingsPosition } from './position.ts';
import { kingsRules } from './rules.ts';
import { bestMoves, solveKings, topBy, valueOf } from './solver.ts';

type History = readonly KingsPosition[];

/** How many plies each opponent sees: easy only its own win, medium two moves of each side. */
export const HORIZON: Readonly<Record<Strength, number>> = {
  easy: 1,
  medium: 4,
  perfect: Infinity,
};

/** How many of the mover's moves lose. None, if the game has just been drawn by repetition. */
export function pitfalls(position: KingsPosition, earlier: History): number {
  if (kingsRules.outcome(position, earlier)) return 0;
  return legalMoves(position).filter(
    (move) => valueOf(afterLegal(position, move), [...earlier, position]).outcome === 'win',
  ).length;
}

/** The moves among which an opponent chooses at random. */
export function candidates(
  position: KingsPosition,
  strength: Strength,
  earlier: History = [],
): Move[] {
  const moves = bestMoves(position, earlier, HORIZON[strength]);
  if (strength !== 'perfect' || valueOf(position, earlier).outcome !== 'draw') return moves;
  return topBy(moves, (move) => pitfalls(afterLegal(position, move), [...earlier, position]));
}

function solve(position: KingsPosition): Solution {
  const { turn } = position;
  const { outcome, plies, best: moves } = solveKings(position);
  const best = moves.map(formatMove);
  const length = plies === 1 ? '1 ply' : `${plies} plies`;
  const verdict =
    outcome === 'draw' ? 'a draw' : `a ${outcome} for ${SIDE_NAMES[turn]} in ${length}`;
  const words =
    plies === 0 ? `${SIDE_NAMES[otherSide(turn)]} has won` : `${verdict}; best ${best.join(' ')}`;
  return { words, json: { outcome, plies, best } };
}

export const kings: Game<KingsPosition> = {
  id: 'kings',
  rules: kingsRules,
  look: (position) => nine((cell) => kingAt(position, cell) ?? 'dark'),
  modes: [{ id: 'match', stages: [{ deal: () => ({ position: START }) }] }],
  pieces: {
    green: { name: 'cell.king', shape: 'crown' },
    red: { name: 'cell.king', shape: 'mitre' },
  },
  lines: STEPS,
  reply: (position, strength, random, earlier) =>
    pick(candidates(position, strength, earlier), random),
  solve,
  examples: [
    { position: 'RRR/.../GGG g', move: [C1, B1], text: 'example.step' },
    { position: 'RRR/G.G/.G. g', move: [C2, B2], text: 'example.line' },
  ],
  translations: () => import('./languages.ts'),
  texts: {
    'game.kings': 'Three Kings',
    'game.kings.rule1': 'Press a king, then an empty point next to it along a line.',
    'game.kings.rule2': 'Three in a line wins, except on the top and bottom rows.',
    'game.kings.message.select': '{side}, choose a king.',
    'game.kings.refusal.not_yours': 'Choose one of your own kings first.',
    'game.kings.refusal.no_move': 'A king moves one step along a line, to an empty point.',
    'game.kings.end.draw': 'A draw: the same position came up three times.',
    'cell.king': '{side} king',
    'example.step': 'Step along a line',
    'example.line': 'Three in a line wins',
  },
};
