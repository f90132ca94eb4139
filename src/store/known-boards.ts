import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { Failure, messageOf, reasonOf } from '../common/errors.ts';
import { oneAtATime } from '../common/wait.ts';
import type { KnownBoard } from '../ports/port-info.ts';
import { JsonStore, type StoreFault } from './json-store.ts';

const MAX_BOARDS = 100;
const BOARD = v.object({ identity: v.string(), path: v.string(), description: v.string() });
const CONTENTS = v.object({ boards: v.array(v.unknown()) });

const FAULTS = {
  damaged: 'is damaged, so a board may have to be named again with --port',
  newer:
    'was written by a newer Ninelight and is left alone; upgrade, or name the board with --port',
  unreadable: 'cannot be read; check its permissions, or name the board with --port',
};

function withBoard(boards: readonly KnownBoard[], board: KnownBoard): KnownBoard[] {
  const others = boards.filter(({ identity }) => identity !== board.identity);
  return [...others, board].slice(-MAX_BOARDS);
}

/** The boards that may be opened without asking. The file is read each time: other commands add to it. */
export class KnownBoards {
  readonly file: string;
  readonly #store: JsonStore<{ boards: readonly unknown[] }>;
  readonly #warn: (message: string) => void;
  readonly #warned = new Set<string>();
  readonly #inTurn = oneAtATime();
  /** Known for this run, though not yet on disk. */
  #unsaved: readonly KnownBoard[] = [];

  constructor(dataDir: string, warn: (message: string) => void) {
    this.file = join(dataDir, 'known-boards.json');
    this.#store = new JsonStore(this.file, 1, CONTENTS);
    this.#warn = warn;
  }

  /** Oldest first. Never throws. */
  boards(): readonly KnownBoard[] {
    const { boards, fault } = this.#read();
    if (fault) this.#warnOnce(`${this.file} ${FAULTS[fault]}.`);
    return this.#unsaved.reduce(withBoard, boards);
  }

  /** Never rejects: a board that cannot be saved is known until the program ends. */
  async remember(board: KnownBoard, formerIdentity?: string): Promise<void> {
    const same = (other: KnownBoard): boolean =>
      other.identity === board.identity && other.path === board.path;
    if (this.boards().some(same)) return;
    this.#unsaved = withBoard(this.#unsaved, board);
    try {
      await this.#save(({ identity }) => identity !== formerIdentity);
      this.#unsaved = this.#unsaved.filter((other) => other !== board);
    } catch (error) {
      this.#warnOnce(`The board could not be remembered for next time: ${messageOf(error)}`);
    }
  }

  async forget(identities: readonly string[]): Promise<void> {
    const stays = ({ identity }: KnownBoard): boolean => !identities.includes(identity);
    await this.#save(stays);
    this.#unsaved = this.#unsaved.filter(stays);
  }

  /** One damaged entry does not lose the others. */
  #read(): { boards: KnownBoard[]; fault?: StoreFault } {
    const { contents, fault } = this.#store.read();
    const entries = contents?.boards ?? [];
    const boards = entries.filter((entry) => v.is(BOARD, entry));
    return { boards, fault: boards.length < entries.length ? 'damaged' : fault };
  }

  /** Reads the list only when its turn has come, so that an older list is never written last. */
  #save(stays: (board: KnownBoard) => boolean): Promise<void> {
    return this.#inTurn(async () => {
      const boards = this.boards().filter(stays);
      const { fault } = this.#read();
      if (fault && fault !== 'damaged') throw new Failure(`${this.file} ${FAULTS[fault]}.`);
      try {
        if (fault) await copyFile(this.file, `${this.file}.damaged`);
        await this.#store.write({ boards });
      } catch (error) {
        throw new Failure(
          `${this.file} cannot be written (${reasonOf(error)}). ` +
            'Make room there, or choose another folder with --data-dir.',
        );
      }
    });
  }

  #warnOnce(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.#warn(message);
  }
}
