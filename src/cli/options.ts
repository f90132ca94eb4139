import { InvalidArgumentError, Option } from 'commander';

/** The parts of the help that come from the built-in games. */
export interface GameHelp {
  readonly argument: string;
  readonly modes: string;
  readonly playExamples: readonly string[];
  readonly solveExamples: readonly string[];
}

/** The flags that every command takes, before or after its name. */
export interface CommonOptions {
  readonly json?: boolean;
  readonly config?: string;
  readonly dataDir?: string;
}

/** A parser for one of a few words, in any letter case. */
export function oneOf<Word extends string>(words: readonly Word[]): (text: string) => Word {
  return (text) => {
    const word = words.find((candidate) => candidate === text.trim().toLowerCase());
    if (word === undefined) throw new InvalidArgumentError(`Choose from ${words.join(', ')}.`);
    return word;
  };
}

export function choiceOption(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser(oneOf(words));
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text.trim()) || Number(text) < least || Number(text) > most) {
      const range = most === Infinity ? '' : ` from ${least} to ${most}`;
      throw new InvalidArgumentError(`Give a whole number${range}.`);
    }
    return Number(text);
  };
}

function serialPortName(text: string): string {
  if (text.trim() === '' || /^\d+$/.test(text.trim())) {
    throw new InvalidArgumentError(
      '--port names a serial port, such as /dev/ttyACM0 or COM3. ' +
        "The kiosk's network port is set with --http-port.",
    );
  }
  return text;
}

export function portOption(description = "the board's serial port"): Option {
  return new Option('--port <path>', description).argParser(serialPortName);
}

/** The closing section of a command's help. */
export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
