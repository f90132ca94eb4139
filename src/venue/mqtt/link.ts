import { randomBytes } from 'node:crypto';
import { printable, quoted } from '../../common/printable.ts';
import { within } from '../../common/wait.ts';
import type { EventStream } from '../../engine/events.ts';
import type { Problems } from '../../engine/problems.ts';
import type { Game } from '../../kit/game.ts';
import type { Settings } from '../../store/settings/settings.ts';
import { discoveryMessages } from './home-assistant.ts';
import { commandReader } from './commands.ts';
import { BrokerConnection } from './connection.ts';
import { Outbox } from './outbox.ts';
import { TopicOwner } from './owner.ts';
import { CLOSES, GONE, type Outage } from './outages.ts';

const RECONNECT_MS = 2000;
/** A connection counts as restored only after this long, so that one that flaps cannot fill the log. */
const STABLE_MS = 2000;
const REPORT_EVERY_MS = 30_000;
const REPORT_DELAY_MS = 250;
/** The end of the program waits this long for the last events, and then for the disconnection. */
const CLOSE_MS = { events: 500, disconnect: 250 };

interface LinkedGame {
  readonly games: ReadonlyMap<string, Game>;
  status(): object;
  health(): object;
  /** Returns what is wrong with the line. */
  readonly sendLine: (line: string) => string | undefined;
}

/** Publishes events, status, state and health, and takes commands if they are allowed. */
export class MqttLink {
  readonly #game: LinkedGame;
  readonly #problems: Problems;
  readonly #log: (text: string) => void;
  readonly #discovery: ReturnType<typeof discoveryMessages>;
  readonly #url: string;
  readonly #settings: Settings['mqtt'];
  /** The same for the whole run, so that a new connection makes the broker close a stalled one. */
  readonly #clientId = `ninelight${randomBytes(7).toString('hex')}`;
  readonly #outbox: Outbox;
  readonly #owner: TopicOwner;
  readonly #execute: ReturnType<typeof commandReader>;
  readonly #unsubscribe: () => void;
  readonly #intervals: NodeJS.Timeout[];
  /** Topics that the broker refuses messages for. */
  readonly #refused = new Set<string>();
  /** Resolves when the first connection has given this board the topic, or has failed to. */
  readonly #firstAttempt: Promise<void>;
  #endFirstAttempt: () => void = () => {};
  #connection: BrokerConnection;
  #version: 4 | 5 = 5;
  #outage: Outage | undefined;
  #discoveryRefused = false;
  /** Until the next attempt, or until the connection counts as stable. */
  #reconnectTimer: NodeJS.Timeout | undefined;
  #reportTimer: NodeJS.Timeout | undefined;
  #ending: Promise<void> | undefined;

