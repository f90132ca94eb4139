import { columnOf, nine, rowOf, type Nine } from '../../grid/cell.ts';
import type { Box } from '../output/canvas.ts';

/** Where each part goes. It depends on the window alone, so nothing jumps during play. */
export interface ScreenLayout {
  readonly header: Box;
  /** The clock and figures on one line, in a window with no room for the panel. */
  readonly summary: Box;
  /** The border round the tiles; null when the window is too small for one. */
  readonly border: Box | null;
  readonly tiles: Nine<Box>;
  readonly panel: Box | null;
  /** The message, then the rules, a notice or an offer. */
  readonly messages: Box;
  readonly keyHelp: Box;
}

const TALLEST_TILE = 15;
/** Lower tiles are a line or two of text, with no room for drawing. */
export const LOWEST_DRAWN_TILE = 3;
const WIDEST_TEXT_TILE = 16;
const PANEL = { least: 22, most: 36, gap: 3 };
const TEXT_WIDTH = 104;

/** Odd, so that a tile has a middle column. */
function tileWidthFor(height: number): number {
  return Math.round(height * 2.2 + 1) | 1;
}

function rowsFor(rows: number): { header: number; messages: number; keyHelp: number } {
  if (rows >= 30) return { header: 2, messages: 5, keyHelp: 2 };
  if (rows >= 18) return { header: 1, messages: 4, keyHelp: 2 };
  if (rows >= 8) return { header: 1, messages: 2, keyHelp: 1 };
  return { header: Number(rows >= 7), messages: Number(rows >= 4), keyHelp: Number(rows >= 6) };
}

function tileFor(columns: number, rows: number): { width: number; height: number } {
  for (let height = TALLEST_TILE; height >= LOWEST_DRAWN_TILE; height -= 1) {
    const width = tileWidthFor(height);
    // Low tiles are stretched, to leave room for a menu's captions.
    const stretched = Math.min(13, (Math.floor((columns - 4) / 3) - 1) | 1);
    if (height * 3 + 2 <= rows && width * 3 + 4 <= columns) {
      return { width: Math.max(width, stretched), height };
    }
  }
  const width = Math.max(1, Math.min(WIDEST_TEXT_TILE, Math.floor(columns / 3)));
  return { width, height: rows >= 6 ? 2 : 1 };
}

export function layoutFor(columns: number, rows: number): ScreenLayout {
  const heights = rowsFor(rows);
  const free = rows - heights.header - heights.messages - heights.keyHelp;
  const hasPanel = columns >= 68 && free >= 11;
  const summaryRows = hasPanel || free < 4 ? 0 : free >= 12 ? 2 : 1;
  const panelRoom = hasPanel ? PANEL.least + PANEL.gap : 0;
  const tile = tileFor(columns - panelRoom, free - summaryRows);
  const edge = tile.height >= LOWEST_DRAWN_TILE ? 1 : 0;
  const board = { width: tile.width * 3 + 4 * edge, height: tile.height * 3 + 2 * edge };
  const panelWidth = hasPanel ? Math.min(PANEL.most, columns - board.width - PANEL.gap - 2) : 0;
  const together = board.width + (hasPanel ? PANEL.gap + panelWidth : 0);
  const x = Math.max(0, Math.floor((columns - together) / 2));

  let y = Math.max(0, Math.floor((free - summaryRows - board.height) / 2));
  const band = (height: number, wanted: number): Box => {
    const width = Math.min(columns, wanted);
    y += height;
    return { x: Math.floor((columns - width) / 2), y: y - height, width, height };
  };
  const header = band(heights.header, hasPanel ? together : columns);
  const summary = band(summaryRows, columns);
  const top = band(board.height, columns).y;
  return {
    header,
    summary,
    border: edge ? { x, y: top, ...board } : null,
    tiles: nine((cell) => ({
      x: x + 2 * edge + columnOf(cell) * tile.width,
      y: top + edge + rowOf(cell) * tile.height,
      ...tile,
    })),
    panel: hasPanel
      ? { x: x + board.width + PANEL.gap, y: top + 1, width: panelWidth, height: board.height - 1 }
      : null,
    messages: band(heights.messages, Math.max(together, TEXT_WIDTH)),
    keyHelp: band(heights.keyHelp, Math.max(together, TEXT_WIDTH)),
  };
}
