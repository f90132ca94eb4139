import type { PlayerInput } from '../grid/input.ts';
import type { BestScores } from '../grid/record.ts';
import type { Tune } from '../grid/tune.ts';
import type { Scene } from '../scene/scene.ts';
import type { PageTextId } from './texts.ts';

export const PROTOCOL_VERSION = 1;
export const SOCKET_PATH = '/ws';

/** How often the server shows that it is alive, and checks that its clients are. */
export const BEAT_MS = 5000;

/** Text, or an element of the About page. It is never parsed as HTML. */
export type AboutNode =
  | string
  | {
      readonly tag: string;
      readonly attributes?: Readonly<Record<string, string>>;
      readonly children?: readonly AboutNode[];
    };

/** What a venue has made its own. */
export interface VenueLook {
  /** The address of a picture. */
  readonly logo: string | null;
  /** CSS variables, by name. */
  readonly colours: Readonly<Record<string, string>>;
  /** By language tag in lower case. The empty tag is for any other language. */
  readonly about: Readonly<Record<string, readonly AboutNode[]>>;
}

/** What the server writes into the page, and sends again when it changes. */
export interface PageConfig extends Partial<Omit<VenueLook, 'about'>> {
  /** Changes with the page's code and the version. */
  readonly build: string;
  readonly title: string;
  readonly language: string;
  /** Those that a visitor may choose. */
  readonly languages: readonly string[];
  readonly direction: 'ltr' | 'rtl';
  readonly texts: Readonly<Record<PageTextId, string>>;
  readonly volume: number;
  readonly lockVolume: boolean;
  /** The operator asked for fewer effects. */
  readonly calm: boolean;
  /** The About page in this language. */
  readonly about?: readonly AboutNode[] | undefined;
  /** Whether there is a staff page to go to. */
  readonly staff: boolean;
}

export type ServerMessage =
  | {
      readonly type: 'hello';
      readonly protocol: number;
      readonly build: string;
      readonly viewOnly: boolean;
    }
  | { readonly type: 'config'; readonly config: PageConfig }
  | { readonly type: 'scene'; readonly scene: Scene }
  | { readonly type: 'scores'; readonly scores: BestScores }
  | { readonly type: 'tune'; readonly tune: Tune }
  | { readonly type: 'beat' };

export type ClientMessage = PlayerInput | { readonly type: 'language'; readonly language: string };

/** `lost` puts the game away until the next scene. */
export type LinkMessage = ServerMessage | { readonly type: 'lost' };

/** The page's connection to a game, which may run on a server or in the same window. */
export interface PageLink {
  /** Called once, when the page is ready for messages. */
  open(receive: (message: LinkMessage) => void): void;
  /** An input that cannot be delivered at once is dropped, never played late. */
  send(message: ClientMessage): void;
}

/** In the storage of a tab that left the game for the staff page, and must go back to it. */
export const GAME_TAB = 'game-tab';
