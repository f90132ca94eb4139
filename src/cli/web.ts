import { resolve } from 'node:path';
import { messageOf, UsageError } from '../common/errors.ts';
import { isGameFile } from '../grid/choices.ts';
import type { Files } from '../kiosk/bundles.ts';
import { loadGames } from '../plugins/games.ts';
import { menuOf } from '../runtime/start.ts';
import { watchModules } from '../plugins/watch.ts';
import { serveSite, type SiteServer } from '../site/server.ts';
import { buildSite, type SiteForm } from '../site/site.ts';
import { isSingleFile, writeSite } from '../site/write.ts';
import type { Settings } from '../store/settings/settings.ts';
import { Lifetime } from './lifetime.ts';
import { openBrowser } from './open-browser.ts';
import type { CommonOptions } from './options.ts';
import { print, printJson, warn } from './output.ts';
import { settingsFor } from './settings.ts';

/** Differs from the kiosk's, so that both can run. It is fixed because a browser keeps scores by port. */
const DEFAULT_PORT = 8090;

interface WebOptions extends CommonOptions {
  readonly out?: string;
  readonly httpPort?: number;
  readonly open?: boolean;
  readonly watch?: boolean;
}

async function siteFor(
  entries: readonly string[],
  settings: Settings,
  form: SiteForm,
): Promise<Files> {
  const games = await loadGames(entries);
  const offered = menuOf(games, entries)(settings);
  const menu = offered.map((game) => ({
    id: game.id,
    file: [...games].find(([entry, one]) => one === game && isGameFile(entry))?.[0],
  }));
  return buildSite(settings, menu, form);
}

async function rebuild(server: SiteServer, build: () => Promise<Files>): Promise<void> {
  try {
    server.replace(await build());
    warn('Reloaded.');
  } catch (error) {
    server.showError(messageOf(error));
    warn(`${messageOf(error)}\nThe last good version plays on.`);
  }
}

export async function web(named: readonly string[], options: WebOptions): Promise<void> {
  const { out, json, open, watch, httpPort } = options;
  if (out?.trim() === '')
    throw new UsageError('--out needs the name of a folder or an .html file.');
  if (out !== undefined && (httpPort !== undefined || watch || (open && !isSingleFile(out)))) {
    throw new UsageError(
      '--out writes the site and serves nothing. To try the site, leave it out.',
    );
  }
  const { settings } = await settingsFor(options, {}, { game: named });
  const entries = named.length > 0 ? named : settings.play.games;

  if (out !== undefined) {
    const files = await siteFor(entries, settings, isSingleFile(out) ? 'file' : 'folder');
    await writeSite(out, files);
    const use = isSingleFile(out) ? 'Open it in a browser' : 'Put it on any web server';
    if (json) printJson({ out: resolve(out), files: files.size });
    else print(`Wrote ${out}. ${use}.`);
    if (open) await openBrowser(resolve(out), warn);
    return;
  }
  const watched = entries.filter(isGameFile).map((file) => resolve(file));
  if (watch && watched.length === 0) {
    throw new UsageError("--watch needs a game's file: ninelight web FILE --watch.");
  }
  const build = (): Promise<Files> => siteFor(entries, settings, watch ? 'watched' : 'folder');
  const lifetime = new Lifetime(false);
  await lifetime.run(async () => {
    const server = await serveSite(await build(), httpPort ?? DEFAULT_PORT);
    lifetime.onEnd(() => server.close());
    if (watch) {
      const watcher = await watchModules(watched, () => rebuild(server, build));
      lifetime.onEnd(() => watcher.close());
    }
    if (json) printJson({ type: 'kiosk', url: server.url });
    else print(`The arcade is at ${server.url}`);
    if (open) await openBrowser(server.url, warn);
  });
}
