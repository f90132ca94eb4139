import { detailed, type Abilities, type Game, type Mode, type Stage } from '../kit/game.ts';
import { guarded } from '../kit/guard.ts';
import { PALETTES } from '../kit/palette.ts';
import { randomFor } from '../kit/random.ts';
import type { Opponent, Side } from '../grid/choices.ts';
import { isDark } from '../grid/colour.ts';
import type { GameRecord } from '../grid/record.ts';
import type { Choice } from './round.ts';

/** Five pages of the menu. */
export const MAX_GAMES = 40;

/** What to begin with in place of attract mode, as soon as the board is ready. */
export type Opening =
  | {
      readonly choice: Choice;
      readonly position?: string;
      /** Which of the seed's rounds it is. By default the first. */
      readonly number?: number;
    }
  | { readonly replay: GameRecord };

/** One puzzle of a chain: a game that is dealt this position every time. */
export interface Step {
  readonly game: Game;
  readonly position: string;
  /** Each in place of the one that all steps share. */
  readonly timeLimitMs?: number;
  readonly opponent?: Opponent;
}

/** For a puzzle that opens something. Lessons and attract mode keep their own deals. */
export interface Puzzle {
  /** Any step makes it a fixed puzzle, with nothing to choose. Only the last is `solved`. */
  readonly steps?: readonly Step[];
  /** The players of a fixed puzzle have Hint, Undo, Restart and Leave, and may win with them. */
  readonly playerHints?: boolean;
  /** In place of a round's own limit; 0 is none. A game in real time keeps any of its own. */
  readonly timeLimitMs?: number;
  /** Once it is solved, nothing more is played until `reset`. */
  readonly staysSolved?: boolean;
  /** It was left solved, and starts so. */
  readonly solved?: boolean;
}

export interface ArcadeConfig extends Abilities {
  readonly games: readonly [Game, ...Game[]];
  readonly seed: number;
  /** Tells this program's campaign runs from those of any other. */
  readonly sessionId: string;
  readonly opening?: Opening;
  /** Used when Start skips the menus. */
  readonly opponent: Opponent;
  readonly side: Side;
  readonly holdMenu: boolean;
  /** Whether a timed round begun with the nine keys has a countdown. */
  readonly intros: boolean;
  /** 0 is never. */
  readonly abandonAfterMs: number;
  readonly dimAfterMs: number;
  readonly muted: boolean;
  readonly lockMute: boolean;
  /** A screen can show the best-score tables, so the menu leads to them. */
  readonly showsScores: boolean;
  /** Visitors take turns, so two results without initials may be two people's. */
  readonly shared: boolean;
  readonly blockedInitials: readonly string[];
  readonly puzzle: Puzzle;
  /** The step that is due, counted from 1. The arcade itself moves it on. */
  readonly step: number;
}

const DEFAULTS = {
  opponent: 'human',
  side: 'green',
  holdMenu: true,
  intros: true,
  abandonAfterMs: 0,
  dimAfterMs: 0,
  muted: false,
  lockMute: false,
  showsScores: false,
  shared: false,
  blockedInitials: [],
  deadKeys: [],
  colour: true,
  puzzle: {},
  step: 1,
} as const;

/** Every game enters the arcade here, and is guarded from then on. */
export function arcadeConfig(
  given: Pick<ArcadeConfig, 'games' | 'seed' | 'sessionId'> & Partial<ArcadeConfig>,
): ArcadeConfig {
  const {
    games: [first, ...others],
    seed,
    sessionId,
    opening,
  } = given;
  if (others.length >= MAX_GAMES) {
    throw new RangeError(`The menu holds ${MAX_GAMES} games, not ${others.length + 1}`);
  }
  return {
    ...DEFAULTS,
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    seed,
    sessionId,
    games: [guarded(first), ...others.map(guarded)],
    ...(opening &&
      'choice' in opening && {
        opening: { ...opening, choice: { ...opening.choice, game: guarded(opening.choice.game) } },
      }),
  };
}

function namedChoice({ opening }: ArcadeConfig): Choice | undefined {
  return opening && 'choice' in opening ? opening.choice : undefined;
}

