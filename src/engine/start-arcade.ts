import { firstChoice } from '../arcade/config.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { statusChanged, statusOf, type Status } from '../arcade/status.ts';
import type { Board } from '../board/board.ts';
import { MENU_GAMES } from '../games/index.ts';
import type { EffectLevel, Opponent, PaletteName, Side } from '../grid/choices.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { GameRecord } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import { loadLanguage } from '../languages/index.ts';
import type { Display } from '../scene/scene.ts';
import { gameErrorText } from './events.ts';
import { Loop, newConfig } from './loop.ts';
import { appearanceOf, type Appearance } from './appearance.ts';

export interface ArcadeOptions {
  readonly board: Board;
  /** The games in the menu, 40 at most. By default, the built-in ones. */
  readonly games?: readonly [GameDefinition, ...GameDefinition[]];
  /** A game to begin as soon as the board is connected. By default, attract mode. */
  readonly play?: GameDefinition;
  /** Its first deal. */
  readonly position?: string;
  readonly seed?: number;
  readonly opponent?: Opponent;
  readonly side?: Side;
  readonly effects?: EffectLevel;
  readonly palette?: PaletteName;
  /** Per cent. */
  readonly brightness?: number;
  /** In place of the English texts with the same ids. */
  readonly texts?: Texts;
  /** The language of `texts`. Other texts come from the shipped and the games' own translations. */
  readonly language?: string;
}

/** The arcade, running. Each `on…` returns the function that stops listening. */
export interface Arcade {
  /** What a `state` event of `play --json` would say now. */
  readonly status: Status;
  send(input: PlayerInput): void;
  onStatus(listener: (status: Status) => void): () => void;
  onFinished(listener: (record: GameRecord) => void): () => void;
  addDisplay(display: Display): void;
  /** Stops its timers. The board and the displays are yours to close. */
  stop(): void;
}

/** Runs games on a board, with menus, hints, undo, light and sound. It stores nothing. */
export function startArcade({ position, ...options }: ArcadeOptions): Arcade {
  const play = options.play && completeGame(options.play);
  const { board, seed, opponent, side, texts = {}, brightness = 100 } = options;
  const { effects = 'full', palette = 'standard', language = 'en' } = options;
  const [first, ...others] = options.games ?? (play ? [play] : MENU_GAMES);
  const games = [completeGame(first), ...others.map(completeGame)] as const;
  const usual = newConfig(board, { games, seed, opponent, side, intros: effects !== 'off' });
  const config = { ...usual, opening: play && { choice: firstChoice(usual, play), position } };
  const all = [...new Set([...games, ...(play ? [play] : [])])];
  const settings = { light: { effects, palette, brightness }, kiosk: { language }, texts };
  const appearanceWith = (translation: Texts): Appearance =>
    appearanceOf(settings, all, language, translation);
  const loop = new Loop({ board, config, appearance: appearanceWith({}) });
  if (language !== 'en') {
    loadLanguage(language, all).then(
      (loaded) => loop.restyle(appearanceWith(loaded)),
      console.warn,
    );
  }
  const warnOfThrows = ({ events }: ArcadeState): void => {
    for (const event of events) if (event.type === 'threw') console.warn(gameErrorText(event));
  };
  warnOfThrows(loop.state);
  loop.onStep(warnOfThrows);
  loop.start();
  return {
    get status() {
      return statusOf(loop.state);
    },
    send: (input) => loop.send(input),
    onStatus: (listener) =>
      loop.onStep((after, before) => {
        if (statusChanged(before, after)) listener(statusOf(after));
      }),
    onFinished: (listener) =>
      loop.onStep(({ events }) => {
        for (const event of events) if (event.type === 'finished') listener(event.record);
      }),
    addDisplay: (display) => loop.addDisplay(display),
    stop: () => loop.stop(),
  };
}
