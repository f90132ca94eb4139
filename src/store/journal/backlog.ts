import { appendLines, WriteFailure } from './file.ts';

/** Some fifteen thousand games. */
export const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** The lines that the disk has refused, oldest first, kept until it takes them. */
export class Backlog {
  #lines: string[] = [];
  /** How many entries found no room since the last write that succeeded. */
  lost = 0;

  get lines(): readonly string[] {
    return this.#lines;
  }

  /** Appends what is kept and then the new lines. If that throws, it keeps what was not written. */
  async write(file: string, added: readonly string[]): Promise<void> {
    const lines = [...this.#lines, ...added];
    try {
      await appendLines(file, lines.join(''));
      this.#lines = [];
      this.lost = 0;
    } catch (error) {
      this.#keep(lines, error instanceof WriteFailure ? error.written : 0);
      throw error;
    }
  }

  #keep(lines: readonly string[], writtenBytes: number): void {
    this.#lines = [];
    let end = -writtenBytes;
    for (const line of lines) {
      end += Buffer.byteLength(line);
      if (end > MAX_BACKLOG_BYTES) this.lost += 1;
      // A line that lacks only its line feed is read, and would count twice.
      else if (end > 1) this.#lines.push(line);
    }
  }
}
