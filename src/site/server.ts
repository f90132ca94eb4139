import { createServer } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { Listeners } from '../common/listeners.ts';
import { reasonToRefuse } from '../kiosk/access.ts';
import { fileHandler, type Files } from '../kiosk/bundles.ts';
import { listen } from '../kiosk/listen.ts';
import { WATCH_PATH, type WatchMessage } from '../web/site.ts';
import { INDEX } from './site.ts';

export interface SiteServer {
  readonly url: string;
  /** Serves these files from now on. Pages of a watched site reload. */
  replace(files: Files): void;
  /** Shows this on the pages of a watched site, until the next `replace`. */
  showError(text: string): void;
  close(): void;
}

/** Serves the site on loopback. */
export async function serveSite(first: Files, port: number): Promise<SiteServer> {
  let files = first;
  let error: string | undefined;
  const changes = new Listeners();
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(async (c, next) => {
    const { headers, socket } = c.env.incoming;
    if (reasonToRefuse(headers, socket, new Set())) {
      return c.text('Refused: this site answers only at its own address.\n', 403);
    }
    c.header('Cache-Control', 'no-cache');
    return next();
  });
  app.get(`/${WATCH_PATH}`, (c) =>
    streamSSE(c, async (stream) => {
      const sendBuild = (): void => {
        const [, build = ''] = /"build":"(\w+)"/.exec(String(files.get(INDEX))) ?? [];
        void stream.writeSSE({ data: JSON.stringify({ build, error } satisfies WatchMessage) });
      };
      const unsubscribe = changes.add(sendBuild);
      sendBuild();
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );
  app.get('/:file?', (c) => {
    const name = c.req.param('file') ?? INDEX;
    const body = files.get(name);
    return body ? fileHandler(name, body)(c) : c.notFound();
  });
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  return {
    url: await listen(server, '127.0.0.1', port),
    replace(next) {
      files = next;
      error = undefined;
      changes.emit();
    },
    showError(text) {
      error = text;
      changes.emit();
    },
    close: () => server.close().closeAllConnections(),
  };
}
