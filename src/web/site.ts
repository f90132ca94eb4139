import type { ArcadeConfig } from '../arcade/config.ts';
import type { AppearanceSettings } from '../engine/appearance.ts';
import type { PageConfig, VenueLook } from '../page/protocol.ts';

/** What `ninelight web` writes into the page. Whoever opens the site can read all of it. */
export interface Site {
  /** Without the look. The page works out its own texts. */
  readonly page: Omit<PageConfig, 'texts'>;
  readonly look: VenueLook;
  readonly appearance: AppearanceSettings;
  readonly arcade: Pick<ArcadeConfig, 'opponent' | 'side' | 'holdMenu' | 'blockedInitials'>;
  readonly muted: boolean;
  readonly asksInitials: boolean;
  /** The files beside the page. None for a single file, or while games are watched. */
  readonly files: readonly string[];
  /** Those of them that only a board needs. They are not fetched until they are used. */
  readonly boardFiles: readonly string[];
  /** The server says at `WATCH_PATH` when the page is out of date. */
  readonly watched: boolean;
}

export const WATCH_PATH = 'build';

export interface WatchMessage {
  readonly build: string;
  /** Why the games' files, as last saved, cannot be played. */
  readonly error?: string | undefined;
}
