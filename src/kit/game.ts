import type { Cell, Nine } from '../grid/cell.ts';
import type { Opponent, Side } from '../grid/choices.ts';
import type { Frame, Rgb } from '../grid/colour.ts';
import type { RoundRules } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import type { Tune } from '../grid/tune.ts';
import type { Palette, Tint } from './palette.ts';
import type { Random } from './random.ts';
import type { Move, Rules } from './rules.ts';
import type { Change, RoundView } from './view.ts';

/** What a cell holds. The palette gives the names their colours; an `Rgb` is shown as it is. */
export type PlainLook = 'dark' | 'lit' | 'half' | Side | Rgb;

/** A look with more to it. Its `name`, `shape` and `symbol` replace those in the game's `pieces`. */
export interface DetailedLook extends Piece {
  readonly look: PlainLook;
  /** Up to three characters, written on the cell and read out by a screen reader. */
  readonly label?: string;
  /** Shown in place of the look's own colour. Lamps and words still follow `look`. */
  readonly colour?: Rgb;
}

export type Look = PlainLook | DetailedLook;

/** A row of the side panel: text, a small board, or a board with its caption. */
export type PanelRow = string | { readonly text?: string; readonly board?: Nine<Look> };

/** Texts by language, such as `{ de: { 'game.tap': 'Tippen' } }`. */
export type Translations = Readonly<Record<string, Texts>>;

export const SHAPES = [
  'disc',
  'diamond',
  'crown',
  'mitre',
  'cross',
  'ring',
  'star',
  'face',
] as const;

/** What screens can draw on a cell. */
export type Shape = (typeof SHAPES)[number];

/** How a look is named and drawn. */
export interface Piece {
  /**
   * The id of a text, which may hold `{side}`, or `{state}` for the look's usual name. Two sides are
   * called by their pieces' names, if those differ and hold neither.
   */
  readonly name?: string;
  readonly shape?: Shape;
  /** One character, for a screen with no colour. */
  readonly symbol?: string;
}

export type Strength = Exclude<Opponent, 'human'>;

export const CUES = [
  'start',
  'refusal',
  'lastSeconds',
  'win',
  'perfect',
  'loss',
  'draw',
  'levelUp',
  'hint',
  'undo',
] as const;

/** The moments for which the arcade has a tune. */
export type Cue = (typeof CUES)[number];

/** What the board can do at present. */
export interface Abilities {
  readonly deadKeys: readonly Cell[];
  /** False when its lights are only on or off. */
  readonly colour: boolean;
}

export interface Deal<Position> {
  readonly position: Position;
  readonly rules?: RoundRules;
}

/** One kind of round: a level, a step of a lesson, or all there is to a mode. */
export interface Stage<Position = unknown> {
  /** Never deals a finished position, nor one that needs a dead key. */
  deal(random: Random, deadKeys?: readonly Cell[]): Deal<Position>;
  /**
   * A stage that does not suit the board is left out. By default it needs all nine keys, and colour
   * if its deal shows two different `Rgb`s.
   */
  suits?(board: Abilities): boolean;
  /** Names the stage's texts: `stage.<topic>`, and after that `.prompt`, `.rule1` and `.rule2`. */
  readonly topic?: string;
  /** Always shows the next best move, which does not count as a hint. It makes its mode a lesson. */
  readonly guided?: boolean;
}

/** A way to play a game. Its name is the text `mode.<id>`. */
export interface Mode<Position = unknown> {
  readonly id: string;
  /** Where its key is in the game's menu. C1 is taken: it goes back. */
  readonly key?: { readonly cell: Cell; readonly tint: Tint };
  /** Played in order, each win leading to the next. */
  readonly stages: readonly [Stage<Position>, ...Stage<Position>[]];
  /** Scores add up from stage to stage, runs are ranked, and a player may choose where to begin. */
  readonly campaign?: boolean;
  /** Dealt from the date instead of the seed. */
  readonly daily?: boolean;
  /** Gives it a table. With `turns`, `rules.score` counts them, and the win with the fewest leads. */
  readonly ranking?: 'time' | 'score' | 'turns';
  /** A deal that can be won in fewer moves than this does not rank. */
  readonly rankedFrom?: number;
  /** In place of the game's, while this mode is played. */
  readonly examples?: Game['examples'];
}

/** What `ninelight solve` says about a position. */
export interface Solution {
  /** One line, such as "press A1 B2". */
  readonly words: string;
  /** The members of its JSON, after `position`. */
  readonly json: object;
}

