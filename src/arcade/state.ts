import type { Cue, Game } from '../kit/game.ts';
import type { Move } from '../kit/rules.ts';
import { nine, type Cell, type Nine } from '../grid/cell.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { AbandonedRound, GameRecord } from '../grid/record.ts';
import type { Tune } from '../grid/tune.ts';
import { openingChoice, type ArcadeConfig } from './config.ts';
import type { Choice, Round } from './round.ts';

/** A finished round's place in a best-score table. */
export interface BestRank {
  readonly round: number;
  /** Counted from 1. */
  readonly rank?: number;
  /** The rank is in today's table, not in that of all time. */
  readonly today?: boolean;
}

interface Reopening {
  /** In milliseconds since 1970. */
  readonly opensAt?: number;
  readonly inAnotherYear?: boolean;
}

/** The progress that is stored, so that it survives a restart. */
export interface Progress {
  /** The step that is due, counted from 1. */
  readonly step: number;
  readonly solved: boolean;
}

export type ArcadeInput =
  | PlayerInput
  | { readonly type: 'tick' }
  | { readonly type: 'link'; readonly connected: boolean }
  /** Stops the round's clock for a reason other than the board, such as Ctrl-Z. */
  | { readonly type: 'pause'; readonly paused: boolean }
  /** Play may begin: the board has answered, or none is waited for. */
  | { readonly type: 'ready' }
  /** Today's date, as YYYY-MM-DD. */
  | { readonly type: 'date'; readonly day: string }
  /** The host knows of an earlier try at this round's puzzle. */
  | { readonly type: 'seen' }
  /** The next input comes from a script. It counts as staff's, and skips the guards against accidental presses. */
  | { readonly type: 'line' }
  | ({ readonly type: 'best' } & BestRank)
  /** The latest initials could not be stored. */
  | { readonly type: 'unsaved' }
  | { readonly type: 'configure'; readonly changes: Partial<ArcadeConfig> }
  /** The game with this id has a new version. */
  | { readonly type: 'reloaded'; readonly id: string; readonly game: Game }
  | ({ readonly type: 'hours'; readonly closed: boolean } & Reopening)
  | { readonly type: 'reset' | 'solve' | 'skip' }
  /** Staff's words for the players. The empty text takes them away. */
  | { readonly type: 'clue'; readonly text: string }
  /** Puts stored progress in place of what has been played. */
  | ({ readonly type: 'restore' } & Progress)
  /** The game in view threw while it was being drawn. */
  | { readonly type: 'threw'; readonly error: unknown }
  /** The program is about to end. */
  | { readonly type: 'stop' };

/** Something that happened in a step, for the world outside to act on. */
export type ArcadeEvent =
  | { readonly type: 'note'; readonly cell: Cell }
  /** `tune` is the game's own for this cue. */
  | { readonly type: 'cue'; readonly cue: Cue; readonly tune?: Tune }
  | { readonly type: 'tune'; readonly tune: Tune }
  | { readonly type: 'hint'; readonly move: Move }
  | {
      readonly type: 'finished';
      readonly round: number;
      readonly record: GameRecord;
      /** The game has a secret, so outside listeners get no `rules`, `start` or `moves`. */
      readonly secret?: true;
    }
  | { readonly type: 'abandoned'; readonly record: AbandonedRound }
  | { readonly type: 'initials'; readonly round: number; readonly initials: string }
  /** The players have earned a win, or staff have sent `solve`. */
  | { readonly type: 'solved'; readonly game: string }
  | { readonly type: 'reset' }
  | { readonly type: 'step'; readonly step: number; readonly of: number }
  | { readonly type: 'visitBegan' }
  /** From the first sign of a player to the last. */
  | { readonly type: 'visitEnded'; readonly durationMs: number }
  /** Screens should restore their defaults. It also follows a lone press of Mute, which is no visit. */
  | { readonly type: 'visitorLeft' }
  | { readonly type: 'threw'; readonly game: string; readonly error: unknown };

export type MenuPage =
  /** `index` counts the pages of games, or the tables, from 0. */
  | { readonly name: 'games'; readonly index?: number }
  | { readonly name: 'scores'; readonly index: number }
  | { readonly name: 'modes' | 'levels' | 'opponents' | 'sides'; readonly choice: Choice }
  | { readonly name: 'round' | 'restart' | 'leave' };

type Refusal =
  | 'not_yours'
  | 'no_move'
  | 'wait'
  | 'no_undo'
  | 'no_hint'
  | 'unlit'
  | 'blocked'
  | 'hasty'
  | 'unsaved'
  | 'broken';

/** What to announce to a screen reader. */
type Announcement =
  | { readonly kind: 'deal' | 'change' | 'select' | 'refusal' }
  | { readonly kind: 'undo'; readonly moves: readonly Move[] };

export interface Initials extends BestRank {
  readonly game: Game;
  /** Three, with spaces for those not yet typed. */
  readonly letters: string;
  readonly openedAt: number;
  /** The round that begins afterwards, when a restart ended the run. */
  readonly next?: Choice;
}

