import {
  CELLS,
  formatRows,
  keyMoves,
  nine,
  otherSide,
  parseRows,
  pick,
  reject,
  type Cell,
  type Move,
  type Nine,
  type Outcome,
  type Parsed,
  type Random,
  type Rules,
  type Side,
  type Strength,
} from 'ninelight/game';

/** Green has the crosses, and moves first. */
export type Marks = Nine<Side | 'dark'>;

const LINES: readonly (readonly Cell[])[] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];
const LETTERS = { green: 'X', red: 'O', dark: '.' } as const;
const ADVICE = 'Write X, O or a dot for each cell, as in XO./.X./...';

function cellsOf(marks: Marks, mark: Marks[Cell]): Cell[] {
  return CELLS.filter((cell) => marks[cell] === mark);
}

function turn(marks: Marks): Side {
  return cellsOf(marks, 'dark').length % 2 === 1 ? 'green' : 'red';
}

/** One mark can complete two lines. */
function cellsInLine(marks: Marks, side: Side): Cell[] {
  return [...new Set(LINES.filter((line) => line.every((cell) => marks[cell] === side)).flat())];
}

function outcome(marks: Marks): Outcome | undefined {
  const winner = otherSide(turn(marks));
  const line = cellsInLine(marks, winner);
  if (line.length > 0) return { result: 'won', winner, line };
  return marks.includes('dark') ? undefined : { result: 'draw' };
}

function openCells(marks: Marks): Cell[] {
  return outcome(marks) ? [] : cellsOf(marks, 'dark');
}

function marked(marks: Marks, key: Cell, side = turn(marks)): Marks {
  return nine((cell) => (cell === key ? side : marks[cell]));
}

function format(marks: Marks): string {
  return formatRows(nine((cell) => LETTERS[marks[cell]]));
}

/** Holds at most the 5,478 positions that there are. */
const values = new Map<string, number>();

/** For the side to move: above 0 wins and below 0 loses, and the further from 0 the sooner. */
function valueOf(marks: Marks): number {
  const key = format(marks);
  const known = values.get(key);
  if (known !== undefined) return known;
  const [end, free] = [outcome(marks), cellsOf(marks, 'dark')];
  const ended = end?.winner ? -1 - free.length : 0;
  const value = end ? ended : Math.max(...free.map((cell) => -valueOf(marked(marks, cell))));
  values.set(key, value);
  return value;
}

function bestCells(marks: Marks): Cell[] {
  return openCells(marks).filter((cell) => -valueOf(marked(marks, cell)) === valueOf(marks));
}

/** The cells among which an opponent chooses at random. */
export function candidates(marks: Marks, strength: Strength): Cell[] {
  if (strength === 'perfect') return bestCells(marks);
  const completing = (side: Side): Cell[] =>
    openCells(marks).filter((cell) => cellsInLine(marked(marks, cell, side), side).length > 0);
  const blocks = strength === 'medium' ? completing(otherSide(turn(marks))) : [];
  return [completing(turn(marks)), blocks].find(({ length }) => length > 0) ?? openCells(marks);
}

export function reply(marks: Marks, strength: Strength, random: Random): Move {
  return [pick(candidates(marks, strength), random)];
}

function readMark(character: string): Marks[Cell] | undefined {
  if (/[x×]/i.test(character)) return 'green';
  if (/[o0]/i.test(character)) return 'red';
  return '._-'.includes(character) ? 'dark' : undefined;
}

function parse(text: string): Parsed<Marks> {
  const read = parseRows(text, readMark, ADVICE);
  if (!read.ok) return read;
  const marks = read.value;
  const [crosses, noughts] = [cellsOf(marks, 'green').length, cellsOf(marks, 'red').length];
  if (crosses !== noughts && crosses !== noughts + 1) {
    return reject(
      `X moves first, so it has as many marks as O or one more, not ${crosses} to ${noughts}.`,
    );
  }
  if (cellsInLine(marks, turn(marks)).length === 0) return read;
  return reject(
    `${LETTERS[turn(marks)]} has a line, so the game ended a move earlier. Take a mark away.`,
  );
}

export const tictactoeRules = {
  parse,
  format,
  turn,
  moves: (marks) => keyMoves(openCells(marks)),
  play: (marks, move) =>
    move.length === 1 && openCells(marks).includes(move[0]) ? marked(marks, move[0]) : undefined,
  outcome,
  best: (marks) => keyMoves(bestCells(marks)),
  verdict(marks) {
    const value = valueOf(marks);
    return value === 0 ? 'draw' : value > 0 ? 'win' : 'loss';
  },
} satisfies Rules<Marks>;
