import type { IncomingMessage, RequestListener } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { SOCKET_PATH, type PageConfig } from '../page/protocol.ts';
import { fileHandler, serveFiles, type Files } from './bundles.ts';
import type { Caller } from './proxy.ts';
import { pageHtml } from './page-config.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

/** Every response has these, unless its route replaces one. */
export const HEADERS = new Map([
  ['Content-Security-Policy', CONTENT_SECURITY_POLICY],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'no-referrer'],
  // A page from the cache would outlive an upgrade.
  ['Cache-Control', 'no-store'],
]);

/** A venue's SVG runs no script and fetches nothing, even when it is opened by itself. */
const PICTURE_POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox";

const NOT_FOUND = `Not found. The kiosk is at /, and its WebSocket at ${SOCKET_PATH}.\n`;

/** Answers a request for `/staff` or below it, once its `Host` and `Origin` have passed. */
export interface StaffApp {
  fetch(request: Request, env: HttpBindings & Caller): Response | Promise<Response>;
}

/** All of it is served at /health. These members decide the status. */
export interface HealthReport {
  readonly ok?: boolean;
  readonly faults?: readonly unknown[];
  readonly problems?: readonly string[];
  readonly journal?: { readonly saving: boolean };
}

interface RouteOptions {
  readonly files: Files;
  readonly pictures: Files;
  config(): PageConfig;
  health(): HealthReport;
  /** Undefined while there is no PIN. */
  staff(): Promise<StaffApp> | undefined;
  callerOf(request: IncomingMessage): Caller;
  onError(error: unknown, path: string): void;
}

function statusOf({ ok, faults, problems, journal }: HealthReport, strict: boolean): 200 | 503 {
  const faulty = Boolean(faults?.length || problems?.length) || journal?.saving === false;
  return ok === false || (strict && faulty) ? 503 : 200;
}

/** The kiosk's HTTP routes. */
export function routes(options: RouteOptions): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.all('/staff/*', async (c) => {
    const staff = await options.staff();
    if (!staff) return c.text('Not found. The staff page is off until staff.pin is set.\n', 404);
    return staff.fetch(c.req.raw, { ...c.env, ...options.callerOf(c.env.incoming) });
  });
  app.get('/', async (c) => {
    const page = String(await pageHtml(options.config()));
    return fileHandler('index.html', Buffer.from(page))(c);
  });
  app.get('/health', (c) => {
    const health = options.health();
    const status = statusOf(health, c.req.query('strict') !== undefined);
    return c.body(`${JSON.stringify(health)}\n`, status, { 'Content-Type': 'application/json' });
  });
  app.get('/:file', serveFiles(options.files));
  app.get('/:file', serveFiles(options.pictures, { 'Content-Security-Policy': PICTURE_POLICY }));
  app.get('*', (c) => c.text(NOT_FOUND, 404));
  app.all('*', (c) =>
    c.text('The kiosk answers only GET and HEAD.\n', 405, { Allow: 'GET, HEAD' }),
  );
  app.onError((error, c) => {
    options.onError(error, c.req.path);
    if (c.env.outgoing.headersSent) return RESPONSE_ALREADY_SENT;
    return c.text('That failed. The log says why.\n', 500);
  });
  const listener = getRequestListener(app.fetch, {
    // A program that uses the library keeps Node's own Request and Response.
    overrideGlobalObjects: false,
    // Called for a request that makes no valid URL.
    errorHandler: () => new Response(NOT_FOUND, { status: 404 }),
  });
  return (request, response) => {
    // Host has been checked, and the adapter would refuse some valid spellings of an address.
    request.headers.host = 'localhost';
    void listener(request, response);
  };
}
