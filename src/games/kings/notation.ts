import {
  accept,
  CELL_NAMES,
  CELLS,
  formatRows,
  nine,
  otherSide,
  parseRows,
  quoted,
  reject,
  SIDE_NAMES,
  SIDES,
  splitWords,
  type Parsed,
  type Side,
} from 'ninelight/game';
import { bitsOf, kingAt, lineOf, type KingsPosition } from './position.ts';

const ADVICE = 'Write R, G or . for each cell, then g or r for the side to move: "RRR/.../GGG g".';

function sideNamed(word: string): Side | undefined {
  return SIDES.find((side) => [side, side.charAt(0)].includes(word.toLowerCase()));
}

function readCell(character: string): Side | 'empty' | undefined {
  return '._-'.includes(character) ? 'empty' : sideNamed(character);
}

function checkPossible(position: KingsPosition): Parsed<KingsPosition> {
  for (const side of SIDES) {
    const count = CELLS.filter((cell) => kingAt(position, cell) === side).length;
    if (count !== 3) return reject(`${SIDE_NAMES[side]} needs three kings, and has ${count}.`);
  }
  const line = lineOf(position, position.turn);
  if (!line) return accept(position);
  const other = otherSide(position.turn);
  const fix = lineOf(position, other)
    ? `${SIDE_NAMES[other]} has one too, and only one side can.`
    : `For the finished game, make ${SIDE_NAMES[other]} the side to move.`;
  const cells = line.map((cell) => CELL_NAMES[cell]).join(' ');
  return reject(`${SIDE_NAMES[position.turn]} is to move but already has a line, ${cells}. ${fix}`);
}

export function parseKings(text: string): Parsed<KingsPosition> {
  const parts = splitWords(text);
  const last = parts.at(-1) ?? '';
  // Nine single letters end in a king, not in the side to move.
  const turn = parts.length === 9 ? undefined : sideNamed(last);
  if (!turn && parts.length === 4) {
    return reject(`The side to move is g or r, not ${quoted(last)}. ${ADVICE}`);
  }
  const rows = turn ? text.slice(0, text.lastIndexOf(last)).trim() : text;
  const cells = parseRows(rows, readCell, ADVICE);
  if (!cells.ok) return cells;
  if (!turn) return reject(`The side to move is missing. ${ADVICE}`);
  const kings = (side: Side): number => bitsOf(CELLS.filter((cell) => cells.value[cell] === side));
  return checkPossible({ green: kings('green'), red: kings('red'), turn });
}

export function formatKings(position: KingsPosition): string {
  const cells = nine((cell) => kingAt(position, cell)?.charAt(0).toUpperCase() ?? '.');
  return `${formatRows(cells)} ${position.turn.charAt(0)}`;
}
