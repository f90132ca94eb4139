import type { StandaloneSettings } from '../board/standalone/stored.ts';
import { configuredGames } from '../runtime/start.ts';
import { loadSettings, type LoadedSettings } from '../store/settings/load.ts';
import type { SettingFlags } from '../store/settings/overrides.ts';
import type { Settings } from '../store/settings/settings.ts';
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
    const games = configuredGames(loaded).concat(game ?? []);
    await checkTexts(loaded.settings.texts, loaded.paths.configFile, games);
  }
  for (const warning of loaded.warnings) warn(`ninelight: ${warning}`);
  return loaded;
}

/** The settings that a board needs to play with no computer. */
export function standaloneSettings({
  wiring,
  board,
  light,
  sound,
  play,
}: Settings): StandaloneSettings {
  return {
    wiring,
    tuning: board,
    effects: light.effects,
    brightness: light.brightness,
    palette: light.palette,
    muted: sound.mute,
    lockMute: sound.lockVolume,
    abandonAfterMs: play.abandonAfterS * 1000,
    dimAfterMs: play.dimAfterS * 1000,
  };
}
