import type { Board } from '../board/board.ts';
import type { RuntimeEvent } from '../engine/events.ts';
import type { Loop } from '../engine/loop.ts';
import type { Game } from '../kit/game.ts';
import type { Journal } from '../store/journal/journal.ts';
import type { LoadedSettings } from '../store/settings/load.ts';
import type { StaffChanges } from '../store/settings/save.ts';
import type { Settings } from '../store/settings/settings.ts';
import type { Health } from '../venue/health.ts';
import type { RelayProp } from '../venue/props/relay.ts';

/** What the staff site needs of the running arcade. Each page picks the members that it uses. */
export interface StaffHost {
  /** The values in force, and the same with their sources. Both are read afresh at each use. */
  readonly settings: Settings;
  readonly loaded: LoadedSettings;
  readonly board: Board;
  readonly journal: Journal;
  /** By their entry in `play.games`. */
  readonly games: ReadonlyMap<string, Game>;
  readonly loop: Pick<Loop, 'state' | 'scene' | 'now'>;
  readonly relay: Pick<RelayProp, 'wasPulsed' | 'isHeld'>;
  health(): Health;
  /** The keys of a secret code that seem dead. Only staff may be told. */
  readonly silentCodeKeys: () => readonly string[];
  log(text: string): void;
  savePressCounts(): Promise<void>;
  saveChanges(changes: StaffChanges): Promise<void>;
  /** Applies what another program on the same data folder has saved. */
  reloadChanges(): Promise<void>;
  /** Keeps the arcade off the board until the returned function is called. */
  borrowBoard(): () => void;
  /** Executes an input line, or returns what is wrong with it. */
  sendLine(line: string): string | undefined;
  subscribe(listener: (event: RuntimeEvent) => void): () => void;
}

/** What is needed to change settings. */
export type SettingsHost = Pick<StaffHost, 'settings' | 'loaded' | 'saveChanges'>;
