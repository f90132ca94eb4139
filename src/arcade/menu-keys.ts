import type { Tint } from '../kit/palette.ts';
import { A1, A2, A3, B1, B2, B3, C1, C2, C3, CELLS, type Cell } from '../grid/cell.ts';
import type { Opponent, Side } from '../grid/choices.ts';
import type { TextValues } from '../grid/text.ts';
import type { Choice } from './round.ts';
import type { MenuPage } from './state.ts';

export type MenuAction =
  | { readonly open: MenuPage }
  | { readonly begin: Choice }
  | 'resume'
  | 'hint'
  | 'undo'
  | 'colour'
  | 'mute'
  | 'restart'
  | 'leave';

/** A lit key, and what it does. */
export interface MenuItem<Action = MenuAction> {
  readonly cell: Cell;
  readonly text: string;
  readonly values?: TextValues;
  /** `lit` is the colour that lit cells have now. */
  readonly tint: Tint | 'lit' | { readonly side: Side };
  readonly action: Action;
  /** Left out when too few keys work. */
  readonly optional?: boolean;
  /** On the key that turns the pages of games: the page in view, counted from 1. */
  readonly pageNumber?: number;
}

type LitKey = Pick<MenuItem, 'cell' | 'tint'>;

/** The keys for games, and for modes that name no key. C1 goes back, or turns the page. */
export const SPARE_KEYS: readonly LitKey[] = [
  { cell: B1, tint: 'blue' },
  { cell: B3, tint: 'orange' },
  { cell: A2, tint: 'violet' },
  { cell: C2, tint: 'green' },
  { cell: A1, tint: 'yellow' },
  { cell: A3, tint: 'red' },
  { cell: C3, tint: 'blue' },
  { cell: B2, tint: 'white' },
];

/** With no screen, the colour of the key that turns the pages tells them apart. */
export const PAGE_TINTS: readonly Tint[] = ['white', 'yellow', 'red', 'violet', 'blue'];

export const LEVEL_KEYS: readonly LitKey[] = [
  { cell: A1, tint: 'green' },
  { cell: A2, tint: 'yellow' },
  { cell: A3, tint: 'orange' },
  { cell: B1, tint: 'red' },
  { cell: B2, tint: 'violet' },
  { cell: B3, tint: 'blue' },
];

export const OPPONENT_KEYS: readonly (LitKey & { readonly opponent: Opponent })[] = [
  { cell: A1, tint: 'green', opponent: 'easy' },
  { cell: A2, tint: 'yellow', opponent: 'medium' },
  { cell: A3, tint: 'red', opponent: 'perfect' },
  { cell: B2, tint: 'blue', opponent: 'human' },
];

export const SIDE_KEYS = [
  { cell: B1, text: 'menu.move_first', side: 'green' },
  { cell: B3, text: 'menu.move_second', side: 'red' },
] as const;

export const RESUME: MenuItem = { cell: B2, tint: 'green', text: 'menu.resume', action: 'resume' };

export const IN_ROUND = {
  hint: { cell: A1, tint: 'yellow', text: 'menu.hint', action: 'hint' },
  colour: { cell: A2, tint: 'lit', text: 'menu.colour', action: 'colour', optional: true },
  undo: { cell: A3, tint: 'violet', text: 'menu.undo', action: 'undo' },
  restart: {
    cell: C1,
    tint: 'orange',
    text: 'menu.restart',
    action: { open: { name: 'restart' } },
  },
  mute: { cell: C2, tint: 'white', text: 'menu.mute', action: 'mute', optional: true },
  leave: { cell: C3, tint: 'red', text: 'menu.leave', action: { open: { name: 'leave' } } },
} as const satisfies Record<string, MenuItem>;

/**
 * Moves each item on a dead key to a free key, or else to the key of an optional item. With
 * neither it stays, for use on a screen.
 */
export function onWorkingKeys<Action>(
  items: readonly MenuItem<Action>[],
  deadKeys: readonly Cell[],
): MenuItem<Action>[] {
  let placed = items.filter(({ cell }) => !deadKeys.includes(cell));
  const displaced = items.filter((item) => !placed.includes(item));
  const optionalLast = displaced.toSorted((a, b) => Number(!!a.optional) - Number(!!b.optional));
  for (const item of optionalLast) {
    const free = CELLS.find(
      (key) => !deadKeys.includes(key) && placed.every(({ cell }) => cell !== key),
    );
    const givenUp = item.optional ? undefined : placed.findLast(({ optional }) => optional)?.cell;
    const cell = free ?? givenUp ?? item.cell;
    placed = [...placed.filter((other) => other.cell !== cell), { ...item, cell }];
  }
  return placed;
}