/** A game's own sentences. Where one is missing or undefined, the arcade's is used. */
export interface Words<Position = unknown> {
  /** What to do now. */
  prompt?(view: RoundView<Position>): string | undefined;
  /** For a screen reader: `view.change`, or the deal. Return '' for silence. */
  announce?(view: RoundView<Position>): string | undefined;
  /** How it ended. The arcade adds what a key does next. */
  ending?(view: RoundView<Position>): string | undefined;
}

/** All that the arcade needs to offer a game on every board and screen. Every member is pure. */
export interface Game<Position = unknown> {
  readonly id: string;
  readonly rules: Rules<Position>;
  /** The still picture, which screens, lamps and words all start from. */
  look(position: Position, palette?: Palette): Nine<Look>;
  /** The first is the one that Start begins. */
  readonly modes: readonly [Mode<Position>, ...Mode<Position>[]];
  /**
   * The title is `game.<id>`, and the rules `game.<id>.rule1` and `.rule2`. One of the arcade's own ids, such as
   * `refusal.no_move`, replaces that text in this game alone; so does `game.<id>.refusal.no_move`.
   */
  readonly texts?: Texts;
  /** `texts` in other languages, or a function that loads them: `() => import('./languages.js')`. */
  readonly translations?: Translations | (() => Promise<{ readonly default: Translations }>);
  /** Keeps the position and the keys pressed out of every event, scene and broker message. No hints. */
  readonly secret?: boolean;
  /** Play with no result, clock, counters or record. It needs no `rules.outcome`. */
  readonly endless?: boolean;
  /** What screens show beside the board, such as a goal picture or earlier guesses: up to 12 rows. */
  panel?(view: RoundView<Position>): readonly PanelRow[] | undefined;
  /** How many rows a growing panel can reach, so that a small screen keeps room from the start. */
  readonly panelRows?: number;
  /**
   * The keys that play is sure to use, if not all nine. The silence of the others is no fault.
   * In a game with a secret, only staff are told of a silent one.
   */
  keys?(position: Position): readonly Cell[];
  /** By look. An `Rgb` counts as `lit`. */
  readonly pieces?: Readonly<Partial<Record<Exclude<PlainLook, Rgb>, Piece>>>;
  /** The cells to join with lines on a screen. */
  readonly lines?: readonly (readonly [Cell, Cell])[];
  /** Moves to show in "how to play", each with the id of its caption. */
  readonly examples?: readonly {
    readonly position: string;
    readonly move: Move;
    readonly text: string;
  }[];
  /** The computer's move, in a game of two sides. */
  reply?(
    position: Position,
    strength: Strength,
    random: Random,
    earlier?: readonly Position[],
  ): Move;
  /** Without it, `solve` lists `rules.best`. */
  solve?(position: Position): Solution;
  /** The position to make, as text, where rounds differ in that. Events give it as `target`. */
  goal?(position: Position): string | undefined;
  /** False forbids undo. A game in real time or with `rules.release` never has it. */
  readonly undo?: boolean;
  readonly words?: Words<Position>;
  /**
   * Effects of its own over `still`, the colours of `look`, in play and after the end. They take the
   * place of the arcade's, unless this gives undefined. A cell that flashes too fast is slowed down.
   */
  lights?(still: Frame, view: RoundView<Position>): Frame | undefined;
  /** The sound of a change. Undefined is the key's usual note, or silence if no key made it. */
  sound?(change: Change<Position>): Tune | undefined;
  /** The pitch in Hz that sounds for as long as positions give it. Keys then have no usual note. */
  tone?(position: Position): number | undefined;
  /** Tunes in place of the arcade's. */
  readonly tunes?: Readonly<Partial<Record<Cue, Tune>>>;
}

/** A game's name in English, for messages and reports. For a game that is not loaded, pass `{ id }`. */
export function titleOf({ id, texts }: Pick<Game, 'id' | 'texts'>): string {
  return texts?.[`game.${id}`] ?? id;
}

export function detailed(look: Look): DetailedLook {
  return typeof look === 'object' && 'look' in look ? look : { look };
}

/** A game's translations, loaded if they are not inline. */
export async function translationsOf({
  translations = {},
}: Pick<Game, 'translations'>): Promise<Translations> {
  if (typeof translations !== 'function') return translations;
  let loaded: object = await translations();
  // A module that was compiled to CommonJS holds its default export one level down.
  while ('default' in loaded) loaded = loaded.default as object;
  return loaded as Translations;
}
