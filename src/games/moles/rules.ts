import {
  accept,
  CELL_NAMES,
  CELLS,
  EVERY_KEY,
  firstAfter,
  formatRows,
  nine,
  reject,
  withCleanText,
  type Move,
  type Outcome,
  type Parsed,
  type RoundRules,
  type Rules,
} from 'ninelight/game';
import {
  GOAL,
  moleOn,
  molesUp,
  ROUND_MS,
  startOf,
  TRAP_COST,
  type MolesPosition,
} from './position.ts';

const NOTATION =
  /^(?:([01x]{3}\/[01x]{3}\/[01x]{3}) +score +(\d{1,3}) +)?(?:seed +)?(\d{1,10})(?: +without((?: +[a-c][1-3]){1,8}))?$/i;

/** Reads a bare seed, or what `format` wrote: a round that begins with those moles and that score. */
function parse(text: string, { hard }: RoundRules = {}): Parsed<MolesPosition> {
  const [, rows = '', score = 0, seed, without = ''] = NOTATION.exec(text) ?? [];
  if (seed === undefined) {
    return reject('Write a seed, such as 42, or a whole position: "010/000/000 score 0 seed 42".');
  }
  const deadKeys = CELLS.filter((cell) => without.toUpperCase().includes(CELL_NAMES[cell]));
  const cells = rows.replaceAll('/', '').toLowerCase();
  const up = CELLS.filter((cell) => (cells[cell] ?? '0') !== '0');
  const start = startOf(Number(seed), deadKeys, up, hard === true);
  const moles = start.moles.map((mole) =>
    mole.at === 0 && cells[mole.cell] === 'x' ? { ...mole, trap: true } : mole,
  );
  return accept({ ...start, moles, score: Number(score) });
}

function format(position: MolesPosition): string {
  const { score, seed, deadKeys } = position;
  const rows = formatRows(
    nine((cell) => {
      const mole = moleOn(position, cell);
      return mole?.trap ? 'x' : Number(mole !== undefined);
    }),
  );
  const dead = deadKeys.map((cell) => ` ${CELL_NAMES[cell]}`).join('');
  return `${rows} score ${score} seed ${seed}${dead && ` without${dead}`}`;
}

function outcome({ now, score }: MolesPosition): Outcome | undefined {
  return now < ROUND_MS ? undefined : { result: score >= GOAL ? 'won' : 'lost' };
}

function play(position: MolesPosition, move: Move): MolesPosition | undefined {
  if (move.length !== 1 || outcome(position)) return undefined;
  const { moles, now, score, presses } = position;
  const hit = moleOn(position, move[0]);
  const points = hit?.trap ? -TRAP_COST : hit ? 1 : -1;
  return {
    ...position,
    moles: hit ? moles.filter((mole) => mole !== hit) : moles,
    score: Math.max(0, score + points),
    presses: nine((cell) => (cell === move[0] ? { at: now, hit: points > 0 } : presses[cell])),
  };
}

function nextChange({ moles, now }: MolesPosition): number {
  return firstAfter(now, [...moles.flatMap(({ at, until }) => [at, until]), ROUND_MS]);
}

export const molesRules = {
  parse: withCleanText(parse),
  format,
  moves: (position) => (outcome(position) ? [] : EVERY_KEY),
  play,
  outcome,
  best: (position) => molesUp(position).flatMap(({ cell, trap }) => (trap ? [] : [[cell]])),
  score: ({ score }) => score,
  nextChange,
  advance: (position, now) => ({ ...position, now }),
} satisfies Rules<MolesPosition>;
