import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { BestScores } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import type { Tune } from '../grid/tune.ts';
import type { Display, Scene } from '../scene/scene.ts';
import { isSameMachine, mayPlay, ownNames, reasonToRefuse, type Ends } from './access.ts';
import { Audience } from './audience.ts';
import { bundleOf } from './bundles.ts';
import { Client } from './client.ts';
import { Incidents, LIMITS } from './limits.ts';
import { listen } from './listen.ts';
import { BEAT_MS, PROTOCOL_VERSION, SOCKET_PATH, type ClientMessage } from '../page/protocol.ts';
import { declineUpgrade, reply, replyText } from './replies.ts';
import { Site, type KioskSettings } from './site.ts';

export interface Caller {
  readonly address: string;
  /** The kiosk's own screen. */
  readonly local: boolean;
}

/** Answers a request for `/staff` or below it, once its `Host` and `Origin` have passed. */
export type StaffHandler = (
  request: IncomingMessage,
  response: ServerResponse,
  from: Caller,
) => void | Promise<void>;

/** All of it is served at /health. These members decide the status. */
interface Health {
  readonly ok?: boolean;
  readonly faults?: readonly unknown[];
  readonly problems?: readonly string[];
  readonly journal?: { readonly saving: boolean };
}

export interface KioskOptions {
  readonly settings: KioskSettings;
  readonly version: string;
  readonly send: (input: PlayerInput) => void;
  /** A visitor has chosen one of `kiosk.languages`. */
  readonly setLanguage: (language: string) => void;
  /** Undefined until the journal has been read. */
  readonly bestScores: () => BestScores | undefined;
  readonly health: () => Health;
  readonly log: (line: string) => void;
  readonly staff?: StaffHandler | undefined;
  /** Where a connection comes from. Tests use it to stand in for another machine. */
  readonly endsOf?: (socket: Socket) => Ends;
}

const STAFF_PATH = /^\/staff(\/|$)/;

const SOCKET_OPTIONS = {
  noServer: true,
  clientTracking: false,
  autoPong: false,
  // One message a turn of the event loop, so that a burst cannot hold up the serial port.
  allowSynchronousEvents: false,
  maxPayload: LIMITS.messageBytes,
  // How long a client that was told to go may take about it.
  closeTimeout: 1000,
};

/** Serves the kiosk page, and keeps every copy of it in step with the game. */
export async function startKiosk(options: KioskOptions): Promise<Kiosk> {
  const site = new Site(await bundleOf('page'), options.version, options.settings);
  const kiosk = new Kiosk(options, site);
  await kiosk.open();
  return kiosk;
}

function pathOf(request: IncomingMessage): string {
  return request.url?.split('?', 1)[0] ?? '';
}

