import { Failure } from '../../common/errors.ts';

export interface Question<Word extends string = string> {
  /** Names the question for programs; the text is for people and may change. */
  readonly id: string;
  readonly text: string;
  /** What may be answered at the computer: a word for scripts, and its meaning. */
  readonly choices: Readonly<Record<Word, string>>;
  /** The usual answer is a key on the board, and the choices are ways round it. */
  readonly awaitsKey?: boolean;
}

export const YES_OR_NO = { yes: 'Yes', no: 'No' };

/** The person beside the board, who has the eyes, ears and fingers that the program lacks. */
export interface Guide {
  tell(text: string): void;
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

/** Stands in when nobody is there. */
export const NOBODY: Guide = {
  tell: () => {},
  warn: () => {},
  ask: ({ text }) => Promise.reject(new Stopped(`Nobody is there to answer "${text}"`)),
};
