import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { markAsPure } from '../kit/guard.ts';
import { echo } from './echo/game.ts';
import { kings } from './kings/game.ts';
import { moles } from './moles/game.ts';
import { squares } from './squares/game.ts';

const BUILT_IN = { squares, kings, echo, moles };

/** By id, in the order of the menu. */
export const GAMES = Object.fromEntries(
  Object.values<GameDefinition>(BUILT_IN).map((game) => [game.id, completeGame(game)]),
) as Readonly<Record<keyof typeof BUILT_IN, Game>>;
Object.values(GAMES).forEach(markAsPure);
