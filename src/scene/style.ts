import type { Game } from '../kit/game.ts';
import { PALETTES, type Palette } from '../kit/palette.ts';
import {
  SIDE_NAMES,
  SIDES,
  type EffectLevel,
  type PaletteName,
  type Side,
} from '../grid/choices.ts';
import { fillText, type Texts, type TextValues } from '../grid/text.ts';
import { TEXTS } from './texts.ts';

interface StyleOptions {
  readonly effects: EffectLevel;
  readonly palette: PaletteName;
  /** The operator's own texts. */
  readonly texts: Texts;
  readonly language?: string;
  /** The texts that are shipped for that language. */
  readonly translation?: Texts;
}

/** Looks texts up and fills them in. */
interface Translator {
  (id: string, values?: TextValues): string;
  has(id: string): boolean;
}

/** How states are to be shown. */
export interface Style {
  readonly effects: EffectLevel;
  readonly palette: Palette;
  readonly language: string;
  readonly say: Translator;
  /** A side is called by its piece's own name, or else by its colour in this palette. */
  sideName(side: Side): string;
  /** One character that tells the side from the other on a screen with no colour. */
  sideSymbol(side: Side): string;
  /** This style, with one game's own texts applied. */
  forGame(game: Game | undefined): Style;
}

type Entries = (readonly [id: string, text: string])[];

/** The texts `game.<id>.<other id>`, with the prefix removed. */
function scoped(texts: Texts, game: Game | undefined): Entries {
  const prefix = `game.${game?.id}.`;
  return Object.entries(texts).flatMap(([id, text]) =>
    game && id.startsWith(prefix) ? [[id.slice(prefix.length), text] as const] : [],
  );
}

/** Later entries win. A game's own wording overrides even a translation of the arcade's text. */
function textsFor(games: readonly Game[], game: Game | undefined, options: StyleOptions): Entries {
  const { texts, translation = {} } = options;
  const own = game?.texts ?? {};
  return [
    ...games.map(({ id }) => [`game.${id}`, id] as const),
    ...games.flatMap(({ modes }) => modes.map(({ id }) => [`mode.${id}`, id] as const)),
    ...games.flatMap((other) => Object.entries(other.texts ?? {})),
    ...Object.entries(TEXTS),
    ...Object.entries(own),
    ...Object.entries(translation),
    ...Object.entries(own).filter(([id, text]) => Object.hasOwn(TEXTS, id) && text !== TEXTS[id]),
    ...scoped(own, game),
    ...scoped(translation, game),
    ...Object.entries(texts),
    ...scoped(texts, game),
  ];
}

export function createStyle(games: readonly Game[], options: StyleOptions): Style {
  const { effects, palette, language = 'en' } = options;
  const suffix = palette === 'colour-blind' ? '.colour_blind' : '';
  const styles = new Map<Game | undefined, Style>();

  function create(game: Game | undefined): Style {
    const texts = new Map(textsFor(games, game, options));
    const translate = (id: string, values?: TextValues): string =>
      fillText(texts.get(id) ?? id, values, language);
    const say = Object.assign(translate, { has: (id: string): boolean => texts.has(id) });
    const [green, red] = SIDES.map((side) => texts.get(game?.pieces?.[side]?.name ?? ''));
    const areNamed = green !== red && [green, red].every((name) => name && !name.includes('{'));
    const sideName = (side: Side): string =>
      (areNamed && (side === 'green' ? green : red)) || say(`side.${side}${suffix}`);
    const initial = (side: Side): string => Array.from(sideName(side))[0] ?? '';
    // Names may begin alike, as they do in Arabic. The notation's letters then serve.
    const areDistinct = initial('green') !== initial('red');
    const sideSymbol = (side: Side): string =>
      areDistinct ? initial(side) : SIDE_NAMES[side].charAt(0);
    return { effects, palette: PALETTES[palette], language, say, sideName, sideSymbol, forGame };
  }

  function forGame(game: Game | undefined): Style {
    const style = styles.get(game) ?? create(game);
    styles.set(game, style);
    return style;
  }

  return forGame(undefined);
}

/** No space follows full-width punctuation, which includes its own. */
export function joinSentences(
  ...sentences: readonly (string | false | null | undefined)[]
): string {
  return sentences
    .filter(Boolean)
    .join(' ')
    .replace(/([。！？：]) /g, '$1');
}
