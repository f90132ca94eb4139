import { B1, B2, CELL_NAMES, type Cell } from './cell.ts';

export const BUTTONS = ['start', 'colour', 'hint', 'undo'] as const;

/** A switch beside the grid: an optional button, or a spare key of a larger keypad. */
export type Button = (typeof BUTTONS)[number];

/** Any switch that a board can have. */
export type Key = Cell | Button;

/** `B2` or `start`, as settings and events write it. */
export function keyName(key: Key): string {
  return typeof key === 'string' ? key : CELL_NAMES[key];
}

export const ACTIONS = [...BUTTONS, 'menu', 'mute'] as const;

/** Something a player asks for by name. `menu` does what holding a key does. */
export type Action = (typeof ACTIONS)[number];

export const INITIALS_LENGTH = 3;
/** Initials may open under a finger that is on its way, so for this long no tap ends them. */
export const INITIALS_GUARD_MS = 1000;
export const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** The keys that end the entry of initials. */
export const SKIP_KEY: Cell = B1;
export const SAVE_KEY: Cell = B2;

/** The longest that a screen may cover the game. Play then resumes, in case the screen is gone. */
export const COVER_MS = 20_000;

/** What a player can do, at the board, the terminal or the kiosk. */
export type PlayerInput =
  /** A whole press, from a device that cannot tell when its key is let go. */
  | { readonly type: 'press'; readonly cell: Cell }
  /** A press that may become a hold. Every `down` needs its `up`. */
  | { readonly type: 'down' | 'up'; readonly cell: Cell }
  | { readonly type: Action }
  /** Someone is there, though they pressed nothing: an arrow key, or a touch on a slider. */
  | { readonly type: 'activity' }
  /** A dialog has opened over the game, or closed. It pauses a round, for `COVER_MS` at most. */
  | { readonly type: 'cover'; readonly covered: boolean }
  /** Start from a script, which cannot be an accident, so it is not asked about. */
  | { readonly type: 'restart' }
  /** Initials as they are being typed, so that the keys edit and save those. */
  | { readonly type: 'letters'; readonly text: string }
  /** Typed initials for a best score, which end the entry. The empty text skips it. */
  | { readonly type: 'initials'; readonly text: string };
