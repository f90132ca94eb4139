import type { Deal, Game, Mode, Stage } from '../kit/game.ts';
import type { Move, Outcome } from '../kit/rules.ts';
import type { Cell } from '../grid/cell.ts';
import type { Opponent, Side } from '../grid/choices.ts';
import type { RoundRules, TimedMove } from '../grid/record.ts';
import type { Change } from '../kit/view.ts';

/** What a player chooses in the menus. */
export interface Choice {
  readonly game: Game;
  readonly mode: string;
  /** Counted from 1. */
  readonly level: number;
  readonly opponent: Opponent;
  readonly side: Side;
  /** The day of a daily puzzle, as YYYY-MM-DD. By default today. */
  readonly day?: string;
}

/** Why a result would not be a fair one for its table. */
export type Unranked = 'short' | 'seen' | 'paused' | 'faulty' | 'outdated';

/** The levels won in a row, up to the start of this round. */
export interface Run {
  readonly firstRound: number;
  readonly total: number;
  readonly assisted: boolean;
  /** It began at the mode's first level for this kind of lights. */
  readonly fromFirst: boolean;
  /** Faulty keys changed one of its deals, or took a level out of it. */
  readonly eased: boolean;
  /** A player took a hint or an undo in it, or earlier a hint on one of its deals. Staff's do not count. */
  readonly playerHelped: boolean;
  /** Someone chose a position or a time limit in it. */
  readonly chosen: boolean;
  readonly unranked?: Unranked;
}

export interface End extends Outcome {
  readonly at: number;
  /** The limit that ended it, if one did. */
  readonly limit?: 'time' | 'presses';
  /** Won by `solve`, not by play. */
  readonly forced?: boolean;
}

/** Who makes the moves. */
type PlayedBy =
  | { readonly kind: 'people' }
  | { readonly kind: 'demo'; readonly nextAt: number }
  | { readonly kind: 'replay'; readonly script: readonly TimedMove[] };

/** A position and what its game says about it, asked once so that timers never call game code. */
interface PositionFacts {
  readonly position: unknown;
  readonly notation: string;
  readonly points: number | undefined;
  readonly turn: Side | undefined;
  readonly tone: number | undefined;
  /** The clock's reading when it next changes by itself. */
  readonly changesAtMs: number;
}

export interface Round extends Choice, PositionFacts {
  readonly number: number;
  readonly playedBy: PlayedBy;
  /** Its step of a fixed puzzle, counted from 1. */
  readonly step?: number;
  readonly rules: RoundRules;
  /** The deal's notation. */
  readonly start: string;
  readonly minimum: number | undefined;
  /** The level that a win leads to. */
  readonly nextLevel: number | undefined;
  /** The moves that were not undone, each with the position it was made in. */
  readonly history: readonly { readonly from: unknown; readonly move: Move }[];
  readonly log: readonly TimedMove[];
  readonly dealtAt: number;
  readonly introMs: number;
  /** False during the countdown. */
  readonly begun: boolean;
  /** The input that paused it. */
  readonly paused: 'link' | 'pause' | 'cover' | null;
  /** Time played up to `since`, which is null while the clock is stopped. */
  readonly clock: { readonly ms: number; readonly since: number | null };
  /** The time played at the latest warning of the last seconds. */
  readonly warnedAtMs: number;
  readonly selected: { readonly cell: Cell; readonly at: number } | null;
  /** In a game with `rules.release`, the keys that have been pressed and not yet released. */
  readonly down: readonly { readonly cell: Cell; readonly at: number }[];
  readonly hint: { readonly move: Move; readonly at: number } | null;
  /** The latest move, undo, release or timed change. The last two have no `move`. */
  readonly change: {
    readonly at: number;
    readonly atMs: number;
    readonly from: unknown;
    readonly move?: Move;
    readonly released?: Cell;
    readonly undone: boolean;
  } | null;
  readonly assisted: boolean;
  readonly run: Run;
  readonly end: End | null;
}

export function factsOf(game: Game, position: unknown): PositionFacts {
  const { rules } = game;
  return {
    position,
    notation: rules.format(position),
    points: rules.score?.(position),
    turn: rules.turn?.(position),
    tone: game.tone?.(position),
    changesAtMs: Math.ceil(rules.nextChange?.(position) ?? Infinity),
  };
}

