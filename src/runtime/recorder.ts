import type { ArcadeInput, ArcadeState } from '../arcade/state.ts';
import { statusOf } from '../arcade/status.ts';
import type { GameRecord } from '../grid/record.ts';
import type { Appended, Journal } from '../store/journal/journal.ts';
import type { PlayEvent, RuntimeEvent } from '../engine/events.ts';

/** Initials may be for a level some rounds back, but never for more than a campaign has. */
const ROUNDS_REMEMBERED = 100;

/** Writes what the stream tells to the journal, and tells the arcade how a score was ranked. */
export class Recorder {
  readonly #journal: Journal;
  readonly #answer: (input: ArcadeInput) => void;
  readonly #savings = new Map<number, Promise<Appended>>();
  #signing: Promise<void> | undefined;

  constructor(journal: Journal, answer: (input: ArcadeInput) => void) {
    this.#journal = journal;
    this.#answer = answer;
  }

  /** The `state` event. At a game's end it waits for the disk, and says how the saving went. */
  stateEvent(state: ArcadeState): PlayEvent | Promise<PlayEvent> {
    const event = { type: 'state', ...statusOf(state) } as const;
    const { round } = state;
    const saving = round?.end && round.driver.kind === 'people' && this.#savings.get(round.number);
    if (!saving) return event;
    return saving.then(({ id, saved }) => ({ ...event, saved, ...(saved && { id }) }));
  }

  hear(event: RuntimeEvent): void {
    switch (event.type) {
      case 'finished':
        return this.#save(event.round, event.record);
      case 'initials':
        this.#signing = this.#sign(event.round, event.initials);
        return;
      case 'abandoned':
        return this.#journal.abandon(event.record);
      case 'visitBegan':
        return this.#journal.startVisit();
      case 'visitEnded':
        return this.#journal.endVisit(event.durationMs);
      default:
    }
  }

  /** Resolves once all that was heard is on the disk. */
  async close(): Promise<void> {
    await this.#signing;
    await this.#journal.close();
  }

  #save(round: number, record: GameRecord): void {
    const saving = this.#journal.append(record);
    this.#savings.set(round, saving);
    const [oldest = round] = this.#savings.keys();
    if (this.#savings.size > ROUNDS_REMEMBERED) this.#savings.delete(oldest);
    void saving.then((game) => {
      const { allTime, today } = this.#journal.rankOf(game);
      const rank = allTime ?? today;
      if (game.saved && rank)
        this.#answer({ type: 'best', round, rank, today: allTime === undefined });
    });
  }

  async #sign(round: number, initials: string): Promise<void> {
    const game = await this.#savings.get(round);
    if (!game || !(await this.#journal.setInitials(game, initials))) {
      this.#answer({ type: 'unsaved' });
    }
  }
}
