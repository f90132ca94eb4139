import type { Ending } from '../arcade/result.ts';
import type { Shape } from '../kit/game.ts';
import type { Cell, Nine } from '../grid/cell.ts';
import type { Side } from '../grid/choices.ts';
import type { Frame, Rgb } from '../grid/colour.ts';
import type { Action } from '../grid/input.ts';
import type { Ranking } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import type { Tune } from '../grid/tune.ts';

/** Why a cell stands out. */
export type Mark = 'selected' | 'destination' | 'last' | 'hint' | 'refused' | 'line' | 'mistake';

/** What a cell shows, with no animation. */
export interface CellFace {
  /** Black for a dark or empty cell. */
  readonly colour: Rgb;
  /** One character that tells the cell's state without colour; a space when dark or empty. */
  readonly symbol: string;
  /** The side whose piece stands here. */
  readonly piece: Side | null;
  /** What to draw on the cell, if it is more than a light. */
  readonly shape?: Shape;
  /** The game's label for the cell: up to three characters, written over any shape. */
  readonly text?: string;
}

/** A row of the side panel. */
export interface SceneRow {
  /** The row, or its board's caption; may be empty. */
  readonly text: string;
  /** A small board, and its cells in words for a screen reader. */
  readonly board: { readonly cells: Nine<CellFace>; readonly label: string } | null;
}

export interface SceneCell extends CellFace {
  /** For a screen reader: "A1, lit". */
  readonly label: string;
  /** What the key does in a menu; otherwise empty. */
  readonly caption: string;
  readonly marks: readonly Mark[];
  /** The cells that a press here would change, or where the piece here could go. */
  readonly affects: readonly Cell[];
}

/** A move shown as two small boards, to teach the game. */
export interface Example {
  readonly caption: string;
  readonly before: Nine<CellFace>;
  readonly keys: readonly Cell[];
  readonly after: Nine<CellFace>;
}

export interface Clock {
  /** Whole seconds left. */
  readonly seconds: number;
  readonly limitSeconds: number;
  readonly running: boolean;
  /** True in the last seconds. */
  readonly urgent: boolean;
}

/** All that a screen needs, as plain data with every text already translated. */
export interface Scene {
  /** In `attract` the games play themselves; in a `menu`, lit cells have captions. */
  readonly screen: 'attract' | 'menu' | 'round' | 'initials' | 'closed';
  /** Differs from one screen, menu page or round to the next. */
  readonly page: string;
  /** The game in view; null in the menu of games. */
  readonly game: string | null;
  /** Separate keys, or points joined by lines. */
  readonly surface: 'keys' | 'lines';
  /** The pairs of cells to join when the surface is `lines`. */
  readonly lines: readonly (readonly [Cell, Cell])[];
  readonly title: string;
  /** The mode, level or opponent; may be empty. */
  readonly subtitle: string;
  readonly cells: Nine<SceneCell>;
  /** For the message area. It may have line breaks. */
  readonly message: string;
  /** The message without its "Press any key", for a page that can only watch. */
  readonly watcherMessage: string;
  /** True while it says "Press any key", so that a touch anywhere may count as a press. */
  readonly prompting: boolean;
  /** "Still there?", in the last seconds before attract mode takes a game away. */
  readonly warning: string | null;
  /** True while the keys that players press, and any clue, would tell a watcher a lock's code. */
  readonly secret: boolean;
  /** What staff have typed for the players. */
  readonly clue: string | null;
  /** What has just happened, in words for a screen reader; may be empty. */
  readonly announcement: string;
  /** Changes whenever the announcement should be spoken, even if its words are the same. */
  readonly announcementId: number;
  /** The rules, or how to work the menu, in two lines. */
  readonly rules: readonly [string, string];
  readonly examples: readonly Example[];
  readonly clock: Clock | null;
  /** Whole seconds played, in a round that is ranked by time and has no `clock` to count down. */
  readonly stopwatch: { readonly seconds: number; readonly running: boolean } | null;
  /** The game's own rows, beside the board. */
  readonly panel: readonly SceneRow[];
  /** How many rows to keep room for, so that the board stays put as they grow. */
  readonly panelRows: number;
  /** Level, presses, minimum, score: those that apply. */
  readonly stats: readonly {
    readonly id: string;
    readonly label: string;
    readonly value: string;
  }[];
  readonly turn: {
    readonly side: Side;
    readonly label: string;
    readonly colour: Rgb;
    readonly shape: Shape;
  } | null;
  /** How the round ended for the player. `perfect` is a win in the fewest presses. */
  readonly ending: Ending | null;
  /** The three letters so far, on the `initials` screen. */
  readonly initials: string | null;
  /** The best-score tables of the game in view. */
  readonly tables: readonly { readonly ranking: Ranking; readonly title: string }[];
  /** True on the menu's page of best scores, which shows all ten places of its one table. */
  readonly showsScores: boolean;
  /** The actions that the game in view has at all; with none in view, that any game has. */
  readonly offered: readonly Action[];
  /** True while holding a key would open the menu. */
  readonly holdOpensMenu: boolean;
  /** In a game with `rules.release`, a sentence on how the keys open the menu. Else null. */
  readonly menuHelp: string | null;
  /** True while the game uses releases, so a screen should send `down` and `up` if it can. */
  readonly usesReleases: boolean;
  /** Counts up when a visitor has left, so that a screen can reset what they set, such as the volume. */
  readonly visitor: number;
  /** Which actions would do something now. */
  readonly enabled: Readonly<Record<Action, boolean>>;
  readonly muted: boolean;
  readonly paused: boolean;
  /** True after a long idle. */
  readonly dimmed: boolean;
  /** `none` until a board has answered or is waited for. */
  readonly board: 'none' | 'connected' | 'missing';
}

/** A screen. It has no rules and no clock of its own, and is called on every change. */
export interface Display {
  /** Called when the scene changes, which a running clock makes it do once a second. */
  showScene(scene: Scene): void;
  /** The animated colours of the LEDs, as a screen should show them, up to 60 times a second. */
  showFrame?(frame: Frame): void;
  /** The language and its texts: before the first scene, and whenever they change. */
  showTexts?(language: string, texts: Texts): void;
  /** Not called while muted. */
  playTune?(tune: Tune): void;
  /** A diagnostic, for a display that covers the place where stderr would show it. */
  showNotice?(text: string): void;
  close(): Promise<void>;
}

/** The rules to show beside the message. In a game with no prompt, the first is the message. */
export function rulesBeside({ rules, message }: Scene): Scene['rules'] {
  return [message.startsWith(rules[0]) ? '' : rules[0], rules[1]];
}
