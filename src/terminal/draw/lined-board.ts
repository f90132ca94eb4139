import type { Nine } from '../../grid/cell.ts';
import { dim, mix, type Rgb } from '../../grid/colour.ts';
import type { Scene } from '../../scene/scene.ts';
import type { Box, Canvas } from '../output/canvas.ts';
import { widthOf } from '../output/text.ts';
import { spriteOf } from './sprites.ts';
import { FAINT, glowing, boldOn, SOFT, STRONG, THEME } from './theme.ts';
import { middleOf, type Tile } from './tile.ts';

/** The share of a tile's height that a piece may take. */
const PIECE_SHARE = 0.76;
/** The brightness of a piece while an effect has its LED off, so that it stays visible. */
const UNLIT_PIECE = 0.35;

/** A diagonal in braille dots, which are two across and four down in each character. */
function drawDiagonal(canvas: Canvas, left: Box, right: Box, foreground: Rgb): void {
  const [from, to] = [middleOf(left), middleOf(right)];
  const dotBits = [0x01, 0x02, 0x04, 0x40, 0x08, 0x10, 0x20, 0x80];
  const dots = new Map<number, number>();
  const steps = 2 * (to.x - from.x);
  for (let step = 0; step <= steps; step += 1) {
    const x = 2 * from.x + step;
    const y = Math.round(4 * (from.y + ((to.y - from.y) * (step - 0.5)) / steps) + 1.5);
    const index = (y >> 2) * canvas.columns + (x >> 1);
    dots.set(index, (dots.get(index) ?? 0) | (dotBits[(x % 2) * 4 + (y % 4)] ?? 0));
  }
  for (const [index, bits] of dots) {
    // Terminals with sixteen colours, such as the Linux console, seldom have braille in their font.
    const glyph = canvas.depth === 4 ? '·' : String.fromCharCode(0x2800 + bits);
    canvas.text(index % canvas.columns, Math.floor(index / canvas.columns), glyph, { foreground });
  }
}

function drawLine(canvas: Canvas, ends: readonly [Tile, Tile]): void {
  const [a, b] = ends[0].box.x <= ends[1].box.x ? ends : [ends[1], ends[0]];
  const [from, to] = [middleOf(a.box), middleOf(b.box)];
  const wins = ends.every(({ cell }) => cell.marks.includes('line'));
  const foreground = wins ? THEME.gold : THEME.faint;
  if (from.y === to.y) {
    canvas.text(from.x, from.y, (wins ? '═' : '─').repeat(to.x - from.x), { foreground });
  } else if (from.x === to.x) {
    for (let y = Math.min(from.y, to.y); y < Math.max(from.y, to.y); y += 1) {
      canvas.text(from.x, y, wins ? '║' : '│', { foreground });
    }
  } else drawDiagonal(canvas, a.box, b.box, foreground);
}

/** Draws the piece as large as fits, and returns the columns and rows that it took. */
function drawPiece(canvas: Canvas, { box, cell, light }: Tile): Box | undefined {
  const picture = cell.shape && spriteOf(cell.shape, 2 * box.height * PIECE_SHARE);
  if (!picture) return undefined;
  const { sprite, scale, width } = picture;
  const height = Math.ceil(picture.height / 2);
  const middle = middleOf(box);
  const place = { x: middle.x - (width >> 1), y: middle.y - (height >> 1), width, height };
  const colour = glowing(mix(THEME.background, cell.colour, UNLIT_PIECE), light);
  canvas.clear(place, THEME.background);
  canvas.sprite(place.x, 2 * place.y, sprite, colour, scale);
  // Its symbol goes on the lowest solid character, and ties the shape to the name.
  const isSolid = (pixel: number): boolean =>
    sprite[Math.floor(pixel / scale)]?.charAt((width / scale) >> 1) === '#';
  let row = height - 1;
  while (row >= 0 && !(isSolid(2 * row) && isSolid(2 * row + 1))) row -= 1;
  if (cell.text)
    canvas.centred(place, middle.y, cell.text, { ...boldOn(colour), background: colour });
  else if (row >= 0) canvas.text(middle.x, place.y + row, cell.symbol, boldOn(colour));
  return place;
}

/** An empty point, or a piece too small to draw, as a small lit box. */
function drawSmallPoint(canvas: Canvas, { box, cell, light, previewed, underCursor }: Tile): Box {
  const middle = middleOf(box);
  const padding = box.height >= 7 ? 1 : 0;
  const width = 3 + 4 * padding;
  const place = {
    x: middle.x - (width >> 1),
    y: middle.y - padding,
    width,
    height: 1 + 2 * padding,
  };
  const face = glowing(cell.piece ? dim(cell.colour, UNLIT_PIECE) : THEME.darkKey, light);
  const isOpen = previewed || cell.marks.includes('destination');
  const sign = cell.text || cell.symbol.trim() || (isOpen ? '*' : '·');
  const sides = underCursor && box.height < 4 ? '[]' : canvas.depth === 1 ? '()' : '  ';
  canvas.clear(place, face);
  const framed = sides.charAt(0) + sign + sides.charAt(1);
  canvas.centred(place, middle.y, widthOf(framed) > width ? sign : framed, boldOn(face));
  return place;
}

function drawCursorCorners(canvas: Canvas, { x, y, width, height }: Box): void {
  canvas.text(x, y, '┏━', STRONG);
  canvas.text(x + width - 2, y, '━┓', STRONG);
  canvas.text(x, y + height - 1, '┗━', STRONG);
  canvas.text(x + width - 2, y + height - 1, '━┛', STRONG);
}

function drawPoint(canvas: Canvas, tile: Tile): void {
  const { box, cell, keys, mark } = tile;
  const place = drawPiece(canvas, tile) ?? drawSmallPoint(canvas, tile);
  if (box.height < 4) {
    // A destination's sign is already in its box.
    const sign = mark && mark.id !== 'destination' ? mark.sign : '';
    canvas.text(place.x + place.width, middleOf(box).y, sign, STRONG);
    return;
  }
  if (tile.underCursor) drawCursorCorners(canvas, box);
  const [middle, below] = [middleOf(box).x, place.y + place.height];
  const word = mark && mark.id !== 'line' ? mark.word : '';
  if (widthOf(word) > box.width / 2 - 2) return canvas.centred(box, below, word, STRONG);
  // The two keys stand either side of the line that runs down from the point.
  const style = cell.marks.includes('destination') ? STRONG : FAINT;
  canvas.text(middle - 1, below, keys.charAt(0), style);
  canvas.text(middle + 1, below, keys.charAt(2), style);
  if (word) canvas.text(middle + 2, below, ` ${word}`, mark?.id === 'last' ? SOFT : STRONG);
}

/** Points joined by lines, with the pieces on them. */
export function drawLinedBoard(canvas: Canvas, tiles: Nine<Tile>, lines: Scene['lines']): void {
  for (const [from, to] of lines) drawLine(canvas, [tiles[from], tiles[to]]);
  for (const tile of tiles) drawPoint(canvas, tile);
}
