// What the settings and the flags ask of the arcade.
import { readsPosition, type ArcadeConfig, type Opening } from '../arcade/config.ts';
import { withPosition } from '../arcade/deal.ts';
import { callGame } from '../arcade/opening.ts';
import { modeOf } from '../arcade/round.ts';
import { UsageError } from '../common/errors.ts';
import { titleOf, type Game, type Mode } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { randomFor } from '../kit/random.ts';
import { accept } from '../kit/rules.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import type { Settings } from '../store/settings/settings.ts';

/** The part of the arcade's configuration that can change while it runs. */
type LiveConfig = Partial<ArcadeConfig> & Pick<ArcadeConfig, 'games'>;

export function liveConfig(
  { board, play, light, sound, kiosk, prop }: Settings,
  games: ArcadeConfig['games'],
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
      position: play.position ?? undefined,
      playerHints: prop.playerHints,
      timeLimitMs: play.timeLimitS === null ? undefined : play.timeLimitS * 1000,
      staysSolved: prop.pulseMs === 0,
    },
  };
}

/** Why a stage of this mode cannot be dealt the position, if one cannot. */
function whyNotDealt(game: Game, mode: Mode | undefined, position: string): string | undefined {
  const typed = callGame(game, (safe) => {
    const { stages } = safe.modes.find(({ id }) => id === mode?.id) ?? safe.modes[0];
    const deals = stages.map((stage) => withPosition(safe, stage.deal(randomFor()), position));
    return deals.find(({ ok }) => !ok) ?? accept<unknown>(position);
  });
  return typed.ok ? undefined : `${titleOf(game)}: ${typed.error}`;
}

/** Refuses a `play.position` that its game cannot deal: the one named, or the first that reads it. */
export function checkPuzzle(
  menu: readonly Game[],
  opening: Opening | undefined,
  { play: { position } }: Settings,
): void {
  if (position === null) return;
  const named = opening && 'choice' in opening ? opening.choice : undefined;
  const game = named?.game ?? menu.find((one) => readsPosition(guarded(one), position));
  if (!game) {
    const reasons = menu.flatMap((one) => whyNotDealt(one, undefined, position) ?? []);
    throw new UsageError(
      ['play.position is a position of no game on offer.', ...reasons].join('\n  '),
    );
  }
  const reason = whyNotDealt(game, named && modeOf(named), position);
  if (reason === undefined) return;
  throw new UsageError(
    `play.position cannot be dealt in ${reason}\nCorrect it, or name the game that it is a position of.`,
  );
}
