import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { printable } from '../../common/printable.ts';

/** What a terminal draws as one character, and the columns it takes. */
interface Glyph {
  readonly text: string;
  readonly width: number;
}

/** More than any window shows of one text; it bounds the work that a huge one can cause. */
const LONGEST_TEXT = 1000;
const MAX_CACHED = 500;

/** Measuring is slow, and the same texts are drawn frame after frame. */
function cached<T>(cache: Map<string, T>, key: string, compute: () => T): T {
  const value = cache.get(key) ?? compute();
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, value);
  return value;
}

/** A text on one line, without control characters. */
export function oneLine(text: string): string {
  return printable(text.slice(0, LONGEST_TEXT).replace(/\s*[\t\r\n]\s*/g, ' '));
}

const segmenter = new Intl.Segmenter();
const glyphCache = new Map<string, readonly Glyph[]>();
const wrapCache = new Map<string, readonly string[]>();

export function glyphsOf(text: string): readonly Glyph[] {
  return cached(glyphCache, text, () =>
    Array.from(segmenter.segment(oneLine(text)), ({ segment }) => ({
      text: segment,
      width: stringWidth(segment),
    })).filter(({ width }) => width > 0),
  );
}

export function widthOf(text: string): number {
  return glyphsOf(text).reduce((sum, { width }) => sum + width, 0);
}

/** The text, cut short with an ellipsis if it is wider than `columns`. */
export function clipped(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  let used = 1;
  const kept = glyphsOf(text).filter(({ width }) => (used += width) <= columns);
  return columns < 1 ? '' : `${kept.map((glyph) => glyph.text).join('')}…`;
}

/** The text in at most `rows` lines of at most `columns`. It keeps its line breaks. */
export function wrapped(text: string, columns: number, rows = Infinity): readonly string[] {
  if (text === '' || columns < 1 || rows < 1) return [];
  return cached(wrapCache, `${columns} ${rows} ${text}`, () => {
    const paragraphs = text
      .slice(0, LONGEST_TEXT)
      .trim()
      .split(/\s*\n\s*/)
      .map(oneLine);
    const lines = wrapAnsi(paragraphs.join('\n'), columns, { hard: true }).split('\n');
    if (lines.length > rows) lines.splice(rows - 1, Infinity, lines.slice(rows - 1).join(' '));
    return lines.map((line) => clipped(line, columns));
  });
}
