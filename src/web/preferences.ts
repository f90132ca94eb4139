import * as v from 'valibot';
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
  return {
    language:
      store.get('language', v.picklist(page.languages)) ??
      browserLanguage(navigator.languages, page.languages) ??
      page.language,
    effects: store.get('effects', v.picklist(EFFECT_LEVELS)) ?? (calm ? 'reduced' : effects),
    palette: store.get('palette', v.picklist(PALETTE_NAMES)) ?? palette,
    volume: store.get('volume', v.pipe(v.number(), v.minValue(0), v.maxValue(100))) ?? page.volume,
    muted: store.get('muted', v.boolean()) ?? muted,
  };
}
