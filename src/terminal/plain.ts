import { printable } from '../common/printable.ts';
import { CELLS, KEYPAD_DIGITS, type Nine } from '../grid/cell.ts';
import type { CellFace, Display, Scene } from '../scene/scene.ts';
import { sayIn, type Say } from './texts.ts';

function joined(parts: readonly (string | false | null)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

/** The three rows of a board in symbols, with a dot for a dark or empty cell. */
function symbolRows(cells: Nine<CellFace>, gap = ''): readonly string[] {
  const symbols = cells.map(({ symbol }) => symbol.trim() || '.');
  return [0, 3, 6].map((first) => symbols.slice(first, first + 3).join(gap));
}

/** Whose turn it is, the pattern to make and the figures, each as a short text. */
export function factsOf({ turn, target, stats }: Scene): readonly string[] {
  return [
    ...(turn ? [turn.label] : []),
    ...(target ? [`${target.label} ${symbolRows(target.cells).join('/')}`] : []),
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
    joined([scene.initials, ...factsOf(scene)], ', '),
    scene.message,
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
      const rules = scene.screen === 'round' && scene.rules.join() !== lastRules ? scene.rules : [];
      if (rules.length > 0) lastRules = rules.join();
      const clock = scene.clock ? say('seconds_left', { seconds: scene.clock.seconds }) : '';
      write(`${joined([...rules, ...lines, clock].map(printable), '\n')}\n\n`);
    },
    close: () => Promise.resolve(),
  };
}
