import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as v from 'valibot';
import { codeOf, Failure } from '../common/errors.ts';
import { replaceFile } from './files.ts';

const MAX_BYTES = 1_000_000;
const VERSIONED = v.object({ version: v.number() });

export type StoreFault = 'damaged' | 'newer' | 'unreadable';

/** A small JSON file in the data folder, with a `version` beside its contents. */
export class JsonStore<Contents extends object> {
  readonly file: string;
  readonly #version: number;
  readonly #schema: v.GenericSchema<unknown, Contents>;

  constructor(file: string, version: number, schema: v.GenericSchema<unknown, Contents>) {
    this.file = file;
    this.#version = version;
    this.#schema = schema;
  }

  /** Never throws. A missing file has neither contents nor a fault. */
  read(): { readonly contents?: Contents; readonly fault?: StoreFault } {
    try {
      const stats = statSync(this.file);
      if (!stats.isFile()) return { fault: 'unreadable' };
      if (stats.size > MAX_BYTES) return { fault: 'damaged' };
      const json: unknown = JSON.parse(new TextDecoder().decode(readFileSync(this.file)));
      const { version } = v.parse(VERSIONED, json);
      if (version === this.#version) return { contents: v.parse(this.#schema, json) };
      return { fault: version > this.#version ? 'newer' : 'damaged' };
    } catch (error) {
      const code = codeOf(error);
      if (code === 'ENOENT' || code === 'ENOTDIR') return {};
      return { fault: code ? 'unreadable' : 'damaged' };
    }
  }

  /** Replaces the file atomically. Refuses a newer one, and keeps a damaged one as FILE.damaged. */
  async write(contents: Contents): Promise<void> {
    this.#protectExisting();
    await replaceFile(this.file, this.#text(contents));
  }

  /** As `write`, but not atomic: for a program that is about to exit. */
  writeSync(contents: Contents): void {
    this.#protectExisting();
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(this.file, this.#text(contents), { flush: true });
  }

  #protectExisting(): void {
    const { fault } = this.read();
    if (fault === 'newer') throw new Failure('it was written by a newer Ninelight');
    if (fault === 'damaged') copyFileSync(this.file, `${this.file}.damaged`);
  }

  #text(contents: Contents): string {
    return `${JSON.stringify({ version: this.#version, ...contents })}\n`;
  }
}
