import { firstChoice } from '../arcade/config.ts';
import type { ArcadeState } from '../arcade/state.ts';
import { statusChanged, statusOf, type Status } from '../arcade/status.ts';
import type { Board } from '../board/board.ts';
import { createNativeBoard } from '../board/serial/board.ts';
import type { Port } from '../board/port.ts';
import type { Game } from '../kit/game.ts';
import { GAMES } from '../games/index.ts';
import type { EffectLevel, Opponent, PaletteName, Side } from '../grid/choices.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { GameRecord } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import { DEFAULT_TUNING, DEFAULT_WIRING, type BoardTuning, type Wiring } from '../grid/wiring.ts';
import type { Display } from '../scene/scene.ts';
import { createStyle } from '../scene/style.ts';
import { lostRound } from '../engine/events.ts';
import { Loop, newConfig } from '../engine/loop.ts';

const BUILT_IN_GAMES = Object.values<Game>(GAMES) as [Game, ...Game[]];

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
  readonly texts?: Texts;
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
  const { effects = 'full', palette = 'standard' } = options;
  const games = options.games ?? (play ? [play] : BUILT_IN_GAMES);
  const usual = newConfig(board, { games, seed, opponent, side, intros: effects !== 'off' });
  const config = { ...usual, opening: play && { choice: firstChoice(usual, play), position } };
  const style = createStyle([...games, ...(play ? [play] : [])], { effects, palette, texts });
  const loop = new Loop({
    board,
    config,
    appearance: { style, brightness, language: 'en', texts },
  });
  const warnOfThrows = ({ events }: ArcadeState): void => {
    for (const event of events) if (event.type === 'threw') process.emitWarning(lostRound(event));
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

export interface SerialBoardOptions {
  readonly path: string;
  readonly wiring?: Wiring;
  readonly tuning?: BoardTuning;
}

/** What `setup` learnt and the settings say, to spread into the options of any board. */
export async function savedWiring(
  configFile?: string,
): Promise<{ wiring: Wiring; tuning: BoardTuning }> {
  const { loadSettings } = await import('../store/settings/load.ts');
  const { settings } = await loadSettings({ configFile, env: process.env });
  return { wiring: settings.wiring, tuning: settings.board };
}

/** The board on a serial port. It waits for the port, and for it again after any loss. */
export function createSerialBoard(options: SerialBoardOptions): Board {
  const { path, wiring = DEFAULT_WIRING, tuning = DEFAULT_TUNING } = options;
  const open = async (): Promise<Port> => (await import('../ports/port.ts')).openSerialPort(path);
  return createNativeBoard({ connector: { open }, wiring, tuning });
}
