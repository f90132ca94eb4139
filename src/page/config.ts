import { fillText, formatNumber, type TextValues } from '../grid/text.ts';
import type { PageConfig } from './protocol.ts';
import type { PageTextId } from './texts.ts';
import { setAttributes, setText } from './dom.ts';

/** Replaced whenever the language or a setting changes. */
export let config = JSON.parse(document.getElementById('config')?.textContent ?? '') as PageConfig;

export function text(id: PageTextId, values?: TextValues): string {
  return fillText(config.texts[id], values, config.language);
}

export function number(value: number, decimals = 0): string {
  return formatNumber(value, config.language, decimals);
}

/** The attribute by which an element holds a text, in whichever language is chosen. */
export function saying(id: PageTextId): Record<string, string> {
  return { 'data-text': id };
}

/** Likewise for the name that a screen reader gives it. */
export function named(id: PageTextId): Record<string, string> {
  return { 'data-name': id };
}

export function applyConfig(next: PageConfig): void {
  config = next;
  document.title = config.title;
  setAttributes(document.documentElement, { lang: config.language, dir: config.direction });
  for (const element of document.querySelectorAll<HTMLElement>('[data-text], [data-name]')) {
    const ids = element.dataset as { text?: PageTextId; name?: PageTextId };
    if (ids.text) setText(element, text(ids.text));
    if (ids.name) setAttributes(element, { 'aria-label': text(ids.name) });
  }
}
