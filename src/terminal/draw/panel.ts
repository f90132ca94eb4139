import {
  CELLS,
  columnOf,
  KEYPAD_DIGITS,
  nine,
  rowOf,
  type Cell,
  type Nine,
} from '../../grid/cell.ts';
import { mix } from '../../grid/colour.ts';
import { INITIALS_LENGTH } from '../../grid/input.ts';
import type { CellFace, Clock, Example, SceneRow, Scene } from '../../scene/scene.ts';
import type { Box, Canvas } from '../output/canvas.ts';
import { widthOf, wrapped } from '../output/text.ts';
import { rowText } from '../plain.ts';
import type { Say } from '../texts.ts';
import { numberSprite } from './sprites.ts';
import { FAINT, glowing, boldOn, OUTLINES, SOFT, STRONG, THEME } from './theme.ts';

/** A part of the panel, which is left out whole when it does not fit. */
interface Section {
  readonly height: number;
  draw(canvas: Canvas, box: Box): void;
}

const SMALL_BOARD_WIDTH = 9;

function drawSmallBoard(
  canvas: Canvas,
  { x, y }: Pick<Box, 'x' | 'y'>,
  cells: Nine<CellFace>,
  pressed: readonly Cell[] = [],
): void {
  const unlit = canvas.depth > 4 ? THEME.darkKey : THEME.background;
  for (const cell of CELLS) {
    const { colour, symbol, piece, text: label } = cells[cell];
    const background = piece ? unlit : glowing(unlit, colour);
    const foreground = piece ? mix(colour, THEME.bright, 0.3) : boldOn(background).foreground;
    const sign = label || symbol.trim() || '·';
    const [left, right] = pressed.includes(cell) ? ['[', ']'] : [' ', ' '];
    const text = (widthOf(sign) > 2 ? '' : left) + sign + (widthOf(sign) > 1 ? '' : right);
    canvas.text(x + 3 * columnOf(cell), y + rowOf(cell), text, { foreground, background }, 3);
  }
}

function clockSection({ seconds, limitSeconds, running, urgent }: Clock, say: Say): Section {
  const colour = urgent ? THEME.bad : running ? THEME.bright : THEME.faint;
  const style = { foreground: colour, bold: urgent };
  return {
    height: 3,
    draw(canvas, { x, y, width }) {
      const digits = numberSprite(seconds);
      const left = digits[0] ? x + digits[0].length + 2 : x;
      const length = Math.max(0, x + width - left);
      const filled = Math.min(length, Math.ceil((length * seconds) / Math.max(1, limitSeconds)));
      canvas.sprite(x, 2 * y + 1, digits, colour);
      canvas.text(left, y + 1, say('seconds_left', { seconds }), style, length);
      canvas.text(left, y + 2, '─'.repeat(length), { foreground: THEME.line });
      canvas.text(left, y + 2, '━'.repeat(filled), {
        foreground: urgent ? THEME.bad : THEME.accent,
      });
    },
  };
}

function stopwatchSection(
  { seconds, running }: NonNullable<Scene['stopwatch']>,
  say: Say,
): Section {
  return {
    height: 1,
    draw: (canvas, { x, y }) =>
      canvas.text(x, y, say('seconds', { seconds }), running ? STRONG : FAINT),
  };
}

function turnSection({ label, colour }: NonNullable<Scene['turn']>, width: number): Section {
  const lines = wrapped(label, width - 3, 2);
  return {
    height: lines.length,
    draw(canvas, { x, y }) {
      canvas.text(x, y, '██', { foreground: colour });
      for (const [row, line] of lines.entries()) canvas.text(x + 3, y + row, line, STRONG);
    },
  };
}

function statsSection(stats: Scene['stats']): Section {
  return {
    height: stats.length,
    draw(canvas, { x, y, width }) {
      const longest = Math.max(...stats.map(({ label }) => widthOf(label)));
      for (const [row, { label, value }] of stats.entries()) {
        const room = Math.max(width >> 1, Math.min(longest, width - widthOf(value) - 2));
        const column = Math.min(longest, room) + 2;
        canvas.text(x, y + row, label, SOFT, room);
        canvas.text(x + column, y + row, value, STRONG, width - column);
      }
    },
  };
}

function rowSection({ text, board }: SceneRow, width: number): Section {
  const indent = board ? SMALL_BOARD_WIDTH + 2 : 0;
  const lines = wrapped(text, width - indent, 3);
  return {
    height: board ? 3 : Math.max(1, lines.length),
    draw(canvas, box) {
      if (board) drawSmallBoard(canvas, box, board.cells);
      const top = box.y + (board && lines.length < 3 ? 1 : 0);
      for (const [row, line] of lines.entries())
        canvas.text(box.x + indent, top + row, line, STRONG);
    },
  };
}

