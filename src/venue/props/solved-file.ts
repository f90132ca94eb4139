// With `prop.pulse_ms = 0`, a solved puzzle is a file in the data folder, until a reset removes it.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Board } from '../../board/board.ts';
import { codeOf, Failure, messageOf } from '../../common/errors.ts';
import { readJsonFile, replaceFile } from '../../store/files.ts';
import type { Settings } from '../../store/settings/settings.ts';
import { isSimulator } from '../simulator.ts';

const NAME = 'solved.json';
const VERSION = 1;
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

/** A win is saved under the name of the program that had it, and starts no other solved. */
export class SolvedFile {
  readonly #file: string;
  readonly #program: string;
  readonly #isKiosk: boolean;

  constructor(settings: Settings, board: Board, isKiosk: boolean) {
    this.#file = join(settings.dataDir, NAME);
    this.#program = programName(settings, board, isKiosk);
    this.#isKiosk = isKiosk;
  }

  /** Whether this program was left solved. In any doubt it was not: a lock must not open by mistake. */
  read(warn?: (message: string) => void): boolean {
    const { contents, fault } = readJsonFile(this.#file, VERSION, CONTENTS);
    if (fault) warn?.(`${this.#file} ${PROBLEMS[fault]}.`);
    return contents?.solved === true && (contents.by ?? this.#program) === this.#program;
  }

  /**
   * Until it has had a real board, `play` saves no win, and no program touches another's.
   * A reset writes nothing, so it works on a full disk too.
   */
  async save(solved: boolean, hasHadBoard: boolean): Promise<void> {
    const file = this.#file;
    const by = this.#program;
    const { contents, fault } = readJsonFile(file, VERSION, CONTENTS);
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
      if (solved) await replaceFile(file, `${JSON.stringify({ version: VERSION, solved, by })}\n`);
      else await rm(file, { force: true });
    } catch (error) {
      throw new Failure(
        `${file} cannot be changed (${codeOf(error) ?? messageOf(error)}), so after a restart the ` +
          `puzzle will be ${solved ? 'unsolved' : 'solved'} again. Check that folder's room and permissions.`,
      );
    }
  }
}
