import {
  accept,
  CELLS,
  formatRows,
  keyMoves,
  nine,
  parseRows,
  reject,
  shuffled,
  stepsBetween,
  type Cell,
  type Nine,
  type Parsed,
  type Random,
  type Rules,
} from 'ninelight/game';

/** The number of the tile on each cell. */
export type Tiles = Nine<number>;

export const GAP = 0;
export const SOLVED: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, GAP];

const ADVICE = 'Write the tiles 1 to 8 and a dot for the gap, as in 123/4.6/758.';

export function gapOf(tiles: Tiles): Cell {
  return tiles.indexOf(GAP) as Cell;
}

function neighbours(cell: Cell): Cell[] {
  return CELLS.filter((other) => stepsBetween(cell, other) === 1);
}

function slid(tiles: Tiles, from: Cell): Tiles {
  return nine((cell) => (cell === from ? GAP : tiles[cell] || tiles[from]));
}

function stepsHome(tile: number, cell: Cell): number {
  return stepsBetween(cell, (tile - 1) as Cell);
}

/** The moves needed if tiles could pass through each other. It is never too high. */
function estimate(tiles: Tiles): number {
  return CELLS.reduce<number>(
    (sum, cell) => sum + (tiles[cell] && stepsHome(tiles[cell], cell)),
    0,
  );
}

/** A depth-first search, as in IDA*: it needs no table, so the first deal is as quick as the rest. */
function isWithin(start: Tiles, limit: number): boolean {
  const tiles = [...start];
  const around = nine(neighbours);
  function search(gap: Cell, back: Cell, least: number, left: number): boolean {
    if (least > left || least === 0) return least <= left;
    for (const from of around[gap]) {
      if (from === back) continue;
      const tile = tiles[from] ?? GAP;
      tiles[gap] = tile;
      if (search(from, gap, least + stepsHome(tile, gap) - stepsHome(tile, from), left - 1))
        return true;
      tiles[from] = tile;
    }
    return false;
  }
  return search(gapOf(start), gapOf(start), estimate(start), limit);
}

/** The fewest moves that solve it. They exceed the estimate by an even number. */
function distance(tiles: Tiles): number {
  let limit = estimate(tiles);
  while (!isWithin(tiles, limit)) limit += 2;
  return limit;
}

/** Walks away from the goal, each move one further. Undefined at a dead end. */
function scrambled(tiles: Tiles, done: number, wanted: number, random: Random): Tiles | undefined {
  if (done === wanted) return tiles;
  for (const from of shuffled(neighbours(gapOf(tiles)), random)) {
    const next = slid(tiles, from);
    const found = !isWithin(next, done - 1) && scrambled(next, done + 1, wanted, random);
    if (found) return found;
  }
  return undefined;
}

/** A board whose shortest solution has exactly so many moves, up to 31. */
export function dealAt(moves: number, random: Random): Tiles {
  return scrambled(SOLVED, 0, moves, random) ?? SOLVED;
}

function readTile(character: string): number | undefined {
  if ('.0_-'.includes(character)) return GAP;
  return /[1-8]/.test(character) ? Number(character) : undefined;
}

function parse(text: string): Parsed<Tiles> {
  const read = parseRows(text, readTile, ADVICE);
  if (!read.ok) return read;
  const missing = SOLVED.find((tile) => !read.value.includes(tile));
  if (missing !== undefined)
    return reject(`${missing === GAP ? 'The gap' : `Tile ${missing}`} is missing. ${ADVICE}`);
  // No move changes whether the number of pairs in the wrong order is even.
  const tiles = read.value.filter((tile) => tile !== GAP);
  const swapped = tiles.flatMap((tile, at) => tiles.slice(at).filter((later) => later < tile));
  if (swapped.length % 2 === 0) return accept(read.value);
  return reject('No moves can solve that board. Swap any two tiles, and it can be solved.');
}

function movable(tiles: Tiles): Cell[] {
  return estimate(tiles) === 0 ? [] : neighbours(gapOf(tiles));
}

function bestKeys(tiles: Tiles): Cell[] {
  const left = distance(tiles) - 1;
  return movable(tiles).filter((from) => isWithin(slid(tiles, from), left));
}

/** The keys of one shortest solution. */
export function solution(tiles: Tiles, moves = distance(tiles)): Cell[] {
  const key = movable(tiles).find((from) => isWithin(slid(tiles, from), moves - 1));
  return key === undefined ? [] : [key, ...solution(slid(tiles, key), moves - 1)];
}

export const slideRules = {
  parse,
  format: (tiles) => formatRows(nine((cell) => tiles[cell] || '.')),
  moves: (tiles) => keyMoves(movable(tiles)),
  play: (tiles, move) =>
    move.length === 1 && movable(tiles).includes(move[0]) ? slid(tiles, move[0]) : undefined,
  outcome: (tiles) => (estimate(tiles) === 0 ? { result: 'won' } : undefined),
  best: (tiles) => keyMoves(bestKeys(tiles)),
  minimum: distance,
} satisfies Rules<Tiles>;
