import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Next } from 'hono';
import { html } from 'hono/html';
import { codeOf, Failure } from '../common/errors.ts';
import { oneAtATime } from '../common/wait.ts';
import { bundleOf, serveFiles } from '../kiosk/bundles.ts';
import type { StaffApp } from '../kiosk/routes.ts';
import { liveParts } from './desk.ts';
import { DOWNLOADS, sendDownload } from './downloads.ts';
import type { StaffHost } from './host.ts';
import { warning, type Html, type Notice, type StaffPage } from './html.ts';
import { KeyTest } from './key-test.ts';
import { keysPage } from './keys-page.ts';
import { pinForm, wholePage, type Layout } from './layout.ts';
import { overviewPage } from './overview-page.ts';
import { PinGuard } from './pin-guard.ts';
import { scoresPage } from './scores-page.ts';
import { StaffSessions, type StaffContext, type StaffEnv } from './sessions.ts';
import { hoursPage, settingsPage } from './settings-pages.ts';
import { visitsPage } from './visits-page.ts';

const MAX_FORM_BYTES = 32_000;
const KEEP_ALIVE_MS = 60_000;
/** These replace the kiosk's headers of the same names. */
const HEADERS = new Map([
  // The charts give each bar its length in a style attribute.
  [
    'Content-Security-Policy',
    "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
  ],
  // With "no-referrer", a form's Origin would be "null", which the kiosk refuses.
  ['Referrer-Policy', 'same-origin'],
]);
/** A phone that goes out of range causes these. They are not worth a line in the log. */
const DISCONNECTED = ['ECONNRESET', 'ERR_STREAM_PREMATURE_CLOSE'];

const files = await bundleOf('staff');

type Answer = Response | Promise<Response>;

/** Refuses other methods, and forms that are too long or come from another site. */
async function checkRequest(c: StaffContext, next: Next): Promise<Response | void> {
  c.env.outgoing.setHeaders(HEADERS);
  if (c.req.method === 'GET' || c.req.method === 'HEAD') return next();
  if (c.req.method !== 'POST') {
    return c.text('The staff page takes GET, HEAD and POST.\n', 405, { Allow: 'GET, HEAD, POST' });
  }
  if ((c.req.header('Sec-Fetch-Site') ?? 'same-origin') !== 'same-origin') {
    return c.text('Refused: this form came from another site.\n', 403);
  }
  const isTooLong = Number(c.req.header('Content-Length')) > MAX_FORM_BYTES;
  if (isTooLong || c.req.header('Transfer-Encoding')) {
    const text = `A form must state its length, of ${MAX_FORM_BYTES} bytes at most.\n`;
    return c.text(text, 413, { Connection: 'close' });
  }
  return next();
}

/** A page reads a query and a posted form alike. */
async function fieldsOf({ req }: StaffContext): Promise<URLSearchParams> {
  return new URLSearchParams(req.method === 'POST' ? await req.text() : new URL(req.url).search);
}

/** The kiosk's root, relative to the request, so that it holds under a proxy's sub-path too. */
function rootOf({ req }: StaffContext): string {
  return '../'.repeat(new URL(req.url).pathname.split('/').length - 2) || './';
}

function redirect(c: StaffContext, route: string): Response {
  return c.redirect(rootOf(c) + route.slice(1), 303);
}

