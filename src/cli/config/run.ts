import { UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import { readsPosition } from '../../arcade/config.ts';
import { guarded } from '../../kit/guard.ts';
import type { Texts } from '../../grid/text.ts';
import { loadLanguage } from '../../languages/index.ts';
import { gameNamed, loadGames, type Games } from '../../plugins/games.ts';
import { checkBoard } from '../../runtime/boards.ts';
import { checkChain, mayBeSecret } from '../../runtime/puzzles.ts';
import { configuredGames } from '../../runtime/start.ts';
import { loadLook } from '../../store/look/look.ts';
import type { LoadedSettings } from '../../store/settings/load.ts';
import { exampleFile, textAssignment } from '../../store/settings/write.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { print, printJson } from '../output.ts';
import { reportJson, reportLines } from './report.ts';

const HIDDEN = '(hidden)';

interface ConfigOptions extends CommonOptions {
  readonly texts?: boolean;
  readonly example?: boolean;
}

export async function runConfig(options: ConfigOptions): Promise<void> {
  if (options.example && (options.texts || options.json)) {
    throw new UsageError('--example prints a settings file. Give it without --texts and --json.');
  }
  if (options.example) return print(exampleFile());
  const loaded = await settingsFor(options);
  const { play, puzzles, kiosk, texts: replaced } = loaded.settings;
  checkBoard(loaded);
  // This command is how a settings file is checked, so its games and its look must load too.
  const games = await loadGames(configuredGames(loaded));
  const where = ` in play.games (${loaded.values.get('play.games')?.source.name})`;
  for (const entry of play.games) gameNamed(games, entry, where);
  if (puzzles.length > 0) checkChain(loaded.settings, games);
  await loadLook(kiosk);
  if (options.texts) {
    const { textsOf } = await import('./texts.ts');
    const texts = {
      ...textsOf(games.values()),
      ...(await loadLanguage(kiosk.language, games.values())),
      ...replaced,
    };
    return options.json ? printJson(texts) : print(textsAsToml(texts));
  }
  const shown = withoutSecrets(loaded, games);
  return options.json ? printJson(reportJson(shown)) : print(reportLines(shown).join('\n'));
}

/** Hides secret positions. The game of `play.position` is not known yet, so any game's secret counts. */
function withoutSecrets(loaded: LoadedSettings, games: Games): LoadedSettings {
  const {
    puzzles,
    play: { position },
  } = loaded.settings;
  const values = new Map(loaded.values);
  const show = (name: 'puzzle' | 'play.position', value: unknown): void => {
    const inForce = values.get(name);
    if (inForce) values.set(name, { ...inForce, value });
  };
  show(
    'puzzle',
    puzzles.map((one) => (gameNamed(games, one.game).secret ? { ...one, position: HIDDEN } : one)),
  );
  if (position !== null) {
    const isRead = [...games.values()].some((game) => readsPosition(guarded(game), position));
    if (!isRead || mayBeSecret(games, position)) show('play.position', HIDDEN);
  }
  return { ...loaded, values };
}

function textsAsToml(texts: Texts): string {
  return [
    '# Add these to the settings file, and reword or translate what follows each "=".',
    '# Leave a {value} as it is spelt. A text that is left out stays as it is here.',
    '[texts]',
    ...Object.entries(texts).map(textAssignment).map(printable),
  ].join('\n');
}
