import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Game } from '../kit/game.ts';
import { reject } from '../kit/rules.ts';
import { nine } from '../grid/cell.ts';
import { JsonStore } from '../store/json-store.ts';

const Stored = v.object({
  files: v.record(v.string(), v.object({ id: v.string(), modified: v.number() })),
});

/** The game files that hung the program. Each is left out until it is saved again. */
export class HungGames {
  /** The id of each file that has loaded. */
  readonly ids = new Map<string, string>();
  readonly #store: JsonStore<v.InferOutput<typeof Stored>>;
  readonly #report: (file: string, text: string) => void;
  readonly #files: v.InferOutput<typeof Stored>['files'];

  constructor(dataDir: string, report: (file: string, text: string) => void) {
    this.#store = new JsonStore(join(dataDir, 'hung-games.json'), 1, Stored);
    this.#report = report;
    this.#files = this.#store.read().contents?.files ?? {};
  }

  add(file: string): void {
    const unnamed = this.#files[file]?.id ?? `hung-${Object.keys(this.#files).length + 1}`;
    const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    this.#files[file] = { id: this.ids.get(file) ?? unnamed, modified };
    this.#save();
  }

  /** For a file that was only slow. */
  forget(file: string): void {
    delete this.#files[file];
    this.#save();
  }

  #save(): void {
    try {
      this.#store.writeSync({ files: this.#files });
    } catch {
      // A full disk must not keep the program from ending, or from starting.
    }
  }

  /** In place of a file that hung, a game that no menu offers, so that settings may still name it. */
  placeholder(file: string, modified: number): Game | undefined {
    const known = this.#files[file];
    if (known?.modified !== modified) return undefined;
    const why = 'it hung Ninelight. Fix its endless loop or `await`, save the file, and restart';
    this.#report(file, `The game ${file} is left out: ${why}.`);
    const fail = (): never => {
      throw new Error(why);
    };
    return {
      id: known.id,
      rules: { parse: () => reject(why), format: fail, moves: fail, play: fail, outcome: fail },
      look: () => nine(() => 'dark'),
      modes: [{ id: 'off', stages: [{ deal: fail, suits: () => false }] }],
      texts: { [`game.${known.id}`]: known.id },
    };
  }
}
