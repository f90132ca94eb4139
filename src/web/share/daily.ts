// The daily puzzle's number, each day's first attempt, and the streak. See docs/formats.md.
import { personWon } from '../../arcade/result.ts';
import { modeOf, type Round } from '../../arcade/round.ts';
import type { ArcadeState } from '../../arcade/state.ts';
import { DAY_MS, dayOf } from '../../common/day.ts';
import { GAMES } from '../../games/index.ts';
import type { Game, Mode } from '../../kit/game.ts';
import { is, members, oneOf, optional, text } from '../../kit/validators.ts';
import type { Host } from '../host.ts';

/** The day of puzzle 1. People's shared texts depend on it. */
const FIRST_DAY = '2026-01-01';

export interface Result {
  readonly won: boolean;
  readonly hinted: boolean;
  readonly ms: number;
  readonly presses: number;
  /** For each move: `+` if it led nearer to the goal, `-` if not, `?` if the game cannot say. */
  readonly marks: string;
}

interface Attempt {
  readonly late: boolean;
  /** None while it is under way, or if it was left. */
  readonly result?: Result;
}

// The kit's validators are in the first load, and Valibot is not.
const flag = oneOf([true, false]);
const number = is('a number', Number.isFinite);
const RESULT = members({ won: flag, hinted: flag, ms: number, presses: number, marks: text });
const ATTEMPT = members({ late: flag, result: optional(RESULT) });

type Values = ReadonlyMap<string, unknown>;

export interface Daily {
  readonly game: Game;
  readonly day: string;
}

export function dailyMode({ modes }: Game): Mode | undefined {
  return modes.find(({ daily, stages }) => daily && stages.length === 1);
}

/** The game whose puzzle a link means if it names none. */
export const USUAL_DAILY = Object.values<Game>(GAMES).find(dailyMode)?.id;

export function dailyGame(games: readonly Game[]): Game | undefined {
  const offered = games.filter(dailyMode);
  return offered.find(({ id }) => id === USUAL_DAILY) ?? offered[0];
}

/** `#364`. A day before the first has only its date. */
export function numberOf(day: string): string {
  const number = (Date.parse(day) - Date.parse(FIRST_DAY)) / DAY_MS + 1;
  return number > 0 ? `#${number}` : day;
}

const nameOf = ({ game, day }: Daily): string => `daily ${game.id} ${day}`;

export function attemptAt(values: Values, daily: Daily): Attempt | undefined {
  const attempt = values.get(nameOf(daily));
  return ATTEMPT.test(attempt) ? (attempt as Attempt) : undefined;
}

/** The days in a row, up to this one, won in time and with no hint. This one may be still to play. */
export function streakAt(values: Values, { game, day }: Daily): number {
  let streak = 0;
  for (let back = attemptAt(values, { game, day }) ? 0 : 1; ; back++) {
    const earlier = dayOf(new Date(Date.parse(day) - back * DAY_MS).toISOString());
    const { late, result } = attemptAt(values, { game, day: earlier }) ?? {};
    if (late || !result?.won || result.hinted) return streak;
    streak++;
  }
}

export function resultOf(round: Round): Result {
  const { game, history, position, log, clock } = round;
  const left = [...history.map(({ from }) => from), position].map((one) =>
    game.rules.minimum?.(one),
  );
  const marks = left.slice(1).map((after, index) => {
    if (after === undefined) return '?';
    return after < (left[index] ?? 0) ? '+' : '-';
  });
  return {
    won: personWon(round),
    hinted: log.some(([, entry]) => entry === 'hint'),
    ms: Math.round(clock.ms),
    presses: history.length,
    marks: marks.join(''),
  };
}

/** Follows the daily puzzles that a person is dealt, from a link or the menu, and stores first attempts. */
export class Attempts {
  /** The puzzle in view, if one is. */
  current: (Daily & { readonly isFirst: boolean; readonly late: boolean }) | undefined;
  readonly #host: Pick<Host, 'store' | 'engine'>;
  /** A puzzle can be worked out during a pause, so an attempt's time includes its pauses. */
  #pausedMs = 0;
  /** By the date, which also runs while the device sleeps. */
  #pausedAt: number | undefined;

  constructor(host: Pick<Host, 'store' | 'engine'>) {
    this.#host = host;
  }

  readonly follow = ({ round, day }: ArcadeState, before: ArcadeState): void => {
    if (this.#pausedAt !== undefined) this.#pausedMs += Math.max(0, Date.now() - this.#pausedAt);
    this.#pausedAt = round?.paused ? Date.now() : undefined;
    const isPuzzle =
      round?.playedBy.kind === 'people' &&
      !round.run.chosen &&
      modeOf(round)?.daily &&
      modeOf(round)?.stages.length === 1;
    if (!isPuzzle) this.current = undefined;
    else if (round.number !== before.round?.number || before.round.playedBy.kind !== 'people') {
      this.#begin({ game: round.game, day: round.day ?? day }, day);
    } else if (round.end && !before.round.end && this.current?.isFirst) {
      const { late } = this.current;
      const result = { ...resultOf(round), ms: Math.round(round.clock.ms + this.#pausedMs) };
      void this.#host.store.set(nameOf(this.current), { late, result });
    }
  };

  /** The attempt is stored at the deal, so that neither reloading nor leaving gives another. */
  #begin(daily: Daily, today: string): void {
    const { store, engine } = this.#host;
    // A friend in another time zone may be a day ahead.
    const late = daily.day < today || Date.parse(daily.day) - Date.parse(today) > DAY_MS;
    this.#pausedMs = 0;
    this.current = { ...daily, late, isFirst: !attemptAt(store.values, daily) };
    if (this.current.isFirst) void store.set(nameOf(daily), { late });
    else queueMicrotask(() => engine?.loop.send({ type: 'seen' }));
  }
}
