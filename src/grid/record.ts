import type { Opponent, Side } from './choices.ts';

/** The rules of one round, where they are not the game's plain ones. */
export interface RoundRules {
  readonly timeLimitMs?: number;
  readonly pressLimit?: number;
  /** The board goes dark this long after the deal, and must be remembered. */
  readonly fadeAfterMs?: number;
  /** A game may add rules of its own, as JSON. They are stored, and given to its `rules.parse`. */
  readonly [own: string]: unknown;
}

/** The round's clock, and a move (`A1`, `C1-B1`), `up A1` for a release, `undo`, `hint` or `solve`. */
export type TimedMove = readonly [atMs: number, move: string];

/** One run through the campaign, as it stood at the end of a level. */
export interface CampaignProgress {
  /** The same for every level of a run, and for no other run. */
  readonly run: string;
  readonly total: number;
  /** True from the first hint or undo of the run onwards. */
  readonly assisted: boolean;
}

/** Wins by time or by turns, rounds by their score, runs by their total, or today's puzzle by its time. */
export type Ranking = 'time' | 'turns' | 'score' | 'campaign' | 'daily';

/** A finished game: its result, and all that is needed to play it back. */
export interface GameRecord {
  readonly game: string;
  readonly mode: string;
  readonly level?: number;
  readonly rules: RoundRules;
  readonly start: string;
  readonly moves: readonly TimedMove[];
  /** A game of two sides ends `won`, with its `winner`, or `draw`. */
  readonly result: 'won' | 'lost' | 'draw';
  readonly winner?: Side;
  readonly opponent?: Opponent;
  /** The person's side, against the computer. */
  readonly side?: Side;
  readonly durationMs: number;
  /** The moves that stood at the end. */
  readonly presses: number;
  readonly minimum?: number;
  readonly score?: number;
  readonly campaign?: CampaignProgress;
  readonly assisted: boolean;
  /** The table that it competes for, unless it is assisted or chosen. `none` keeps it out of its mode's. */
  readonly ranking?: Ranking | 'none';
  /** A daily puzzle that was played where visitors take turns. */
  readonly shared?: true;
  /** Someone chose its position or its time limit. */
  readonly chosen?: true;
}

/** A round that was given up, or walked away from. */
export type AbandonedRound = Pick<
  GameRecord,
  'game' | 'mode' | 'level' | 'durationMs' | 'presses'
> & {
  /** It uses up the player's try at the daily puzzle. */
  readonly daily?: boolean;
};

/** A row of a best table. */
export interface BestEntry {
  readonly id: string;
  /** When the game ended, as ISO 8601. */
  readonly at: string;
  readonly initials: string | null;
}

export interface BestTime extends BestEntry {
  readonly durationMs: number;
  readonly presses: number;
  readonly minimum: number;
}

export interface BestScore extends BestEntry {
  /** In a table by turns, their number. */
  readonly score: number;
  /** How far a campaign run came. */
  readonly level?: number;
}

/** One game's best results, best first. A campaign's totals count as scores. `daily` is today's alone. */
export type BestTable =
  | { readonly game: string; readonly by: 'time' | 'daily'; readonly rows: readonly BestTime[] }
  | { readonly game: string; readonly by: 'score'; readonly rows: readonly BestScore[] }
  | { readonly game: string; readonly by: 'turns'; readonly rows: readonly BestScore[] };

/** The tables of one period. */
export interface BestTables {
  readonly tables: readonly BestTable[];
}

export interface BestScores {
  readonly today: BestTables;
  readonly allTime: BestTables;
}

export function tableOf(
  best: BestTables,
  game: string,
  ranking: Ranking,
): readonly (BestTime | BestScore)[] {
  const by = ranking === 'campaign' ? 'score' : ranking;
  return best.tables.find((table) => table.game === game && table.by === by)?.rows ?? [];
}
