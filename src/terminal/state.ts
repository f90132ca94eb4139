import { B2, LETTER_BLOCK, type Cell } from '../grid/cell.ts';
import type { Frame } from '../grid/colour.ts';
import type { Action } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import { sayIn, type Say } from './texts.ts';

/** What a shortcut key, or a click on its entry in the key help, asks for. */
export type Command = Action | 'help' | 'quit';

export const ACTION_KEYS: Readonly<Record<string, Action>> = {
  N: 'start',
  K: 'colour',
  H: 'hint',
  U: 'undo',
  M: 'mute',
};

interface YesNoQuestion {
  readonly question: string;
  readonly onYes: () => void;
}

/** All that the screen shows: the scene, and what only this terminal knows. */
export interface ScreenState {
  readonly readOnly: boolean;
  say: Say;
  /** The keyboard's keys for A1 to C3. */
  letterKeys: string;
  scene: Scene | null;
  /** The best-score table that the menu has open, as lines of text. */
  table: readonly string[];
  frame: Frame | null;
  cursor: Cell;
  /** False while the player presses cells by their own keys. */
  cursorShown: boolean;
  /** The cell under a mouse button that is down. */
  held: Cell | null;
  /** True while arrows are taken for the keypad's 8, 4, 6 and 2. */
  arrowsPress: boolean;
  focused: boolean;
  helpShown: boolean;
  /** What was typed here. The scene has the letters as they stand, since keys change them too. */
  typedInitials: string;
  offer: YesNoQuestion | null;
  notice: string | null;
}

export function initialState(readOnly = false, letterKeys = LETTER_BLOCK): ScreenState {
  return {
    readOnly,
    say: sayIn(),
    letterKeys: letterKeys.toUpperCase(),
    scene: null,
    table: [],
    frame: null,
    cursor: B2,
    cursorShown: !readOnly,
    held: null,
    arrowsPress: false,
    focused: true,
    helpShown: false,
    typedInitials: '',
    offer: null,
    notice: null,
  };
}

/** Enter saves initials, unless the player has typed none and is using the cursor. */
export function enterSaves({ scene, typedInitials, cursorShown }: ScreenState): boolean {
  return scene?.screen === 'initials' && (typedInitials !== '' || !cursorShown);
}

/** The key that accepts an offer, which must not be one that the player is pressing cells with. */
export function yesKey({ letterKeys }: ScreenState): string {
  return letterKeys.includes('Y') ? '!' : 'Y';
}

/** An offer waits while initials are entered, which need Y and Esc for themselves. */
export function openOffer({ scene, offer }: ScreenState): YesNoQuestion | null {
  return scene?.screen === 'initials' ? null : offer;
}
