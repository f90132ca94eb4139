import type { EffectLevel, PaletteName } from '../grid/choices.ts';
import type { Texts } from '../grid/text.ts';
import type { Game } from '../kit/game.ts';
import { SHIPPED_LANGUAGES } from '../languages/index.ts';
import { createStyle, type Style } from '../scene/style.ts';

/** All that decides how a state looks and reads. */
export interface Appearance {
  readonly style: Style;
  /** Of the LEDs, in per cent. */
  readonly brightness: number;
  /** For the texts that a screen adds to the scene. */
  readonly language: string;
  readonly texts: Texts;
  /** For a game's author: shown in place of every scene's message. */
  readonly notice?: string;
}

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

/** Games that the operator renamed keep that name in every language, unless it is only a translation. */
function renamedGames({ kiosk, texts }: AppearanceSettings): Texts {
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
  const texts = language === kiosk.language ? settings.texts : renamedGames(settings);
  const style = createStyle([...games.values()], { ...light, texts, language, translation });
  return { style, brightness: light.brightness, language, texts: { ...translation, ...texts } };
}
