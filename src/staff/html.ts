import { html } from 'hono/html';
import { titleOf } from '../kit/game.ts';
import type { StaffHost } from './host.ts';

/** Markup that is safe to send. Anything else that goes into `html` is escaped. */
export type Html = ReturnType<typeof html>;

type Content = Html | string | number | false | null | undefined | readonly Content[];

export interface Notice {
  readonly text: string;
  readonly isAlert?: boolean;
}

export function warning(text: string): Notice {
  return { text, isAlert: true };
}

/** One of the staff's pages. Its forms are posted to its own address. */
export interface StaffPage {
  readonly title: string;
  /** `fields` is the query, or a form that was refused, so that nothing has to be typed again. */
  show(fields: URLSearchParams, ownScreen?: boolean): Html;
  /** Carries out a form, and returns the notice to show. Throws a `Failure` to refuse it. */
  readonly act?: (form: URLSearchParams) => string | Promise<string | Notice>;
}

/** The exhibit's browser starts with a new profile each time, and has no way to open a file. */
export const NO_DOWNLOADS = html`<p>
  A file saved on the kiosk's own screen would be lost. Download it on a phone or another computer.
</p>`;

export function section(title: string, ...contents: readonly Content[]): Html {
  return html`<section>
    <h2>${title}</h2>
    ${contents}
  </section>`;
}

/** A row of buttons, each of which posts `action` with its own value. */
export function actions(labels: Readonly<Record<string, string | false>>): Html {
  const buttons = Object.entries(labels).map(
    ([value, label]) => label && html`<button name="action" value="${value}">${label}</button>`,
  );
  return html`<form method="post" class="row">${buttons}</form>`;
}

export function facts(values: Readonly<Record<string, string | number>>): Html {
  const pairs = Object.entries(values).map(
    ([name, value]) =>
      html`<div>
        <dt>${name}</dt>
        <dd>${value}</dd>
      </div>`,
  );
  return html`<dl>${pairs}</dl>`;
}

/** Each row begins with its heading. */
export function table(heads: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const body = rows.map(
    ([head, ...cells]) =>
      html`<tr>
        <th scope="row">${head}</th>
        ${cells.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  return html`<table class="figures">
    <thead>
      <tr>
        ${heads.map((head) => html`<th scope="col">${head}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${body}
    </tbody>
  </table>`;
}

/** Whole seconds, as `2:05`. */
export function minutesAndSeconds(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** In the kiosk's time zone, whatever the phone's. */
export function dayAndTime(moment: Date): string {
  const day = moment.toLocaleDateString('en-GB', {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: moment.getFullYear() === new Date().getFullYear() ? undefined : 'numeric',
  });
  return `${day}, ${moment.toLocaleTimeString('en-GB', { timeStyle: 'short' })}`;
}

/** The venue's name for it, or the English. A plug-in that is not loaded is shown by its id. */
export function gameName(
  { games, settings }: Pick<StaffHost, 'games' | 'settings'>,
  id: string,
): string {
  return (
    settings.texts[`game.${id}`] ??
    titleOf([...games.values()].find((game) => game.id === id) ?? { id })
  );
}
