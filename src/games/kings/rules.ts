import {
  otherSide,
  withCleanText,
  type Move,
  type Outcome,
  type Rules,
  type Side,
  type Verdict,
} from 'ninelight/game';
import { formatKings, parseKings } from './notation.ts';
import { afterLegal, keyOf, legalMoves, lineOf, type KingsPosition } from './position.ts';
import { bestMoves, valueOf } from './solver.ts';

type History = readonly KingsPosition[];

function play(position: KingsPosition, move: Move): KingsPosition | undefined {
  const legal = legalMoves(position).some(([from, to]) => from === move[0] && to === move[1]);
  return legal ? afterLegal(position, move) : undefined;
}

function outcome(position: KingsPosition, earlier: History): Outcome | undefined {
  const winner = otherSide(position.turn);
  const line = lineOf(position, winner);
  if (line) return { result: 'won', winner, line };
  const seenBefore = earlier.filter((other) => keyOf(other) === keyOf(position)).length;
  return seenBefore >= 2 ? { result: 'draw' } : undefined;
}

/** Three Kings, by Bo Ye. The draw by repetition is ours, and needs the `earlier` positions. */
export const kingsRules = {
  parse: withCleanText(parseKings),
  format: formatKings,
  moves: legalMoves,
  play,
  outcome,
  best: (position: KingsPosition, earlier?: History): readonly Move[] =>
    bestMoves(position, earlier),
  turn: (position: KingsPosition): Side => position.turn,
  verdict: (position: KingsPosition, earlier?: History): Verdict =>
    valueOf(position, earlier).outcome,
} satisfies Rules<KingsPosition>;