export function openingChoice(config: ArcadeConfig): Choice | undefined {
  return namedChoice(config) && puzzleChoice(config);
}

/** Whether a deal shows two different `Rgb`s, which one-colour lamps cannot tell apart. */
function needsColour(game: Game, stage: Stage): boolean {
  const looks = game.look(stage.deal(randomFor('sample')).position, PALETTES.standard);
  const colours = looks
    .map(detailed)
    .map(({ look, colour }) => colour ?? look)
    .filter((look) => typeof look !== 'string' && !isDark(look));
  return new Set(colours.map(String)).size > 1;
}

function suits(game: Game, stage: Stage, { deadKeys, colour }: Abilities): boolean {
  try {
    if (stage.suits) return stage.suits({ deadKeys, colour });
    return deadKeys.length === 0 && (colour || !needsColour(game, stage));
  } catch {
    // Every menu asks this, so one game's error must not break the menu for the others.
    return true;
  }
}

export function isPlayable(game: Game, board: Abilities): boolean {
  return game.modes.some(({ stages }) => stages.some((stage) => suits(game, stage, board)));
}

export function stepCount({ puzzle }: ArcadeConfig): number {
  return puzzle.steps?.length ?? 0;
}

export function dueStep({ puzzle, step }: ArcadeConfig): Step | undefined {
  return puzzle.steps?.[step - 1];
}

export function isFixed(config: ArcadeConfig): boolean {
  return stepCount(config) > 0;
}

/** A lock works like a door's keypad: no countdown, no demonstration, and the first key counts. */
export function isSecretStep(config: ArcadeConfig): boolean {
  return dueStep(config)?.game.secret === true;
}

/** Whether only staff have Hint, Undo, Restart and Leave. */
export function isRestricted(config: ArcadeConfig): boolean {
  return isFixed(config) && !config.puzzle.playerHints;
}

export function holdOpensMenu(config: ArcadeConfig): boolean {
  return config.holdMenu && !isRestricted(config);
}

export function readsPosition({ rules }: Game, position: string): boolean {
  try {
    return rules.parse(position).ok;
  } catch {
    return false;
  }
}

function filterOrAll(
  games: ArcadeConfig['games'],
  fits: (game: Game) => boolean,
): ArcadeConfig['games'] {
  const [first, ...others] = games.filter(fits);
  return first ? [first, ...others] : games;
}

/** If the board can play none, all are offered, since they can still be played on a screen. */
export function offeredGames(config: ArcadeConfig): ArcadeConfig['games'] {
  const due = dueStep(config);
  return due ? [guarded(due.game)] : filterOrAll(config.games, (game) => isPlayable(game, config));
}

/** The levels of a mode that suit the board, counted from 1. */
export function offeredLevels(board: Abilities, game: Game, mode: Mode = game.modes[0]): number[] {
  const offersAll = !isPlayable(game, board);
  return mode.stages.flatMap((stage, index) =>
    offersAll || suits(game, stage, board) ? [index + 1] : [],
  );
}

export function offeredModes(config: ArcadeConfig, game: Game): Mode[] {
  const modes = game.modes.filter((mode) => offeredLevels(config, game, mode).length > 0);
  return isFixed(config) ? modes.slice(0, 1) : modes;
}

/** The first level that suits the board, with the configured opponent. */
export function firstChoice(
  config: ArcadeConfig,
  game: Game,
  mode: Mode = offeredModes(config, game)[0] ?? game.modes[0],
): Choice {
  const { opponent, side } = config;
  return { game, mode: mode.id, level: offeredLevels(config, game, mode)[0] ?? 1, opponent, side };
}

/** The round of a fixed puzzle, and the one that `solve` wins when nobody is playing. */
export function puzzleChoice(config: ArcadeConfig): Choice {
  const named = stepCount(config) > 1 ? undefined : namedChoice(config);
  const choice = named ?? firstChoice(config, offeredGames(config)[0]);
  return { ...choice, opponent: dueStep(config)?.opponent ?? choice.opponent };
}