/** A key that is down in a round, and opens the menu if it stays down. */
export interface Hold {
  readonly cell: Cell;
  readonly at: number;
  /** The round without its press. */
  readonly before: Round;
  /** The press would end the round badly, so it is not made until the key is let go. */
  readonly deferred: boolean;
  /** Once the menu is open: the round to go back to, should the key turn out to be jammed. */
  readonly roundIfJammed?: Round;
}

/** If both `round` and `menu` are set, it is the round's menu. In attract mode the round is a demonstration. */
export interface ArcadeState {
  readonly config: ArcadeConfig;
  /** The time of the latest step. */
  readonly now: number;
  readonly day: string;
  /** The opening waits for a `ready` input. */
  readonly waiting: boolean;
  /** Set outside the opening hours, when a round in progress may still end. */
  readonly closed: Reopening | null;
  /** The puzzle stays solved until `reset`. */
  readonly solved: boolean;
  /** The step that is due has been dealt. */
  readonly stepBegun: boolean;
  readonly clue: string | null;
  readonly round: Round | null;
  readonly menu: MenuPage | null;
  /** The run's best score, until its initials are asked for. */
  readonly awaitingInitials: BestRank | null;
  /** Shown over the round or the menu. */
  readonly initials: Initials | null;
  readonly roundsDealt: number;
  readonly demosShown: number;
  /** The ids of the games that have thrown, which attract mode skips. */
  readonly broken: readonly string[];
  /** Someone may be there: something was touched or dealt since the last visitor left. */
  readonly inUse: boolean;
  readonly visitSince: number | null;
  /** The last sign of a player. */
  readonly lastSeenAt: number;
  readonly visitorsLeft: number;
  /** The deals whose hint or solution this visitor saw, by `dealKey`. They neither rank nor solve. */
  readonly hintedDeals: readonly string[];
  /** The daily puzzles that this visitor was dealt. Only the first try ranks. */
  readonly dailyDeals: readonly string[];
  /** The input being handled came from a script. */
  readonly scripted: boolean;
  readonly lastInputAt: number;
  readonly lastDownAt: number;
  /** If a round ended while keys were being tapped, keys do nothing until this. Each tap delays it. */
  readonly quietAt: number;
  /** When a round that a screen has covered resumes by itself. */
  readonly coverEndsAt: number;
  /** The latest choice, and the inputs that would be its second tap. */
  readonly tap: { readonly repeats: readonly (Cell | string)[]; readonly at: number } | null;
  /** When each key that is down went down. */
  readonly downSince: Nine<number | null>;
  /** The key last pressed in a menu, until a key is pressed in play. */
  readonly menuKey: Cell | null;
  readonly hold: Hold | null;
  /** When each key was last refused or cost points, and why the latest press was refused. */
  readonly refusedAt: Nine<number | null>;
  readonly refusal: { readonly why: Refusal; readonly at: number } | null;
  readonly announcement: Announcement | null;
  readonly announcementCount: number;
  /** How often the colour of lit cells has been changed. */
  readonly colourChanges: number;
  readonly muted: boolean;
  /** What happened in the latest step. */
  readonly events: readonly ArcadeEvent[];
}

export function isClosed({ closed, round, menu }: ArcadeState): boolean {
  return closed !== null && !round && !menu;
}

export function gameInView(state: ArcadeState): Game | undefined {
  const { initials, round, menu, config } = state;
  if (initials) return initials.game;
  if (round) return round.game;
  if (menu) return 'choice' in menu ? menu.choice.game : undefined;
  return state.closed ? undefined : openingChoice(config)?.game;
}

/** Differs from one screen, menu page or round to the next. */
export function pageOf({ initials, round, menu }: ArcadeState): string {
  if (initials) return 'initials';
  if (round?.playedBy.kind === 'demo') return 'attract';
  const index = menu && 'index' in menu ? menu.index : undefined;
  return `${menu?.name ?? 'board'} ${round?.number ?? index ?? 0}`;
}

export function emit(state: ArcadeState, ...events: readonly ArcadeEvent[]): ArcadeState {
  return { ...state, events: [...state.events, ...events] };
}

export function cue(state: ArcadeState, name: Cue): ArcadeState {
  const tune = state.round?.game.tunes?.[name];
  return emit(state, { type: 'cue', cue: name, ...(tune && { tune }) });
}

export function announce(state: ArcadeState, announcement: Announcement): ArcadeState {
  return { ...state, announcement, announcementCount: state.announcementCount + 1 };
}

/** Marks a key as the wrong one, for an instant. */
export function markWrong(state: ArcadeState, key?: Cell): ArcadeState {
  return {
    ...state,
    refusedAt: nine((cell) => (cell === key ? state.now : state.refusedAt[cell])),
  };
}

/** Shows and sounds a refusal, and changes nothing else. */
export function refuse(state: ArcadeState, why: Refusal, pressed?: Cell): ArcadeState {
  const refused = { ...markWrong(state, pressed), refusal: { why, at: state.now } };
  return cue(announce(refused, { kind: 'refusal' }), 'refusal');
}
