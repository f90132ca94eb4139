import { printable } from '../common/printable.ts';
import { CELLS, KEYPAD_DIGITS, type Nine } from '../grid/cell.ts';
import {
  rulesBeside,
  type CellFace,
  type Display,
  type SceneRow,
  type Scene,
} from '../scene/scene.ts';
import { sayIn, type Say } from './texts.ts';

function joined(parts: readonly (string | false | null)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

/** A cell's label or symbol, with a dot for a dark or empty one. */
export function signOf({ text, symbol }: CellFace): string {
  return text || symbol.trim() || '.';
}

/** The three rows of a board. Long labels are set in columns. */
function symbolRows(cells: Nine<CellFace>, gap = ''): readonly string[] {
  const signs = cells.map(signOf);
  const width = Math.max(...signs.map((sign) => sign.length));
  const padded = signs.map((sign) => sign.padStart(width));
  return [0, 3, 6].map((first) => padded.slice(first, first + 3).join(width > 1 ? ' ' : gap));
}

export function rowText({ text, board }: SceneRow): string {
  return joined([text, board && symbolRows(board.cells).join('/')], ' ');
}

/** Whose turn it is, these rows of the side panel and the figures, each as a short text. */
export function factsOf({ turn, stats }: Scene, rows: Scene['panel'] = []): readonly string[] {
  return [
    ...(turn ? [turn.label] : []),
    ...rows.map(rowText),
    ...stats.map(({ label, value }) => `${label} ${value}`),
  ];
}

/** What the symbols leave unsaid about each cell: its caption in a menu, or its marks. */
function cellNotes({ cells }: Scene, say: Say): readonly string[] {
  return CELLS.map((cell) => {
    const { caption, marks } = cells[cell];
    const words = marks.filter((mark) => mark !== 'last').map((mark) => say(`mark.${mark}`));
    const note = caption || words.join(', ');
    return note && `  ${KEYPAD_DIGITS[cell]}: ${note}`;
  });
}

function linesOf(scene: Scene, say: Say): readonly string[] {
  // The games that play themselves would fill a log, so attract mode is only announced.
  if (scene.screen === 'attract') return [say('attract')];
  if (scene.screen === 'closed') return [scene.message];
  const board = scene.board !== 'none' && say(`board_${scene.board}`);
  return [
    joined([scene.title, scene.subtitle, board, scene.paused && say('paused')], ' - '),
    ...symbolRows(scene.cells, ' ').map((row) => `  ${row}`),
    ...cellNotes(scene, say),
    ...scene.panel.map(rowText),
    joined([scene.initials, ...factsOf(scene)], ', '),
    ...scene.message.split(/\r?\n/),
    scene.clue ?? '',
    scene.warning ?? '',
  ];
}

/** A display for a pipe, a file or a dumb terminal: a few lines of text for each change. */
export function openPlainText(write: (text: string) => void, say = sayIn()): Display {
  let lastShown = '';
  let lastRules = '';
  return {
    showTexts(language, texts) {
      say = sayIn(language, texts);
    },
    showScene(scene) {
      const lines = linesOf(scene, say);
      const shown = lines.join('\n');
      if (shown === lastShown) return;
      lastShown = shown;
      const rules =
        scene.screen === 'round' && scene.rules.join() !== lastRules ? rulesBeside(scene) : [];
      if (rules.length > 0) lastRules = scene.rules.join();
      const { clock, stopwatch } = scene;
      const time = clock
        ? say('seconds_left', { seconds: clock.seconds })
        : stopwatch
          ? say('seconds', { seconds: stopwatch.seconds })
          : '';
      write(`${joined([...rules, ...lines, time].map(printable), '\n')}\n\n`);
    },
    close: () => Promise.resolve(),
  };
}