function waitText(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.ceil(minutes / 60)} hours`;
}

/** Answers everything below `/staff`. Only a POST changes anything. */
export class StaffSite implements StaffApp {
  readonly #app = new Hono<StaffEnv>({ strict: false });
  readonly fetch = this.#app.fetch;
  readonly #host: StaffHost;
  readonly #guard: PinGuard;
  readonly #sessions = new StaffSessions();
  readonly #keyTest: KeyTest;
  readonly #pages: ReadonlyMap<string, StaffPage>;
  readonly #inTurn = oneAtATime();

  constructor(host: StaffHost) {
    this.#host = host;
    this.#guard = new PinGuard(host.settings.dataDir);
    this.#keyTest = new KeyTest(host);
    this.#pages = new Map([
      ['/staff', overviewPage(host)],
      ['/staff/settings', settingsPage(host)],
      ['/staff/hours', hoursPage(host)],
      ['/staff/keys', keysPage(host, this.#keyTest)],
      ['/staff/scores', scoresPage(host)],
      ['/staff/visits', visitsPage(host)],
    ]);

    const app = this.#app;
    app.use(checkRequest);
    app.get('/staff/:file', serveFiles(files));
    app.post('/staff/sign-in', (c) => this.#signIn(c));
    app.post('/staff/sign-out', (c) => this.#signOut(c));
    app.use((c, next) => this.#requireSession(c, next));
    app.get('/staff/sign-in', (c) => redirect(c, '/staff'));
    for (const [path, page] of this.#pages) {
      app.get(path, (c) => this.#get(c, page));
      app.post(path, (c) => this.#post(c, page));
    }
    app.get('/staff/desk', (c) => c.html(liveParts(host)));
    app.get('/staff/keys/test.json', (c) => c.json(this.#keyTest.progress));
    for (const [path, make] of Object.entries(DOWNLOADS)) {
      app.get(`/staff/${path}`, (c) => sendDownload(host, c, make));
    }
    app.notFound((c) => c.text('Not found. The staff page is at /staff.\n', 404));
    app.onError((error, c) => this.#showError(c, error));
  }

  close(): void {
    this.#keyTest.stop();
  }

  async #requireSession(c: StaffContext, next: Next): Promise<Response | void> {
    const session = this.#sessions.of(c);
    if (session) {
      c.set('session', session);
      // A long journal or a slow phone may need longer than the timeout for other requests.
      c.env.incoming.socket.setTimeout(0).setKeepAlive(true, KEEP_ALIVE_MS);
      return next();
    }
    const isForm = c.req.method === 'POST';
    if (isForm) return this.#askForPin(c, 403, 'You were signed out, so nothing was changed.');
    if (c.req.path === '/staff') return this.#askForPin(c, 200);
    return this.#askForPin(c, 403, 'You are signed out. Give the PIN, and try again.');
  }

  async #get(c: StaffContext, page: StaffPage): Promise<Response> {
    const { session } = c.var;
    const { notice } = session;
    session.notice = undefined;
    await this.#host.reloadChanges();
    return this.#show(c, 200, await page.show(await fieldsOf(c), c.env.local), notice);
  }

  async #post(c: StaffContext, page: StaffPage): Promise<Response> {
    const { act } = page;
    if (!act) return c.notFound();
    const form = await fieldsOf(c);
    await this.#host.reloadChanges();
    try {
      // Each change builds on the settings that the last one left.
      const result = await this.#inTurn(async () => act(form));
      c.var.session.notice = typeof result === 'string' ? { text: result } : result;
      return redirect(c, c.req.path);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return this.#show(c, 400, await page.show(form, c.env.local), warning(error.message));
    }
  }

  async #signIn(c: StaffContext): Promise<Response> {
    const { address, local } = c.env;
    const typed = (await fieldsOf(c)).get('pin') ?? '';
    const { pin } = this.#host.settings.staff;
    if (pin === null) return c.notFound();
    const verdict = await this.#guard.check(typed, pin, c.env);
    if (verdict.kind === 'right') {
      this.#host.log(`staff signed in from ${address}`);
      this.#sessions.begin(c);
      return redirect(c, '/staff');
    }
    if (verdict.kind === 'wrong') {
      return this.#askForPin(c, 403, `That is not the PIN. Tries left: ${verdict.triesLeft}.`);
    }
    const wait = waitText(verdict.seconds);
    if (verdict.justNow) {
      this.#host.log(`staff page locked for ${address}: too many wrong PINs (${wait})`);
    }
    const otherWay = local ? '' : ", or use the kiosk's own screen";
    c.header('Retry-After', String(verdict.seconds));
    return this.#askForPin(c, 429, `Too many wrong PINs. Try again in ${wait}${otherWay}.`);
  }

  #signOut(c: StaffContext): Response {
    if (this.#sessions.of(c)) this.#keyTest.stop();
    this.#sessions.end(c);
    return redirect(c, c.env.local ? '/' : '/staff');
  }

  /** An unexpected error is thrown on to the kiosk, which logs it. */
  #showError(c: StaffContext, error: Error): Answer {
    // When a reader leaves in the middle, both ends of the download fail.
    const causes: Error[] = error instanceof AggregateError ? error.errors : [error];
    const hasLeft = (cause: Error): boolean =>
      cause.name === 'AbortError' || DISCONNECTED.includes(codeOf(cause) ?? '');
    if (causes.every(hasLeft)) return RESPONSE_ALREADY_SENT;
    if (!(error instanceof Failure) || c.env.outgoing.headersSent) throw error;
    const back = this.#pages.has(c.req.path) ? c.req.path : '/staff';
    const link = html`<p><a href="${back.slice(1)}">Go back</a></p>`;
    return this.#show(c, 400, link, warning(error.message));
  }

  #askForPin(c: StaffContext, status: 200 | 403 | 429, text?: string): Answer {
    const notice = text === undefined ? undefined : warning(text);
    const layout = { ...this.#layout(c), title: 'Staff', notice };
    return c.html(wholePage(layout, pinForm(c.env.local)), status);
  }

  #show(c: StaffContext, status: 200 | 400, body: Html, notice?: Notice): Answer {
    const title = this.#pages.get(c.req.path)?.title ?? 'Download';
    const layout = { ...this.#layout(c), title, pages: this.#pages, notice };
    return c.html(wholePage(layout, body), status);
  }

  #layout(c: StaffContext): Pick<Layout, 'station' | 'root' | 'ownScreen'> {
    return { station: this.#host.settings.station, root: rootOf(c), ownScreen: c.env.local };
  }
}
