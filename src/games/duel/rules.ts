import {
  accept,
  CELL_NAMES,
  CELLS,
  columnOf,
  EVERY_KEY,
  keyMoves,
  otherSide,
  parseCell,
  pick,
  randomFor,
  reject,
  rowOf,
  SIDES,
  withCleanText,
  type Cell,
  type Move,
  type Outcome,
  type Parsed,
  type Rules,
  type Side,
} from 'ninelight/game';

export const GOAL = 5;
const SHORTEST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 3600;
/** How long a signal stays lit if nobody presses. */
const SIGNAL_MS = 2500;
/** Keys do nothing while a point is shown, so the slower player's press is no false start. */
const POINT_MS = 1300;

const NOTATION = /^(?:([0-5]) *[-–:] *([0-5]) +)?(?:seed +)?(\d{1,10})(?: +lit +([a-c]2))?$/i;

interface Point {
  /** Null in a dead heat. */
  readonly side: Side | null;
  readonly why: 'first' | 'early' | 'wrong' | 'tie';
  readonly key: Cell;
  readonly at: number;
}

/** Times are on the round's clock. Green has the left column, and red the right. */
export interface DuelPosition {
  readonly seed: number;
  readonly scores: Readonly<Record<Side, number>>;
  /** How many signals have been drawn before this one. */
  readonly count: number;
  readonly signal: Cell;
  readonly signalAt: number;
  readonly point: Point | null;
  readonly now: number;
}

export function sideOf(cell: Cell): Side | undefined {
  return (['green', undefined, 'red'] as const)[columnOf(cell)];
}

/** With no side, the middle column. */
function keysOf(side: Side | undefined): Cell[] {
  return CELLS.filter((cell) => sideOf(cell) === side);
}

/** A seed must give the same signals in every release. */
export function beforeSignal(
  seed: number,
  scores = { green: 0, red: 0 },
  count = 0,
  now = 0,
): DuelPosition {
  const random = randomFor('duel', seed, count);
  const signalAt = now + SHORTEST_WAIT_MS + random(LONGEST_WAIT_MS - SHORTEST_WAIT_MS);
  const signal = pick(keysOf(undefined), random);
  return { seed, scores, count, signal, signalAt, point: null, now };
}

function winnerOf({ scores }: DuelPosition): Side | undefined {
  return SIDES.find((side) => scores[side] >= GOAL);
}

export function phaseOf(position: DuelPosition): 'wait' | 'go' | 'point' | 'over' {
  if (position.point) return 'point';
  if (winnerOf(position)) return 'over';
  return position.now < position.signalAt ? 'wait' : 'go';
}

function scored(position: DuelPosition, side: Side, by: number, point: Point): DuelPosition {
  return { ...position, point, scores: { ...position.scores, [side]: position.scores[side] + by } };
}

function play(position: DuelPosition, move: Move): DuelPosition | undefined {
  const { point, signal, signalAt, now: at } = position;
  const [key] = move;
  const side = sideOf(key);
  if (move.length !== 1 || !side || phaseOf(position) === 'over') return undefined;
  const why = at < signalAt ? 'early' : rowOf(key) === rowOf(signal) ? 'first' : 'wrong';
  const scorer = why === 'first' ? side : otherSide(side);
  if (!point) return scored(position, scorer, 1, { side: scorer, why, key, at });
  // Keys that go down together arrive in reading order, which must not favour a side.
  if (point.at !== at || point.side !== otherSide(scorer) || sideOf(point.key) === side)
    return undefined;
  return scored(position, point.side, -1, { side: null, why: 'tie', key, at });
}

function nextChange(position: DuelPosition): number {
  const { point, signalAt } = position;
  if (point) return point.at + POINT_MS;
  if (winnerOf(position)) return Infinity;
  return phaseOf(position) === 'wait' ? signalAt : signalAt + SIGNAL_MS;
}

function advance(position: DuelPosition, now: number): DuelPosition {
  const { seed, scores, count } = position;
  const goesOn = phaseOf(position) === 'wait' || now < nextChange(position);
  return goesOn ? { ...position, now } : beforeSignal(seed, scores, count + 1, now);
}

function outcome(position: DuelPosition): Outcome | undefined {
  const winner = position.point ? undefined : winnerOf(position);
  return winner && { result: 'won', winner, line: keysOf(winner) };
}

/** For attract mode: the right key, of a side that the seed chooses. */
function best(position: DuelPosition): Move[] {
  if (phaseOf(position) !== 'go') return [];
  const side = pick(SIDES, randomFor('quicker', position.seed, position.count));
  return keyMoves(keysOf(side).filter((key) => rowOf(key) === rowOf(position.signal)));
}

function parse(text: string): Parsed<DuelPosition> {
  const [, green = 0, red = 0, seed, lit = ''] = NOTATION.exec(text) ?? [];
  if (seed === undefined)
    return reject('Write a seed, such as 42, or scores of up to 5 and a seed: "2-0 seed 42".');
  const start = beforeSignal(Number(seed), { green: Number(green), red: Number(red) });
  const signal = parseCell(lit);
  return accept(signal === undefined ? start : { ...start, signal, signalAt: 0 });
}

function format(position: DuelPosition): string {
  const { scores, seed, signal } = position;
  const lit = phaseOf(position) === 'go' ? ` lit ${CELL_NAMES[signal]}` : '';
  return `${scores.green}-${scores.red} seed ${seed}${lit}`;
}

export const rules: Rules<DuelPosition> = {
  parse: withCleanText(parse),
  format,
  moves: (position) => EVERY_KEY.filter((move) => play(position, move)),
  play,
  outcome,
  best,
  nextChange,
  advance,
};
