import type { Opening } from '../arcade/config.ts';
import type { Game } from '../kit/game.ts';
import type { Texts } from '../grid/text.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import type { Settings } from '../store/settings/settings.ts';
import type { OpenBoard } from './boards.ts';
import type { EventStream } from '../engine/events.ts';
import type { Games } from './games.ts';

/** What a runtime is started with. */
export interface Setup extends OpenBoard {
  readonly loaded: LoadedSettings;
  readonly events: EventStream;
  readonly games: Games;
  /** The games that the menu offers with these settings. */
  readonly menu: (settings: Settings) => readonly [Game, ...Game[]];
  /** The shipped texts of `kiosk.language`. */
  readonly translation: Texts;
  readonly seed: number;
  readonly boardOptional: boolean;
  /** A replay stores nothing, and has no hours, props or kiosk. */
  readonly opening: Opening | undefined;
  /** The puzzle was left solved, and waits for `reset`. */
  readonly solved?: boolean;
  readonly kiosk?: boolean;
  readonly speed?: number;
}
