import { firstChoice } from '../arcade/config.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { statusChanged, statusOf, type Status } from '../arcade/status.ts';
import type { Board } from '../board/board.ts';
import { MENU_GAMES } from '../games/index.ts';
import type { EffectLevel, Opponent, PaletteName, Side } from '../grid/choices.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { GameRecord } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import type { Game } from '../kit/game.ts';
import type { Display } from '../scene/scene.ts';
import { createStyle } from '../scene/style.ts';
import { lostRound } from './events.ts';
import { Loop, newConfig } from './loop.ts';

export interface ArcadeOptions {
  readonly board: Board;
  /** The games in the menu, eight at most. By default, the built-in ones. */
  readonly games?: readonly [Game, ...Game[]];
  /** A game to begin as soon as the board is connected. By default, attract mode. */
  readonly play?: Game;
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
  /** The language of `texts`, which decides their plurals. */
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
export function startArcade({ play, position, ...options }: ArcadeOptions): Arcade {
  const { board, seed, opponent, side, texts = {}, brightness = 100 } = options;
  const { effects = 'full', palette = 'standard', language = 'en' } = options;
  const games = options.games ?? (play ? [play] : MENU_GAMES);
  const usual = newConfig(board, { games, seed, opponent, side, intros: effects !== 'off' });
  const config = { ...usual, opening: play && { choice: firstChoice(usual, play), position } };
  const style = createStyle([...games, ...(play ? [play] : [])], {
    effects,
    palette,
    texts,
    language,
  });
  const loop = new Loop({ board, config, appearance: { style, brightness, language, texts } });
  const warnOfThrows = ({ events }: ArcadeState): void => {
    for (const event of events) if (event.type === 'threw') console.warn(lostRound(event));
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
