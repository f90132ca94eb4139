import {
  accept,
  CELL_NAMES,
  CELLS,
  formatRows,
  keyMoves,
  parseRows,
  reject,
  withCleanText,
  type Cell,
  type Move,
  type Nine,
  type Parsed,
  type Rules,
} from 'ninelight/game';

/** 0 is the odd one. */
export type Card = 0 | 1 | 2 | 3 | 4;

export const PACK: readonly Card[] = [0, 1, 1, 2, 2, 3, 3, 4, 4];
const PAIR_COUNT = 4;
/** How long two cards that differ stay up, unless the next turn begins sooner. */
const SHOWN_MS = 1100;

const ADVICE = 'Write 1 to 4 twice each, and 0 for the odd one, as in 123/401/234.';
const IN_PLAY = /^(.*?) +turns +(\d{1,4})(?: +up((?: +[a-c][1-3])+))?$/i;

/** Times are on the round's clock. */
export interface PairsPosition {
  readonly cards: Nine<Card>;
  readonly found: readonly Cell[];
  /** The cards of this turn that are up and unmatched. */
  readonly turned: readonly Cell[];
  readonly seen: readonly Cell[];
  readonly turns: number;
  /** Whether a turn has failed that a perfect memory would have played otherwise. */
  readonly forgot: boolean;
  readonly now: number;
  readonly hideAt: number;
}

export function startOf(cards: Nine<Card>): PairsPosition {
  return { cards, found: [], turned: [], seen: [], turns: 0, forgot: false, now: 0, hideAt: 0 };
}

function partnerAmong(cards: Nine<Card>, cell: Cell, others: readonly Cell[]): Cell | undefined {
  return others.find((other) => other !== cell && cards[other] === cards[cell]);
}

export function isComplete({ found }: PairsPosition): boolean {
  return found.length === 2 * PAIR_COUNT;
}

/** The card that waits for its partner. */
function firstOf({ turned }: PairsPosition): Cell | undefined {
  return turned.length === 1 ? turned[0] : undefined;
}

function turnable(position: PairsPosition): Cell[] {
  if (isComplete(position)) return [];
  return CELLS.filter((cell) => !position.found.includes(cell) && cell !== firstOf(position));
}

function play(position: PairsPosition, move: Move): PairsPosition | undefined {
  const [cell] = move;
  if (move.length !== 1 || !turnable(position).includes(cell)) return undefined;
  const { cards, found, seen, turns, forgot, now } = position;
  const first = firstOf(position);
  const next = { ...position, seen: [...new Set([...seen, cell])] };
  if (first === undefined) return { ...next, turned: [cell] };
  if (cards[first] === cards[cell])
    return { ...next, turned: [], found: [...found, first, cell], turns: turns + 1 };
  return {
    ...next,
    turned: [first, cell],
    turns: turns + 1,
    forgot: forgot || seen.includes(cell) || partnerAmong(cards, first, seen) !== undefined,
    hideAt: now + SHOWN_MS,
  };
}

/** Play with a perfect memory, which does not look at cards that it has not seen. */
function best(position: PairsPosition): Move[] {
  if (position.turned.length === 2) return [];
  const { cards, seen } = position;
  const [first, free] = [firstOf(position), turnable(position)];
  const known = free.filter(
    (cell) =>
      seen.includes(cell) &&
      partnerAmong(cards, cell, first === undefined ? seen : [first]) !== undefined,
  );
  const unseen = free.filter((cell) => !seen.includes(cell));
  return keyMoves([known, unseen].find((cells) => cells.length > 0) ?? free);
}

function parse(text: string): Parsed<PairsPosition> {
  const [, rows = text, turns = 0, named = ''] = IN_PLAY.exec(text) ?? [];
  const read = parseRows(rows, (digit) => PACK.find((card) => `${card}` === digit), ADVICE);
  if (!read.ok) return read;
  const cards = read.value;
  if (cards.toSorted((a, b) => a - b).join() !== PACK.join())
    return reject(`Those are not four pairs and an odd one. ${ADVICE}`);
  const seen = CELLS.filter((cell) => named.toUpperCase().includes(CELL_NAMES[cell]));
  const found = seen.filter((cell) => partnerAmong(cards, cell, seen) !== undefined);
  const turned = seen.filter((cell) => !found.includes(cell));
  if (turned.length > 2) return reject('At most two cards can be up without their partners.');
  return accept({ ...startOf(cards), found, turned, seen, turns: Number(turns), hideAt: SHOWN_MS });
}

function format({ cards, found, turned, turns }: PairsPosition): string {
  const up = [...found, ...turned].map((cell) => ` ${CELL_NAMES[cell]}`).toSorted();
  return `${formatRows(cards)} turns ${turns}${up.length > 0 ? ` up${up.join('')}` : ''}`;
}

export const rules: Rules<PairsPosition> = {
  parse: withCleanText(parse),
  format,
  moves: (position) => keyMoves(turnable(position)),
  play,
  outcome: (position) => (isComplete(position) ? { result: 'won' } : undefined),
  best,
  score: ({ turns }) => turns,
  nextChange: ({ turned, hideAt }) => (turned.length === 2 ? hideAt : Infinity),
  advance(position, now) {
    const hides = position.turned.length === 2 && now >= position.hideAt;
    return { ...position, now, turned: hides ? [] : position.turned };
  },
};
