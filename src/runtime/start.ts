import { impliedGame, openingOf, type FirstRound } from '../arcade/opening.ts';
import { MAX_GAMES, type ArcadeConfig, type Step } from '../arcade/config.ts';
import { replayRound } from '../arcade/replay.ts';
import type { Board } from '../board/board.ts';
import { Failure, UsageError } from '../common/errors.ts';
import { quoted } from '../common/printable.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { GAMES, MENU_GAMES } from '../games/index.ts';
import type { GameRecord } from '../grid/record.ts';
import { loadLanguage } from '../languages/index.ts';
import { loadSettings, type LoadedSettings } from '../store/settings/load.ts';
import type { Settings } from '../store/settings/settings.ts';
import { openBoard } from './boards.ts';
import { EventStream, logLine } from '../engine/events.ts';
import { findGame, gameNamed, loadGames, type Games } from '../plugins/games.ts';
import { newSeed } from '../engine/loop.ts';
import { checkChain, checkPosition, stepsOf } from './puzzles.ts';
import { Runtime } from './runtime.ts';

export interface RuntimeOptions extends FirstRound {
  /** The menu, in place of `play.games`: games, ids of built-in ones, or files. */
  readonly games?: readonly (GameDefinition | string)[];
  /** A game to begin as soon as the board is ready. By default, attract mode. */
  readonly play?: GameDefinition | string;
  readonly seed?: number;
  /** Serve the display. */
  readonly kiosk?: boolean;
  /** In place of the board that the settings name. The runtime closes it. */
  readonly board?: Board;
  /** By default, the ones that the `ninelight` command uses. */
  readonly configFile?: string;
  readonly dataDir?: string;
  /** Settings that have been loaded already. */
  readonly loaded?: LoadedSettings;
  /** Is given each line of the log. By default they go to stderr. */
  readonly log?: (line: string) => void;
}

async function settingsFor(options: RuntimeOptions, events: EventStream): Promise<LoadedSettings> {
  if (options.loaded) return options.loaded;
  const { configFile, dataDir } = options;
  const loaded = await loadSettings({ configFile, flags: { dataDir }, env: process.env });
  for (const text of loaded.warnings) events.log(text);
  return loaded;
}

/** Staff may offer again what they have taken off the menu, so that is loaded too. */
function listedGames({ settings, values }: LoadedSettings): readonly string[] {
  const usual = values.get('play.games')?.withoutStaff as readonly string[] | undefined;
  return [...settings.play.games, ...(usual ?? [])];
}

/** Every id and file that the settings name: in `play.games`, whatever staff chose, and in puzzles. */
export function configuredGames(loaded: LoadedSettings): readonly string[] {
  return [...new Set([...listedGames(loaded), ...loaded.settings.puzzles.map(({ game }) => game)])];
}

export function menuOf(
  games: Games,
  given: RuntimeOptions['games'],
  first?: Game,
): (settings: Settings) => ArcadeConfig['games'] {
  // A plug-in or unlisted game that is named joins the menu, or there would be no way back to it.
  const [entry] = [...games].findLast(([, game]) => game === first) ?? [];
  return ({ play }) => {
    // Looked up each time, because --watch replaces a file's game.
    const current = games.get(entry ?? '') ?? first;
    const named = current && !MENU_GAMES.includes(current) ? [current] : [];
    const listed = (given ?? play.games).map((one) => gameNamed(games, one, ' for the menu'));
    const [head, ...rest] = new Set([...listed, ...named]);
    if (!head) throw new UsageError('The menu needs a game.');
    if (rest.length >= MAX_GAMES) {
      throw new UsageError(
        `The menu holds ${MAX_GAMES} games, not ${rest.length + 1}. List fewer in play.games.`,
      );
    }
    return [head, ...rest];
  };
}

