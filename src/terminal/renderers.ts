import type { Cell } from '../grid/cell.ts';
import { drawScreen, type Drawing } from './draw/drawing.ts';
import { keyGuide } from './draw/help.ts';
import type { Depth } from './output/colours.ts';
import { createPainter, type Painter } from './output/painter.ts';
import { oneLine } from './output/text.ts';
import type { Streams } from './output/tty.ts';
import { openPlainText } from './plain.ts';
import { openOffer, yesKey, type Command, type ScreenState } from './state.ts';

/** Keeps a terminal showing the screen's state. */
interface Renderer extends Painter {
  targetAt(x: number, y: number): Cell | Command | undefined;
}

type Write = (text: string, done?: () => void) => void;

export function fullRenderer(
  state: ScreenState,
  output: Streams['output'],
  depth: Depth,
  write: Write,
): Renderer {
  let drawing: Drawing | undefined;
  const painter = createPainter(() => {
    // A serial line reports no size.
    drawing = drawScreen(state, output.columns || 80, output.rows || 24, depth);
    return drawing.canvas;
  }, write);
  return { ...painter, targetAt: (x, y) => drawing?.targetAt(x, y) };
}

/** For a terminal that cannot move its cursor: the same keys, and plain text that scrolls. */
export function dumbRenderer(state: ScreenState, write: Write): Renderer {
  const plain = openPlainText(write, (id, values) => state.say(id, values));
  let lastNotes: readonly string[] = [];
  state.helpShown = !state.readOnly;
  const request = (): void => {
    if (state.helpShown) {
      const guide = keyGuide(state).map(({ keys, does }) => oneLine(`${keys.padEnd(8)} ${does}`));
      write(`${guide.join('\n')}\n\n`);
    }
    state.helpShown = false;
    const table = state.table.map((text) => ({ text, board: null }));
    if (state.scene) plain.showScene({ ...state.scene, panel: [...state.scene.panel, ...table] });
    const offer = openOffer(state);
    const question = offer && `${offer.question} ${state.say('answers', { key: yesKey(state) })}`;
    const notes = [question, state.notice].filter((note) => note !== null);
    for (const note of notes) if (!lastNotes.includes(note)) write(`${oneLine(note)}\n`);
    lastNotes = notes;
  };
  return { request, requestAll: request, close: () => undefined, targetAt: () => undefined };
}
