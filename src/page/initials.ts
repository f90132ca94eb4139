import { ALPHABET, INITIALS_GUARD_MS, INITIALS_LENGTH } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import type { PageTextId } from './texts.ts';
import { named, saying } from './config.ts';
import { button, el, onChange, setAttributes, setText } from './dom.ts';
import { icon } from './icons.ts';
import { letterOf } from './keyboard.ts';
import { send } from './link.ts';

/** A touch keyboard. What is typed goes to the game at once, so the board's Save key saves it too. */
export class InitialsEntry {
  readonly element: HTMLElement;
  readonly #slots = Array.from({ length: INITIALS_LENGTH }, () => el('span'));
  readonly #rules = el('p', { class: 'fit' });
  readonly #answers: readonly HTMLElement[];
  #surprise: number | undefined;
  #onBoard: string | null = null;
  #typed: string | null = null;
  /** Typed letters that the game has yet to show back. Anything else it shows came from the board. */
  #pending: string[] = [];
  #afresh = false;
  /** A new message is how a refusal shows. The next letter then starts afresh. */
  readonly #noteMessage = onChange<string>(() => {
    this.#afresh = this.#typed?.length === INITIALS_LENGTH;
  });

  constructor() {
    const keys = Array.from(ALPHABET, (letter) => button({}, () => this.#add(letter), letter));
    const erase = { class: 'erase', ...named('page.initials_delete') };
    const label = (id: PageTextId): HTMLElement => el('span', { class: 'fit', ...saying(id) });
    const answer = (letters?: string) => (): void => {
      if (this.#surprise === undefined) this.#submit(letters);
    };
    this.#answers = [
      button({}, answer(''), label('page.initials_skip')),
      button({ class: 'done' }, answer(), label('page.initials_done')),
    ];
    this.element = el(
      'div',
      { class: 'initials' },
      el('div', { class: 'slots', role: 'status', ...named('page.initials') }, ...this.#slots),
      this.#rules,
      el(
        'div',
        { class: 'alphabet' },
        ...keys,
        button(erase, () => this.#erase(), icon('erase')),
      ),
      el('div', { class: 'answers' }, ...this.#answers),
    );
    // A click leaves the focus where it was, so that Enter afterwards still means Done.
    this.element.addEventListener('mousedown', (event) => event.preventDefault());
  }

  show({ screen, initials, rules, message }: Scene): void {
    if (screen === 'initials') setText(this.#rules, rules.join(' '));
    if (screen === 'initials' && this.element.hidden) this.#holdAnswers(true);
    this.element.hidden = screen !== 'initials';
    this.#noteMessage(message);
    if (initials === this.#onBoard) return;
    this.#onBoard = initials;
    const shown = initials === null ? -1 : this.#pending.indexOf(initials.trimEnd());
    this.#pending = shown < 0 ? [] : this.#pending.slice(shown + 1);
    this.#setTyped(shown < 0 ? null : this.#typed);
  }

  /** Says whether the key was for the initials. */
  type(event: KeyboardEvent): boolean {
    const meaning = this.element.hidden ? undefined : this.#meaningOf(event);
    // A letter may still be held down from the press that won the game.
    if (!event.repeat) meaning?.();
    return meaning !== undefined;
  }

  /** Skip and Done appear where Start and Menu were, so at first they do nothing. */
  #holdAnswers(held: boolean): void {
    clearTimeout(this.#surprise);
    const release = (): void => this.#holdAnswers(false);
    this.#surprise = held ? window.setTimeout(release, INITIALS_GUARD_MS) : undefined;
    for (const one of this.#answers) setAttributes(one, { 'aria-disabled': `${held}` });
  }

  #meaningOf(event: KeyboardEvent): (() => void) | undefined {
    const letter = letterOf(event);
    if (letter) return () => this.#add(letter);
    if (event.key === 'Backspace') return () => this.#erase();
    if (event.key === 'Escape') return () => this.#submit('');
    if (event.key !== 'Enter') return undefined;
    // Enter belongs to the button in focus, unless that is a cell and letters were typed since.
    const focused = document.activeElement;
    const onButton = focused?.matches(this.#typed === null ? 'button' : '.initials button');
    return onButton ? undefined : () => this.#submit();
  }

  get #letters(): string {
    return this.#typed ?? (this.#onBoard ?? '').replace(/[^A-Z]/g, '');
  }

  #add(letter: string): void {
    const before = this.#afresh ? '' : (this.#typed ?? '');
    this.#edit(`${before}${letter}`.slice(0, INITIALS_LENGTH));
  }

  #erase(): void {
    this.#edit(this.#letters.slice(0, -1));
  }

  #edit(letters: string): void {
    this.#afresh = false;
    this.#holdAnswers(false);
    if (letters === this.#typed) return;
    this.#pending.push(letters);
    send({ type: 'letters', text: letters });
    this.#setTyped(letters);
  }

  #submit(letters = this.#letters): void {
    send({ type: 'initials', text: letters });
    this.#setTyped(null);
  }

  #setTyped(typed: string | null): void {
    this.#typed = typed;
    this.#slots.forEach((slot, index) => {
      setText(slot, (typed ?? this.#onBoard)?.[index] ?? '');
      slot.toggleAttribute('data-next', index === typed?.length);
    });
  }
}