function refuseChoices(
  { mode, level, position }: FirstRound,
  named: Game | undefined,
  due: Game,
): void {
  if ((named ?? due) === due && (mode ?? level ?? position) === undefined) return;
  throw new UsageError(
    'The [[puzzle]] tables in the settings choose the games. Leave out the game, --mode, --level and --position.',
  );
}

/**
 * Runs the arcade as the `ninelight` command does: with the saved settings and wiring, the journal,
 * and whatever else the settings switch on. It rejects, with a message for people, if it cannot.
 */
export async function startRuntime(options: RuntimeOptions = {}): Promise<Runtime> {
  const { play, seed = newSeed(), kiosk = false, log = console.error } = options;
  const events = new EventStream();
  events.subscribe((event) => {
    const line = logLine(event);
    if (line !== undefined) log(line);
  });
  const loaded = await settingsFor(options, events);
  const { settings } = loaded;
  const listed = options.games ?? listedGames(loaded);
  const chained = settings.puzzles.map(({ game }) => game);
  const games = await loadGames([listed, chained, play ?? []].flat());
  const first = play ? gameNamed(games, play) : impliedGame([...games.values()], options);
  // Staff cannot take a puzzle's game off the menu.
  const menu = menuOf(games, settings.play.position === null ? options.games : listed, first);
  const steps = (): Step[] => {
    const offered = menu(settings);
    // Looked up each time, because --watch replaces a file's game.
    const named = first && (offered.find(({ id }) => id === first.id) ?? first);
    return stepsOf(settings, games, offered, named);
  };
  // Checked first, because opening a port resets the device on it.
  const [step] = steps();
  const chainGame = chained.length > 0 ? step?.game : undefined;
  if (chainGame) refuseChoices(options, first, chainGame);
  const opening = openingOf(chainGame ?? first, options, settings.play, seed);
  const choice = opening && 'choice' in opening ? opening.choice : undefined;
  if (chainGame) checkChain(settings, games);
  else if (step) checkPosition(games, menu(settings), step, choice);

  const translation = await loadLanguage(settings.kiosk.language, games.values());
  const opened = options.board
    ? { board: options.board, boardOptional: false }
    : await openBoard(loaded, events, kiosk);
  return Runtime.start({
    ...opened,
    loaded,
    events,
    games,
    menu,
    steps,
    translation,
    seed,
    opening,
    venue: { kiosk },
  });
}

interface ReplayOptions {
  readonly loaded: LoadedSettings;
  /** The file of a game that the settings do not name. */
  readonly file?: string | undefined;
  readonly speed: number;
}

/** Plays a stored game back on the board that the settings name. */
export async function startReplay(
  record: GameRecord & { readonly id: string },
  { loaded: given, file, speed }: ReplayOptions,
): Promise<Runtime> {
  const { light, kiosk } = given.settings;
  const games = await loadGames(file ? [file] : configuredGames(given)).catch((error: unknown) => {
    // A built-in game can be played back whatever is wrong with a plug-in.
    if (file || !Object.hasOwn(GAMES, record.game)) throw error;
    return loadGames([]);
  });
  const game = findGame(games, record.game);
  const refusal = (why: string): Failure =>
    new Failure(`Game ${record.id} cannot be played back: ${why}.`);
  if (!game) {
    throw refusal(
      `its game, ${quoted(record.game)}, is not loaded. List the game's file in play.games, ` +
        `or name it: ninelight replay ${record.id} FILE`,
    );
  }
  const checked = replayRound([game], record, 0);
  if (!checked.ok) throw refusal(checked.error);
  // Shows that ran faster would flash faster.
  const effects = speed > 1 && light.effects === 'full' ? 'reduced' : light.effects;
  const loaded = { ...given, settings: { ...given.settings, light: { ...light, effects } } };
  const events = new EventStream();
  const translation = await loadLanguage(kiosk.language, games.values());
  return Runtime.start({
    ...(await openBoard(loaded, events)),
    loaded,
    events,
    games,
    menu: () => [game],
    steps: () => [],
    translation,
    seed: 0,
    opening: { replay: record },
    speed,
  });
}
