import { A1, B2, C3, CELL_NAMES, CELLS, type Cell } from '../../grid/cell.ts';
import type { Scene } from '../../scene/scene.ts';
import { Canvas, type Box } from '../output/canvas.ts';
import type { Depth } from '../output/colours.ts';
import type { Command, ScreenState } from '../state.ts';
import { drawHelpPage, drawKeyHelp } from './help.ts';
import { drawKey } from './keys.ts';
import { layoutFor, type ScreenLayout } from './layout.ts';
import { drawLinedBoard } from './lined-board.ts';
import { drawPanel, drawTable } from './panel.ts';
import { FAINT, OUTLINES, THEME } from './theme.ts';
import { middleOf, tilesOf } from './tile.ts';
import { drawHeader, drawMessages, drawSummary } from './messages.ts';

export interface Drawing {
  readonly canvas: Canvas;
  /** What a click at a column and row would land on. */
  targetAt(x: number, y: number): Cell | Command | undefined;
}

/** Blue while the terminal has the focus. It names the rows and columns, since messages speak of A1 to C3. */
function drawBorder(canvas: Canvas, { border, tiles }: ScreenLayout, focused: boolean): void {
  if (!border) return;
  canvas.outline(border, OUTLINES.plain, { foreground: focused ? THEME.focus : THEME.darkKey });
  for (const cell of [A1, B2, C3] as const) {
    const { x, y } = middleOf(tiles[cell]);
    canvas.text(border.x, y, CELL_NAMES[cell].charAt(0), FAINT);
    canvas.text(x - 1, border.y, ` ${CELL_NAMES[cell].charAt(1)} `, FAINT);
  }
}

function drawBoard(canvas: Canvas, layout: ScreenLayout, state: ScreenState, scene: Scene): void {
  const tiles = tilesOf(state, scene, layout.tiles);
  drawBorder(canvas, layout, state.focused);
  const hasCaptions = scene.cells.some(({ caption }) => caption !== '');
  const { width, height } = layout.tiles[0];
  if (scene.surface === 'lines' && !hasCaptions && height > 1 && width > 3) {
    drawLinedBoard(canvas, tiles, scene.lines);
  } else for (const tile of tiles) drawKey(canvas, tile);
}

export function drawScreen(
  state: ScreenState,
  columns: number,
  rows: number,
  depth: Depth,
): Drawing {
  const canvas = new Canvas(columns, rows, depth, THEME.background);
  const { scene } = state;
  if (scene && state.helpShown) drawHelpPage(canvas, state, scene);
  if (!scene || state.helpShown) return { canvas, targetAt: () => undefined };

  const layout = layoutFor(columns, rows);
  drawHeader(canvas, layout.header, scene, state.say);
  // With no room for the panel, a table takes the board's place.
  const hidesBoard = state.table.length > 0 && !layout.panel;
  if (hidesBoard) {
    const { y } = layout.summary;
    const box = { x: 1, y, width: columns - 1, height: layout.messages.y - y };
    drawTable(canvas, box, scene, state.table);
  } else if (scene.screen !== 'closed') {
    drawSummary(canvas, layout.summary, scene, state.say);
    drawBoard(canvas, layout, state, scene);
    if (layout.panel && state.table.length > 0) drawTable(canvas, layout.panel, scene, state.table);
    else if (layout.panel) drawPanel(canvas, layout.panel, scene, state.say);
  }
  drawMessages(canvas, layout.messages, state, scene);
  const buttons = drawKeyHelp(canvas, layout.keyHelp, state, scene);
  return {
    canvas,
    targetAt(x, y) {
      const isHit = (box: Box): boolean =>
        x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
      return (
        CELLS.find((cell) => !hidesBoard && isHit(layout.tiles[cell])) ??
        buttons.find(({ box }) => isHit(box))?.command
      );
    },
  };
}
