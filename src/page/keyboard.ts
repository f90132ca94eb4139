import { CELLS, KEYPAD_DIGITS, LETTER_BLOCK, type Cell } from '../grid/cell.ts';
import { ACTIONS, type Action } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import type { Board } from './board.ts';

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

interface KeyboardTargets {
  readonly board: Board;
  readonly scene: () => Scene | undefined;
  readonly act: (action: Action) => void;
  readonly anyKey: () => void;
  /** Has first refusal of every key, and says whether it took it. */
  readonly initials: { type(event: KeyboardEvent): boolean };
}

export function listenToKeyboard({ board, scene, act, anyKey, initials }: KeyboardTargets): void {
  function press(event: KeyboardEvent, cell: Cell): void {
    if (!board.hasFocus()) board.focus();
    board.holds.hold(event.code, cell);
  }

  function meaningOf(event: KeyboardEvent): (() => void) | undefined {
    const cell = cellOf(event);
    if (cell !== undefined) return () => press(event, cell);
    if (confirms(event) && (board.hasFocus() || event.target === document.body)) {
      // A hidden cursor is shown first, so that nothing unseen is pressed.
      if (board.showsCursor() || scene()?.prompting) return () => press(event, board.cursor);
      return () => board.moveCursor(0, 0);
    }
    const step = ARROWS[event.key];
    if (step && !(event.target instanceof HTMLInputElement)) {
      return scene()?.screen === 'attract' ? anyKey : () => board.moveCursor(...step);
    }
    const action = ACTIONS.find((each) => SHORTCUTS[each] === (letterOf(event) ?? event.key));
    return action && (() => act(action));
  }

  /** Keys that work a control are not "any key"; nor, after a round, are those that lead to one. */
  function isSpare(event: KeyboardEvent): boolean {
    const navigates = event.key === 'Tab' || event.key === 'Shift';
    if (navigates) return scene()?.screen === 'attract';
    return !confirms(event) && !(event.target instanceof HTMLInputElement);
  }

  window.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector('dialog[open]')) return;
    if (initials.type(event)) return event.preventDefault();
    const meaning = meaningOf(event);
    if (meaning) event.preventDefault();
    if (event.repeat) return;
    if (meaning) meaning();
    else if (isSpare(event)) anyKey();
  });
  // Firefox clicks a button when Space comes up, whatever became of its going down.
  window.addEventListener('keyup', (event) => {
    if (event.key === ' ' && board.hasFocus()) event.preventDefault();
  });
}
