/** What is wrong now, in words for staff. The staff page and `/health` list these. */
export class Problems {
  readonly #texts = new Map<string, string>();
  readonly #log: (text: string) => void;

  constructor(log: (text: string) => void) {
    this.#log = log;
  }

  get list(): readonly string[] {
    return [...this.#texts.values()];
  }

  /** Logs the text once, and lists it until the subject has another text, or undefined. */
  report(subject: string, text: string | undefined): void {
    if (text === undefined) return void this.#texts.delete(subject);
    if (this.#texts.get(subject) !== text) this.#log(text);
    this.#texts.set(subject, text);
  }
}
