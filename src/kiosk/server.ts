import { createServer, ServerResponse } from 'node:http';
import type { IncomingMessage, RequestListener, Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { messageOf } from '../common/errors.ts';
import { printable } from '../common/printable.ts';
import type { PlayerInput } from '../grid/input.ts';
import type { BestScores } from '../grid/record.ts';
import type { Texts } from '../grid/text.ts';
import type { Tune } from '../grid/tune.ts';
import { BEAT_MS, PROTOCOL_VERSION, SOCKET_PATH } from '../page/protocol.ts';
import type { ClientMessage, PageConfig } from '../page/protocol.ts';
import type { Display, Scene } from '../scene/scene.ts';
import { withDocumentedTables } from '../scores/documented.ts';
import { loadLook, type LoadedLook, type LookSettings } from '../store/look/look.ts';
import { isSameMachine, ownNames, reasonToRefuse, type Endpoints } from './access.ts';
import { Broadcaster } from './broadcaster.ts';
import { buildId, bundleOf, type Files } from './bundles.ts';
import { Client } from './client.ts';
import { Incidents, LIMITS } from './limits.ts';
import { listen } from './listen.ts';
import { callerOf, withoutSubPath, type Caller } from './proxy.ts';
import { HEADERS, routes, type HealthReport, type StaffApp } from './routes.ts';
import { pageConfig, type KioskSettings } from './page-config.ts';

export interface KioskOptions {
  readonly settings: KioskSettings & { readonly kiosk: LookSettings };
  readonly version: string;
  readonly send: (input: PlayerInput) => void;
  /** A visitor has chosen one of `kiosk.languages`. */
  readonly setLanguage: (language: string) => void;
  /** Undefined until the journal has been read. */
  readonly bestScores: () => BestScores | undefined;
  readonly health: () => HealthReport;
  readonly log: (line: string) => void;
  /** Called for each request to the staff site, while there is a PIN. */
  readonly staff?: (() => Promise<StaffApp>) | undefined;
  /** Where a connection comes from. Tests use it to stand in for another machine. */
  readonly endsOf?: (socket: Socket) => Endpoints;
}

const SOCKET_OPTIONS = {
  noServer: true,
  clientTracking: false,
  autoPong: false,
  // One message a turn of the event loop, so that a burst cannot hold up the serial port.
  allowSynchronousEvents: false,
  maxPayload: LIMITS.messageBytes,
  // How long a client may take to answer a close frame.
  closeTimeout: 1000,
};

/** Serves the kiosk page, and keeps every copy of it in step with the game. */
export async function startKiosk(options: KioskOptions): Promise<Kiosk> {
  const kiosk = new Kiosk(options, await bundleOf('page'), await loadLook(options.settings.kiosk));
  await kiosk.open();
  return kiosk;
}

/** Answers a request that never reaches the routes. */
function refuse(response: ServerResponse, status: number, reason: string): void {
  response.statusCode = status;
  response.setHeaders(HEADERS).setHeader('Content-Type', 'text/plain; charset=utf-8');
  response.end(`Refused: ${reason}.\n`);
}

/** Node gives an upgrade request no response object, so an ordinary answer needs one made. */
function declineUpgrade(request: IncomingMessage): ServerResponse {
  const { socket } = request;
  const response = new ServerResponse(request).setHeader('Connection', 'close');
  for (const event of ['error', 'timeout']) socket.on(event, () => socket.destroy());
  response.assignSocket(socket);
  return response.on('finish', () => socket.destroySoon());
}

export class Kiosk implements Display {
  url = '';
  readonly #options: KioskOptions;
  readonly #build: string;
  readonly #look: LoadedLook['look'];
  readonly #routes: RequestListener;
  readonly #names: ReadonlySet<string>;
  readonly #publicUrl: URL | undefined;
  readonly #incidents: Incidents;
  readonly #broadcaster = new Broadcaster();
  readonly #startedAt = performance.now();
  readonly #local = new Set<Socket>();
  readonly #remote = new Set<Socket>();
  readonly #http: Server = createServer({
    headersTimeout: LIMITS.requestMs,
    requestTimeout: LIMITS.requestMs,
  });
  readonly #sockets = new WebSocketServer(SOCKET_OPTIONS);
  #settings: KioskSettings;
  #wording: { readonly language: string; readonly texts: Texts };
  #heartbeatTimer: NodeJS.Timeout | undefined;
  #showsScores = false;
  #scoresShown = '';
  #stopped = false;

  constructor(options: KioskOptions, files: Files, { look, files: pictures }: LoadedLook) {
    this.#look = look;
    this.#options = options;
    this.#settings = options.settings;
    this.#wording = { language: options.settings.kiosk.language, texts: {} };
    this.#build = buildId(files, options.version);
    this.#routes = routes({
      files,
      pictures,
      config: () => this.#config,
      health: () => ({ ...options.health(), ...this.#serverHealth() }),
      staff: () => (this.#settings.staff.pin === null ? undefined : options.staff?.()),
      callerOf: (request) => this.#callerOf(request),
      onError: (error, path) => this.#logError(`cannot serve ${path}`, error),
    });
    const { host, allowedHosts, publicUrl } = options.settings.kiosk;
    this.#names = ownNames(host, allowedHosts);
    this.#publicUrl = publicUrl ? new URL(publicUrl) : undefined;
    this.#incidents = new Incidents(options.log);
    this.#http.timeout = LIMITS.requestMs;
    this.#http.on('connection', (socket) => this.#accept(socket));
    this.#http.on('request', (request, response) => this.#serve(request, response));
    this.#http.on('upgrade', (request, socket, head) => this.#upgrade(request, socket, head));
  }

  async open(): Promise<void> {
    const { host, httpPort } = this.#options.settings.kiosk;
    this.url = await listen(this.#http, host, httpPort);
    this.#http.on('error', (error) => this.#logError('cannot accept a connection', error));
    this.#heartbeatTimer = setInterval(() => this.#heartbeat(), BEAT_MS);
  }

  /** Open pages follow at once. The address and the allowed hosts stay as they were. */
  applySettings(settings: KioskSettings): void {
    this.#settings = settings;
    this.#broadcaster.publish({ type: 'config', config: this.#config });
  }

  showTexts(language: string, texts: Texts): void {
    this.#wording = { language, texts };
    this.#broadcaster.publish({ type: 'config', config: this.#config });
  }

  showScene(scene: Scene): void {
    const showsScores = scene.screen === 'attract' || scene.showsScores;
    if (showsScores && !this.#showsScores) setImmediate(() => this.refreshScores());
    this.#showsScores = showsScores;
    this.#broadcaster.publish({ type: 'scene', scene });
  }

  playTune(tune: Tune): void {
    this.#broadcaster.publish({ type: 'tune', tune });
  }

  async close(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#heartbeatTimer);
    const closed = new Promise((done) => this.#http.close(done));
    for (const socket of [...this.#local, ...this.#remote]) socket.destroy();
    await closed;
  }

  get #config(): PageConfig {
    return pageConfig(this.#settings, this.#wording, this.#build, this.#look);
  }

  #heartbeat(): void {
    for (const client of this.#broadcaster.clients) client.checkAlive();
    this.#broadcaster.publish({ type: 'beat' });
    this.refreshScores();
  }

  /** Tables change without a game too: at midnight, or when the operator hides an entry. */
  refreshScores(): void {
    if (this.#stopped || !this.#showsScores) return;
    try {
      const best = this.#options.bestScores();
      if (!best) return;
      const scores = withDocumentedTables(best);
      const shown = JSON.stringify(scores);
      if (shown !== this.#scoresShown) this.#broadcaster.publish({ type: 'scores', scores });
      this.#scoresShown = shown;
    } catch (error) {
      if (this.#scoresShown !== 'failed') this.#logError('cannot read the best scores', error);
      this.#scoresShown = 'failed';
    }
  }

  #accept(socket: Socket): void {
    const ends = this.#ends(socket);
    const group = isSameMachine(ends) ? this.#local : this.#remote;
    if (group === this.#remote && group.size >= LIMITS.remoteConnections) {
      this.#incidents.record('refused', ends.remoteAddress ?? 'a client', 'too many connections');
      socket.destroy();
      return;
    }
    group.add(socket);
    socket.once('close', () => group.delete(socket));
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    const refusal = this.#reasonToRefuse(request);
    if (refusal) {
      const { address } = this.#callerOf(request);
      this.#incidents.record('refused', address, refusal.kind, refusal.text);
      return refuse(response, 403, refusal.text);
    }
    request.url = withoutSubPath(request.url ?? '', this.#publicUrl);
    this.#routes(request, response.setHeaders(HEADERS));
  }

  #serverHealth(): object {
    const clients = {
      players: this.#broadcaster.count(false),
      viewers: this.#broadcaster.count(true),
    };
    return {
      version: this.#options.version,
      uptimeSeconds: Math.floor((performance.now() - this.#startedAt) / 1000),
      clients: { ...clients, ...this.#incidents.counts },
    };
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const [path] = withoutSubPath(request.url ?? '', this.#publicUrl).split('?', 1);
    // Some monitors offer HTTP/2 with every request, and must get the ordinary answer.
    if (path !== SOCKET_PATH || this.#reasonToRefuse(request)) {
      return this.#serve(request, declineUpgrade(request));
    }
    const { address: peer, local } = this.#callerOf(request);
    const viewOnly = !local;
    if (this.#broadcaster.count(viewOnly) >= LIMITS.clients) {
      this.#incidents.record('refused', peer, `more than ${LIMITS.clients} clients`);
      return refuse(declineUpgrade(request), 503, `the kiosk has its ${LIMITS.clients} clients`);
    }
    this.#sockets.handleUpgrade(request, socket, head, (ws) => this.#join(ws, viewOnly, peer));
  }

  #join(socket: WebSocket, viewOnly: boolean, peer: string): void {
    const client: Client = new Client(socket, viewOnly, {
      message: (message) => this.#receive(message),
      dropped: (reason) => this.#incidents.record('dropped', peer, reason),
      gone: () => this.#broadcaster.leave(client),
    });
    const build = this.#build;
    this.#broadcaster.join(client, { type: 'hello', protocol: PROTOCOL_VERSION, build, viewOnly });
  }

  #receive(message: ClientMessage): void {
    if (this.#stopped) return;
    if (message.type !== 'language') this.#options.send(message);
    else if (this.#config.languages.includes(message.language)) {
      this.#options.setLanguage(message.language);
    }
  }

  #ends(socket: Socket): Endpoints {
    return this.#options.endsOf?.(socket) ?? socket;
  }

  #callerOf(request: IncomingMessage): Caller {
    return callerOf(request, this.#ends(request.socket), this.#publicUrl);
  }

  #reasonToRefuse({ headers, socket }: IncomingMessage): ReturnType<typeof reasonToRefuse> {
    return reasonToRefuse(headers, this.#ends(socket), this.#names, this.#publicUrl);
  }

  #logError(what: string, error: unknown): void {
    this.#options.log(printable(`kiosk ${what}: ${messageOf(error)}`));
  }
}
