// What the journal holds. See docs/formats.md.
import type * as v from 'valibot';
import type { GameRecord, Ranking } from '../grid/record.ts';
import type { SCHEMAS } from './schemas.ts';

export type EntryType = keyof typeof SCHEMAS;
type EntryOf<Of extends EntryType> = Of extends EntryType
  ? { readonly type: Of } & v.InferOutput<(typeof SCHEMAS)[Of]>
  : never;
export type Replay = Pick<GameRecord, 'rules' | 'start' | 'moves'>;

export type StoredGame = GameRecord & { readonly id: string; readonly at: string };
/** A stored game without its replay. */
export type GameEntry = Omit<StoredGame, keyof Replay> & { readonly type: 'game' };
export type VisitEntry = EntryOf<'visit'>;
export type Entry = GameEntry | EntryOf<Exclude<EntryType, 'game'>>;

/** A browser's settings, in a journal that it exports. `decodeLine` passes over it. */
export interface DeviceEntry {
  readonly type: 'device';
  readonly values: object;
}

/** What a row of a best table stands for: one game, or the campaign run that it belongs to. */
export interface Subject {
  readonly id: string;
  readonly run?: string;
}

export function subjectOf(game: Pick<StoredGame, 'id' | 'campaign'>): Subject {
  return { id: game.id, run: game.campaign?.run };
}

export function keyOf({ id, run }: Subject): string {
  return run === undefined ? id : `run ${run}`;
}

/** An id spells no word, has none of 0, O, 1 and l, and starts with a letter, unlike a number. */
export function newId(): string {
  const letters = 'bcdfghjkmnpqrstvwxz';
  const symbols = Array.from(crypto.getRandomValues(new Uint32Array(8)), (random, index) => {
    const choices = index === 0 ? letters : `${letters}23456789`;
    return choices.charAt(random % choices.length);
  });
  return symbols.join('');
}

/** Release 1.0 stored no `ranking`, and ranked only this game. */
const RANKED_IN_1_0 = 'squares'; // oxlint-disable-line ninelight/name-no-game

export function rankingOf({ ranking, game, mode, campaign }: GameEntry): Ranking | undefined {
  if (ranking === 'none') return undefined;
  if (ranking || game !== RANKED_IN_1_0) return ranking;
  return campaign ? 'campaign' : mode === 'classic' ? 'time' : undefined;
}
