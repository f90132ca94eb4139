import { loadSettings, type LoadedSettings } from '../store/settings/load.ts';
import type { SettingFlags } from '../store/settings/overrides.ts';
import type { CommonOptions } from './options.ts';
import { warn } from './output.ts';

/**
 * Reads the settings in force and prints their warnings. Bad settings throw a `UsageError`.
 * The texts of a `game` that was named may be replaced too.
 */
export async function settingsFor(
  options: CommonOptions,
  flags: SettingFlags = {},
  { forSetup = false, game }: { forSetup?: boolean; game?: string | readonly string[] } = {},
): Promise<LoadedSettings> {
  const loaded = await loadSettings({
    configFile: options.config,
    flags: { ...flags, dataDir: options.dataDir },
    env: process.env,
    forSetup,
  });
  if (Object.keys(loaded.settings.texts).length > 0) {
    const { checkTexts } = await import('./config/texts.ts');
    const { texts, play } = loaded.settings;
    await checkTexts(texts, loaded.paths.configFile, play.games.concat(game ?? []));
  }
  for (const warning of loaded.warnings) warn(`ninelight: ${warning}`);
  return loaded;
}
