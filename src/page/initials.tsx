import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ALPHABET, INITIALS_GUARD_MS, INITIALS_LENGTH } from '../grid/input.ts';
import type { Scene } from '../scene/scene.ts';
import { usePage } from './context.ts';
import { Icon } from './icons.tsx';
import { isForGame, letterOf } from './keyboard.ts';

/** A touch keyboard. What is typed goes to the game at once, so the board's Save key saves it too. */
export function InitialsEntry({ scene: { initials, rules, message } }: { scene: Scene }): VNode {
  const { text, send } = usePage();
  /** Null while the letters shown are those chosen on the board. */
  const [typed, setTyped] = useState<string | null>(null);
  /** Skip and Done appear where Start and Menu were, so at first they do nothing. */
  const [isGuarded, setGuarded] = useState(true);
  /** Typed letters that the game has yet to show back. Anything else it shows came from the board. */
  const pending = useRef<string[]>([]);
  const wasRefused = useRef(false);
  const letters = typed ?? (initials ?? '').replace(/[^A-Z]/g, '');

  useLayoutEffect(() => {
    const timer = setTimeout(() => setGuarded(false), INITIALS_GUARD_MS);
    return () => clearTimeout(timer);
  }, []);

  // A new message under three typed letters is a refusal. The next letter then starts again.
  useLayoutEffect(() => {
    wasRefused.current = typed?.length === INITIALS_LENGTH;
  }, [message]);

  useLayoutEffect(() => {
    const shown = pending.current.indexOf((initials ?? '').trimEnd());
    pending.current = shown < 0 ? [] : pending.current.slice(shown + 1);
    if (shown < 0) setTyped(null);
  }, [initials]);

  // In the capture phase, so that a letter is taken before it can press a cell.
  useLayoutEffect(() => {
    window.addEventListener('keydown', onKeyDown, true);
    return () => window.removeEventListener('keydown', onKeyDown, true);
  });

  function onKeyDown(event: KeyboardEvent): void {
    const meaning = isForGame(event) && meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    // A letter may still be held down from the press that won the game.
    if (!event.repeat) meaning();
  }

  function meaningOf(event: KeyboardEvent): (() => void) | undefined {
    const letter = letterOf(event);
    if (letter) return () => add(letter);
    if (event.key === 'Backspace') return erase;
    if (event.key === 'Escape') return () => submit('');
    if (event.key !== 'Enter') return undefined;
    // Enter belongs to the button in focus, unless that is a cell and letters were typed since.
    const onButton = document.activeElement?.matches(
      typed === null ? 'button' : '.initials button',
    );
    return onButton ? undefined : () => submit(letters);
  }

  function add(letter: string): void {
    const before = wasRefused.current ? '' : (typed ?? '');
    edit(`${before}${letter}`.slice(0, INITIALS_LENGTH));
  }

  function erase(): void {
    edit(letters.slice(0, -1));
  }

  function edit(next: string): void {
    wasRefused.current = false;
    setGuarded(false);
    if (next === typed) return;
    pending.current.push(next);
    setTyped(next);
    send({ type: 'letters', text: next });
  }

  function submit(answer: string): void {
    setTyped(null);
    send({ type: 'initials', text: answer });
  }

  return (
    // A click leaves the focus where it was, so that Enter afterwards still means Done.
    <div class="initials" onMouseDown={(event) => event.preventDefault()}>
      <div class="slots" role="status" aria-label={text('page.initials')}>
        {Array.from({ length: INITIALS_LENGTH }, (_, index) => (
          <span data-next={index === typed?.length || null}>{(typed ?? initials)?.[index]}</span>
        ))}
      </div>
      <p class="fit">{rules.join(' ')}</p>
      <div class="alphabet">
        {Array.from(ALPHABET, (letter) => (
          <button onClick={() => add(letter)}>{letter}</button>
        ))}
        <button class="erase" aria-label={text('page.initials_delete')} onClick={erase}>
          <Icon name="erase" />
        </button>
      </div>
      <div class="answers">
        <button aria-disabled={isGuarded} onClick={() => isGuarded || submit('')}>
          <span class="fit">{text('page.initials_skip')}</span>
        </button>
        <button class="done" aria-disabled={isGuarded} onClick={() => isGuarded || submit(letters)}>
          <span class="fit">{text('page.initials_done')}</span>
        </button>
      </div>
    </div>
  );
}
