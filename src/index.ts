export { CELL_NAMES, CELLS, nine, parseCell, type Cell, type Nine } from './grid/cell.ts';
export type { EffectLevel, Opponent, PaletteName, Side } from './grid/choices.ts';
export type { Frame, Rgb } from './grid/colour.ts';
export type { Action, Button, Key, PlayerInput } from './grid/input.ts';
export type { GameRecord, RoundRules } from './grid/record.ts';
export type { Texts } from './grid/text.ts';
export type { Note, Tune } from './grid/tune.ts';
export {
  DEFAULT_TUNING,
  DEFAULT_WIRING,
  NO_STRIP,
  parsePin,
  type BoardTuning,
  type Wiring,
} from './grid/wiring.ts';

export { checkGame } from './kit/check.ts';
export type * from './kit/game.ts';
export type { Palette, Tint } from './kit/palette.ts';
export type { Random } from './kit/random.ts';
export { formatRows, parseRows } from './kit/rows.ts';
export { formatMove, parseMove } from './kit/rules.ts';
export type { Move, Outcome, Parsed, Rules, Verdict } from './kit/rules.ts';
export type { Change, Moment, RoundView } from './kit/view.ts';
export { GAMES } from './games/index.ts';
export * from './released.ts';

export type { Board, BoardEvent, Lamps, Link, Relay, VirtualBoard } from './board/board.ts';
export {
  createEmulatedBoard,
  type EmulatedBoard,
  type EmulatedBoardOptions,
} from './emulator/emulated-board.ts';
export {
  createJohnnyFiveBoard,
  type IoPlugin,
  type JohnnyFiveBoardOptions,
} from './board/firmata/plug-in.ts';
export { createSimBoard } from './board/sim.ts';

export type { Phase, Status } from './arcade/status.ts';
export type { Display, Scene } from './scene/scene.ts';
export { openScreen } from './terminal/screen.ts';

export type { PlayEvent, RuntimeEvent } from './engine/events.ts';
export { createSerialBoard, savedWiring, startArcade } from './runtime/library.ts';
export type { Arcade, ArcadeOptions, SerialBoardOptions } from './runtime/library.ts';
export type { Runtime } from './runtime/runtime.ts';
export { startRuntime, type RuntimeOptions } from './runtime/start.ts';