export class Kiosk implements Display {
  url = '';
  readonly #options: KioskOptions;
  readonly #site: Site;
  readonly #names: ReadonlySet<string>;
  readonly #incidents: Incidents;
  readonly #audience = new Audience<Client>();
  readonly #startedAt = performance.now();
  readonly #local = new Set<Socket>();
  readonly #remote = new Set<Socket>();
  readonly #http: Server = createServer({
    headersTimeout: LIMITS.requestMs,
    requestTimeout: LIMITS.requestMs,
  });
  readonly #sockets = new WebSocketServer(SOCKET_OPTIONS);
  #beats: NodeJS.Timeout | undefined;
  #attracting = false;
  #scoresShown = '';
  #stopped = false;

  constructor(options: KioskOptions, site: Site) {
    this.#options = options;
    this.#site = site;
    this.#names = ownNames(options.settings.kiosk.host, options.settings.kiosk.allowedHosts);
    this.#incidents = new Incidents(options.log);
    this.#http.timeout = LIMITS.requestMs;
    this.#http.on('connection', (socket) => this.#admit(socket));
    this.#http.on('request', (request, response) => this.#serve(request, response));
    this.#http.on('upgrade', (request, socket, head) => this.#upgrade(request, socket, head));
  }

  async open(): Promise<void> {
    const { host, httpPort } = this.#options.settings.kiosk;
    this.url = await listen(this.#http, host, httpPort);
    this.#http.on('error', (error) => this.#complain('cannot accept a connection', error));
    this.#beats = setInterval(() => this.#beat(), BEAT_MS);
  }

  /** Open pages follow at once. The address and the allowed hosts stay as they were. */
  applySettings(settings: KioskSettings): void {
    this.#site.settings = settings;
    this.#audience.publish({ type: 'config', config: this.#site.config });
  }

  showTexts(language: string, texts: Texts): void {
    this.#site.wording = { language, texts };
    this.#audience.publish({ type: 'config', config: this.#site.config });
  }

  showScene(scene: Scene): void {
    const attracting = scene.screen === 'attract';
    if (attracting && !this.#attracting) setImmediate(() => this.refreshScores());
    this.#attracting = attracting;
    this.#audience.publish({ type: 'scene', scene });
  }

  playTune(tune: Tune): void {
    this.#audience.publish({ type: 'tune', tune });
  }

  async close(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#beats);
    const closed = new Promise((done) => this.#http.close(done));
    for (const socket of [...this.#local, ...this.#remote]) socket.destroy();
    await closed;
  }

  #beat(): void {
    for (const client of this.#audience.members) client.checkAlive();
    this.#audience.publish({ type: 'beat' });
    this.refreshScores();
  }

  /** Tables change without a game too: at midnight, or when the operator hides an entry. */
  refreshScores(): void {
    if (this.#stopped || !this.#attracting) return;
    try {
      const scores = this.#options.bestScores();
      if (!scores) return;
      const shown = JSON.stringify(scores);
      if (shown !== this.#scoresShown) this.#audience.publish({ type: 'scores', scores });
      this.#scoresShown = shown;
    } catch (error) {
      if (this.#scoresShown !== 'failed') this.#complain('cannot read the best scores', error);
      this.#scoresShown = 'failed';
    }
  }

  #admit(socket: Socket): void {
    const group = isSameMachine(this.#ends(socket)) ? this.#local : this.#remote;
    if (group === this.#remote && group.size >= LIMITS.remoteConnections) {
      this.#incidents.note('refused', this.#peer(socket), 'too many connections');
      socket.destroy();
      return;
    }
    group.add(socket);
    socket.once('close', () => group.delete(socket));
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const refusal = reasonToRefuse(request.headers, this.#ends(request.socket), this.#names);
    if (refusal) {
      this.#incidents.note('refused', this.#peer(request.socket), refusal.kind, refusal.text);
      return replyText(response, 403, `Refused: ${refusal.text}.`);
    }
    const path = pathOf(request);
    if (STAFF_PATH.test(path)) return void this.#serveStaff(request, response);
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return replyText(response, 405, 'The kiosk answers only GET and HEAD.');
    }
    if (path === '/health') return this.#serveHealth(request, response);
    const resource = this.#site.resourceAt(path);
    if (resource) return reply(response, 200, resource);
    replyText(response, 404, `Not found. The kiosk is at /, and its WebSocket at ${SOCKET_PATH}.`);
  }

  async #serveStaff(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { staff } = this.#options;
    if (!staff || this.#site.settings.staff.pin === null) {
      return replyText(response, 404, 'Not found. The staff page is off until staff.pin is set.');
    }
    const local = mayPlay(this.#ends(request.socket), request.headers);
    try {
      await staff(request, response, { address: this.#peer(request.socket), local });
    } catch (error) {
      this.#complain('cannot serve the staff page', error);
      if (response.headersSent) response.destroy();
      else replyText(response, 500, 'That failed. The log says why.');
    }
  }

  #serveHealth(request: IncomingMessage, response: ServerResponse): void {
    const strict = new URLSearchParams(request.url?.slice('/health'.length)).has('strict');
    const health = this.#options.health();
    const faulty =
      Boolean(health.faults?.length || health.problems?.length) || health.journal?.saving === false;
    const clients = { players: this.#audience.count(false), viewers: this.#audience.count(true) };
    const report = JSON.stringify({
      ...health,
      version: this.#options.version,
      uptimeSeconds: Math.floor((performance.now() - this.#startedAt) / 1000),
      clients: { ...clients, ...this.#incidents.counts },
    });
    const status = health.ok === false || (strict && faulty) ? 503 : 200;
    reply(response, status, { type: 'application/json', body: `${report}\n` });
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const ends = this.#ends(request.socket);
    // Some monitors offer HTTP/2 with every request, and must get the ordinary answer.
    if (pathOf(request) !== SOCKET_PATH || reasonToRefuse(request.headers, ends, this.#names)) {
      return this.#serve(request, declineUpgrade(request));
    }
    const viewOnly = !mayPlay(ends, request.headers);
    const peer = this.#peer(request.socket);
    if (this.#audience.count(viewOnly) >= LIMITS.clients) {
      this.#incidents.note('refused', peer, `more than ${LIMITS.clients} clients`);
      const full = `Refused: the kiosk has its ${LIMITS.clients} clients.`;
      return replyText(declineUpgrade(request), 503, full);
    }
    this.#sockets.handleUpgrade(request, socket, head, (ws) => this.#welcome(ws, viewOnly, peer));
  }

  #welcome(socket: WebSocket, viewOnly: boolean, peer: string): void {
    const client: Client = new Client(socket, viewOnly, {
      message: (message) => this.#receive(message),
      dropped: (reason) => this.#incidents.note('dropped', peer, reason),
      gone: () => this.#audience.leave(client),
    });
    const { build } = this.#site;
    this.#audience.join(client, { type: 'hello', protocol: PROTOCOL_VERSION, build, viewOnly });
  }

  #receive(message: ClientMessage): void {
    if (this.#stopped) return;
    if (message.type !== 'language') this.#options.send(message);
    else if (this.#site.config.languages.includes(message.language)) {
      this.#options.setLanguage(message.language);
    }
  }

  #ends(socket: Socket): Ends {
    return this.#options.endsOf?.(socket) ?? socket;
  }

  #peer(socket: Socket): string {
    return this.#ends(socket).remoteAddress ?? 'a client';
  }

  #complain(what: string, error: unknown): void {
    this.#options.log(printable(`kiosk ${what}: ${messageOf(error)}`));
  }
}