function stacked(sections: readonly Section[], gap: number): Section {
  return {
    height: sections.reduce((sum, { height }) => sum + height + gap, -gap),
    draw(canvas, box) {
      let { y } = box;
      for (const section of sections) {
        section.draw(canvas, { ...box, y });
        y += section.height + gap;
      }
    },
  };
}

/** The game's rows in `room` lines. If they do not fit, each gets one line, and the first are left out. */
function rowsSection(rows: Scene['panel'], width: number, room: number): Section {
  const gap = Number(rows.some(({ board }) => board));
  const whole = stacked(
    rows.map((row) => rowSection(row, width)),
    gap,
  );
  if (whole.height <= room) return whole;
  const lines = rows.slice(-Math.max(1, room)).map(rowText);
  return {
    height: lines.length,
    draw(canvas, { x, y }) {
      for (const [row, line] of lines.entries()) canvas.text(x, y + row, line, STRONG, width);
    },
  };
}

function initialsSection(initials: string): Section {
  return {
    height: 3,
    draw(canvas, { x, y }) {
      for (let place = 0; place < INITIALS_LENGTH; place += 1) {
        const box = { x: x + 6 * place, y, width: 5, height: 3 };
        canvas.outline(box, OUTLINES.plain, { foreground: THEME.gold });
        canvas.centred(box, y + 1, initials.charAt(place).trim() || '_', STRONG);
      }
    },
  };
}

/** In an example, a long label would hide both the light and the mark of the press. */
function withoutLongLabels(faces: Nine<CellFace>): Nine<CellFace> {
  return nine((cell) =>
    widthOf(faces[cell].text ?? '') > 1 ? { ...faces[cell], text: '' } : faces[cell],
  );
}

function exampleSection({ caption, before, keys, after }: Example, width: number): Section {
  const lines = wrapped(caption, width, 3);
  return {
    height: 3 + lines.length,
    draw(canvas, { x, y }) {
      for (const [row, line] of lines.entries()) canvas.text(x, y + row, line, FAINT);
      const top = y + lines.length;
      drawSmallBoard(canvas, { x, y: top }, withoutLongLabels(before), keys);
      canvas.text(x + SMALL_BOARD_WIDTH + 1, top + 1, '→', SOFT);
      drawSmallBoard(canvas, { x: x + SMALL_BOARD_WIDTH + 3, y: top }, withoutLongLabels(after));
    },
  };
}

/** A menu's choices in full, since a key has little room for its caption. */
function choiceSection(scene: Scene): Section {
  const choices = CELLS.filter((cell) => scene.cells[cell].caption !== '');
  return {
    height: choices.length,
    draw(canvas, { x, y, width }) {
      for (const [row, cell] of choices.entries()) {
        const { colour: background, caption } = scene.cells[cell];
        canvas.text(x, y + row, ` ${KEYPAD_DIGITS[cell]} `, { ...boldOn(background), background });
        canvas.text(x + 4, y + row, caption, SOFT, width - 4);
      }
    },
  };
}

/** The menu's keys and a best-score table. Where room is short, its last places are left out. */
export function drawTable(canvas: Canvas, box: Box, scene: Scene, lines: readonly string[]): void {
  const keys = choiceSection(scene);
  const shown = lines.slice(0, Math.max(2, box.height - keys.height));
  for (const [row, line] of shown.entries())
    canvas.text(box.x, box.y + row, line, row === 0 ? SOFT : STRONG, box.width);
  const y = box.y + Math.min(shown.length + 1, box.height - keys.height);
  if (y >= box.y + shown.length) keys.draw(canvas, { ...box, y });
}

/** Beside the board: what the player needs most, then as many examples as fit. */
export function drawPanel(canvas: Canvas, box: Box, scene: Scene, say: Say): void {
  const { clock, stopwatch, turn, panel, stats, examples, initials } = scene;
  // Beside the game's rows or initials, an example's small boards would be taken for the task.
  const shownExamples = panel.length > 0 || initials !== null ? [] : examples;
  const first = [
    initials !== null && initialsSection(initials),
    clock && clockSection(clock, say),
    stopwatch && stopwatchSection(stopwatch, say),
    turn && turnSection(turn, box.width),
  ];
  const room = first.reduce((left, one) => left - (one ? one.height + 1 : 0), box.height);
  const sections = [
    ...first,
    panel.length > 0 && rowsSection(panel, box.width, room),
    stats.length > 0 && statsSection(stats),
    scene.screen === 'menu' && choiceSection(scene),
    ...shownExamples.map((example) => exampleSection(example, box.width)),
  ];
  let y = box.y;
  for (const section of sections) {
    if (!section || y + section.height > box.y + box.height) continue;
    section.draw(canvas, { ...box, y, height: section.height });
    y += section.height + 1;
  }
}
