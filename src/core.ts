// `ninelight/core`: what runs in Node and in a browser alike. docs/library.md lists every name.
/* oxlint-disable ninelight/name-no-game */
export { CELL_NAMES, nine, type Cell, type Nine } from './grid/cell.ts';
export type { Side } from './grid/choices.ts';
export type { Frame, Rgb } from './grid/colour.ts';
export type { PlayerInput } from './grid/input.ts';
export type { GameRecord } from './grid/record.ts';
export type { Texts } from './grid/text.ts';
export type { Tune } from './grid/tune.ts';

export { checkGame } from './kit/check.ts';
export type { Deal, Game, Look, Mode, Stage } from './kit/game.ts';
export { formatMove, type Move, type Rules } from './kit/rules.ts';

export { GAMES } from './games/index.ts';
export type { KingsPosition } from './games/kings/position.ts';
export { kingsRules } from './games/kings/rules.ts';
export { solveKings } from './games/kings/solver.ts';
export type { SquaresPosition } from './games/squares/position.ts';
export { squaresRules } from './games/squares/rules.ts';
export { solveSquares } from './games/squares/solver.ts';

export { loadLanguage, SHIPPED_LANGUAGES } from './languages/index.ts';
export type { Status } from './arcade/status.ts';
export type { Display, Scene } from './scene/scene.ts';
export type { Board, BoardEvent, VirtualBoard } from './board/board.ts';
export { createSimBoard } from './board/sim.ts';
export { gameEntry } from './scores/line.ts';
export { bestScoresOf, tallyOf } from './scores/tally.ts';
export { startArcade, type Arcade, type ArcadeOptions } from './engine/start-arcade.ts';
