// The first round, as `play`'s flags or a link ask for it.
import { messageOf, UsageError } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import { titleOf, type Game, type Mode } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { reject, type Parsed } from '../kit/rules.ts';
import type { Opening } from './config.ts';
import { dealFor, withPosition } from './deal.ts';
import type { Choice } from './round.ts';

/** Calls a game's own code outside a round, and turns what it throws into a rejection. */
export function callGame<Answer>(game: Game, ask: (game: Game) => Parsed<Answer>): Parsed<Answer> {
  try {
    return ask(guarded(game));
  } catch (error) {
    return reject(`The game ${game.id} failed: ${messageOf(error)}`);
  }
}

/** How the first round is to be played. */
export interface FirstRound {
  /** By default the game's first, or with a level its campaign. */
  readonly mode?: string;
  readonly level?: number;
  /** The first deal. */
  readonly position?: string;
}

type Players = Pick<Choice, 'opponent' | 'side'>;

function modeIn({ modes }: Game, { mode, level }: FirstRound): Mode | undefined {
  if (mode !== undefined) return modes.find(({ id }) => id.toLowerCase() === mode.toLowerCase());
  if (level === undefined) return modes[0];
  return modes.find(({ campaign }) => campaign) ?? modes.find(({ stages }) => stages.length > 1);
}

function choiceOf(game: Game, wanted: FirstRound, { opponent, side }: Players): Choice {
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
  return { game, mode: mode.id, level: level ?? 1, opponent, side };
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
  players: Players,
  seed: number,
  number = 1,
): Opening | undefined {
  const { position } = wanted;
  if (!game) {
    if (position === undefined) return undefined;
    throw new UsageError('--position needs a game: ninelight play GAME --position POSITION.');
  }
  const choice = choiceOf(game, wanted, players);
  if (position === undefined) return { choice, number };
  const typed = callGame(game, (safe) =>
    withPosition(safe, dealFor({ ...choice, game: safe }, seed, number, ''), position),
  );
  if (!typed.ok) throw new UsageError(typed.error);
  return { choice, number, position };
}
