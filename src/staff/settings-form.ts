import { hash } from 'node:crypto';
import { html } from 'hono/html';
import { UsageError } from '../common/errors.ts';
import type { InForce } from '../store/settings/merge.ts';
import type { StaffChanges } from '../store/settings/save.ts';
import type { SettingName } from '../store/settings/settings.ts';
import { fileValue } from '../store/settings/write.ts';
import type { SettingsHost } from './host.ts';
import { section, type Html, type StaffPage } from './html.ts';

/** The part of a form that edits one setting. Its value is a list of strings, as a form sends it. */
export interface Control {
  readonly name: SettingName;
  readonly label: string;
  readonly isList?: boolean;
  /** The value that an empty field stands for. */
  readonly whenEmpty?: string;
  /** Replaces the message for an invalid value, which is written for the settings file. */
  readonly advice?: string;
  show(values: readonly string[]): Html;
}

export interface Group {
  readonly title: string;
  readonly help?: string;
  readonly controls: readonly Control[];
}

export function slider(name: SettingName, label: string, least: number): Control {
  const show = ([value]: readonly string[]): Html =>
    html`<div class="slider">
      <label for="${name}">${label}</label>
      <span aria-hidden="true"><output>${value}</output>%</span>
      <input id="${name}" name="${name}" type="range" min="${least}" max="100" value="${value}" />
    </div>`;
  return { name, label, show };
}

export function textField(name: SettingName, label: string, hint = ''): Control {
  const show = (values: readonly string[]): Html => {
    const value = values.filter((item) => item !== 'none').join(', ');
    return html`<label class="field">
      ${label}
      <input name="${name}" type="text" value="${value}" placeholder="${hint}" autocomplete="off" />
    </label>`;
  };
  return { name, label, show };
}

/** `choices` are values with their labels. The hidden field is sent even with no box ticked. */
function boxes(type: 'radio' | 'checkbox') {
  return (name: SettingName, label: string, choices: Iterable<readonly string[]>): Control => {
    const isList = type === 'checkbox';
    const show = (values: readonly string[]): Html =>
      html`<fieldset name="${name}">
        <legend>${label}</legend>
        ${isList && html`<input name="${name}" type="hidden" />`}
        ${Array.from(choices, ([value = '', text]) => {
          const checked = values.includes(value) && html`checked`;
          const box = html`<input name="${name}" type="${type}" value="${value}" ${checked} />`;
          return html`<label>${box}${text}</label>`;
        })}
      </fieldset>`;
    return { name, label, isList, show };
  };
}

export const radioButtons = boxes('radio');
export const checkboxes = boxes('checkbox');

function formValues(name: SettingName, value: unknown): string[] {
  return [fileValue(name, value)].flat().map(String);
}

/** A value and the untouched control that shows it have the same fingerprint. */
function fingerprint({ isList }: Control, values: readonly string[]): string {
  const given = values.filter((value) => value !== '' && value !== 'none');
  return hash('sha256', (isList ? given.toSorted() : given).join(', ')).slice(0, 16);
}

/** One form for all the groups, so that saving one loses nothing that was typed in another. */
export function settingsForm(
  host: SettingsHost,
  groups: () => readonly Group[],
): Pick<StaffPage, 'show'> & { act(typed: URLSearchParams): Promise<string> } {
  const inForce = ({ name }: Control): InForce | undefined => host.loaded.values.get(name);
  const isChanged = ({ controls }: Group): boolean =>
    controls.some((control) => inForce(control)?.source.layer === 'staff');

  const current = (control: Control): string[] => formValues(control.name, inForce(control)?.value);

  /** A form carries a fingerprint of each value that it showed, to tell who changed what. */
  function compare(
    typed: URLSearchParams,
    control: Control,
  ): Record<'isEdited' | 'isStale', boolean> {
    const now = fingerprint(control, current(control));
    const shown = typed.get(`shown.${control.name}`);
    const sent = fingerprint(control, typed.getAll(control.name));
    return {
      isEdited: typed.has(control.name) && sent !== shown && (shown === null || sent !== now),
      // Someone else changed the setting after the page was opened.
      isStale: shown !== null && shown !== now,
    };
  }

  function show(typed: URLSearchParams): Html {
    const field = (control: Control): Html => {
      const { isEdited, isStale } = compare(typed, control);
      const keepsTyped = typed.has('save') && isEdited && !isStale;
      const shown = fingerprint(control, current(control));
      return html`${control.show(keepsTyped ? typed.getAll(control.name) : current(control))}
        <input name="shown.${control.name}" type="hidden" value="${shown}" />`;
    };
    const sections = groups().map((group) =>
      section(
        `${group.title}${isChanged(group) ? ' (changed here)' : ''}`,
        group.help && html`<p>${group.help}</p>`,
        group.controls.map(field),
      ),
    );
    const back = html`<button name="revert">Go back to the file</button>`;
    return html`<form method="post" class="settings">
      ${sections}
      <div class="row"><button name="save">Save</button>${groups().some(isChanged) && back}</div>
    </form>`;
  }

  /** Boxes come in the page's order, but a list keeps the order that it has in the file. */
  function valueIn(typed: URLSearchParams, control: Control): unknown {
    const values = typed.getAll(control.name).filter(Boolean);
    if (!control.isList) return values[0]?.trim() || (control.whenEmpty ?? '');
    const usual = formValues(control.name, inForce(control)?.withoutStaff);
    return [...usual.filter((value) => values.includes(value)), ...values];
  }

  async function act(typed: URLSearchParams): Promise<string> {
    const reverting = typed.has('revert');
    const controls = groups()
      .flatMap((group) => group.controls)
      .filter((control) => reverting || compare(typed, control).isEdited);
    const stale = controls.filter((control) => compare(typed, control).isStale);
    if (stale.length > 0) {
      throw new UsageError(
        `Nothing was changed. Since this page was opened, someone else has changed: ${stale.map(({ label }) => label).join(', ')}. ` +
          'It now shows their choice. Check it, and try again.',
      );
    }
    const changes = controls.map((one) => [one.name, reverting ? undefined : valueIn(typed, one)]);
    try {
      await host.saveChanges(Object.fromEntries(changes) as StaffChanges);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      // Staff know a setting by its label.
      const withLabel = (text: string, { name, label }: Control): string =>
        text.replace(new RegExp(`\\b${name}\\b`, 'g'), label);
      const refused = controls.find(
        ({ name, advice }) => advice && error.message.includes(`${name} must be`),
      );
      throw new UsageError(refused?.advice ?? controls.reduce(withLabel, error.message));
    }
    if (host.loaded.unsaved) return 'In force, but not saved yet. Overview says why.';
    return reverting ? 'These are as in the settings file again.' : 'Saved.';
  }

  return { show, act };
}
