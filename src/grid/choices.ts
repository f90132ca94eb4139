export const SIDES = ['green', 'red'] as const;
export type Side = (typeof SIDES)[number];

/** For notation and the solver's answers. What players read is a text, which can be translated. */
export const SIDE_NAMES = { green: 'Green', red: 'Red' } as const;

export function otherSide(side: Side): Side {
  return side === 'green' ? 'red' : 'green';
}

export const OPPONENTS = ['human', 'easy', 'medium', 'perfect'] as const;
export type Opponent = (typeof OPPONENTS)[number];

export const EFFECT_LEVELS = ['full', 'reduced', 'off'] as const;
export type EffectLevel = (typeof EFFECT_LEVELS)[number];

export const PALETTE_NAMES = ['standard', 'colour-blind'] as const;
export type PaletteName = (typeof PALETTE_NAMES)[number];

/** Idle seconds before attract mode, and before the lights dim. */
export const DEFAULT_IDLE_S = { abandon: 90, dim: 600 } as const;

/** A game is named by its id, or by its file. */
export function isGameFile(name: string): boolean {
  return /\.[cm]?[jt]s$/i.test(name);
}
