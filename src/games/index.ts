import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { markAsPure } from '../kit/guard.ts';
import { code } from './code/game.ts';
import { duel } from './duel/game.ts';
import { echo } from './echo/game.ts';
import { kings } from './kings/game.ts';
import { lock } from './lock/game.ts';
import { moles } from './moles/game.ts';
import { pairs } from './pairs/game.ts';
import { slide } from './slide/game.ts';
import { squares } from './squares/game.ts';
import { tictactoe } from './tictactoe/game.ts';
import { tunes } from './tunes/game.ts';

/** In the order of the menu. */
const LISTED = { squares, kings, echo, moles, tictactoe, slide, code, pairs, duel, tunes };
const BUILT_IN = { ...LISTED, lock };

/** Every built-in game, by id. */
export const GAMES = Object.fromEntries(
  Object.values<GameDefinition>(BUILT_IN).map((game) => [game.id, completeGame(game)]),
) as Readonly<Record<keyof typeof BUILT_IN, Game>>;
Object.values(GAMES).forEach(markAsPure);

/** The default menu. Any other built-in game is in a menu only if it is named. */
export const MENU_GAMES = Object.values(GAMES).filter(({ id }) => id in LISTED) as [
  Game,
  ...Game[],
];
