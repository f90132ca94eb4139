import { CONTINUED, type Canvas } from './canvas.ts';
import { DEFAULT_COLOUR, parametersOf } from './colours.ts';
import { CSI } from './tty.ts';

/** Characters whose width every terminal agrees on: ASCII, box drawing and blocks. */
const PREDICTABLE = /^[ -~─-▟]$/;

function looksTheSame(before: Canvas, after: Canvas, index: number): boolean {
  const glyph = after.glyphs[index];
  return (
    before.glyphs[index] === glyph &&
    before.backgrounds[index] === after.backgrounds[index] &&
    (glyph === ' ' ||
      (before.foregrounds[index] === after.foregrounds[index] &&
        before.bolds[index] === after.bolds[index]))
  );
}

/** Gives the codes that style each character, leaving out those already in force. */
function createStyler(canvas: Canvas): (index: number) => string {
  let current = { foreground: DEFAULT_COLOUR, background: DEFAULT_COLOUR, bold: 0 };
  return (index) => {
    const isBlank = canvas.glyphs[index] === ' ';
    const background = canvas.backgrounds[index] ?? DEFAULT_COLOUR;
    const foreground = isBlank ? current.foreground : (canvas.foregrounds[index] ?? DEFAULT_COLOUR);
    const bold = isBlank ? current.bold : (canvas.bolds[index] ?? 0);
    const parameters: string[] = [];
    if (bold !== current.bold) parameters.push(bold ? '1' : '22');
    if (foreground !== current.foreground)
      parameters.push(parametersOf(foreground, canvas.depth, 'foreground'));
    if (background !== current.background)
      parameters.push(parametersOf(background, canvas.depth, 'background'));
    current = { foreground, background, bold };
    return parameters.length === 0 ? '' : `${CSI}${parameters.join(';')}m`;
  };
}

/** The text that turns one picture on a terminal into another; all of it with no `before`. */
export function changes(before: Canvas | null, after: Canvas): string {
  const { columns } = after;
  const known = before?.columns === columns && before.rows === after.rows ? before : null;
  const styleAt = createStyler(after);
  let text = '';
  let cursor = -1;
  for (let index = 0; index < after.glyphs.length; index += 1) {
    const glyph = after.glyphs[index] ?? CONTINUED;
    if (glyph === CONTINUED || (known && looksTheSame(known, after, index))) continue;
    if (index !== cursor || index % columns === 0) {
      text += `${CSI}${Math.floor(index / columns) + 1};${(index % columns) + 1}H`;
    }
    text += styleAt(index) + glyph;
    cursor = PREDICTABLE.test(glyph) ? index + 1 : -1;
  }
  if (text === '') return '';
  return `${known ? '' : `${CSI}0m${CSI}2J`}${text}${CSI}0m`;
}

/** Lets the LEDs' frame go out first. */
const FIRST_DELAY_MS = 4;
const FRAME_MS = 33;
/** A large repaint is followed by a longer pause, so that a remote link is not flooded. */
const CHARACTERS_PER_MS = 200;

export interface Painter {
  /** Paints soon. Requests made before then, or while the terminal is behind, become one. */
  request(): void;
  /** The same, but paints everything. */
  requestAll(): void;
  close(): void;
}

export function createPainter(
  draw: () => Canvas,
  write: (text: string, done: () => void) => void,
): Painter {
  let shown: Canvas | null = null;
  let wanted = false;
  let busy = false;
  let timer: NodeJS.Timeout | undefined;
  let closed = false;

  function paint(): void {
    busy = wanted;
    if (!wanted) return;
    wanted = false;
    const canvas = draw();
    const text = changes(shown, canvas);
    shown = canvas;
    const scheduleNext = (): void => {
      if (!closed) timer = setTimeout(paint, Math.max(FRAME_MS, text.length / CHARACTERS_PER_MS));
    };
    if (text === '') scheduleNext();
    else write(text, scheduleNext);
  }

  function request(): void {
    wanted = true;
    if (busy || closed) return;
    busy = true;
    timer = setTimeout(paint, FIRST_DELAY_MS);
  }

  return {
    request,
    requestAll() {
      shown = null;
      request();
    },
    close() {
      closed = true;
      clearTimeout(timer);
    },
  };
}
