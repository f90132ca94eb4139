import type { Game, Mode } from '../kit/game.ts';
import type { Ranking } from '../grid/record.ts';
import { firstChoice, isFixed, offeredGames, offeredModes } from './config.ts';
import { dealRound } from './deal.ts';
import { rankingOf } from './result.ts';
import type { ArcadeState } from './state.ts';

// Which best-score tables there are to show.

export interface Table {
  readonly game: Game;
  readonly ranking: Ranking;
}

/** A round never ranks if the settings change its position or its time limit. */
function canRank(state: ArcadeState, game: Game, mode: Mode): boolean {
  const { config } = state;
  if (isFixed(config)) return false;
  if (config.puzzle.timeLimitMs === undefined) return true;
  try {
    return !dealRound(state, firstChoice(config, game, mode)).run.chosen;
  } catch {
    // The menu asks this, so one game's error must not break it for the others.
    return false;
  }
}

export function tablesOfGame(state: ArcadeState, game: Game): Table[] {
  const rankings = offeredModes(state.config, game).flatMap((mode) => {
    const ranking = rankingOf(mode);
    return ranking && canRank(state, game, mode) ? ranking : [];
  });
  return [...new Set(rankings)].map((ranking) => ({ game, ranking }));
}

/** The tables that the menu leads to, in its order. */
export function menuTables(state: ArcadeState): Table[] {
  const games = state.config.showsScores ? offeredGames(state.config) : [];
  return games.flatMap((game) => tablesOfGame(state, game));
}

/** The table that the menu has open, if it has one. */
export function tableInView(state: ArcadeState): Table | undefined {
  const { menu } = state;
  return menu?.name === 'scores' ? menuTables(state)[menu.index] : undefined;
}
