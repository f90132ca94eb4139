import type { Game } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { openHome } from './actions.ts';
import { arcadeConfig, readsPosition } from './config.ts';
import { clearView, startRound } from './deal.ts';
import type { Choice } from './round.ts';
import { gameInView, type ArcadeState } from './state.ts';
import { goIdle } from './visit.ts';

/** The same choice in a game's new version, as far as that still has its mode and level. */
function carriedOver({ mode: id, level, opponent, side }: Choice, game: Game): Choice {
  const mode = game.modes.find((one) => one.id === id) ?? game.modes[0];
  return { game, mode: mode.id, level: Math.min(level, mode.stages.length), opponent, side };
}

/**
 * The game that had this id has a new version, which `config.games` already holds. Its round begins
 * again, because the old position may mean nothing to the new rules.
 */
export function reloadGame(before: ArcadeState, id: string, given: Game): ArcadeState {
  const game = guarded(given);
  const { opening: old } = before.config;
  const opening =
    old && 'choice' in old && old.choice.game.id === id
      ? {
          choice: carriedOver(old.choice, game),
          position: old.position && readsPosition(game, old.position) ? old.position : undefined,
        }
      : undefined;
  const state = {
    ...before,
    config: arcadeConfig({ ...before.config, opening: opening ?? old }),
    broken: before.broken.filter((one) => one !== id),
  };
  if (state.waiting || state.closed || state.solved || state.initials) return state;
  const played = state.round?.playedBy.kind === 'people' ? state.round : undefined;
  if (played && played.game.id !== id) return state;
  const choice = played ? carriedOver(played, game) : opening?.choice;
  if (choice) return startRound(state, choice, 'program', { position: opening?.position });
  if (gameInView(state)?.id !== id) return state;
  return (state.menu ? openHome : goIdle)(clearView(state));
}
