import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import type { Game } from '../kit/game.ts';
import { reject } from '../kit/rules.ts';
import { nine } from '../grid/cell.ts';

const Stored = v.object({
  version: v.literal(1),
  files: v.record(v.string(), v.object({ id: v.string(), modified: v.number() })),
});

/** The game files that ended the program by hanging. Each is left out until it is saved again. */
export class HungGames {
  /** The id of each file that has loaded. */
  readonly ids = new Map<string, string>();
  readonly #path: string;
  readonly #report: (file: string, text: string) => void;
  readonly #files: v.InferOutput<typeof Stored>['files'];

  constructor(dataDir: string, report: (file: string, text: string) => void) {
    this.#path = join(dataDir, 'hung-games.json');
    this.#report = report;
    try {
      this.#files = v.parse(Stored, JSON.parse(readFileSync(this.#path, 'utf8'))).files;
    } catch {
      // Missing or damaged: every file is tried.
      this.#files = {};
    }
  }

  add(file: string): void {
    const unnamed = this.#files[file]?.id ?? `hung-${Object.keys(this.#files).length + 1}`;
    try {
      this.#files[file] = { id: this.ids.get(file) ?? unnamed, modified: statSync(file).mtimeMs };
      mkdirSync(dirname(this.#path), { recursive: true });
      const text = `${JSON.stringify({ version: 1, files: this.#files })}\n`;
      writeFileSync(this.#path, text, { flush: true });
    } catch {
      // The program must end even on a full disk.
    }
  }

  /** For a file that hung, a game that suits no board. The settings that name it stay valid. */
  standIn(file: string, modified: number): Game | undefined {
    const known = this.#files[file];
    if (known?.modified !== modified) return undefined;
    const why = 'it hung Ninelight. Mend its endless loop, save the file, and restart';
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
