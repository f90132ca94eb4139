import type { ArcadeEvent, ArcadeInput, ArcadeState } from '../arcade/state.ts';
import type { AbandonedRound, GameRecord } from '../grid/record.ts';
import type { PlayEvent } from './events.ts';

/** Initials may be for a level some rounds back, but never for more than a campaign has. */
const ROUNDS_REMEMBERED = 100;

interface SavedGame {
  readonly id: string;
  /** False if it could not be stored. */
  readonly saved: boolean;
}

/** Where a host keeps games and visits. Nothing in it throws or rejects. */
export interface RecordStore {
  append(record: GameRecord): Promise<SavedGame>;
  /** Where a game that `append` gave stands in the tables, counted from 1. */
  rankOf(game: SavedGame): { today?: number; allTime?: number };
  /** Resolves to whether they were stored. */
  setInitials(game: SavedGame, initials: string): Promise<boolean>;
  abandon(round: AbandonedRound): void;
  startVisit(): void;
  endVisit(durationMs: number): void;
}

/** Stores the arcade's games and visits, and reports each score's rank to the arcade. */
export class Recorder {
  readonly #store: RecordStore;
  readonly #answer: (input: ArcadeInput) => void;
  readonly #saves = new Map<number, Promise<SavedGame>>();
  #savingInitials = Promise.resolve();

  constructor(store: RecordStore, answer: (input: ArcadeInput) => void) {
    this.#store = store;
    this.#answer = answer;
  }

  /** At a game's end, its `state` event waits for the store, and says whether it was saved. */
  onceSaved(event: PlayEvent, { round }: ArcadeState): Promise<PlayEvent> | undefined {
    const saving = round?.end && round.playedBy.kind === 'people' && this.#saves.get(round.number);
    if (!saving) return undefined;
    return saving.then(({ id, saved }) => ({ ...event, saved, ...(saved && { id }) }));
  }

  handle(event: ArcadeEvent): void {
    switch (event.type) {
      case 'finished':
        return this.#save(event.round, event.record);
      case 'initials':
        this.#savingInitials = this.#saveInitials(event.round, event.initials);
        return;
      case 'abandoned':
        return this.#store.abandon(event.record);
      case 'visitBegan':
        return this.#store.startVisit();
      case 'visitEnded':
        return this.#store.endVisit(event.durationMs);
      default:
    }
  }

  /** Resolves once the store has been given everything. */
  flush(): Promise<void> {
    return this.#savingInitials;
  }

  #save(round: number, record: GameRecord): void {
    const saving = this.#store.append(record);
    this.#saves.set(round, saving);
    const [oldest = round] = this.#saves.keys();
    if (this.#saves.size > ROUNDS_REMEMBERED) this.#saves.delete(oldest);
    void saving.then((game) => {
      const { allTime, today } = this.#store.rankOf(game);
      const rank = allTime ?? today;
      if (game.saved && rank)
        this.#answer({ type: 'best', round, rank, today: allTime === undefined });
    });
  }

  async #saveInitials(round: number, initials: string): Promise<void> {
    const game = await this.#saves.get(round);
    if (!game || !(await this.#store.setInitials(game, initials))) {
      this.#answer({ type: 'unsaved' });
    }
  }
}
