import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as textOf } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { codeOf, Failure } from '../common/errors.ts';
import { oneAtATime } from '../common/wait.ts';
import { bundleOf } from '../kiosk/bundles.ts';
import type { Caller } from '../kiosk/server.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { reloadChanges } from '../venue/staff-changes.ts';
import type { Health } from '../venue/venue.ts';
import { backup, csv, type Download } from './downloads.ts';
import { html, type Html, type Notice, type Page } from './html.ts';
import { KeyTest } from './key-test.ts';
import { keysPage } from './keys-page.ts';
import { pinForm, wholePage } from './layout.ts';
import { overviewPage } from './overview-page.ts';
import { PinGuard } from './pin-guard.ts';
import { scoresPage } from './scores-page.ts';
import { hoursPage, settingsPage } from './settings-pages.ts';
import { StaffSessions, type StaffSession } from './sign-in.ts';
import { visitsPage } from './visits-page.ts';

const MAX_FORM_BYTES = 32_000;
const HEADERS = {
  // The charts give each bar its length in a style attribute.
  'Content-Security-Policy':
    "default-src 'self'; style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  // With less, a form's Origin would be "null", which the kiosk refuses.
  'Referrer-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};
const FILES = new Map([
  ['/staff/staff.js', 'text/javascript'],
  ['/staff/staff.css', 'text/css'],
]);

interface Call extends Caller {
  readonly request: IncomingMessage;
  readonly path: string;
  readonly query: URLSearchParams;
}

interface Answer {
  readonly status: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Buffer | Download['body'];
}

function answer(status: number, type: string, body: Answer['body'], headers = {}): Answer {
  return { status, headers: { 'Content-Type': `${type}; charset=utf-8`, ...headers }, body };
}

function refusal(status: number, text: string, headers = {}): Answer {
  return answer(status, 'text/plain', `${text}\n`, headers);
}

function redirect(location: string, headers = {}): Answer {
  return { status: 303, headers: { Location: location, ...headers } };
}

function attachment({ name, type, body }: Download): Answer {
  const headers = { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${name}"` };
  return { status: 200, headers, body };
}

function noticeOf(error: unknown): Notice {
  if (error instanceof Failure) return { text: error.message, refused: true };
  throw error;
}

function waitText(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.ceil(minutes / 60)} hours`;
}

/** Answers everything below `/staff`. Only a POST changes anything. */
export class StaffSite {
  readonly #runtime: Runtime;
  readonly #saveCounts: () => Promise<void>;
  readonly #guard: PinGuard;
  readonly #sessions = new StaffSessions();
  readonly #keyTest: KeyTest;
  readonly #pages: ReadonlyMap<string, Page>;
  readonly #inTurn = oneAtATime();

  constructor(runtime: Runtime, health: () => Health, saveCounts: () => Promise<void>) {
    this.#runtime = runtime;
    this.#saveCounts = saveCounts;
    this.#guard = new PinGuard(runtime.settings.dataDir);
    this.#keyTest = new KeyTest(runtime);
    this.#pages = new Map([
      ['/staff', overviewPage(runtime, health)],
      ['/staff/settings', settingsPage(runtime)],
      ['/staff/hours', hoursPage(runtime)],
      ['/staff/keys', keysPage(runtime, health, this.#keyTest)],
      ['/staff/scores', scoresPage(runtime)],
      ['/staff/visits', visitsPage(runtime)],
    ]);
  }

  async handle(request: IncomingMessage, response: ServerResponse, from: Caller): Promise<void> {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://localhost');
    const call = { ...from, request, path: pathname.replace(/\/$/, ''), query };
    try {
      const { status, headers, body } = await this.#answer(call);
      response.writeHead(status, { ...HEADERS, ...headers });
      if (typeof body === 'object' && !Buffer.isBuffer(body)) await pipeline(body, response);
      else response.end(body);
    } catch (error) {
      // A phone that walks out of range is no fault of the kiosk's.
      if (!['ECONNRESET', 'ERR_STREAM_PREMATURE_CLOSE'].includes(codeOf(error) ?? '')) throw error;
    }
  }

  close(): void {
    this.#keyTest.stop();
  }

  async #answer(call: Call): Promise<Answer> {
    const { method, headers } = call.request;
    if (method === 'GET' || method === 'HEAD') return this.#get(call);
    if (method !== 'POST') {
      return refusal(405, 'The staff page takes GET, HEAD and POST.', { Allow: 'GET, HEAD, POST' });
    }
    if ((headers['sec-fetch-site'] ?? 'same-origin') !== 'same-origin') {
      return refusal(403, 'Refused: this form came from another site.');
    }
    if (headers['transfer-encoding'] || Number(headers['content-length']) > MAX_FORM_BYTES) {
      const text = `A form must state its length, of ${MAX_FORM_BYTES} bytes at most.`;
      return refusal(413, text, { Connection: 'close' });
    }
    return this.#post(call, new URLSearchParams(await textOf(call.request)));
  }

  async #get(call: Call): Promise<Answer> {
    const { request, path, query } = call;
    const fileType = FILES.get(path);
    if (fileType)
      return answer(200, fileType, (await bundleOf('staff')).get(path.slice('/staff/'.length)));
    const session = this.#sessions.of(request);
    if (!session) return this.#askForPin(call, path === '/staff' ? 200 : 403);
    const page = this.#pages.get(path);
    const { notice } = session;
    session.notice = undefined;
    if (page) await reloadChanges(this.#runtime);
    try {
      if (page) return this.#show(call, 200, page.title, await page.show(query), notice);
      return await this.#download(call);
    } catch (error) {
      const back = html`<p><a href="${page ? path : '/staff'}">Go back</a></p>`;
      return this.#show(call, 400, page?.title ?? 'Download', back, noticeOf(error));
    }
  }

  async #download({ path, query }: Call): Promise<Answer> {
    switch (path) {
      case '/staff/keys/test.json':
        return answer(200, 'application/json', JSON.stringify(this.#keyTest.progress));
      case '/staff/export.csv':
        return attachment(await csv(this.#runtime, query));
      case '/staff/backup.zip':
        await this.#saveCounts();
        return attachment(await backup(this.#runtime));
      case '/staff/sign-in':
        return redirect('/staff');
      default:
        return refusal(404, 'Not found. The staff page is at /staff.');
    }
  }

  async #post(call: Call, form: URLSearchParams): Promise<Answer> {
    const { request, path, local } = call;
    if (path === '/staff/sign-in') return this.#signIn(call, form.get('pin') ?? '');
    const session = this.#sessions.of(request);
    if (path === '/staff/sign-out') {
      if (session) this.#keyTest.stop();
      return redirect(local ? '/' : '/staff', { 'Set-Cookie': this.#sessions.end(request) });
    }
    if (!session) return this.#askForPin(call, 403, 'You were signed out, so nothing was changed.');
    return this.#act(call, session, form);
  }

  async #act(call: Call, session: StaffSession, form: URLSearchParams): Promise<Answer> {
    const page = this.#pages.get(call.path);
    const act = page?.act;
    if (!page || !act) return refusal(404, 'No form is posted to this address.');
    await reloadChanges(this.#runtime);
    try {
      // Each change builds on the settings that the last one left.
      const said = await this.#inTurn(async () => act(form));
      session.notice = typeof said === 'string' ? { text: said } : said;
      return redirect(call.path);
    } catch (error) {
      return this.#show(call, 400, page.title, await page.show(form), noticeOf(error));
    }
  }

  async #signIn(call: Call, typed: string): Promise<Answer> {
    const { pin } = this.#runtime.settings.staff;
    if (pin === null) return refusal(404, 'Not found.');
    const verdict = await this.#guard.check(typed, pin, call);
    if (verdict.kind === 'right') {
      this.#runtime.log(`staff signed in from ${call.address}`);
      return redirect('/staff', { 'Set-Cookie': this.#sessions.begin(call.request) });
    }
    if (verdict.kind === 'wrong') {
      return this.#askForPin(call, 403, `That is not the PIN. Tries left: ${verdict.triesLeft}.`);
    }
    const wait = waitText(verdict.seconds);
    if (verdict.justNow) {
      this.#runtime.log(`staff page locked for ${call.address}: too many wrong PINs (${wait})`);
    }
    const otherWay = call.local ? '' : ", or use the kiosk's own screen";
    const page = this.#askForPin(
      call,
      429,
      `Too many wrong PINs. Try again in ${wait}${otherWay}.`,
    );
    return { ...page, headers: { ...page.headers, 'Retry-After': String(verdict.seconds) } };
  }

  #askForPin({ local }: Call, status: number, text?: string): Answer {
    const { station } = this.#runtime.settings;
    const notice = text === undefined ? undefined : { text, refused: true };
    const layout = { station, title: 'Staff', ownScreen: local, notice };
    return answer(status, 'text/html', wholePage(layout, pinForm(local)).text);
  }

  #show({ local }: Call, status: number, title: string, body: Html, notice?: Notice): Answer {
    const { station } = this.#runtime.settings;
    const layout = { station, title, ownScreen: local, pages: this.#pages, notice };
    return answer(status, 'text/html', wholePage(layout, body).text);
  }
}
