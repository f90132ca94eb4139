import type { Site } from './site.ts';

/**
 * Fills the cache that sw.ts answers from, and drops the files of earlier versions. The page goes in
 * last, so a version is offline whole or not at all. The board's files go in as they are used.
 */
export async function keepOffline({ files, boardFiles, page }: Site): Promise<void> {
  const home = new URL('.', location.href).href;
  const urlOf = (name: string): string => new URL(name, home).href;
  const cache = await caches.open(`ninelight ${home}`);
  const keep = (urls: readonly string[]): Promise<unknown> =>
    Promise.all(urls.map(async (url) => (await cache.match(url)) ?? cache.add(url)));
  new PerformanceObserver((loaded) => {
    const used = boardFiles.map(urlOf).filter((url) => loaded.getEntriesByName(url).length > 0);
    keep(used).catch(() => undefined);
  }).observe({ type: 'resource', buffered: true });
  await document.fonts.ready;

  const html = await (await fetch(location.pathname, { cache: 'no-cache' })).text();
  // Otherwise the site has changed since this page was loaded.
  if (!html.includes(page.build)) return;
  // These keep their names from one version to the next.
  await cache.addAll(['manifest.webmanifest', 'icon.svg'].map(urlOf));
  await keep(
    files.filter((name) => !boardFiles.includes(name) && !name.endsWith('.txt')).map(urlOf),
  );
  await cache.put(home, new Response(html, { headers: { 'Content-Type': 'text/html' } }));
  const own = new Set([home, ...files.map(urlOf)]);
  const stale = (await cache.keys()).filter(({ url }) => !own.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  await navigator.serviceWorker.register('sw.js');
}
