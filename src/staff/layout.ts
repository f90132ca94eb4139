import { html } from 'hono/html';
import type { Html, Notice, StaffPage } from './html.ts';

export interface Layout {
  readonly station: string;
  readonly title: string;
  /** The kiosk's root. Every link is relative to it. */
  readonly root: string;
  /** The kiosk's own screen has no keyboard and no way back, so the page provides both. */
  readonly ownScreen: boolean;
  /** Absent until the PIN has been given. */
  readonly pages?: ReadonlyMap<string, StaffPage>;
  readonly notice?: Notice | undefined;
}

/** Seconds without a touch before the kiosk's own screen goes back to the game. */
const IDLE_S = { atThePin: 30, signedIn: 120 };

/** Keys on the screen that type into a field. */
function keypad(name: string, keys: readonly string[], lastKey: Html): Html {
  return html`<div class="keypad ${name}" role="group" aria-label="Keypad">
    ${keys.map((key) => html`<button type="button" data-types="${key}">${key}</button>`)}
    <button type="button" data-deletes>Delete</button>
    ${lastKey}
  </div>`;
}

const DIGITS = '1234567890'.split('');

/** The style sheet masks the PIN. A browser would offer to save a password field, and show it. */
export function pinForm(ownScreen: boolean): Html {
  const enter = html`<button>Enter</button>`;
  return html`<form method="post" action="staff/sign-in" class="pin">
    <label class="field">
      Staff PIN
      <input name="pin" type="text" inputmode="numeric" autocomplete="off" required autofocus />
    </label>
    ${ownScreen ? keypad('for-pin', DIGITS, enter) : enter}
  </form>`;
}

function navigation(pages: ReadonlyMap<string, StaffPage>, current: string): Html {
  const links = [...pages].map(
    ([path, { title }]) =>
      html`<a href="${path.slice(1)}" aria-current="${title === current ? 'page' : 'false'}"
        >${title}</a
      >`,
  );
  return html`<nav>${links}</nav>`;
}

export function wholePage(layout: Layout, body: Html): Html {
  const { station, title, root, ownScreen, pages, notice } = layout;
  const idleS = pages ? IDLE_S.signedIn : IDLE_S.atThePin;
  const done = html`<button type="button" data-done>Done</button>`;
  const leave = html`<form id="leave" method="post" action="staff/sign-out">
    <button>${ownScreen ? 'Back to the game' : 'Sign out'}</button>
  </form>`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · ${station}</title>
        <base href="${root}" />
        <link rel="icon" href="icon.svg" />
        <link rel="stylesheet" href="staff/staff.css" />
        <script type="module" src="staff/staff.js" blocking="render"></script>
      </head>
      <body ${ownScreen && html`data-idle-s="${idleS}"`}>
        <header>
          <h1>${station}</h1>
          ${(ownScreen || pages) && leave} ${pages && navigation(pages, title)}
        </header>
        <main>
          ${notice && html`<p class="notice" role="${notice.isAlert ? 'alert' : 'status'}">${notice.text}</p>`}
          ${body}
          ${ownScreen && pages && keypad('for-fields', [...DIGITS, ':', '-', ',', '=', ' to ', 'closed'], done)}
        </main>
      </body>
    </html>`;
}
