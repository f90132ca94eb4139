import { GAMES } from '../games/index.ts';
import type { Texts } from '../grid/text.ts';
import { translationsOf, type Game } from '../kit/game.ts';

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

type Translated = Pick<Game, 'id' | 'texts' | 'translations'>;

/** The tags whose texts serve for this one, best first. `zh` is Simplified, so not for Traditional. */
function tagsFor(tag: string): string[] {
  const { language, script } = new Intl.Locale(tag).maximize();
  return [tag, script === 'Hant' ? `${language}-Hant` : language];
}

/** A game whose translations cannot be loaded speaks English. `ninelight check` says why. */
async function gameTexts(game: Translated, tags: readonly string[]): Promise<[string, string][]> {
  try {
    const all = await translationsOf(game);
    // The web edition's build makes each language of a built-in game a promise.
    const found = await Promise.all(tags.map(async (tag) => all[tag]));
    const entries = found.toReversed().flatMap((texts) => Object.entries(texts ?? {}));
    return entries.filter(([, text]) => typeof text === 'string');
  } catch {
    return [];
  }
}

/**
 * The texts for a tag such as `de` or `de-CH`: the shipped ones, and those that the games bring.
 * None for English.
 */
export async function loadLanguage(
  tag: string,
  games: Iterable<Translated> = Object.values(GAMES),
): Promise<Texts> {
  if (tag === 'en') return {};
  const [tags, all] = [tagsFor(tag), [...games]];
  const load = tags.map((one) => TRANSLATIONS[one]).find(Boolean);
  const shipped = load ? (await load()).default : undefined;
  /** An id that the arcade or another game may also have is translated for this game alone. */
  const idIn = (game: Translated, id: string): string => {
    const prefix = `game.${game.id}`;
    if (`${id}.`.startsWith(`${prefix}.`)) return id;
    const isShared =
      !shipped || id in shipped || all.some((other) => other !== game && other.texts?.[id]);
    return isShared ? `${prefix}.${id}` : id;
  };
  const own = await Promise.all(
    all.map(async (game) =>
      (await gameTexts(game, tags)).map(([id, text]) => [idIn(game, id), text] as const),
    ),
  );
  return { ...shipped, ...Object.fromEntries(own.flat()) };
}
