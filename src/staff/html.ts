import { escapeHtml } from '../kiosk/replies.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** Markup that is safe to send. Anything else that goes into `html` is escaped. */
export class Html {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Content = Html | string | number | false | null | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.text;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(markupOf).join('');
  return escapeHtml(String(content));
}

export function html(parts: TemplateStringsArray, ...contents: readonly Content[]): Html {
  return new Html(String.raw({ raw: parts }, ...contents.map(markupOf)));
}

export interface Notice {
  readonly text: string;
  readonly refused?: boolean;
}

/** One of the staff's pages. Its forms are posted to its own address. */
export interface Page {
  readonly title: string;
  /** `fields` is the query, or a form that was refused, so that nothing has to be typed again. */
  show(fields: URLSearchParams): Html | Promise<Html>;
  /** Does what a form asks, and says what was done. A `Failure` says why not. */
  readonly act?: (form: URLSearchParams) => string | Promise<string | Notice>;
}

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

/** In the kiosk's time zone, whatever the phone's. */
export function dayAndTime(moment: Date): string {
  const day = moment.toLocaleDateString('en-GB', {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
  });
  return `${day}, ${moment.toLocaleTimeString('en-GB', { timeStyle: 'short' })}`;
}

/** In English. A plug-in that is gone is left with its id. */
export function gameName({ games }: Runtime, id: string): string {
  return [...games.values()].find((game) => game.id === id)?.texts?.[`game.${id}`] ?? id;
}
