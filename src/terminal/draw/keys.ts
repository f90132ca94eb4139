import { dim, mix } from '../../grid/colour.ts';
import type { Box, Canvas, TextStyle } from '../output/canvas.ts';
import { widthOf, wrapped } from '../output/text.ts';
import { signOf } from '../plain.ts';
import { LOWEST_DRAWN_TILE } from './layout.ts';
import { labelSprite, spriteOf } from './sprites.ts';
import { glowing, boldOn, OUTLINES, SOFT, STRONG, THEME } from './theme.ts';
import { middleOf, pixelsOf, type Tile } from './tile.ts';

function insideOf({ x, y, width, height }: Box): Box {
  return { x: x + 1, y: y + 1, width: width - 2, height: height - 2 };
}

/** Wraps a text clear of the key's edges, where that breaks no word and loses none. */
function linesIn({ width, height }: Box, text: string): readonly string[] {
  const padded = wrapped(text.trim(), width - 2, height);
  return padded.join(' ') === text.trim() ? padded : wrapped(text.trim(), width, height);
}

function drawInMiddle(canvas: Canvas, box: Box, text: string, style: TextStyle): void {
  const lines = linesIn(box, text);
  const top = box.y + Math.ceil((box.height - lines.length - 0.5) / 2);
  for (const [row, line] of lines.entries()) canvas.centred(box, top + row, line, style);
}

/** A key cap lit by its LED. A ring marks the cursor, and a grey plate what it would change. */
function drawLitKey(canvas: Canvas, tile: Tile): void {
  const { box, cell, light, keys } = tile;
  const face = glowing(THEME.darkKey, light);
  const hasShades = canvas.depth > 4;
  const cap = pixelsOf(box, 1);
  const plate = hasShades ? THEME.line : dim(THEME.accent, 0.6);
  if (tile.underCursor) canvas.pixels(pixelsOf(box), THEME.bright);
  else if (tile.previewed) canvas.pixels(pixelsOf(box), plate);
  canvas.pixels(cap, face);
  const shadow = { ...cap, y: cap.y + cap.height - 1, height: 1 };
  if (hasShades) canvas.pixels(shadow, mix(face, THEME.background, 0.4));

  const inside = insideOf(box);
  const style = boldOn(face);
  const quiet = { foreground: hasShades ? mix(face, style.foreground, 0.7) : style.foreground };
  const isRoomy = inside.height >= 3;
  const word = tile.mark?.word ?? '';
  const picture = cell.shape
    ? spriteOf(cell.shape, cap.height - 2)
    : labelSprite(cell.text ?? '', cap.width - 4, cap.height - 2);
  if (picture) {
    const [x, y] = [middleOf(box).x - (picture.width >> 1), (cap.height - picture.height) >> 1];
    canvas.sprite(x, cap.y + y, picture.sprite, style.foreground, picture.scale);
    if (cell.shape && cell.text) {
      canvas.centred(inside, middleOf(box).y, cell.text, { ...style, background: face });
    }
    // The two keys stand either side of the picture.
    canvas.text(inside.x, inside.y, keys.charAt(0), quiet);
    canvas.text(inside.x + inside.width - 1, inside.y, keys.charAt(2), quiet);
    if (tile.mark?.id !== 'last') canvas.centred(inside, inside.y + inside.height - 1, word, style);
    return;
  }
  if (Math.max(1, linesIn(inside, cell.caption).length) < inside.height) {
    canvas.text(inside.x + 1, inside.y, keys, quiet);
  }
  if (isRoomy) canvas.centred(inside, inside.y + inside.height - 1, word, style);
  if (cell.caption !== '') drawInMiddle(canvas, inside, cell.caption, style);
  else if (isRoomy)
    drawInMiddle(canvas, inside, cell.text || cell.symbol, cell.text ? style : quiet);
  else drawInMiddle(canvas, inside, `${cell.text || cell.symbol} ${word}`, style);
}

/** With no colours, a key is an outline filled with its symbol. */
function drawOutlinedKey(
  canvas: Canvas,
  { box, cell, keys, mark, underCursor, previewed }: Tile,
): void {
  const inside = insideOf(box);
  const style = underCursor ? 'double' : previewed ? 'dashed' : 'plain';
  canvas.outline(box, OUTLINES[style], style === 'plain' ? SOFT : STRONG);
  canvas.text(box.x + 2, box.y, keys && ` ${keys} `, SOFT, box.width - 3);
  const word = mark?.word;
  if (word) canvas.centred(inside, box.y + box.height - 1, word, STRONG);
  if (cell.caption !== '') return drawInMiddle(canvas, inside, cell.caption, STRONG);
  const filling = cell.symbol.repeat((inside.width - 2) / Math.max(1, widthOf(cell.symbol)));
  for (let row = 0; row < inside.height; row += 1) {
    canvas.centred(inside, inside.y + row, filling, STRONG);
  }
  if (cell.text) canvas.centred(inside, middleOf(box).y, `  ${cell.text}  `, STRONG);
}

/** In a tiny window, a key is a line or two of text. */
function drawTextKey(
  canvas: Canvas,
  { box, cell, light, mark, underCursor, previewed }: Tile,
): void {
  const face = glowing(THEME.darkKey, light);
  const style = boldOn(face);
  const key = { ...box, width: Math.max(1, box.width - 1) };
  const hasSides = key.width >= 3;
  const inside = hasSides ? { ...key, x: key.x + 1, width: key.width - 2 } : key;
  const sides = underCursor ? '[]' : previewed ? '()' : '  ';
  const sign = inside.width > 1 ? (mark?.sign ?? '') : '';
  canvas.clear(key, face);
  canvas.text(key.x, key.y + key.height - 1, sides.charAt(0), style);
  canvas.text(key.x + key.width - 1, key.y + key.height - 1, sides.charAt(1), style);
  drawInMiddle(canvas, inside, cell.caption || signOf(cell) + sign, style);
}

export function drawKey(canvas: Canvas, tile: Tile): void {
  if (tile.box.height < LOWEST_DRAWN_TILE) drawTextKey(canvas, tile);
  else if (canvas.depth === 1) drawOutlinedKey(canvas, tile);
  else drawLitKey(canvas, tile);
}
