import type { Site } from './site.ts';

/**
 * Puts the page in the cache that sw.ts answers from, with each file as it is used, and drops the
 * files of earlier versions. An open page is never reloaded: a new version comes with the next visit.
 */
export async function keepOffline({ files, boardFiles, page }: Site): Promise<void> {
  const home = new URL('.', location.href).href;
  const own = new Set(files.map((name) => new URL(name, home).href));
  const cache = await caches.open(`ninelight ${home}`);
  const keep = (loaded: readonly PerformanceEntry[]): Promise<unknown> =>
    Promise.all(
      loaded.map(
        async ({ name }) => !own.has(name) || (await cache.match(name)) || cache.add(name),
      ),
    );
  new PerformanceObserver((list) => void keep(list.getEntries()).catch(() => undefined)).observe({
    type: 'resource',
  });
  await document.fonts.ready;
  await keep(performance.getEntriesByType('resource'));

  const html = await (await fetch(location.pathname, { cache: 'no-cache' })).text();
  // Otherwise the site has changed since this page was loaded.
  if (!html.includes(page.build)) return;
  await cache.addAll(['manifest.webmanifest', 'icon.svg'].map((name) => home + name));
  await cache.put(home, new Response(html, { headers: { 'Content-Type': 'text/html' } }));
  const stale = (await cache.keys()).filter(({ url }) => url !== home && !own.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
  const { installing, active } = await navigator.serviceWorker.register('sw.js');
  const forPlay = files.filter((name) => !boardFiles.includes(name) && !name.endsWith('.txt'));
  (active ?? installing)?.postMessage(forPlay, []);
}
