import { waitsForPlayers } from '../arcade/chain.ts';
import { totalAtStake } from '../arcade/result.ts';
import {
  bestMove,
  changedAt,
  changeOf,
  isLive,
  playedMs,
  stageOf,
  whenPlayed,
  type Round,
} from '../arcade/round.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { TIMING } from '../arcade/timing.ts';
import { timesOutAt } from '../arcade/visit.ts';
import type { Move } from '../kit/rules.ts';
import type { Moment, RoundView } from '../kit/view.ts';
import type { Cell } from '../grid/cell.ts';
import type { Style } from './style.ts';

/** How long a refused key is marked. Fast presses then cannot flash it three times a second. */
export const REFUSAL_MS = 400;
/** A round's last seconds. */
export const WARNING_MS = 10_000;

/** All that is needed to draw one state at one instant. */
export interface View {
  readonly state: ArcadeState;
  readonly style: Style;
  readonly moment: Moment;
}

/** A round as its game's own words and lights see it. */
export function roundView({ style, moment }: View, round: Round): RoundView {
  const { game, position, mode, level, rules, end, clock } = round;
  const ms = playedMs(round, moment.now) + (end ? moment.now - end.at : 0);
  const { effects, palette, say } = style.forGame(game);
  return {
    position,
    mode,
    level,
    topic: stageOf(round)?.topic,
    rules,
    change: changeOf(round),
    end: end
      ? { result: end.result, winner: end.winner, line: end.line, atMs: clock.ms }
      : undefined,
    moment: moment.onClock(ms, end !== null || clock.since !== null),
    effects,
    palette,
    say,
  };
}

/** The move to point at: a hint that was asked for, or a lesson's guidance. */
export function suggestion(round: Round): { readonly move: Move; readonly at: number } | undefined {
  if (round.hint) return round.hint;
  const isGuided = isLive(round) && stageOf(round)?.guided && !round.game.secret;
  const move = isGuided ? bestMove(round) : undefined;
  return move && { move, at: changedAt(round) };
}

export function isDimmed({ state, moment }: View): boolean {
  const { dimAfterMs } = state.config;
  return (
    dimAfterMs > 0 &&
    state.round?.playedBy.kind !== 'replay' &&
    moment.reached(state.lastInputAt + dimAfterMs)
  );
}

export function isRefused({ state, moment }: View, cell: Cell): boolean {
  const at = state.refusedAt[cell];
  return at !== null && !moment.reached(at + REFUSAL_MS);
}

/** When the round's last seconds began, while its clock runs in them; else undefined. */
export function lastSecondsSince({ moment }: View, round: Round): number | undefined {
  const since = whenPlayed(round, (round.rules.timeLimitMs ?? Infinity) - WARNING_MS);
  return moment.reached(since) ? since : undefined;
}

/** When the "Still there?" warning began; undefined while it is not showing. */
export function idleWarningSince({ state, moment }: View): number | undefined {
  const { round, initials, lastInputAt, solved } = state;
  const isUnfinished = round?.playedBy.kind === 'people' && (!round.end || totalAtStake(round) > 0);
  const at = timesOutAt(state);
  if (at === Infinity || !(initials ?? (isUnfinished && !solved))) return undefined;
  if (waitsForPlayers(state)) return undefined;
  const since = at - Math.min(TIMING.idleWarning, (at - lastInputAt) / 2);
  return moment.reached(since) ? since : undefined;
}
