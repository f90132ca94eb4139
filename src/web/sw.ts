// The service worker. It answers from the cache that offline.ts fills.

/** TypeScript cannot have a worker's types and the DOM's in one program. */
declare const clients: { claim(): Promise<void> };

interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends Event {
  readonly request: Request;
  respondWith(response: Promise<Response>): void;
}

/** On a network that is there but does not answer, the stored page is shown after this long. */
const NETWORK_WAIT_MS = 3000;

const home = new URL('.', location.href).href;
const stored = (url: string): Promise<Response | undefined> =>
  caches.match(url, { cacheName: `ninelight ${home}`, ignoreVary: true }).catch(() => undefined);

/** The network comes first, so that a visit gets the newest version. */
async function newestPage(request: Request): Promise<Response> {
  const loading = fetch(request.url, { cache: 'no-cache', redirect: 'manual' });
  const late = new Promise<void>((resolve) => setTimeout(resolve, NETWORK_WAIT_MS));
  const answer = await Promise.race([loading, late]).catch(() => undefined);
  return answer && answer.status < 400 ? answer : ((await stored(home)) ?? loading);
}

// The page of the first visit may go offline too.
addEventListener('activate', (event) => (event as ExtendableEvent).waitUntil(clients.claim()));

addEventListener('fetch', (received) => {
  const event = received as FetchEvent;
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET') return;
  if (request.mode !== 'navigate') {
    // The page's own `fetch` is how the cache is filled.
    if (request.destination === '') return;
    event.respondWith(stored(request.url).then((found) => found ?? fetch(request)));
  } else if ([home, `${home}index.html`].includes(origin + pathname)) {
    event.respondWith(newestPage(request));
  }
});
