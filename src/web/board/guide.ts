import { STEP_LABELS, type FlashProgress } from '../../bringup/flash/flash.ts';
import { Stopped, type Guide, type Question } from '../../bringup/guide.ts';
import type { Finding } from '../../bringup/doctor/check.ts';

export interface Message {
  readonly status: Finding['status'] | 'note';
  readonly text: string;
}

/** Holds what the dialog shows of a conversation: its messages, its progress and its open question. */
export class DialogGuide implements Guide {
  readonly messages: Message[] = [];
  progress: { label: string; share?: number } | undefined;
  question: (Question & { answer(word: string): void }) | undefined;
  readonly #leaving = new AbortController();
  /** Fires when the person closes the dialog. */
  readonly left = this.#leaving.signal;
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  say(status: Message['status'], text: string): void {
    this.messages.push({ status, text });
    this.#onChange();
  }

  note(text: string): void {
    this.say('note', text);
  }

  warn(text: string): void {
    this.say('warning', text);
  }

  showProgress(progress?: FlashProgress): void {
    this.progress = progress && {
      label: STEP_LABELS[progress.step],
      ...('done' in progress && { share: progress.done / progress.total }),
    };
    this.#onChange();
  }

  /** The open question rejects with `Stopped`, and so does every later one. */
  leave(): void {
    this.#leaving.abort();
  }

  async ask<Word extends string>(
    question: Question<Word>,
    withdrawn = new AbortController().signal,
  ): Promise<Word | undefined> {
    const { left } = this;
    const word = await new Promise<string | undefined>((answer) => {
      for (const signal of [left, withdrawn]) {
        if (signal.aborted) answer(undefined);
        signal.addEventListener('abort', () => answer(undefined));
      }
      this.question = { ...question, answer };
      this.#onChange();
    });
    this.question = undefined;
    this.#onChange();
    if (left.aborted) throw new Stopped('Stopped.');
    return word as Word | undefined;
  }
}
