import { detailed, type Game } from '../kit/game.ts';
import { PALETTES } from '../kit/palette.ts';
import { pick, randomFor } from '../kit/random.ts';

const SAMPLE_MOVES = 30;

/** Whether a short game of random moves, from any mode's deal, shows a cell that is `lit`. */
function sampleIsLit(game: Game): boolean {
  const { rules, modes } = game;
  const random = randomFor('sample');
  return modes.some(({ stages }) => {
    let { position } = stages[0].deal(random, []);
    for (let count = 0; count < SAMPLE_MOVES && position !== undefined; count++) {
      const looks = game.look(position, PALETTES.standard).map(detailed);
      if (looks.some(({ look, colour }) => look === 'lit' && !colour)) return true;
      const moves = rules.outcome(position, []) ? [] : rules.moves(position);
      position = moves.length > 0 ? rules.play(position, pick(moves, random)) : undefined;
    }
    return false;
  });
}

const colourful = new WeakMap<Game, boolean>();

/** Whether the game uses the look `lit`. */
export function showsLit(game: Game): boolean {
  try {
    if (!colourful.has(game)) colourful.set(game, sampleIsLit(game));
  } catch {
    // Every menu asks this. The error is reported when a player meets it.
    colourful.set(game, true);
  }
  return colourful.get(game) === true;
}
