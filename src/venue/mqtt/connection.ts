import { connect as connectTcp, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { MqttClient, type IClientOptions } from 'mqtt';
import { within } from '../../common/wait.ts';
import type { Settings } from '../../store/settings/settings.ts';
import { NO_MQTT, reasonText, refusal, socketOutage, STALLED, type Outage } from './outages.ts';

/** No command or event older than this is passed on: a door would open with nobody there. */
export const MAX_AGE_MS = 5000;
const PING_MS = 1000;
/** Counted in pings, not in time, so that a pause of this program is not blamed on the broker. */
const MAX_MISSED_PINGS = 3;
/** Beyond this, a broker that has stopped reading is sent nothing more. */
const MAX_UNSENT_BYTES = 256 * 1024;
const DISCONNECT = Uint8Array.of(0xe0, 0);

export interface BrokerMessage {
  readonly topic: string;
  readonly payload: Uint8Array;
  readonly retained: boolean;
  /** It may have left the broker more than `MAX_AGE_MS` ago. */
  readonly late: boolean;
}

interface ConnectionOptions {
  readonly url: string;
  readonly mqtt: Settings['mqtt'];
  readonly version: 4 | 5;
  readonly clientId: string;
  onOpen(): void;
  onMessage(message: BrokerMessage): void;
  /** The broker has accepted a message for this topic, or with a reason has refused it. */
  onPublishResult(topic: string, reason: string | undefined): void;
  /** Undefined if an open connection closed without a reason. */
  onClose(outage: Outage | undefined): void;
}

function clientOptions({ mqtt, version, clientId }: ConnectionOptions): IClientOptions {
  return {
    clientId,
    // With version 5 the broker holds back huge messages, and marks every retained one.
    protocolVersion: version,
    properties: version === 5 ? { maximumPacketSize: 4096 } : undefined,
    username: mqtt.username ?? undefined,
    // The library's debug output shows strings, and whatever goes through `log`.
    password: mqtt.password === null ? undefined : Buffer.from(mqtt.password),
    log: () => {},
    will: { topic: `${mqtt.topic}/status`, payload: 'offline', qos: 1, retain: true },
    // After one and a half times this, the broker gives up a stalled connection and what is in it.
    keepalive: Math.floor(MAX_AGE_MS / 1500),
    connectTimeout: 10_000,
    // The library's own reconnection would send old messages again.
    reconnectPeriod: 0,
    queueQoSZero: false,
    writeCache: false,
  };
}

/**
 * One connection to the broker, which ends when it stalls. Pings give the age of a message with
 * no shared clock: whatever follows the answer to a ping left the broker after that ping was sent.
 */
export class BrokerConnection {
  readonly #options: ConnectionOptions;
  readonly #tcp: Socket;
  readonly #client: MqttClient;
  /** Unanswered pings, the library's own among them. */
  readonly #pings: { readonly sentAt: number; answered?: () => void }[] = [];
  /** Topics that the broker has accepted a message for, or is being asked about. */
  readonly #checked = new Set<string>();
  #answeredPingAt = performance.now();
  #missedPings = 0;
  #pinging: NodeJS.Timeout | undefined;
  #outage: Outage | undefined = NO_MQTT;
  #ended = false;

  constructor(options: ConnectionOptions) {
    this.#options = options;
    const url = new URL(options.url);
    const secure = url.protocol === 'mqtts:';
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const port = Number(url.port || (secure ? 8883 : 1883));
    // The socket is opened here because only the one under TLS can be reset.
    const socket = (this.#tcp = connectTcp({ host, port, noDelay: true }));
    const servername = isIP(host) ? undefined : host;
    const stream = secure ? connectTls({ socket, host, servername }) : socket;
    const client = (this.#client = new MqttClient(() => stream, clientOptions(options)));

    client.on('connect', () => {
      if (this.#ended) return;
      this.#outage = undefined;
      this.#pinging = setInterval(() => this.#checkAnswers(), PING_MS);
      options.onOpen();
    });
    client.on('packetsend', ({ cmd }) => {
      if (cmd === 'pingreq') this.#pings.push({ sentAt: performance.now() });
    });
    client.on('packetreceive', ({ cmd }) => cmd === 'pingresp' && this.#handleAnswer());
    client.on('message', (topic, payload, { retain }) => {
      const late = performance.now() - this.#answeredPingAt > MAX_AGE_MS;
      if (!this.#ended) options.onMessage({ topic, payload, retained: retain, late });
    });
    client.on('disconnect', ({ reasonCode }) => {
      this.#fail(reasonCode ? refusal(reasonCode) : undefined);
    });
    client.on('error', (error) => {
      const code = 'code' in error ? error.code : undefined;
      this.#fail(typeof code === 'number' ? refusal(code) : socketOutage(error));
    });
    client.on('close', () => this.#fail(undefined));
  }

  get isOpen(): boolean {
    return this.#client.connected && !this.#ended;
  }

  /** Resolves when the broker has read all that was sent before. If the connection ends, never. */
  roundTrip(): Promise<void> {
    return new Promise((answered) => {
      if (!this.isOpen) return;
      this.#client.sendPing();
      const ping = this.#pings.at(-1);
      if (ping) ping.answered = answered;
    });
  }

  /** Whether the broker allows it. `markRetained` flags even a live message that was sent retained. */
  subscribe(topic: string, markRetained = false): Promise<boolean> {
    const rap = markRetained && this.#options.version === 5;
    return new Promise((resolve) => {
      this.#client.subscribe(topic, { qos: 0, rap }, (error) => {
        // The library also fails a subscription when the connection ends, before it says so.
        setImmediate(() => this.isOpen && resolve(!error));
      });
    });
  }

  /** A message that is not retained expires on the broker. Returns whether it was sent. */
  publish(topic: string, payload: string, retain: boolean): boolean {
    if (!this.isOpen || this.#client.stream.writableLength > MAX_UNSENT_BYTES) return false;
    const properties = retain ? undefined : { messageExpiryInterval: MAX_AGE_MS / 1000 };
    if (this.#options.version !== 5 || this.#checked.has(topic)) {
      this.#client.publish(topic, payload, { retain, properties });
      return true;
    }
    // A broker reports a refusal only in MQTT 5, and only at QoS 1.
    this.#checked.add(topic);
    this.#client.publish(topic, payload, { retain, properties, qos: 1 }, (error) => {
      if (!error) return this.#options.onPublishResult(topic, undefined);
      if (!('code' in error) || typeof error.code !== 'number') return;
      this.#checked.delete(topic);
      this.#options.onPublishResult(topic, reasonText(error.code));
    });
    return true;
  }

  /** Asks again about each topic, since a broker's ACL can change while it runs. */
  recheckTopics(): void {
    this.#checked.clear();
  }

  /** Disconnects, so that the broker drops the will. `onClose` is not called. */
  async close(timeoutMs: number): Promise<void> {
    const wasOpen = this.isOpen;
    this.#ended = true;
    clearInterval(this.#pinging);
    if (wasOpen) {
      // The library's own `end` would first wait for acknowledgements, and might never send this.
      const { stream } = this.#client;
      stream.end(DISCONNECT);
      await within(timeoutMs, new Promise((closed) => stream.once('close', closed)));
    }
    this.#reset();
  }

  #checkAnswers(): void {
    if (this.#pings.length === 0) this.#client.sendPing();
    else if (++this.#missedPings >= MAX_MISSED_PINGS) this.#fail(STALLED);
  }

  #handleAnswer(): void {
    const ping = this.#pings.shift();
    if (!ping) return;
    this.#answeredPingAt = ping.sentAt;
    this.#missedPings = 0;
    ping.answered?.();
  }

  #fail(outage: Outage | undefined): void {
    if (this.#ended) return;
    this.#ended = true;
    clearInterval(this.#pinging);
    this.#reset();
    this.#options.onClose(outage ?? this.#outage);
  }

  /** After an ordinary close, the system would still deliver the bytes that it holds. */
  #reset(): void {
    const tcp = this.#tcp;
    if (!tcp.destroyed && !tcp.connecting && !this.#client.stream.writableEnded) {
      tcp.resetAndDestroy();
    }
    this.#client.end(true);
    this.#client.stream.destroy();
  }
}
