import type { Game } from '../kit/game.ts';
import { markAsPure } from '../kit/guard.ts';
import { echo } from './echo/game.ts';
import { kings } from './kings/game.ts';
import { moles } from './moles/game.ts';
import { squares } from './squares/game.ts';

const BUILT_IN = { squares, kings, echo, moles };
Object.values<Game>(BUILT_IN).forEach(markAsPure);

/** By id, in the order of the menu. */
export const GAMES: Readonly<Record<keyof typeof BUILT_IN, Game>> = BUILT_IN;
