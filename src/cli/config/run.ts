import { UsageError } from '../../common/errors.ts';
import { printable } from '../../common/printable.ts';
import type { Texts } from '../../grid/text.ts';
import { loadLanguage } from '../../languages/index.ts';
import { gameNamed, loadGames } from '../../runtime/games.ts';
import { exampleFile, textAssignment } from '../../store/settings/write.ts';
import { settingsFor } from '../settings.ts';
import type { CommonOptions } from '../options.ts';
import { print, printJson } from '../output.ts';
import { reportJson, reportLines } from './report.ts';

export interface ConfigOptions {
  readonly texts?: boolean;
  readonly example?: boolean;
}

export async function runConfig(options: ConfigOptions & CommonOptions): Promise<void> {
  if (options.example && (options.texts || options.json)) {
    throw new UsageError('--example prints a settings file. Give it without --texts and --json.');
  }
  if (options.example) return print(exampleFile());
  const loaded = await settingsFor(options);
  const { play, kiosk, texts: replaced } = loaded.settings;
  // This command is how a settings file is checked, so its games must load too.
  const games = await loadGames(play.games);
  const where = ` in play.games (${loaded.values.get('play.games')?.source.name})`;
  for (const entry of play.games) gameNamed(games, entry, where);
  if (options.texts) {
    const { textsOf } = await import('./texts.ts');
    const texts = {
      ...textsOf(games.values()),
      ...(await loadLanguage(kiosk.language, games.values())),
      ...replaced,
    };
    return options.json ? printJson(texts) : print(textsAsToml(texts));
  }
  return options.json ? printJson(reportJson(loaded)) : print(reportLines(loaded).join('\n'));
}

function textsAsToml(texts: Texts): string {
  return [
    '# Add these to the settings file, and reword or translate what follows each "=".',
    '# Leave a {value} as it is spelt. A text that is left out stays as it is here.',
    '[texts]',
    ...Object.entries(texts).map(textAssignment).map(printable),
  ].join('\n');
}
