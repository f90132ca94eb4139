import type { Rgb } from '../../grid/colour.ts';
import { colourCode, DEFAULT_COLOUR, type Depth } from './colours.ts';
import { clipped, glyphsOf, widthOf } from './text.ts';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface TextStyle {
  readonly foreground: Rgb;
  /** Without it, text keeps the background that it is written on. */
  readonly background?: Rgb;
  readonly bold?: boolean;
}

/** Stands in the second column of a wide character. */
export const CONTINUED = '';

const UPPER_HALF = '▀';
const LOWER_HALF = '▄';
const HALVES = [' ', UPPER_HALF, LOWER_HALF, '█'];

/**
 * One picture of the screen, in the colours that the terminal has. Text goes by columns and rows.
 * Pixels are half a row high, which makes them about square.
 */
export class Canvas {
  readonly columns: number;
  readonly rows: number;
  readonly depth: Depth;
  readonly glyphs: string[];
  readonly foregrounds: Int32Array;
  readonly backgrounds: Int32Array;
  readonly bolds: Uint8Array;

  constructor(columns: number, rows: number, depth: Depth, background: Rgb) {
    this.columns = columns;
    this.rows = rows;
    this.depth = depth;
    this.glyphs = Array<string>(columns * rows).fill(' ');
    this.foregrounds = new Int32Array(columns * rows).fill(DEFAULT_COLOUR);
    this.backgrounds = new Int32Array(columns * rows).fill(colourCode(background, depth));
    this.bolds = new Uint8Array(columns * rows);
  }

  /** Writes one line, cut to `room` columns, and returns the column after it. */
  text(x: number, y: number, text: string, style: TextStyle, room = this.columns - x): number {
    const foreground = colourCode(style.foreground, this.depth);
    const background = style.background && colourCode(style.background, this.depth);
    let column = x;
    for (const glyph of glyphsOf(clipped(text, room))) {
      const fits = this.#contains(column, y) && this.#contains(column + glyph.width - 1, y);
      for (let part = 0; fits && part < glyph.width; part += 1) {
        const index = y * this.columns + column + part;
        const shown = part === 0 ? glyph.text : CONTINUED;
        this.#put(index, shown, foreground, background ?? this.backgrounds[index]);
        this.bolds[index] = style.bold ? 1 : 0;
      }
      column += glyph.width;
    }
    return column;
  }

  centred(across: Pick<Box, 'x' | 'width'>, y: number, text: string, style: TextStyle): void {
    const margin = Math.max(0, Math.floor((across.width - widthOf(text)) / 2));
    this.text(across.x + margin, y, text, style, across.width - margin);
  }

  /** Blanks a box of columns and rows. */
  clear(box: Box, colour: Rgb): void {
    const background = colourCode(colour, this.depth);
    this.#each(box, 1, (x, y) => this.#put(y * this.columns + x, ' ', DEFAULT_COLOUR, background));
  }

  /** Draws a box's edge with six characters: four corners, then the horizontal and vertical sides. */
  outline({ x, y, width, height }: Box, characters: string, style: TextStyle): void {
    const edge = characters.charAt(4).repeat(Math.max(0, width - 2));
    this.text(x, y, characters.charAt(0) + edge + characters.charAt(1), style);
    this.text(x, y + height - 1, characters.charAt(2) + edge + characters.charAt(3), style);
    for (let row = y + 1; row < y + height - 1; row += 1) {
      for (const column of [x, x + width - 1]) this.text(column, row, characters.charAt(5), style);
    }
  }

  /** Paints a box of pixels. With no colours, they take the terminal's text colour. */
  pixels(box: Box, colour: Rgb): void {
    const code = colourCode(colour, this.depth);
    this.#each(box, 2, (x, y) => this.#setHalf((y >> 1) * this.columns + x, y % 2 === 0, code));
  }

  /** Paints the pixels marked `#`, each `scale` times as wide and high. */
  sprite(x: number, y: number, lines: readonly string[], colour: Rgb, scale = 1): void {
    for (const [row, line] of lines.entries()) {
      for (const run of line.matchAll(/#+/g)) {
        const at = { x: x + run.index * scale, y: y + row * scale };
        this.pixels({ ...at, width: run[0].length * scale, height: scale }, colour);
      }
    }
  }

  #contains(x: number, y: number): boolean {
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows;
  }

  #each(box: Box, stepsPerRow: number, visit: (x: number, y: number) => void): void {
    const right = Math.min(this.columns, box.x + box.width);
    const bottom = Math.min(this.rows * stepsPerRow, box.y + box.height);
    for (let y = Math.max(0, box.y); y < bottom; y += 1) {
      for (let x = Math.max(0, box.x); x < right; x += 1) visit(x, y);
    }
  }

  #setHalf(index: number, isUpper: boolean, code: number): void {
    const glyph = this.glyphs[index] ?? ' ';
    if (this.depth === 1) {
      const halves = Math.max(0, HALVES.indexOf(glyph)) | (isUpper ? 1 : 2);
      this.#put(index, HALVES[halves] ?? ' ', DEFAULT_COLOUR, DEFAULT_COLOUR);
      return;
    }
    // Always the lower half block: fonts that fall short of the line leave their gap at the top.
    const upper = isUpper ? code : this.backgrounds[index];
    const lower = isUpper
      ? (glyph === LOWER_HALF ? this.foregrounds : this.backgrounds)[index]
      : code;
    if (upper === lower) this.#put(index, ' ', DEFAULT_COLOUR, upper);
    else this.#put(index, LOWER_HALF, lower ?? DEFAULT_COLOUR, upper);
  }

  #put(index: number, glyph: string, foreground: number, background = DEFAULT_COLOUR): void {
    const { glyphs } = this;
    // Overwriting a part of a wide character blanks the rest of it.
    if (glyph !== CONTINUED) {
      let start = index;
      while (glyphs[start] === CONTINUED) start -= 1;
      glyphs.fill(' ', start, index);
      for (let at = index + 1; glyphs[at] === CONTINUED; at += 1) glyphs[at] = ' ';
    }
    glyphs[index] = glyph;
    this.foregrounds[index] = foreground;
    this.backgrounds[index] = background;
    this.bolds[index] = 0;
  }
}
