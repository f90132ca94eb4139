/**
 * Texts by their id. `{name}` in a text stands for a value. A number can choose its words, as in
 * ICU's messages: `{count, plural, one {# press} other {# presses}}`.
 */
export type Texts = Readonly<Record<string, string>>;

export type TextValues = Readonly<Record<string, string | number>>;

const PLACEHOLDER = /\{(\w+)(?:, *plural,((?: *\w+ *\{[^{}]*\})+) *)?\}/g;
const PLURAL_FORM = /(\w+) *\{([^{}]*)\}/g;

const numberFormats = new Map<string, Intl.NumberFormat>();

/** With the digits that the cells' names have, whatever the language. */
export function formatNumber(value: number, language: string, decimals = 0): string {
  const key = `${language} ${decimals}`;
  const format =
    numberFormats.get(key) ??
    new Intl.NumberFormat(language, { minimumFractionDigits: decimals, numberingSystem: 'latn' });
  numberFormats.set(key, format);
  return format.format(value);
}

/** A result's time in seconds, as every screen and table writes it. */
export function formatSeconds(ms: number, language = 'en'): string {
  return formatNumber(Math.round(ms / 10) / 100, language, 2);
}

function pluralForm(forms: string, count: number, language: string): string {
  const byCategory = new Map(Array.from(forms.matchAll(PLURAL_FORM), ([, a, b]) => [a, b]));
  const category = new Intl.PluralRules(language).select(count);
  return byCategory.get(category) ?? byCategory.get('other') ?? '#';
}

/** Numbers are written as the language writes them. Give text for one that has its decimals. */
export function fillText(template: string, values: TextValues = {}, language = 'en'): string {
  return template.replace(PLACEHOLDER, (whole, name: string, forms?: string) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value === undefined) return whole;
    const written = typeof value === 'number' ? formatNumber(value, language) : value;
    return forms ? pluralForm(forms, Number(value), language).split('#').join(written) : written;
  });
}

/** The names of the values that a text uses. */
export function valuesIn(template: string): string[] {
  return [...new Set(Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name))];
}

/** What speakers of `language` call the language with this tag. */
export function languageName(tag: string, language: string): string {
  try {
    return new Intl.DisplayNames(language, { type: 'language' }).of(tag) ?? tag;
  } catch {
    // The settings admit tags that Intl cannot name, such as `en-x-kids`.
    return tag;
  }
}
