// The staff's pages are plain forms, made by the server. This adds what a form cannot do.
import { SOCKET_PATH } from '../../page/protocol.ts';

const POLL_MS = 300;
const RECONNECT_MS = 5000;

function all<Found extends HTMLElement>(selector: string): Found[] {
  return [...document.querySelectorAll<Found>(selector)];
}

function showSliderValues(): void {
  for (const slider of all<HTMLInputElement>('[type=range]')) {
    const output = slider.parentElement?.querySelector('output');
    slider.addEventListener('input', () => output?.replaceChildren(slider.value));
  }
}

/** Types as a keyboard would, at the caret or over the selection. The empty text deletes. */
function typeInto(field: HTMLInputElement, text: string): void {
  field.focus();
  if (text === 'closed' || field.value === 'closed') field.select();
  // Unlike setRangeText, this scrolls a long text to keep the caret in sight.
  // oxlint-disable-next-line typescript/no-deprecated
  document.execCommand(text === '' ? 'delete' : 'insertText', false, text);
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

/** Ticks the keys off as the board reports them. */
async function followKeyTest(keys: readonly HTMLElement[]): Promise<void> {
  const response = await fetch('staff/keys/test.json');
  const test = response.ok && ((await response.json()) as { running: boolean; pressed: string[] });
  if (!test || !test.running) return location.replace(location.pathname);
  for (const key of keys) {
    const works = test.pressed.includes(key.dataset['key'] ?? '');
    if (works && key.hidden) document.dispatchEvent(new Event('input'));
    key.hidden = !works;
  }
  setTimeout(() => void followKeyTest(keys), POLL_MS);
}

/** Signs out and returns to the game, so that a visitor never finds the staff page open. */
function leaveWhenIdle(seconds: number): void {
  let timer: number | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(() => all<HTMLFormElement>('#leave')[0]?.submit(), seconds * 1000);
  };
  for (const type of ['pointerdown', 'keydown', 'input']) document.addEventListener(type, wait);
  wait();
}

/** The service's browser script restarts a browser that has no page connected. */
function stayConnected(): void {
  const socket = new WebSocket(location.origin.replace(/^http/, 'ws') + SOCKET_PATH);
  socket.addEventListener('close', () => setTimeout(stayConnected, RECONNECT_MS));
}

showSliderValues();
all('.keypad').forEach(connectKeypad);
if (all('[data-key]').length > 0) void followKeyTest(all('[data-key]'));
const { idleS } = document.body.dataset;
if (idleS) {
  leaveWhenIdle(Number(idleS));
  stayConnected();
}
