// What the settings and the flags ask of the arcade.
import { readsPosition, type ArcadeConfig, type Opening } from '../arcade/config.ts';
import { dealFor, withPosition } from '../arcade/deal.ts';
import { modeOf, type Choice } from '../arcade/round.ts';
import { UsageError } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { titleOf, type Game, type Mode } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { randomFor } from '../kit/random.ts';
import { accept } from '../kit/rules.ts';
import { CELL_NAMES, CELLS } from '../grid/cell.ts';
import type { Settings } from '../store/settings/settings.ts';
import { callGame } from './games.ts';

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

/** How the first round is to be played. */
export interface FirstRound {
  /** By default the game's first, or with a level its campaign. */
  readonly mode?: string;
  readonly level?: number;
  /** The first deal. */
  readonly position?: string;
}

function modeIn({ modes }: Game, { mode, level }: FirstRound): Mode | undefined {
  if (mode !== undefined) return modes.find(({ id }) => id.toLowerCase() === mode.toLowerCase());
  if (level === undefined) return modes[0];
  return modes.find(({ campaign }) => campaign) ?? modes.find(({ stages }) => stages.length > 1);
}

function choiceOf(game: Game, wanted: FirstRound, { play }: Settings): Choice {
  const { level } = wanted;
  const mode = modeIn(game, wanted);
  if (!mode) {
    const modes = game.modes.map(({ id }) => id).join(', ');
    throw new UsageError(
      wanted.mode === undefined
        ? `${titleOf(game)} has no levels. Leave --level out.`
        : `${titleOf(game)} has no mode ${quoted(wanted.mode)}. Choose from ${modes}.`,
    );
  }
  const last = mode.stages.length;
  if (level !== undefined && last === 1) {
    throw new UsageError(`The ${mode.id} mode has no levels. Leave --level out.`);
  }
  if (level !== undefined && (level < 1 || level > last)) {
    throw new UsageError(`The ${mode.id} has no level ${level}. Give --level from 1 to ${last}.`);
  }
  return { game, mode: mode.id, level: level ?? 1, opponent: play.opponent, side: play.side };
}

/** A mode or a level with no game means the first game that has it. */
export function impliedGame(games: readonly Game[], wanted: FirstRound): Game | undefined {
  if (wanted.mode === undefined && wanted.level === undefined) return undefined;
  return games.find((game) => modeIn(game, wanted)) ?? games[0];
}

/** The round to begin with. Undefined for attract mode. */
export function openingOf(
  game: Game | undefined,
  wanted: FirstRound,
  settings: Settings,
  seed: number,
): Opening | undefined {
  const { position } = wanted;
  if (!game) {
    if (position === undefined) return undefined;
    throw new UsageError('--position needs a game: ninelight play GAME --position POSITION.');
  }
  const choice = choiceOf(game, wanted, settings);
  if (position === undefined) return { choice };
  const typed = callGame(game, (safe) =>
    withPosition(safe, dealFor({ ...choice, game: safe }, seed, 1, ''), position),
  );
  if (!typed.ok) throw new UsageError(typed.error);
  return { choice, position };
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
