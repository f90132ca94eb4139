// The site's entry. `ninelight web` bundles it with a call of `start`.
import { render } from 'preact';
import { messageOf } from '../common/errors.ts';
import { GAMES, MENU_GAMES } from '../games/index.ts';
import { completeGame } from '../kit/complete.ts';
import type { GameDefinition } from '../kit/definition.ts';
import type { Game } from '../kit/game.ts';
import { showPage } from '../page/show.tsx';
import { BoardButton, connectGranted } from './board/button.tsx';
import { Host } from './host.ts';
import { keepOffline } from './offline.ts';
import { loadSettingsSheet, Settings } from './settings.tsx';
import { Attempts } from './share/daily.ts';
import { followLinks, loadSheets, Strip } from './share/strip.tsx';
import { WATCH_PATH, type Site, type WatchMessage } from './site.ts';
import { Store } from './store.ts';
import { NoticeBar } from './views.tsx';

/** A game of the menu: a built-in one, or one that `load` imports. */
interface MenuEntry {
  readonly id: string;
  readonly load?: () => Promise<{ default: GameDefinition }>;
}

async function gameOf({ id, load }: MenuEntry): Promise<Game | undefined> {
  return load
    ? completeGame((await load()).default)
    : Object.values(GAMES).find((game) => game.id === id);
}

/** For `--watch`: reloads when a game has changed, and shows its author's mistakes. */
function followChanges(host: Host): void {
  host.onEvent((event) => event.type === 'log' && host.notify(event.text));
  let lastError: string | undefined;
  new EventSource(WATCH_PATH).onmessage = ({ data }: MessageEvent<string>) => {
    const { build, error } = JSON.parse(data) as WatchMessage;
    if (build !== host.site.page.build) location.reload();
    // Only the server's own error is taken down: the game may have failed before the first message.
    else if (error || host.notice === lastError) host.notify(error);
    lastError = error;
  };
}

export async function start(menu: readonly MenuEntry[]): Promise<void> {
  const site = JSON.parse(document.getElementById('site')?.textContent ?? '') as Site;
  let failure: { game: string; reason: string } | undefined;
  const loading = menu.map((entry) =>
    gameOf(entry).catch((error: unknown) => {
      failure = { game: entry.id, reason: messageOf(error) };
    }),
  );
  // Sites on one host share an origin, and each keeps its own scores.
  const store = await Store.open(`ninelight ${location.pathname.replace(/index\.html$/, '')}`);
  const [first, ...others] = (await Promise.all(loading)).filter((game) => game !== undefined);
  const host = await Host.create(site, first ? [first, ...others] : MENU_GAMES, store);
  if (failure) host.notify(['web.game_failed', failure]);
  if (site.watched) followChanges(host);

  const part = (): HTMLElement => document.body.appendChild(document.createElement('div'));
  render(<NoticeBar host={host} />, part());
  showPage(Object.assign(part(), { id: 'game' }), host, host.pageConfig, {
    buttons: [<BoardButton host={host} />, <Settings host={host} />],
    onVolume: (percent) => void store.set('volume', percent),
  });
  const attempts = new Attempts(host);
  host.onStep(attempts.follow);
  render(<Strip host={host} attempts={attempts} />, part());
  host.start();
  // A board starts the arcade afresh, so it comes before a link's round.
  await connectGranted(host);
  followLinks(host);

  let resume: (() => void) | undefined;
  document.addEventListener('visibilitychange', () => {
    resume?.();
    resume = document.hidden ? host.pause() : undefined;
  });
  // Fetched at the first touch or key, since a new version of the site may remove this one's files.
  const prefetch = (): void => {
    if (navigator.onLine) void Promise.allSettled([loadSheets(), loadSettingsSheet()]);
  };
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, prefetch, { once: true });
  // It fails offline, over plain HTTP and where storage is blocked, none of which stops play.
  if (site.files.length > 0) await keepOffline(site).catch(() => undefined);
}
