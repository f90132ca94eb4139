// `ninelight`: the core, and what needs Node. docs/library.md lists every name.
export * from './core.ts';
export { DEFAULT_TUNING, DEFAULT_WIRING, parsePin } from './grid/wiring.ts';
export type { BoardTuning, Wiring } from './grid/wiring.ts';
export { createJohnnyFiveBoard } from './board/firmata/plug-in.ts';
export type { RuntimeEvent } from './engine/events.ts';
export {
  createEmulatedBoard,
  createSerialBoard,
  openScreen,
  savedWiring,
} from './runtime/library.ts';
export type { Runtime } from './runtime/runtime.ts';
export { startRuntime, type RuntimeOptions } from './runtime/start.ts';