  constructor(
    url: string,
    settings: Pick<Settings, 'station' | 'mqtt' | 'texts'>,
    game: LinkedGame,
    events: EventStream,
    problems: Problems,
  ) {
    this.#url = url;
    this.#settings = settings.mqtt;
    this.#game = game;
    this.#problems = problems;
    this.#log = (text) => events.log(this.#aboutBroker(text));
    this.#discovery = discoveryMessages(settings, game.games.values());
    this.#execute = commandReader(game.sendLine, (text) => events.log(text));
    this.#outbox = new Outbox(this.#topic('event'), this.#log);
    this.#owner = new TopicOwner(this.#settings.topic, {
      onOwned: () => this.#begin(),
      onTaken: () => this.#leaveTopic(),
      onOverwritten: () => this.#announce(),
      onReadBack: (cameBack) => this.#handleReadBack(cameBack),
    });
    this.#firstAttempt = new Promise((resolve) => (this.#endFirstAttempt = resolve));
    this.#connection = this.#connect();
    this.#intervals = [
      setInterval(() => this.#outbox.dropStale(), 1000),
      setInterval(() => {
        this.#connection.recheckTopics();
        this.#reportSoon();
      }, REPORT_EVERY_MS),
    ];
    this.#unsubscribe = events.subscribe((event, isJson) => {
      if (!isJson) return;
      this.#outbox.add(event);
      this.#reportSoon();
    });
  }

  async close(): Promise<void> {
    this.#unsubscribe();
    // A short script can end before its first connection is made.
    const sent = this.#firstAttempt.then(() => this.#outbox.flush()).then(() => true);
    if (await within(CLOSE_MS.events, sent)) this.#report();
    this.#retain(this.#topic('status'), 'offline');
    await this.#end();
  }

  #topic(name: string): string {
    return `${this.#settings.topic}/${name}`;
  }

  #aboutBroker(text: string): string {
    return `MQTT: the broker at ${printable(this.#url)} ${text}`;
  }

  #setProblem(subject: string, text: string | undefined): void {
    this.#problems.report(`mqtt ${subject}`, text && this.#aboutBroker(text));
  }

  #connect(): BrokerConnection {
    return new BrokerConnection({
      url: this.#url,
      mqtt: this.#settings,
      version: this.#version,
      clientId: this.#clientId,
      onOpen: () => void this.#owner.start(this.#connection),
      onMessage: (message) => {
        if (message.topic !== this.#topic('command')) this.#owner.handle(message);
        else if (this.#settings.commands && this.#owner.isOwned) this.#execute(message);
      },
      onPublishResult: (topic, reason) => this.#handlePublishResult(topic, reason),
      onClose: (outage) => this.#handleClose(outage),
    });
  }

  #begin(): void {
    if (this.#settings.commands) void this.#subscribeToCommands();
    this.#announce();
    this.#outbox.use(this.#connection);
    this.#endFirstAttempt();
    if (!this.#outage) return;
    this.#reconnectTimer = setTimeout(() => {
      this.#outage = undefined;
      this.#setProblem('link', undefined);
      this.#log('is connected.');
      this.#report();
    }, STABLE_MS);
  }

  async #subscribeToCommands(): Promise<void> {
    const topic = this.#topic('command');
    const allowed = await this.#connection.subscribe(topic, true);
    this.#setProblem('commands', allowed ? undefined : `will not pass on ${topic}. Check its ACL.`);
  }

  #handleClose(given: Outage | undefined): void {
    const outage = given ?? (this.#owner.isOwned && !this.#outage ? GONE : CLOSES);
    this.#owner.stop();
    this.#outbox.use(undefined);
    clearTimeout(this.#reconnectTimer);
    if (outage.kind === 'version' && this.#version === 5) {
      this.#version = 4;
      this.#connection = this.#connect();
      return;
    }
    this.#endFirstAttempt();
    this.#reconnectTimer = setTimeout(() => (this.#connection = this.#connect()), RECONNECT_MS);
    if (outage.kind === this.#outage?.kind) return;
    this.#outage = outage;
    const next = `The game goes on, and the link is tried every ${RECONNECT_MS / 1000} s.`;
    this.#setProblem('link', `${outage.text} ${next}`);
  }

  #handlePublishResult(topic: string, reason: string | undefined): void {
    const refusal = (what: string, pattern: string): string =>
      `refuses ${what} (${reason}). Its ACL must let this board write ${pattern}.`;
    if (!topic.startsWith(this.#topic('')) || topic.endsWith('/config')) {
      // No standing problem: a venue without Home Assistant has no reason to allow these.
      if (reason === undefined || this.#discoveryRefused) return;
      this.#discoveryRefused = true;
      // If all is refused, one line says so.
      if (this.#refused.size === 0)
        this.#log(refusal("Home Assistant's discovery messages", 'homeassistant/#'));
    } else if (reason === undefined) {
      const wasLast = this.#refused.delete(topic) && this.#refused.size === 0;
      if (wasLast) this.#setProblem('publishing', undefined);
    } else {
      const text = refusal(`to publish to ${topic}`, this.#topic('#'));
      if (this.#refused.size === 0) this.#setProblem('publishing', text);
      this.#refused.add(topic);
    }
  }

  #handleReadBack(cameBack: boolean): void {
    const isFine = cameBack || this.#refused.has(this.#topic('owner'));
    const text =
      `does not pass this board's messages back to it, so they may reach nobody, and a second ` +
      `board on its topic would go unnoticed. Let it read and write ${this.#topic('#')} in the ACL.`;
    this.#setProblem('owner', isFine ? undefined : text);
  }

  /** Never reconnects: once the other board was off, commands meant for it would act here. */
  #leaveTopic(): void {
    void this.#end();
    this.#problems.report(
      'mqtt link',
      `MQTT: another board is using the topic ${quoted(this.#settings.topic, 80)}, so this one ` +
        'publishes nothing and takes no commands. Give each its own station or mqtt.topic, ' +
        'then restart this one.',
    );
  }

  #retain(topic: string, payload: string): void {
    if (this.#owner.isOwned) this.#connection.publish(topic, payload, true);
  }

  #announce(): void {
    for (const [topic, payload] of this.#discovery) this.#retain(topic, payload);
    this.#report();
  }

  /** Like an event, a state is not written into a link that may have stalled. */
  #reportSoon(): void {
    this.#reportTimer ??= setTimeout(() => {
      void this.#connection.roundTrip().then(() => this.#report());
    }, REPORT_DELAY_MS);
  }

  #report(): void {
    clearTimeout(this.#reportTimer);
    this.#reportTimer = undefined;
    this.#retain(this.#topic('health'), JSON.stringify(this.#game.health()));
    this.#retain(this.#topic('state'), JSON.stringify(this.#game.status()));
    this.#retain(this.#topic('status'), 'online');
  }

  #end(): Promise<void> {
    this.#unsubscribe();
    this.#owner.stop();
    this.#outbox.use(undefined);
    this.#outbox.dropAll();
    this.#endFirstAttempt();
    for (const timer of [...this.#intervals, this.#reconnectTimer, this.#reportTimer]) {
      clearTimeout(timer);
    }
    return (this.#ending ??= this.#connection.close(CLOSE_MS.disconnect));
  }
}
