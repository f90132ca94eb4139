import type { EffectLevel, PaletteName } from '../grid/choices.ts';
import type { Texts } from '../grid/text.ts';
import type { Game } from '../kit/game.ts';
import { SHIPPED_LANGUAGES } from '../languages/index.ts';
import { createStyle } from '../scene/style.ts';
import type { Appearance } from './outputs.ts';

/** The settings that decide how the arcade looks and reads. */
export interface AppearanceSettings {
  readonly light: {
    readonly effects: EffectLevel;
    readonly palette: PaletteName;
    readonly brightness: number;
  };
  readonly kiosk: { readonly language: string };
  readonly texts: Texts;
}

/** Games' names hold in every language, unless they are part of the operator's own translation. */
function newNames({ kiosk, texts }: AppearanceSettings): Texts {
  if (!SHIPPED_LANGUAGES.includes(kiosk.language.replace(/-.*/, ''))) return {};
  return Object.fromEntries(Object.entries(texts).filter(([id]) => /^game\.[^.]+$/.test(id)));
}

export function appearanceOf(
  settings: AppearanceSettings,
  games: { values(): Iterable<Game> },
  language: string,
  translation: Texts,
): Appearance {
  const { light, kiosk } = settings;
  // The operator's texts are in the operator's language.
  const texts = language === kiosk.language ? settings.texts : newNames(settings);
  const style = createStyle([...games.values()], { ...light, texts, language, translation });
  return { style, brightness: light.brightness, language, texts: { ...translation, ...texts } };
}
