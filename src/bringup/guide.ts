import { Failure } from '../common/errors.ts';

export interface Question<Word extends string = string> {
  /** Names the question for programs; the text is for people and may change. */
  readonly id: string;
  readonly text: string;
  /** What may be answered at the computer: a word for scripts, and its meaning. */
  readonly choices: Readonly<Record<Word, string>>;
  /** The usual answer is a key on the board, and the choices are alternatives to pressing one. */
  readonly awaitsKey?: boolean;
}

export const YES_OR_NO = { yes: 'Yes', no: 'No' };

/** Shows messages to the person beside the board, and asks what they see and hear. */
export interface Guide {
  note(text: string): void;
  warn(text: string): void;
  /** Resolves to undefined once `withdrawn` fires. Rejects with `Stopped` if the person leaves. */
  ask<Word extends string>(
    question: Question<Word>,
    withdrawn: AbortSignal,
  ): Promise<Word | undefined>;
  close?(): void;
}

/** The person cancelled, or has no more answers. */
export class Stopped extends Failure {}

/** The guide of an unattended run. */
export const NOBODY: Guide = {
  note: () => {},
  warn: () => {},
  ask: ({ text }) => Promise.reject(new Stopped(`Nobody is there to answer "${text}"`)),
};
