/** The listeners of one kind of event. They are called in the order in which they were added. */
export class Listeners<Args extends readonly unknown[] = []> {
  // Replaced, never changed, so that a listener may be added or removed during `emit`.
  #entries: readonly { readonly listener: (...args: Args) => void }[] = [];

  /** Returns the function that removes the listener. */
  readonly add = (listener: (...args: Args) => void): (() => void) => {
    const entry = { listener };
    this.#entries = [...this.#entries, entry];
    return () => {
      this.#entries = this.#entries.filter((other) => other !== entry);
    };
  };

  emit(...args: Args): void {
    for (const { listener } of this.#entries) listener(...args);
  }

  clear(): void {
    this.#entries = [];
  }
}
