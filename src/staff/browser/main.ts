// The staff's pages are plain forms, made by the server. This adds what a form cannot do.
import { GAME_TAB, SOCKET_PATH } from '../../page/protocol.ts';
import { followDesk } from './desk.ts';

/** A second tap this soon, and this near, belongs to the first. */
const DOUBLE_TAP = { ms: 500, pixels: 44 };
const POLL_MS = 300;
const RECONNECT_MS = 5000;

function all<Found extends HTMLElement>(selector: string): Found[] {
  return [...document.querySelectorAll<Found>(selector)];
}

let isSubmitting = false;
document.addEventListener('submit', () => (isSubmitting = true));

/** Not while a form is being sent, since that would cancel the form's navigation. */
function reload(): void {
  if (!isSubmitting) location.replace(location.pathname);
}

function showSliderValues(): void {
  for (const slider of all<HTMLInputElement>('[type=range]')) {
    const output = slider.parentElement?.querySelector('output');
    slider.addEventListener('input', () => output?.replaceChildren(slider.value));
  }
}

/** Types as a keyboard would, at the caret or over the selection. The empty text deletes. */
function typeInto(field: HTMLInputElement, text: string): void {
  if (text === 'closed' || field.value === 'closed') field.select();
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const from = text === '' && start === end ? Math.max(0, start - 1) : start;
  field.setRangeText(text, from, end, 'end');
  // Taking the focus afresh scrolls a long text to its caret.
  field.blur();
  field.focus();
}

/** The keypad types into the field that was touched last, and keeps that field above itself. */
function connectKeypad(keypad: HTMLElement): void {
  let field = all<HTMLInputElement>('[name=pin]')[0];
  for (const input of all<HTMLInputElement>('[type=text]:not([name=pin])')) {
    input.addEventListener('focus', () => {
      field = input;
      keypad.classList.add('open');
      document.documentElement.style.scrollPaddingBottom = `${keypad.offsetHeight + 8}px`;
      input.scrollIntoView({ block: 'nearest' });
    });
  }
  keypad.addEventListener('mousedown', (event) => event.preventDefault());
  keypad.addEventListener('click', ({ target }) => {
    if (!field || !(target instanceof HTMLElement)) return;
    const { types, deletes, done } = target.dataset;
    if (types !== undefined || deletes !== undefined) typeInto(field, types ?? '');
    if (done !== undefined) {
      keypad.classList.remove('open');
      field.blur();
    }
  });
}

/**
 * Drops the second half of a double tap on a form's button. The next page has often loaded by then,
 * with another button under the finger, so the first tap is kept in the tab's storage.
 */
function dropDoubleTaps(): void {
  document.addEventListener('click', (event) => {
    const { target, detail, clientX, clientY } = event;
    // `detail` is 0 for a click from the keyboard or a screen reader.
    if (detail === 0 || !(target instanceof HTMLButtonElement) || target.type !== 'submit') return;
    const [at = 0, x = 0, y = 0] = sessionStorage.getItem('tap')?.split(' ').map(Number) ?? [];
    const isSoon = Math.abs(Date.now() - at) < DOUBLE_TAP.ms;
    if (isSoon && Math.hypot(clientX - x, clientY - y) < DOUBLE_TAP.pixels) event.preventDefault();
    else sessionStorage.setItem('tap', `${Date.now()} ${clientX} ${clientY}`);
  });
}

/** Ticks the keys off as the board reports them. */
function followKeyTest(keys: readonly HTMLElement[]): void {
  async function update(): Promise<void> {
    const response = await fetch('staff/keys/test.json');
    const test =
      response.ok && ((await response.json()) as { running: boolean; pressed: string[] });
    if (!test || !test.running) return reload();
    for (const key of keys) {
      const works = test.pressed.includes(key.dataset['key'] ?? '');
      // A press on the board counts as activity for `leaveWhenIdle`.
      if (works && key.hidden) document.dispatchEvent(new Event('input'));
      key.hidden = !works;
    }
    setTimeout(poll, POLL_MS);
  }
  // After one lost request, working keys would otherwise look dead.
  const poll = (): void => void update().catch(() => setTimeout(poll, POLL_MS));
  poll();
}

/** Signs out and returns to the game, so that a visitor never finds the staff page open. */
function leaveWhenIdle(seconds: number): void {
  let timer: number | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(
      () => all<HTMLFormElement>('#leave')[0]?.requestSubmit(),
      seconds * 1000,
    );
  };
  for (const type of ['pointerdown', 'keydown', 'input']) document.addEventListener(type, wait);
  wait();
}

/** The service's browser script restarts a browser that has no page connected. */
function stayConnected(): void {
  const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + SOCKET_PATH);
  socket.addEventListener('close', () => setTimeout(stayConnected, RECONNECT_MS));
}

dropDoubleTaps();
showSliderValues();
all('.keypad').forEach(connectKeypad);
if (all('[data-key]').length > 0) followKeyTest(all('[data-key]'));
if (all('[data-live]').length > 0) followDesk(all('[data-live]'), reload);
const { idleS } = document.body.dataset;
// A game master watches a puzzle's desk without touching it, in a window beside the players'.
const isOwnDesk = all('[data-puzzle]').length > 0 && !sessionStorage.getItem(GAME_TAB);
if (idleS && !isOwnDesk) {
  leaveWhenIdle(Number(idleS));
  stayConnected();
}
