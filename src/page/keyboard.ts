import { CELLS, KEYPAD_DIGITS, LETTER_BLOCK, type Cell } from '../grid/cell.ts';
import { ACTIONS, type Action } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import type { BoardHandle } from './board.tsx';

export const SHORTCUTS: Readonly<Record<Action, string>> = {
  start: 'N',
  colour: 'K',
  hint: 'H',
  undo: 'U',
  mute: 'M',
  menu: 'Escape',
};

const ARROWS: Readonly<Record<string, readonly [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** By the key's place, so that Num Lock and the keyboard's layout make no difference. */
function cellOf({ code, key }: KeyboardEvent): Cell | undefined {
  const digit = /^(?:Numpad|Digit)(\d)$/.exec(code)?.[1] ?? key;
  return CELLS.find((cell) => KEYPAD_DIGITS[cell] === digit || code === `Key${LETTER_BLOCK[cell]}`);
}

/** The Latin letter typed or, on a layout for another script, the one in that place. */
export function letterOf({ code, key }: KeyboardEvent): string | undefined {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : /^Key([A-Z])$/.exec(code)?.[1];
}

function confirms({ key }: KeyboardEvent): boolean {
  return key === 'Enter' || key === ' ';
}

/** Browser shortcuts, keys in a dialog and keys that a view has handled are not the game's. */
export function isForGame(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return false;
  return document.querySelector('dialog[open]') === null;
}

interface KeyboardTargets {
  readonly board: BoardHandle;
  readonly scene: Scene;
  readonly act: (action: Action) => void;
  readonly anyKey: () => void;
}

export function handleKey(
  event: KeyboardEvent,
  { board, scene, act, anyKey }: KeyboardTargets,
): void {
  function press(cell: Cell): void {
    if (!board.hasFocus()) board.focus();
    board.holds.hold(event.code, cell);
  }

  function meaningOf(): (() => void) | undefined {
    const cell = cellOf(event);
    if (cell !== undefined) return () => press(cell);
    if (confirms(event) && (board.hasFocus() || event.target === document.body)) {
      // A hidden cursor is shown first, so that nothing unseen is pressed.
      if (board.showsCursor() || scene.prompting) return () => press(board.cursor);
      return () => board.moveCursor(0, 0);
    }
    const step = ARROWS[event.key];
    if (step && !(event.target instanceof HTMLInputElement)) {
      return scene.screen === 'attract' ? anyKey : () => board.moveCursor(...step);
    }
    const action = ACTIONS.find((each) => SHORTCUTS[each] === (letterOf(event) ?? event.key));
    return action && (() => act(action));
  }

  /** Keys that work a control do not count. Tab and Shift count only in attract mode. */
  function countsAsAnyKey(): boolean {
    const navigates = event.key === 'Tab' || event.key === 'Shift';
    if (navigates) return scene.screen === 'attract';
    return !confirms(event) && !(event.target instanceof HTMLInputElement);
  }

  if (!isForGame(event)) return;
  const meaning = meaningOf();
  if (meaning) event.preventDefault();
  if (event.repeat) return;
  if (meaning) meaning();
  else if (countsAsAnyKey()) anyKey();
}
