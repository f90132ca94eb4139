import type { Texts } from '../grid/text.ts';

/**
 * English texts are kept with the code that shows them. These were written by a language model, and no
 * native speaker has reviewed them. Each loads when it is first shown.
 */
const TRANSLATIONS: Readonly<Record<string, () => Promise<{ default: Texts }>>> = {
  de: () => import('./de.ts'),
  fr: () => import('./fr.ts'),
  es: () => import('./es.ts'),
  zh: () => import('./zh.ts'),
  ar: () => import('./ar.ts'),
};

export const SHIPPED_LANGUAGES: readonly string[] = ['en', ...Object.keys(TRANSLATIONS)];

/** The shipped texts for a tag such as `de` or `de-CH`. None for English or any other language. */
export async function loadLanguage(tag: string): Promise<Texts> {
  if (tag === 'en') return {};
  const { language, script } = new Intl.Locale(tag).maximize();
  // The Chinese is Simplified, so it is not used for Traditional.
  const load = script === 'Hant' ? undefined : TRANSLATIONS[language];
  return load ? (await load()).default : {};
}
