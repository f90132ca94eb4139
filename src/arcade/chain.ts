// Progress through a chain of puzzles.
import { isSecretStep, stepCount } from './config.ts';
import { isLive, type Round } from './round.ts';
import { emit, type ArcadeState, type Progress } from './state.ts';

export const NO_PROGRESS: Progress = { step: 1, solved: false };

export function progressOf({ config, solved }: ArcadeState): Progress {
  return { step: config.step, solved };
}

/** Makes this step the one that is due. The previous step's clue is taken down. */
export function withProgress(state: ArcadeState, { step, solved }: Progress): ArcadeState {
  return { ...state, config: { ...state.config, step }, solved, stepBegun: false, clue: null };
}

/** The step in view, if there are several. */
export function placeInChain({
  config,
  round,
}: ArcadeState): { step: number; of: number } | undefined {
  const of = stepCount(config);
  return of > 1 ? { step: round?.step ?? config.step, of } : undefined;
}

/** Emits `step` for a step's first deal, and not when it is dealt again. */
export function beginStep(state: ArcadeState): ArcadeState {
  const { config, stepBegun } = state;
  const of = stepCount(config);
  if (of === 0 || stepBegun) return state;
  return emit({ ...state, stepBegun: true }, { type: 'step', step: config.step, of });
}

/** Whether the round has won its step, and the next one is about to begin. */
export function awaitsNextStep({ config, closed }: ArcadeState, { step }: Round): boolean {
  return !closed && step !== undefined && step < config.step;
}

/** Players leave a chain or a lock to search the room, and must find it as they left it. */
export function waitsForPlayers({ config, closed, round }: ArcadeState): boolean {
  return !closed && isLive(round) && (stepCount(config) > 1 || isSecretStep(config));
}
