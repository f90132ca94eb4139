// What the help says about the built-in games. Only a command line that asks for help loads it.
import { GAMES } from '../games/index.ts';
import type { GameHelp } from './options.ts';

const games = Object.values(GAMES);
const [first] = Object.keys(GAMES);

export const GAME_HELP: GameHelp = {
  argument: `${Object.keys(GAMES).join(', ')}, or a plug-in's file or id`,
  modes: games
    .filter(({ modes }) => modes.length > 1)
    .map((game) => `${game.id} has ${game.modes.map(({ id }) => id).join(', ')}`)
    .join('; '),
  playExamples: [
    `ninelight play ${first} --level 5 --seed 42`,
    ...games
      .filter((game) => 'reply' in game)
      .map(({ id }) => `ninelight play ${id} --opponent perfect --side red`),
    `echo hint | ninelight play ${first} --json`,
  ],
  solveExamples: games.flatMap((game) =>
    'solve' in game && game.examples?.[0]
      ? [`ninelight solve ${game.id} "${game.examples[0].position}"`]
      : [],
  ),
};