export function newRound(choice: Choice, deal: Deal<unknown>, number: number, now: number): Round {
  const { game, mode, level, opponent, side, day } = choice;
  // The first verdict may build a solver's table. Doing that here keeps every press quick.
  game.rules.verdict?.(deal.position, []);
  const dealt = factsOf(game, deal.position);
  return {
    game,
    mode,
    level,
    opponent: game.reply ? opponent : 'human',
    side,
    ...(day && { day }),
    number,
    playedBy: { kind: 'people' },
    rules: deal.rules ?? {},
    ...dealt,
    start: dealt.notation,
    minimum: game.rules.minimum?.(deal.position),
    nextLevel: level < levelCount(choice) ? level + 1 : undefined,
    history: [],
    log: [],
    dealtAt: now,
    introMs: 0,
    begun: true,
    paused: null,
    clock: { ms: 0, since: now },
    warnedAtMs: 0,
    selected: null,
    down: [],
    hint: null,
    change: null,
    assisted: false,
    run: {
      firstRound: number,
      total: 0,
      assisted: false,
      fromFirst: level === 1,
      eased: false,
      playerHelped: false,
      chosen: false,
    },
    end: null,
  };
}

/** Undefined for a stored game whose mode is no longer offered. */
export function modeOf({ game, mode }: Choice): Mode | undefined {
  return game.modes.find(({ id }) => id === mode);
}

export function stageOf(choice: Choice): Stage | undefined {
  return modeOf(choice)?.stages[choice.level - 1];
}

export function levelCount(choice: Choice): number {
  return modeOf(choice)?.stages.length ?? 1;
}

export function isLesson(choice: Choice): boolean {
  return modeOf(choice)?.stages.some(({ guided }) => guided) ?? false;
}

export function isRealTime({ rules }: Game): boolean {
  return rules.nextChange !== undefined;
}

export function usesReleases({ rules }: Game): boolean {
  return rules.release !== undefined;
}

/** Equal for two rounds that begin with the same board and have the same goal. */
export function dealKey({ game, start, rules }: Round): string {
  const { timeLimitMs: _time, pressLimit: _presses, fadeAfterMs: _fade, ...own } = rules;
  return JSON.stringify([game.id, start, own]);
}

/** The positions that led to the present one. */
export function earlierPositions({ history }: Round): unknown[] {
  return history.map(({ from }) => from);
}

export function bestMove(round: Round): Move | undefined {
  return round.game.rules.best?.(round.position, earlierPositions(round))[0];
}

/** Whether a move here can take two presses: a piece, and then where it goes. */
export function movesPieces({ game, position }: Round): boolean {
  return game.rules.moves(position).some((move) => move.length === 2);
}

/** Where the piece on a cell could go. */
export function destinationsOf({ game, position }: Round, from: Cell): Cell[] {
  return game.rules
    .moves(position)
    .flatMap((move) => (move.length === 2 && move[0] === from ? [move[1]] : []));
}

/** The latest change, as its game sees it. Undefined after the deal or an undo. */
export function changeOf({ change, position }: Round): Change | undefined {
  if (!change || change.undone) return undefined;
  const { from, move, released, atMs } = change;
  return { from, to: position, move, released, atMs };
}

/** When the position last changed, or was dealt. */
export function changedAt(round: Round): number {
  return round.change?.at ?? round.dealtAt;
}

export function isComputersTurn(round: Round): boolean {
  return !round.end && round.opponent !== 'human' && round.turn !== round.side;
}

/** True when a person's round is under way, paused or not. */
export function isLive(round: Round | null): round is Round & { readonly end: null } {
  return round?.playedBy.kind === 'people' && round.begun && !round.end;
}

export function playedMs({ clock }: Round, now: number): number {
  return clock.since === null ? clock.ms : clock.ms + (now - clock.since);
}

/** When the clock will read `ms`; Infinity while it is stopped. */
export function whenPlayed({ clock }: Round, ms: number): number {
  return clock.since === null ? Infinity : clock.since + (ms - clock.ms);
}

export function withClock(round: Round, running: boolean, now: number): Round {
  return { ...round, clock: { ms: playedMs(round, now), since: running ? now : null } };
}
