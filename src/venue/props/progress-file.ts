// One program's progress in its puzzle, as a file in the data folder. See docs/formats.md.
import { hash } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Progress } from '../../arcade/state.ts';
import { Failure, reasonOf } from '../../common/errors.ts';
import { JsonStore } from '../../store/json-store.ts';

/** Release 1.1 stored `solved` alone. */
const CONTENTS = v.object({
  solved: v.boolean(),
  step: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))),
  games: v.optional(v.array(v.string())),
  by: v.optional(v.string()),
});

const PROBLEMS = {
  damaged: 'is damaged, so the puzzle starts unsolved. Send `solve`, `skip` or `reset`',
  unreadable: 'cannot be read, so the puzzle starts unsolved. Check its permissions',
  newer: 'was written by a newer Ninelight, so it is left alone and the puzzle starts unsolved',
};

export class ProgressFile {
  readonly #store: JsonStore<v.InferOutput<typeof CONTENTS>>;
  readonly #games: string[];
  readonly #program: string | undefined;

  /** `games` are the ids of the steps. Without a `program`, it is the one file of release 1.1. */
  constructor(dataDir: string, games: string[], program?: string) {
    const name = program ? `progress-${hash('sha256', program).slice(0, 12)}.json` : 'solved.json';
    this.#store = new JsonStore(join(dataDir, name), 1, CONTENTS);
    this.#games = games;
    this.#program = program;
  }

  /** Any doubt counts as no progress: a lock must not open by mistake. */
  read(warn?: (message: string) => void): Progress | undefined {
    const { contents, fault } = this.#store.read();
    if (fault) warn?.(`${this.#store.file} ${PROBLEMS[fault]}.`);
    if (!contents || contents.by !== this.#program) return undefined;
    const { solved, step = 1, games } = contents;
    const last = Math.max(1, this.#games.length);
    const isSameChain = games?.join() === this.#games.join() && step <= last;
    return { solved, step: solved ? last : isSameChain ? step : 1 };
  }

  /** Undefined removes the file, which works on a full disk too. */
  async save(progress: Progress | undefined): Promise<void> {
    const { file } = this.#store;
    const { contents, fault } = this.#store.read();
    if (fault === 'newer' || !(progress ?? contents ?? fault)) return;
    try {
      if (progress) await this.#store.write({ ...progress, games: this.#games, by: this.#program });
      else await rm(file, { force: true });
    } catch (error) {
      throw new Failure(
        `${file} cannot be changed (${reasonOf(error)}), so until it can, a restart will undo this ` +
          `${progress ? 'win' : 'reset'}. Check that folder's free space and permissions.`,
      );
    }
  }
}
