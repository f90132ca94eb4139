import { EFFECT_LEVELS, PALETTE_NAMES } from '../grid/choices.ts';
import type { EffectLevel, PaletteName } from '../grid/choices.ts';
import type { Site } from './site.ts';
import type { Store } from './store.ts';

/** What the person has chosen or, failing that, what their browser and the site ask for. */
export interface Preferences {
  readonly language: string;
  readonly effects: EffectLevel;
  readonly palette: PaletteName;
  readonly volume: number;
  readonly muted: boolean;
}

/** The first of the browser's languages that is on offer, in the same script. */
export function browserLanguage(
  wanted: readonly string[],
  offered: readonly string[],
): string | undefined {
  const written = (tag: string): string => {
    try {
      const { language, script } = new Intl.Locale(tag).maximize();
      return `${language}-${script}`;
    } catch {
      // Some systems give a browser a name such as `en-US@posix`.
      return tag;
    }
  };
  return wanted
    .map(
      (tag) =>
        offered.find((one) => one === tag) ?? offered.find((one) => written(one) === written(tag)),
    )
    .find(Boolean);
}

export function preferencesOf(store: Store, { page, appearance, muted }: Site): Preferences {
  const { effects, palette } = appearance.light;
  const calm = effects === 'full' && matchMedia('(prefers-reduced-motion: reduce)').matches;
  const { values } = store;
  const chosen = <Value>(name: string, choices: readonly Value[]): Value | undefined =>
    choices.find((one) => one === values.get(name));
  const volume = values.get('volume');
  return {
    language:
      chosen('language', page.languages) ??
      browserLanguage(navigator.languages, page.languages) ??
      page.language,
    effects: chosen('effects', EFFECT_LEVELS) ?? (calm ? 'reduced' : effects),
    palette: chosen('palette', PALETTE_NAMES) ?? palette,
    volume: typeof volume === 'number' && volume >= 0 && volume <= 100 ? volume : page.volume,
    muted: chosen('muted', [true, false]) ?? muted,
  };
}
