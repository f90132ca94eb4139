// What the settings ask of the arcade.
import type { ArcadeConfig, Step } from '../arcade/config.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import type { Settings } from '../store/settings/settings.ts';

/** The part of the arcade's configuration that can change while it runs. */
type LiveConfig = Partial<ArcadeConfig> & Pick<ArcadeConfig, 'games'>;

export function liveConfig(
  { board, play, light, sound, kiosk, prop }: Settings,
  games: ArcadeConfig['games'],
  steps: readonly Step[],
  faultyKeys: ReadonlySet<string>,
): LiveConfig {
  return {
    games,
    opponent: play.opponent,
    side: play.side,
    holdMenu: play.holdMenu,
    intros: light.effects !== 'off',
    abandonAfterMs: play.abandonAfterS * 1000,
    dimAfterMs: play.dimAfterS * 1000,
    muted: sound.mute,
    lockMute: sound.lockVolume,
    blockedInitials: kiosk.blockedInitials,
    deadKeys: CELLS.filter(
      (cell) => board.deadKeys.includes(cell) || faultyKeys.has(CELL_NAMES[cell]),
    ),
    puzzle: {
      steps,
      playerHints: prop.playerHints,
      timeLimitMs: play.timeLimitS === null ? undefined : play.timeLimitS * 1000,
      staysSolved: prop.pulseMs === 0,
    },
  };
}
