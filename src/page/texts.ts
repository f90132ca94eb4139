import type { Texts } from '../grid/text.ts';

/** The page's own texts, in English. Those inside a scene arrive already translated. */
export const PAGE_TEXTS = {
  'page.board': 'Game board',
  'page.controls': 'Game controls',
  'page.keyboard_help':
    'Press a cell with the numeric keypad, with Q W E, A S D and Z X C, or with the arrows and Enter.',
  'page.start': 'Start',
  'page.colour': 'Change Square Colour',
  'page.hint': 'Hint',
  'page.undo': 'Undo',
  'page.menu': 'Menu',
  'page.mute': 'Mute',
  'page.volume': 'Volume',
  'page.language': 'Language',
  'page.clock': 'Seconds left',
  'page.seconds_left': '{seconds} seconds left',
  'page.stopwatch': 'Seconds played',
  'page.about': 'About',
  'page.close': 'Close',
  'page.paused': 'Paused',
  'page.how_to_play': 'How to play',
  'page.hold_for_menu': 'Hold any key for the menu',
  'page.legend': 'On the board',
  'page.legend_key': 'Key {cell}',
  'page.today': 'Today',
  'page.all_time': 'All time',
  'page.score_time': '{seconds} s',
  'page.no_initials': '···',
  'page.no_scores': 'Be the first!',
  'page.initials': 'Your initials',
  'page.initials_delete': 'Delete',
  'page.initials_done': 'Done',
  'page.initials_skip': 'Skip',
  'page.board_missing': 'The board is unplugged',
  'page.view_only': 'Watching only',
  'page.connecting': 'Connecting…',
  'page.reconnecting': 'Back in a moment…',
  'page.needs_script': 'This display needs JavaScript.',
} as const satisfies Record<`page.${string}`, string>;

export type PageTextId = keyof typeof PAGE_TEXTS;

interface PageWording {
  readonly language: string;
  readonly direction: 'ltr' | 'rtl';
  readonly texts: Readonly<Record<PageTextId, string>>;
}

const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Thaa', 'Syrc', 'Nkoo', 'Adlm', 'Rohg'];

export function pageWording(language: string, texts: Texts): PageWording {
  const { script = '' } = new Intl.Locale(language).maximize();
  const own = Object.entries(texts).filter(([id]) => Object.hasOwn(PAGE_TEXTS, id));
  return {
    language,
    direction: RIGHT_TO_LEFT_SCRIPTS.includes(script) ? 'rtl' : 'ltr',
    texts: { ...PAGE_TEXTS, ...Object.fromEntries(own) },
  };
}

/** The About page for a tag such as `de-CH`: its own, or that of `de`, or the usual one. */
export function aboutIn<Page>(
  { about }: { readonly about: Readonly<Record<string, Page>> },
  language: string,
): Page | undefined {
  const tag = language.toLowerCase();
  return about[tag] ?? about[tag.replace(/-.*/, '')] ?? about[''];
}
