import { Writable } from 'node:stream';
import { log, select } from '@clack/prompts';
import wrapAnsi from 'wrap-ansi';
import { Stopped, type Guide, type Question } from '../../bringup/guide.ts';

/** The rule and the gap that the prompts draw to the left of every line. */
const MARGIN = 4;
// oxlint-disable-next-line no-control-regex
const ROW_MOVES = /\n|\u001B\[(\d*)([AB])/g;

/** Passes a prompt to stderr and counts its rows, so that one answered on the board can be erased. */
class ErasableOutput extends Writable {
  readonly isTTY = true;
  readonly columns = process.stderr.columns || 80;
  readonly rows = process.stderr.rows || 24;
  #rowsDown = 0;

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    for (const [, count, direction] of chunk.toString().matchAll(ROW_MOVES)) {
      this.#rowsDown += (direction === 'A' ? -1 : 1) * Number(count || 1);
    }
    process.stderr.write(chunk);
    done();
  }

  erase(): void {
    if (this.#rowsDown > 0) process.stderr.write(`\r\u001B[${this.#rowsDown}A\u001B[J`);
  }
}

function fitted(text: string): string {
  return wrapAnsi(text, Math.max(20, (process.stderr.columns || 80) - MARGIN), { trim: false });
}

async function ask<Word extends string>(
  question: Question<Word>,
  withdrawn: AbortSignal,
): Promise<Word | undefined> {
  if (withdrawn.aborted) return undefined;
  const output = new ErasableOutput();
  // A prompt would still react to its signal after it has been answered.
  const close = new AbortController();
  const onWithdrawn = (): void => close.abort();
  withdrawn.addEventListener('abort', onWithdrawn);
  const answer = await select<string>({
    message: question.awaitsKey ? `${question.text}\nOr, at this keyboard:` : question.text,
    options: Object.entries<string>(question.choices).map(([value, label]) => ({ value, label })),
    signal: close.signal,
    output,
  });
  withdrawn.removeEventListener('abort', onWithdrawn);
  if (typeof answer === 'string') return answer as Word;
  if (!withdrawn.aborted) throw new Stopped('Cancelled.');
  output.erase();
  return undefined;
}

/** Menus at a terminal. They go to stderr, which leaves stdout for results. */
export const terminalGuide: Guide = {
  note: (text) => log.step(fitted(text), { output: process.stderr }),
  warn: (text) => log.warn(fitted(text), { output: process.stderr }),
  ask,
};
