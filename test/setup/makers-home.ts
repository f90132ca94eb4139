import { join } from 'node:path';
import { loadSettings } from '../../src/store/settings/load.ts';
import { scratchFolder } from '../support/scratch.ts';

export function makersHome() {
  const home = scratchFolder();
  const configFile = join(home, 'settings.toml');
  const wiringFile = join(home, 'settings.wiring.toml');
  const saved = async () => (await loadSettings({ configFile })).settings.wiring;
  return { home, configFile, wiringFile, saved, flags: ['--config', configFile] };
}
