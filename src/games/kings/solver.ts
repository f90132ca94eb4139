import type { Move, Verdict } from 'ninelight/game';
import { afterLegal, keyOf, legalMoves, START, type KingsPosition } from './position.ts';

/** For the side to move, under best play. */
export interface Value {
  readonly outcome: Verdict;
  /** To the end of the game; null for a draw. */
  readonly plies: number | null;
}

/** The positions that are won or lost, by key. All others are drawn. */
type Values = ReadonlyMap<number, Value>;

interface Node {
  readonly parents: number[];
  readonly moveCount: number;
}

const DRAW: Value = { outcome: 'draw', plies: null };
const MAX_CACHED_TABLES = 16;

let graph: ReadonlyMap<number, Node> | undefined;
const tables = new Map<string, Values>();

/** Every position that the notation accepts can be reached from the start. */
function explore(): Map<number, Node> {
  const nodes = new Map<number, Node>();
  const found = new Map([[keyOf(START), { position: START, parents: Array<number>() }]]);
  for (const [key, { position, parents }] of found) {
    const children = legalMoves(position).map((move) => afterLegal(position, move));
    nodes.set(key, { parents, moveCount: children.length });
    for (const child of children) {
      const entry = found.get(keyOf(child)) ?? { position: child, parents: [] };
      found.set(keyOf(child), entry);
      entry.parents.push(key);
    }
  }
  return nodes;
}

/** Works back from the finished games, nearest first, so wins come out fastest and losses slowest. */
function solveAll(drawn: readonly number[]): Values {
  graph ??= explore();
  const values = new Map<number, { outcome: Verdict; plies: number }>();
  const losingMoves = new Map<number, number>();
  for (const [key, { moveCount }] of graph) {
    if (moveCount === 0) values.set(key, { outcome: 'loss', plies: 0 });
  }
  for (const [key, { outcome, plies }] of values) {
    for (const parent of graph.get(key)?.parents ?? []) {
      if (values.has(parent) || drawn.includes(parent)) continue;
      if (outcome === 'win') {
        losingMoves.set(parent, (losingMoves.get(parent) ?? 0) + 1);
        if (losingMoves.get(parent) !== graph.get(parent)?.moveCount) continue;
      }
      values.set(parent, { outcome: outcome === 'win' ? 'loss' : 'win', plies: plies + 1 });
    }
  }
  return values;
}

/**
 * The values of the positions that may follow these. One that has come up twice is a draw when it
 * comes again. No other repetition matters, since a fastest win never repeats a position.
 */
function valuesAfter(seen: readonly KingsPosition[]): Values {
  const keys = seen.map(keyOf);
  const twice = keys.filter((key, index) => keys.indexOf(key) < index);
  const values = tables.get(twice.join()) ?? solveAll(twice);
  if (tables.size >= MAX_CACHED_TABLES) tables.clear();
  tables.set(twice.join(), values);
  return values;
}

/** With no `earlier` positions, repetition is ignored. */
export function valueOf(position: KingsPosition, earlier: readonly KingsPosition[] = []): Value {
  return valuesAfter(earlier).get(keyOf(position)) ?? DRAW;
}

export function topBy<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const measures = items.map(measure);
  const top = Math.max(...measures);
  return items.filter((_, index) => measures[index] === top);
}

/**
 * The fastest wins, else all that draw, else the slowest losses. Endings more than `horizon` plies
 * away, the move included, are not seen and count as draws.
 */
export function bestMoves(
  position: KingsPosition,
  earlier: readonly KingsPosition[] = [],
  horizon = Infinity,
): Move[] {
  const values = valuesAfter([...earlier, position]);
  return topBy(legalMoves(position), (move) => {
    const { outcome, plies } = values.get(keyOf(afterLegal(position, move))) ?? DRAW;
    if (plies === null || plies >= horizon) return 0;
    return (outcome === 'loss' ? 1 : -1) / (plies + 1);
  });
}

export function solveKings(position: KingsPosition): Value & { readonly best: readonly Move[] } {
  return { ...valueOf(position), best: bestMoves(position) };
}
