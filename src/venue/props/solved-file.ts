// With `prop.pulse_ms = 0`, a solved puzzle is a file in the data folder, until a reset removes it.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Board } from '../../board/board.ts';
import { Failure, reasonOf } from '../../common/errors.ts';
import { JsonStore } from '../../store/json-store.ts';
import type { Settings } from '../../store/settings/settings.ts';
import { isSimulator } from '../simulator.ts';

/** Without `by`, the win is any program's. */
const CONTENTS = v.object({ solved: v.boolean(), by: v.optional(v.string()) });

const PROBLEMS = {
  damaged: 'is damaged, so the puzzle starts unsolved. Send `solve` or `reset`',
  unreadable: 'cannot be read, so the puzzle starts unsolved. Check its permissions',
  newer: 'was written by a newer Ninelight, so it is left alone and the puzzle starts unsolved',
};

/** The same after a restart. No two programs can have one HTTP port, or one board, at a time. */
function programName(settings: Settings, board: Board, isKiosk: boolean): string {
  const simulated = isSimulator(board) ? 'simulated ' : '';
  return isKiosk
    ? `${simulated}kiosk on port ${settings.kiosk.httpPort}`
    : `${simulated}play on ${settings.board.port ?? 'the known board'}`;
}

/** A win is saved with the name of its program, so that no other program starts solved. */
export class SolvedFile {
  readonly #store: JsonStore<v.InferOutput<typeof CONTENTS>>;
  readonly #program: string;
  readonly #isKiosk: boolean;

  constructor(settings: Settings, board: Board, isKiosk: boolean) {
    this.#store = new JsonStore(join(settings.dataDir, 'solved.json'), 1, CONTENTS);
    this.#program = programName(settings, board, isKiosk);
    this.#isKiosk = isKiosk;
  }

  /** Whether this program was left solved. Any doubt counts as no: a lock must not open by mistake. */
  read(warn?: (message: string) => void): boolean {
    const { contents, fault } = this.#store.read();
    if (fault) warn?.(`${this.#store.file} ${PROBLEMS[fault]}.`);
    return contents?.solved === true && (contents.by ?? this.#program) === this.#program;
  }

  /**
   * Until it has had a real board, `play` saves no win, and no program touches another's.
   * A reset writes nothing, so it works on a full disk too.
   */
  async save(solved: boolean, hasHadBoard: boolean): Promise<void> {
    const { file } = this.#store;
    const by = this.#program;
    const { contents, fault } = this.#store.read();
    const holder = contents?.solved ? (contents.by ?? by) : undefined;
    if (fault === 'newer' || (!fault && holder === (solved ? by : undefined))) return;
    if (!hasHadBoard && !this.#isKiosk && (solved || contents?.by !== by)) return;
    if (!hasHadBoard && holder !== undefined && holder !== by) {
      if (!solved) return;
      throw new Failure(
        `${file} holds another program's win, so a restart will lose this one. ` +
          'Give each program its own data_dir, or delete that file.',
      );
    }
    try {
      if (solved) await this.#store.write({ solved, by });
      else await rm(file, { force: true });
    } catch (error) {
      throw new Failure(
        `${file} cannot be changed (${reasonOf(error)}), so after a restart the ` +
          `puzzle will be ${solved ? 'unsolved' : 'solved'} again. Check that folder's free space and permissions.`,
      );
    }
  }
}
