// `ninelight/game`: the types and helpers for writing a game. Nothing here loads the arcade.
export { quoted } from './common/printable.ts';
export * from './grid/cell.ts';
export { otherSide, SIDE_NAMES, SIDES, type PaletteName, type Side } from './grid/choices.ts';
export { BLACK, dim, mix, WHITE, type Frame, type Rgb } from './grid/colour.ts';
export type { RoundRules } from './grid/record.ts';
export type { Texts } from './grid/text.ts';
export { SILENCE, type Note, type Tune } from './grid/tune.ts';

export { defineGame, type GameDefinition } from './kit/definition.ts';
export type * from './kit/game.ts';
export * from './kit/notation.ts';
export { PALETTES, type Palette, type Tint } from './kit/palette.ts';
export { pick, randomFor, shuffled, type Random } from './kit/random.ts';
export * from './kit/rules.ts';
export type { Change, RoundView } from './kit/view.ts';
