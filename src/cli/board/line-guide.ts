import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { Stopped, type Guide, type Question } from '../../bringup/guide.ts';
import { quoted } from '../../common/printable.ts';
import { within } from '../../common/wait.ts';
import { readLines } from '../lines.ts';
import { warn } from '../output.ts';

export type GuideEvent =
  | { readonly type: 'note' | 'warning'; readonly text: string }
  | {
      readonly type: 'question';
      readonly id: string;
      readonly text: string;
      readonly choices: readonly string[];
      readonly awaitsKey: boolean;
    };

/** How long to wait for a key when the input has no line that answers instead. */
const KEY_WAIT_MS = 60_000;
const SHORT_FORMS: Readonly<Record<string, string>> = { y: 'yes', n: 'no' };

/** Stops the run, since the answers that follow would go to the wrong questions. */
class WrongAnswer extends Stopped {
  override readonly exitCode = 2;
}

function eventText(event: GuideEvent): string {
  if (event.type !== 'question') return event.type === 'warning' ? `! ${event.text}` : event.text;
  const [first, ...rest] = event.text.split('\n');
  return [`? ${first} [${event.choices.join(', ')}]`, ...rest].join('\n');
}

/**
 * One answer a line, for pipes and scripts. While a key on the board is awaited, a line that is
 * none of the choices is kept for a later question, so that all the answers can be sent at once.
 */
export function lineGuide(
  input: Readable,
  write = (event: GuideEvent): void => warn(eventText(event)),
): Guide {
  const lines = readLines(input);
  /** The next line, or null at the end of the input. */
  let next: Promise<string | null> | undefined;

  async function read(): Promise<string | null> {
    const line = await lines.next().catch(() => ({ done: true }) as const);
    return line.done ? null : (line.value ?? 'a very long line');
  }

  async function ask<Word extends string>(
    { id, text, choices, awaitsKey = false }: Question<Word>,
    withdrawn: AbortSignal,
  ): Promise<Word | undefined> {
    const words = Object.keys(choices) as Word[];
    write({ type: 'question', id, text, choices: words, awaitsKey });
    const gone = withdrawn.aborted ? Promise.resolve() : once(withdrawn, 'abort').then(() => {});
    const line = await Promise.race([gone, (next ??= read())]);
    const typed = line?.toLowerCase() ?? '';
    const word = words.find((choice) => choice.toLowerCase() === (SHORT_FORMS[typed] ?? typed));
    if (word !== undefined) {
      next = undefined;
      return word;
    }
    if (awaitsKey) await within(KEY_WAIT_MS, gone);
    if (withdrawn.aborted) return undefined;
    const asked = `"${text.split('\n')[0]}"`;
    if (awaitsKey) throw new Stopped(`No key was pressed within a minute of ${asked}`);
    if (!line)
      throw new Stopped(`The input ended with no answer to ${asked} Run this in a terminal.`);
    throw new WrongAnswer(
      `${quoted(line)} does not answer ${asked} Give one of: ${words.join(', ')}.`,
    );
  }

  return {
    note: (text) => write({ type: 'note', text }),
    warn: (text) => write({ type: 'warning', text }),
    ask,
    close: () => void input.destroy(),
  };
}
