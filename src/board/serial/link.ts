import { START_BAUD } from '../port.ts';
import type { Channel, Reply } from './channel.ts';
import type { Lights } from './lights.ts';
import { decodeStatus, KIND, relayPayload } from './protocol.ts';
import { TIMING } from './timing.ts';

export type LinkFault = 'silence' | 'restart' | 'noise';

/** A fast link is given up when about four exchanges in ten go wrong, over the last forty. */
const NOISE_MEMORY = 40;
const TOO_NOISY = 0.4;

interface RelayOrder {
  readonly ms: number;
  readonly done: (obeyed: boolean) => void;
}

/**
 * A link that is set up. Each frame is followed by a request, whose reply proves that it was shown;
 * the next frame waits for that, and only the newest is kept. The answer to a press does not wait.
 */
export class WorkingLink {
  readonly #channel: Channel;
  readonly #lights: Lights;
  readonly #setupCrc: number;
  readonly #relayOrders: RelayOrder[] = [];
  #exchange: Promise<Reply | undefined> | undefined;
  #resting = false;
  /** A frame has been written behind the request that is out, whose reply cannot vouch for it. */
  #overtaken = false;
  #noise = 0;
  /** Replies running that found the board dark, and its relay off. */
  #darkReplies = 0;

  constructor(channel: Channel, lights: Lights, setupCrc: number) {
    this.#channel = channel;
    this.#lights = lights;
    this.#setupCrc = setupCrc;
    lights.forget();
  }

  /** Sends what the lights now want, as soon as may be. */
  repaint(answersPress: boolean): void {
    if (this.#lights.arePainted) return;
    if (this.#resting) this.#sendNow();
    else if (answersPress) this.#overtake();
  }

  setRelay(ms: number): Promise<boolean> {
    return new Promise((done) => {
      this.#relayOrders.push({ ms, done });
      if (this.#resting) this.#sendNow();
    });
  }

  /** Resolves when the link fails, or its channel is lost or interrupted. */
  async run(): Promise<LinkFault> {
    for (;;) {
      const reply = await (this.#exchange ?? this.#send());
      this.#exchange = undefined;
      const fault = reply ? this.#judge(reply) : 'silence';
      if (fault) {
        for (const { done } of this.#relayOrders.splice(0)) done(false);
        return fault;
      }
      if (this.#overtaken || !this.#lights.arePainted || this.#relayOrders.length > 0) continue;
      this.#resting = true;
      await this.#channel.wait(this.#restMs());
      this.#resting = false;
    }
  }

  #restMs(): number {
    return this.#darkReplies > TIMING.beatsBeforeDozing ? TIMING.dozingMs : TIMING.heartbeatMs;
  }

  /** Written at once, ahead of whatever else the caller has to draw. */
  #sendNow(): void {
    this.#resting = false;
    this.#channel.wake();
    this.#exchange = this.#send();
  }

  /** Once for each request, so that nothing can pile up; and not where the wire is the delay. */
  #overtake(): void {
    if (this.#overtaken || this.#channel.baudRate === START_BAUD || !this.#channel.isLive) return;
    this.#overtaken = true;
    this.#channel.batch(() => this.#lights.paint());
  }

  #send(): Promise<Reply | undefined> {
    this.#overtaken = false;
    if (!this.#channel.isLive) return Promise.resolve(undefined);
    const order = this.#relayOrders.shift();
    const reply = this.#channel.batch(() => {
      this.#lights.paint();
      return order
        ? this.#channel.ask(KIND.relay, relayPayload(order.ms))
        : this.#channel.ask(KIND.heartbeat);
    });
    if (order) void reply.then((status) => order.done(this.#isSetUp(status)));
    return reply;
  }

  #isSetUp(reply: Reply | undefined): boolean {
    return reply !== undefined && decodeStatus(reply).setupCrc === this.#setupCrc;
  }

  #judge(reply: Reply): LinkFault | undefined {
    if (!this.#isSetUp(reply)) return 'restart';
    const { shownCrc, relayIsOn } = decodeStatus(reply);
    const isDark = this.#lights.areDark && !relayIsOn && !reply.retried;
    this.#darkReplies = isDark ? this.#darkReplies + 1 : 0;
    const painted = this.#overtaken || this.#lights.agreeWith(shownCrc);
    if (!painted) this.#lights.forget();
    this.#noise += (Number(reply.retried || !painted) - this.#noise) / NOISE_MEMORY;
    return this.#noise > TOO_NOISY && this.#channel.baudRate !== START_BAUD ? 'noise' : undefined;
  }
}
